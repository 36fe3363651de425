package threedo

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vexlive/vexlive/engine/source"
)

// lines passes over the lines of a file that are more than a comment. It keeps its
// first error, and from then on acts as if the file had ended.
type lines struct {
	rest   string
	read   int
	fields []string   // of the present line; none at the end
	pos    source.Pos // of the same, or of the last
	err    error
}

func (l *lines) fail(pos source.Pos, format string, args ...any) {
	if l.err == nil {
		l.err, l.rest, l.fields = source.Problemf(pos, format, args...), "", nil
	}
}

func (l *lines) next() {
	const mostFields = 16 // more than any line uses
	for l.fields = l.fields[:0]; len(l.fields) == 0 && l.rest != ""; {
		var line string
		line, l.rest, _ = strings.Cut(l.rest, "\n")
		line, _, _ = strings.Cut(line, "#")
		line, _, _ = strings.Cut(line, "\x00")
		l.read++
		// A label's colon may touch the number after it, or stand apart.
		if label, row, ok := strings.Cut(line, ":"); ok && isLabel(label) {
			l.fields, line = append(l.fields, rowMark), row
		}
		for field := range strings.FieldsSeq(line) {
			if l.fields = append(l.fields, field); len(l.fields) == mostFields {
				break
			}
		}
	}
	if len(l.fields) > 0 {
		l.pos.Line = l.read
	}
}

// rowMark takes the place of a row's label, whose number means nothing.
const rowMark = "0:"

func isLabel(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.Trim(text, "-0123456789") == ""
}

func (l *lines) ended() bool { return len(l.fields) == 0 }

func (l *lines) atRow() bool { return !l.ended() && l.fields[0] == rowMark }

// at reports whether the line starts with the given words, in any letter case.
func (l *lines) at(words ...string) bool {
	return len(l.fields) >= len(words) && slices.EqualFunc(l.fields[:len(words)], words, strings.EqualFold)
}

// expected fails, naming what stands there instead.
func (l *lines) expected(what string) {
	if l.ended() {
		l.fail(l.pos, "the file is cut short: %s should follow", what)
	} else if l.atRow() {
		l.fail(l.pos, "expected %s, not a row", what)
	} else {
		l.fail(l.pos, "expected %s, not %.40q", what, strings.Join(l.fields, " "))
	}
}

// field returns the line's i-th field, or fails where it has too few.
func (l *lines) field(i int, what string) string {
	if i >= len(l.fields) {
		l.fail(l.pos, "this line ends before its %s", what)
		return ""
	}
	return l.fields[i]
}

func (l *lines) integer(i int, what string) int {
	text := l.field(i, what)
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		l.fail(l.pos, "the %s should be a whole number, not %.20q", what, text)
		return 0
	}
	return int(n)
}

func (l *lines) number(i int, what string) float64 {
	text := l.field(i, what)
	v, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil && strings.Contains(text, ","):
		l.fail(l.pos, "the %s, %.20q, has a comma; write 0.5 for a half, and spaces between numbers", what, text)
	case err != nil || !(math.Abs(v) <= math.MaxFloat32):
		l.fail(l.pos, "the %s should be a number, not %.20q", what, text)
	}
	return v
}
