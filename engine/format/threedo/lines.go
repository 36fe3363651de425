package threedo

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vexlive/vexlive/engine/format/internal/scanf"
	"github.com/vexlive/vexlive/engine/source"
)

// The starts of warnings about what is read here, but not by the game. Whether some
// faults fail the load or only end it depends on the section that they are in.
const (
	gameRefuses        = "the game would refuse this file: "
	gameRefusesOrStops = "the game would refuse this file, or stop here: "
)

// lines passes over the lines of a file that are more than a comment, and takes words
// and numbers off each as the game's scanf does. It keeps its first error, and from
// then on acts as if the file had ended.
type lines struct {
	rest     string
	read     int
	line     string     // what is left of the present line
	ended    bool       // there is no present line
	pos      source.Pos // of the present line, or of the last
	err      error
	warnings []*source.Problem
	warned   map[string]bool // by format
}

func (l *lines) fail(pos source.Pos, format string, args ...any) {
	if l.err == nil {
		l.err = source.Problemf(pos, format, args...)
		l.rest, l.line = "", ""
		l.ended = true
	}
}

// warn tells each kind of thing once.
func (l *lines) warn(pos source.Pos, format string, args ...any) {
	if !l.warned[format] {
		l.warned[format] = true
		l.warnings = append(l.warnings, source.Problemf(pos, format, args...))
	}
}

func (l *lines) next() {
	for l.line = ""; l.line == "" && l.rest != ""; l.read++ {
		var line string
		line, l.rest, _ = strings.Cut(l.rest, "\n")
		line, _, _ = strings.Cut(line, "#")
		line, _, _ = strings.Cut(line, "\x00")
		l.line = strings.TrimSpace(line)
	}
	l.ended = l.line == ""
	if !l.ended {
		l.pos.Line = l.read
	}
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// firstWord returns all before the first space.
func firstWord(text string) string {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end]
	}
	return text
}

// after returns what follows the given words, if the line starts with them in any letter case.
func (l *lines) after(words ...string) (rest string, ok bool) {
	rest = l.line
	for _, word := range words {
		rest = trimSpace(rest)
		if len(rest) < len(word) || !strings.EqualFold(rest[:len(word)], word) {
			return "", false
		}
		rest = rest[len(word):]
	}
	return rest, true
}

// at reports whether the line starts with the given words, which a number may touch.
func (l *lines) at(words ...string) bool {
	rest, ok := l.after(words...)
	return ok && (firstWord(rest) == "" || scanf.IntegerLength(rest) > 0)
}

// keyword takes the given words off the line, if it starts with them.
func (l *lines) keyword(words ...string) bool {
	rest, ok := l.after(words...)
	if !ok {
		return false
	}
	written := l.line[:len(l.line)-len(rest)]
	if written != strings.ToUpper(written) {
		l.warn(l.pos, gameRefusesOrStops+"it needs keywords such as %s in capitals", strings.Join(words, " "))
	}
	l.line = rest
	return true
}

// label takes a row's label, whose number means nothing, off the line, if it is a row.
func (l *lines) label() bool {
	label, row, ok := strings.Cut(l.line, ":")
	number := strings.TrimSpace(label)
	if !ok || !isLabel(number) {
		return false
	}
	if scanf.IntegerLength(label) < len(label) {
		l.warn(l.pos, gameRefusesOrStops+"a row's label must be a whole number that touches its colon")
	}
	l.line = row
	return true
}

func isLabel(text string) bool { return text != "" && strings.Trim(text, "+-0123456789") == "" }

// expected fails, naming what stands there instead.
func (l *lines) expected(what string) {
	switch {
	case l.ended:
		l.fail(l.pos, "the file is cut short: %s should follow", what)
	case l.label():
		l.fail(l.pos, "expected %s, not a row", what)
	default:
		l.fail(l.pos, "expected %s, not %.40q", what, l.line)
	}
}

// peek moves to the line's next word and returns it, or "" at the line's end.
func (l *lines) peek() string {
	rest := trimSpace(l.line)
	if spaces := l.line[:len(l.line)-len(rest)]; utf8.RuneCountInString(spaces) < len(spaces) {
		l.warn(l.pos, gameRefusesOrStops+"it needs plain spaces, not %+.4q", spaces)
	}
	l.line = rest
	return firstWord(rest)
}

// need is [lines.peek], and fails at the line's end.
func (l *lines) need(what string) string {
	word := l.peek()
	if word == "" {
		l.fail(l.pos, "this line ends before its %s", what)
	}
	return word
}

func (l *lines) integer(what string) int {
	word := l.need(what)
	length := scanf.IntegerLength(word)
	n, err := strconv.ParseInt(word[:length], 10, 32)
	if err != nil {
		l.fail(l.pos, "the %s should be a whole number, not %.20q", what, word)
		return 0
	}
	l.take(word, length)
	return int(n)
}

func (l *lines) number(what string) float64 {
	word := l.need(what)
	length := len(word)
	v, err := strconv.ParseFloat(word, 64)
	if err != nil {
		length = scanf.FloatLength(word)
		v, err = strconv.ParseFloat(word[:length], 64)
	}
	switch {
	case strings.HasPrefix(word, ","):
		l.fail(l.pos, "there is a comma before the %s; write 0.5 for a half, and spaces between numbers", what)
	case err != nil || !(math.Abs(v) <= math.MaxFloat32):
		l.fail(l.pos, "the %s should be a number, not %.20q", what, word)
	default:
		l.take(word, length)
	}
	return v
}

// take passes over the number that starts a word, and warns where its writer meant it to go on.
func (l *lines) take(word string, length int) {
	number, rest := word[:length], word[length:]
	if len(rest) > 1 && strings.Contains(".,", rest[:1]) && scanf.IntegerLength(rest[1:]) > 0 {
		l.warn(l.pos, "in %.20q the number ends after %.20s, as in the game", word, number)
	}
	l.line = l.line[length:]
}
