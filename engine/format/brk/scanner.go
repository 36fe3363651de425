package brk

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vexlive/vexlive/engine/source"
)

// A scanner passes over a file's text. It keeps its first error, and from then on
// acts as if the file had ended.
type scanner struct {
	rest string // starts at a token
	pos  source.Pos
	last source.Pos // of the token before
	err  error
}

var (
	numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	// Word processors curl the quotes.
	stringPattern = regexp.MustCompile(`^(["“”][^"“”\n]*["“”]|'[^'\n]*')`)
)

func (s *scanner) fail(pos source.Pos, format string, args ...any) {
	if s.err == nil {
		s.err, s.rest = source.Problemf(pos, format, args...), ""
	}
}

// expected fails, naming what stands there instead.
func (s *scanner) expected(what string) {
	if s.rest == "" {
		s.fail(s.last, "expected %s, but the file ends", what)
		return
	}
	s.fail(s.pos, "expected %s, not %s", what, s.upcoming())
}

func (s *scanner) upcoming() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	return fmt.Sprintf("%.24q", strings.TrimSpace(line))
}

// take passes a token of so many bytes, and the spaces and comments after it.
func (s *scanner) take(length int) string {
	token := s.rest[:length]
	s.rest, s.last = s.rest[length:], s.pos
	for {
		skipped := len(s.rest) - len(strings.TrimLeftFunc(s.rest, isBlank))
		switch {
		case strings.HasPrefix(s.rest, "//"):
			line, _, _ := strings.Cut(s.rest, "\n")
			skipped = len(line)
		case strings.HasPrefix(s.rest, "/*"):
			comment, _, closed := strings.Cut(s.rest[2:], "*/")
			if !closed {
				s.fail(s.pos, "this comment is never closed with */")
				return token
			}
			skipped = len(comment) + len("/**/")
		case skipped == 0:
			return token
		}
		s.pos.Line += strings.Count(s.rest[:skipped], "\n")
		s.rest = s.rest[skipped:]
	}
}

// isBlank takes in the byte order marks that joining files leaves in the middle.
func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' }

// accept passes the given punctuation if it comes next.
func (s *scanner) accept(mark string) bool {
	found := strings.HasPrefix(s.rest, mark)
	if found {
		s.take(len(mark))
	}
	return found
}

func (s *scanner) expect(mark, why string) {
	if !s.accept(mark) {
		s.expected(fmt.Sprintf("'%s' %s", mark, why))
	}
}

// match passes what a pattern finds next, if anything.
func (s *scanner) match(pattern *regexp.Regexp) string {
	if found := pattern.FindString(s.rest); found != "" {
		return s.take(len(found))
	}
	return ""
}

// word passes a name, if one comes next. Bytes that are not UTF-8 count as letters.
func (s *scanner) word() string {
	rest := strings.TrimLeftFunc(s.rest, func(c rune) bool {
		return unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-.×", c) || c == utf8.RuneError
	})
	if len(rest) == len(s.rest) {
		return ""
	}
	return strings.ToValidUTF8(s.take(len(s.rest)-len(rest)), "_")
}

// skipBlock passes everything up to the end of the next pair of braces.
func (s *scanner) skipBlock(start source.Pos) {
	for depth := 0; s.rest != ""; {
		switch {
		case s.accept("{"):
			depth++
		case s.accept("}"):
			if depth--; depth <= 0 {
				return
			}
		case s.match(stringPattern) == "":
			plain := len(s.rest) - len(strings.TrimLeftFunc(s.rest, func(c rune) bool { return !strings.ContainsRune("{}\"'/\n", c) }))
			s.take(max(plain, 1))
		}
	}
	s.fail(start, "this function is never closed with '}'")
}
