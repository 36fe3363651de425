package skytext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vexlive/vexlive/engine/source"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	quoted
	openBrace
	closeBrace
	equals
)

type token struct {
	kind tokenKind
	text string // without its quotes
	pos  source.Pos
	last bool // a semicolon follows
}

// String shows the token in a message.
func (t token) String() string {
	const longest = 40
	switch {
	case t.kind == end:
		return "the end of the file"
	case len(t.text) > longest:
		t.text = t.text[:longest] + "..."
	}
	return "'" + strings.ToValidUTF8(t.text, "?") + "'"
}

// A scanner reads one token ahead. After the first fault it gives only the end.
type scanner struct {
	text  string
	pos   source.Pos
	ahead token
	err   error
}

// Editors curl quotes as they are typed.
var quotes = map[rune]string{'"': `"`, '\'': "'", '“': `”“"`, '”': `”“"`, '‘': "’‘'", '’': "’‘'"}

var punctuation = map[rune]tokenKind{'{': openBrace, '}': closeBrace, '=': equals}

func (s *scanner) failf(pos source.Pos, format string, args ...any) {
	if s.err == nil {
		s.err = source.Problemf(pos, format, args...)
	}
	s.stop()
}

func (s *scanner) stop() { s.text, s.ahead = "", token{pos: s.pos} }

func (s *scanner) next() token {
	taken := s.ahead
	taken.last = s.skipSpace()
	s.ahead = s.scan()
	return taken
}

func (s *scanner) advance(size int) string {
	passed := s.text[:size]
	s.text, s.pos.Line = s.text[size:], s.pos.Line+strings.Count(passed, "\n")
	return passed
}

// skipSpace passes over comments too, and reports whether there was a semicolon.
func (s *scanner) skipSpace() (semicolon bool) {
	for {
		c, size := utf8.DecodeRuneInString(s.text)
		switch {
		case unicode.IsSpace(c) || c == ';':
			semicolon = semicolon || c == ';'
		case strings.HasPrefix(s.text, "//"):
			comment, _, _ := strings.Cut(s.text, "\n")
			size = len(comment)
		case strings.HasPrefix(s.text, "/*"):
			comment, _, closed := strings.Cut(s.text[2:], "*/")
			if size = len(comment) + 4; !closed {
				s.failf(s.pos, "this comment has no closing */")
				return semicolon
			}
		default:
			return semicolon
		}
		s.advance(size)
	}
}

func (s *scanner) scan() token {
	t := token{pos: s.pos}
	c, size := utf8.DecodeRuneInString(s.text)
	switch {
	case s.text == "":
	case punctuation[c] != end:
		t.kind, t.text = punctuation[c], s.advance(size)
	case quotes[c] != "":
		length := strings.IndexAny(s.text[size:], quotes[c]+"\n")
		if length < 0 || s.text[size+length] == '\n' {
			s.failf(s.pos, "this %c has no closing quote on its line", c)
			return t
		}
		_, closer := utf8.DecodeRuneInString(s.text[size+length:])
		t.kind, t.text = quoted, s.advance(size + length + closer)[size:size+length]
	case unicode.IsControl(c):
		s.failf(s.pos, "here is the control character %U; only a sky's text is read, not a compiled sky.shader", c)
	default:
		t.kind, t.text = word, s.advance(s.wordLength())
	}
	return t
}

func (s *scanner) wordLength() int {
	for i, c := range s.text {
		comment := c == '/' && (strings.HasPrefix(s.text[i:], "//") || strings.HasPrefix(s.text[i:], "/*"))
		if comment || c == ';' || unicode.IsSpace(c) || unicode.IsControl(c) || punctuation[c] != end || quotes[c] != "" {
			return i
		}
	}
	return len(s.text)
}
