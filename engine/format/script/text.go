package script

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vexlive/vexlive/engine/palette"
)

const (
	lineWidth = 120
	indent    = "  "
)

// number has ten digits at most, which drops the noise of arithmetic and moves no pixel.
func number(v float64) string { return rounded(v, 10) }

func rounded(v float64, digits int) string {
	if math.Abs(v) < 1e-13 {
		return "0"
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// stored spells a number from a model, where it may have been kept in 32 bits.
func stored(v float64) string {
	if float64(float32(v)) == v && v != 0 && math.Abs(v) <= 1024 { // beyond that, the digits left out would show
		return strconv.FormatFloat(v, 'f', -1, 32)
	}
	return number(v)
}

func each[T any](values []T, spell func(T) string) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = spell(value)
	}
	return texts
}

func numbers(values ...float64) string { return strings.Join(each(values, number), ", ") }

func tuple(parts ...string) string { return "{" + strings.Join(parts, ", ") + "}" }

func vector(values ...float64) string { return tuple(each(values, number)...) }

func pair(a, b int) string { return tuple(strconv.Itoa(a), strconv.Itoa(b)) }

func rgb(c palette.RGB) string { return rgba(c.NRGBA()) }

func rgba(c color.NRGBA) string {
	channels := []uint8{c.R, c.G, c.B}
	if c.A != 255 {
		channels = append(channels, c.A)
	}
	if slices.ContainsFunc(channels, func(v uint8) bool { return v%0x11 != 0 }) {
		return fmt.Sprintf(`"#%x"`, channels)
	}
	return `"#` + strings.Join(each(channels, func(v uint8) string { return fmt.Sprintf("%x", v&15) }), "") + `"`
}

// quote makes a Lua 5.1 string of any bytes, on one line.
func quote(text string) string {
	quoted := []byte{'"'}
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', byte(c))
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c != utf8.RuneError && unicode.IsPrint(c):
			quoted = append(quoted, text[:size]...)
		default:
			for _, b := range []byte(text[:size]) {
				quoted = fmt.Appendf(quoted, `\%03d`, b)
			}
		}
		text = text[size:]
	}
	return string(append(quoted, '"'))
}

// A table is the entries of a Lua table, each already spelt.
type table []string

func (t *table) set(key, value string) { *t = append(*t, key+" = "+value) }

func (t *table) setIf(wanted bool, key, value string) {
	if wanted {
		t.set(key, value)
	}
}

// number sets a key, unless its value is the default.
func (t *table) number(key string, value, usual float64) { t.setIf(value != usual, key, number(value)) }

// after puts the table after some text: on that line if it fits, or else on as few as will do.
func (t table) after(lead string) string {
	if len(t) == 0 {
		return lead + "{}"
	}
	if line := lead + "{ " + strings.Join(t, ", ") + " }"; len(line) <= lineWidth && !strings.Contains(line, "\n") {
		return line
	}
	var lines table
	for _, entry := range t {
		last := len(lines) - 1
		if last >= 0 && len(lines[last])+len(entry) <= lineWidth-8 && !strings.Contains(lines[last]+entry, "\n") {
			lines[last] += ", " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines.rows(lead)
}

// rows puts the table after some text, with an entry on each line.
func (t table) rows(lead string) string {
	if len(t) == 0 {
		return lead + "{}"
	}
	return lead + "{" + indented("\n"+strings.Join(t, ",\n")) + ",\n}"
}

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n"+indent) }

// A section is statements under a heading. One of several lines gets a blank line on each side.
type section struct {
	text     strings.Builder
	lastLong bool
}

func (s *section) add(statement string) {
	long := strings.Contains(statement, "\n")
	if s.text.Len() > 0 && (long || s.lastLong) {
		s.text.WriteByte('\n')
	}
	s.text.WriteString(statement + "\n")
	s.lastLong = long
}

// under gives the section with a comment above it, or nothing if it is empty.
func (s *section) under(heading string) string {
	if s.text.Len() == 0 {
		return ""
	}
	return "\n-- " + heading + "\n\n" + s.text.String()
}
