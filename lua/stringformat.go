package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/number"
)

// directive is one "%..." of string.format. Go's fmt does the digits, where it agrees with C's printf.
type directive struct {
	flags     string
	width     int
	precision int // -1 if none is given
	verb      byte
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (s *State) format(L *glua.LState) int {
	rest, result, count := stringArg(L, 1), builder{state: s}, L.GetTop()
	for arg := 2; ; {
		plain, after, found := strings.Cut(rest, "%")
		if result.add(plain); !found {
			return pushString(L, result.String())
		}
		if rest, found = strings.CutPrefix(after, "%"); found {
			result.add("%")
			continue
		}
		if arg > count {
			failArgument(L, arg, "no value")
		}
		var d directive
		d, rest = parseDirective(L, after)
		result.add(s.formatArg(L, d, arg))
		arg++
	}
}

func parseDirective(L *glua.LState, text string) (d directive, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	if d.flags = text[:len(text)-len(rest)]; len(d.flags) > 5 {
		fail(L, "invalid format (repeated flags)")
	}
	count := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if len(digits) > 2 {
			fail(L, "invalid format (width or precision too long)")
		}
		rest = rest[len(digits):]
		n, _ := strconv.Atoi(digits) // No digits mean 0.
		return n
	}
	d.width, d.precision = count(), -1
	if after, found := strings.CutPrefix(rest, "."); found {
		rest = after
		d.precision = count()
	}
	if rest == "" {
		fail(L, "invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (s *State) formatArg(L *glua.LState, d directive, arg int) string {
	switch d.verb {
	case 'c':
		return d.pad(string([]byte{byte(intArg(L, arg))}))
	case 'd', 'i':
		return fmt.Sprintf(d.goFormat('d', "#"), toInt64(numberArg(L, arg)))
	case 'u':
		return fmt.Sprintf(d.goFormat('d', "+ #"), toUint64(numberArg(L, arg)))
	case 'o', 'x', 'X':
		return d.unsigned(toUint64(numberArg(L, arg)))
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(numberArg(L, arg))
	case 'q':
		quoted := builder{state: s}
		quoted.add(`"`)
		quoted.addChanged(stringArg(L, arg), quoter.Replace)
		quoted.add(`"`)
		return quoted.String()
	case 's':
		text := stringArg(L, arg)
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad(text)
	}
	fail(L, "invalid option '%%%c' to 'format'", d.verb)
	return ""
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// goFormat spells the directive for fmt, without the flags that C ignores for this verb.
func (d directive) goFormat(verb byte, ignored string) string {
	format := []byte{'%'}
	for _, flag := range []byte(d.flags) {
		if strings.IndexByte(ignored, flag) < 0 {
			format = append(format, flag)
		}
	}
	if d.width > 0 {
		format = strconv.AppendInt(format, int64(d.width), 10)
	}
	if d.precision >= 0 {
		format = strconv.AppendInt(append(format, '.'), int64(d.precision), 10)
	}
	return string(append(format, verb))
}

// pad counts bytes, where fmt would count runes.
func (d directive) pad(text string) string {
	spaces := strings.Repeat(" ", max(d.width-len(text), 0))
	if d.has("-") {
		return text + spaces
	}
	return spaces + text
}

func (d directive) unsigned(n uint64) string {
	if n == 0 {
		return fmt.Sprintf(d.goFormat(d.verb, "+ #"), n)
	}
	if d.verb != 'o' && d.has("#") && d.has("0") && !d.has("-") && d.precision < 0 {
		d.width -= len("0x") // C counts the prefix among the zeros; Go does not.
	}
	return fmt.Sprintf(d.goFormat(d.verb, "+ "), n)
}

func (d directive) float(x float64) string {
	if d.precision < 0 {
		d.precision = 6
	}
	if !math.IsInf(x, 0) && !math.IsNaN(x) {
		return fmt.Sprintf(d.goFormat(d.verb, ""), x)
	}
	text := number.Format(x)
	if d.verb < 'a' {
		text = strings.ToUpper(text)
	}
	switch {
	case x < 0:
	case d.has("+"):
		text = "+" + text
	case d.has(" "):
		text = " " + text
	}
	return d.pad(text)
}

// toInt64 converts as amd64 does, on every processor.
func toInt64(x float64) int64 {
	if math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

func toUint64(x float64) uint64 {
	if 1<<63 <= x && x < 1<<64 {
		return uint64(x)
	}
	return uint64(toInt64(x))
}
