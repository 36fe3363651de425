// Package number converts between Lua's numbers and text, as C's strtod and "%.14g" do.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Space holds the characters that C's isspace accepts.
const Space = " \t\n\v\f\r"

// Parse reads a decimal or hexadecimal number, with optional space around it.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, Space)
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0" // Go insists on the exponent of a hexadecimal float.
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// Format returns x as tostring does.
func Format(x float64) string {
	var buffer [24]byte
	return string(Append(buffer[:0], x))
}

// Append appends x as tostring writes it. NaN has no sign, which would depend on the processor.
func Append(text []byte, x float64) []byte {
	switch {
	case x != 0 && math.Abs(x) < 1e14 && x == math.Trunc(x):
		return strconv.AppendInt(text, int64(x), 10)
	case math.IsNaN(x):
		return append(text, "nan"...)
	case math.IsInf(x, 1):
		return append(text, "inf"...)
	case math.IsInf(x, -1):
		return append(text, "-inf"...)
	}
	return strconv.AppendFloat(text, x, 'g', 14, 64)
}
