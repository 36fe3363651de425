// Package vextext reads and writes the words of .scn and .dat files, which lie
// between white space and pay no heed to lines.
package vextext

import (
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/source"
)

const (
	// largest keeps sums and cubes of a file's numbers finite.
	largest = 1e15
	// maxWarnings is how many warnings one file gets.
	maxWarnings = 100
)

// A Scanner keeps its first error. From then on it returns zeros, so a caller
// need only check [Scanner.OK] in its loops.
type Scanner struct {
	Warnings []*source.Problem

	text string
	pos  source.Pos // of the last word read
	err  *source.Problem
}

// NewScanner reads all of r. The name is for positions.
func NewScanner(r io.Reader, name string) *Scanner {
	text, err := format.ReadText(r)
	s := &Scanner{text: text, pos: source.Pos{File: name, Line: 1}}
	if err != nil {
		s.err = &source.Problem{Pos: source.Pos{File: name}, Err: err}
	}
	return s
}

// OK reports whether there has been no error.
func (s *Scanner) OK() bool { return s.err == nil }

// Err returns the first error, a [*source.Problem], or nil.
func (s *Scanner) Err() error {
	if s.err == nil {
		return nil
	}
	return s.err
}

// Pos returns where the last word stood.
func (s *Scanner) Pos() source.Pos { return s.pos }

// Failf records an error at the last word, unless there is one already.
func (s *Scanner) Failf(message string, args ...any) {
	if s.err == nil {
		s.err = source.Problemf(s.pos, message, args...)
	}
}

// Warnf records a warning at the last word.
func (s *Scanner) Warnf(message string, args ...any) {
	switch {
	case len(s.Warnings) < maxWarnings:
		s.Warnings = append(s.Warnings, source.Problemf(s.pos, message, args...))
	case len(s.Warnings) == maxWarnings:
		s.Warnings = append(s.Warnings, source.Problemf(s.pos, "further warnings about this file are left out"))
	}
}

// More reports whether another word can be read.
func (s *Scanner) More() bool {
	return s.err == nil && strings.TrimLeftFunc(s.text, unicode.IsSpace) != ""
}

// Word reads the next word. Like the other methods, it is told what that should be.
func (s *Scanner) Word(what string) string {
	rest := strings.TrimLeftFunc(s.text, unicode.IsSpace)
	if rest == "" {
		s.Failf("the file ends where %s should be", what)
	}
	if s.err != nil {
		return ""
	}
	s.pos.Line += strings.Count(s.text[:len(s.text)-len(rest)], "\n")
	end := strings.IndexFunc(rest, unicode.IsSpace)
	if end < 0 {
		end = len(rest)
	}
	s.text = rest[end:]
	return rest[:end]
}

// Number reads a decimal number.
func (s *Scanner) Number(what string) float64 {
	word := s.Word(what)
	if s.err != nil {
		return 0
	}
	value, err := strconv.ParseFloat(word, 64)
	switch {
	case err == nil && math.Abs(value) <= largest && !strings.ContainsAny(word, "xX_"):
		return value
	case strings.ContainsAny(word[:1], "#;/"):
		s.Failf("expected %s, found %.40q; this format has no comments", what, word)
	case strings.Contains(word, ","):
		s.Failf("expected %s, found %.40q; part numbers with spaces, and write decimals with a point", what, word)
	default:
		s.Failf("expected %s, found %.40q", what, word)
	}
	return 0
}

// Vector reads three numbers.
func (s *Scanner) Vector(what string) mgl64.Vec3 {
	return mgl64.Vec3{s.Number(what), s.Number(what), s.Number(what)}
}

// Bracketed reads three numbers in the form <x y z>, if that is what comes next.
func (s *Scanner) Bracketed(what string) (v mgl64.Vec3, found bool) {
	rest := strings.TrimLeftFunc(s.text, unicode.IsSpace)
	if s.err != nil || !strings.HasPrefix(rest, "<") {
		return v, false
	}
	s.pos.Line += strings.Count(s.text[:len(s.text)-len(rest)], "\n")
	inside, after, isClosed := strings.Cut(rest[1:], ">")
	s.text = inside
	if v = s.Vector(what); s.More() || !isClosed {
		s.Failf("expected > after a point's three numbers")
	}
	s.pos.Line += strings.Count(s.text, "\n")
	s.text = after
	return v, true
}

// Int reads a whole number.
func (s *Scanner) Int(what string) int {
	value := s.Number(what)
	if value != math.Trunc(value) {
		s.Failf("expected %s, a whole number, found %v", what, value)
		return 0
	}
	return int(value)
}

// Between reads a whole number from low to high. With an error it returns low.
func (s *Scanner) Between(what string, low, high int) int {
	value := s.Int(what)
	if value < low || value > high {
		s.Failf("%s is %d, but must be from %d to %d", what, value, low, high)
	}
	if s.err != nil {
		return low
	}
	return value
}

// End warns of any words that are left after the file's last part.
func (s *Scanner) End(last string) {
	if s.More() {
		s.Warnf("%.40q and all that follows comes after %s, and is ignored", s.Word(""), last)
	}
}
