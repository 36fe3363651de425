package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/vexlive/vexlive/lua/internal/number"
)

// The kinds of token that are not spelt as they are written.
const (
	nameToken   = "<name>"
	numberToken = "<number>"
	stringToken = "<string>"
	eofToken    = "<eof>"
)

type token struct {
	kind   string // a keyword, a symbol, or one of the constants above
	text   string // as written
	value  string // of a string
	number float64
	line   int // where it ends
}

// lexer is a value, so that a copy of it can look ahead.
type lexer struct {
	source string
	at     int
	line   int
}

var newlines = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")

func newLexer(source string) lexer {
	if strings.Contains(source, "\r") {
		source = newlines.Replace(source)
	}
	return lexer{source: source, line: 1}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// peek returns the byte so far ahead, or 0 past the end.
func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.source) {
		return l.source[l.at+ahead]
	}
	return 0
}

func (l *lexer) fail(message, near string) {
	panic(&Error{Line: l.line, Message: fmt.Sprintf("%s near '%s'", message, excerpt(near))})
}

func excerpt(text string) string {
	if len(text) > 80 {
		return strings.ToValidUTF8(text[:77], "") + "..."
	}
	return text
}

func (l *lexer) next() token {
	l.skipSpace()
	if l.at == len(l.source) {
		return token{kind: eofToken, text: eofToken, line: l.line}
	}
	var t token
	start := l.at
	switch c := l.peek(0); {
	case isLetter(c):
		t.kind = l.word()
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		t.kind, t.number = numberToken, l.numeral()
	case c == '"' || c == '\'':
		t.kind, t.value = stringToken, l.quoted()
	case l.bracketLevel() >= 0:
		t.kind, t.value = stringToken, l.bracketed("string")
	case c == '[' && l.peek(1) == '=':
		l.fail("invalid long string delimiter", "[=")
	default:
		t.kind = l.symbol()
	}
	t.text, t.line = l.source[start:l.at], l.line
	return t
}

func (l *lexer) skipSpace() {
	for {
		switch c := l.peek(0); {
		case c == '\n':
			l.line++
			l.at++
		case c == ' ' || '\t' <= c && c <= '\r':
			l.at++
		case c == '-' && l.peek(1) == '-':
			l.at += 2
			if l.bracketLevel() >= 0 {
				l.bracketed("comment")
			} else {
				comment, _, _ := strings.Cut(l.source[l.at:], "\n")
				l.at += len(comment)
			}
		default:
			return
		}
	}
}

func (l *lexer) word() (kind string) {
	start := l.at
	for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
		l.at++
	}
	switch word := l.source[start:l.at]; word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return word
	}
	return nameToken
}

func (l *lexer) symbol() string {
	rest := l.source[l.at:]
	_, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "..."):
		size = 3
	case strings.HasPrefix(rest, ".."), l.peek(1) == '=' && strings.Contains("=~<>", rest[:1]):
		size = 2
	}
	l.at += size
	return rest[:size]
}

func (l *lexer) numeral() float64 {
	start := l.at
	for isDigit(l.peek(0)) || l.peek(0) == '.' {
		l.at++
	}
	if l.peek(0)|0x20 == 'e' && (l.peek(1) == '+' || l.peek(1) == '-') {
		l.at += 2
	}
	l.word()
	value, ok := number.Parse(l.source[start:l.at])
	if !ok {
		l.fail("malformed number", l.source[start:l.at])
	}
	return value
}

func (l *lexer) quoted() string {
	start, quote := l.at, l.peek(0)
	var value []byte
	for l.at++; l.at < len(l.source); {
		c := l.peek(0)
		l.at++
		switch {
		case c == quote:
			return string(value)
		case c == '\n':
			l.fail("unfinished string", l.source[start:l.at-1])
		case c == '\\' && l.at < len(l.source):
			c = l.escape(start)
		}
		value = append(value, c)
	}
	l.fail("unfinished string", eofToken)
	return ""
}

// escape reads what follows a backslash in the string that opens at start.
func (l *lexer) escape(start int) byte {
	c := l.peek(0)
	if isDigit(c) {
		code, backslash := 0, l.at-1
		for ; l.at <= backslash+3 && isDigit(l.peek(0)); l.at++ {
			code = 10*code + int(l.peek(0)-'0')
		}
		if code > 255 {
			l.fail("escape sequence too large", l.source[start:backslash])
		}
		return byte(code)
	}
	l.at++
	if c == '\n' {
		l.line++
	}
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// bracketLevel counts the equals signs of a long bracket that opens here, or is -1 if none does.
func (l *lexer) bracketLevel() int {
	if l.peek(0) != '[' {
		return -1
	}
	level := 0
	for l.peek(level+1) == '=' {
		level++
	}
	if l.peek(level+1) != '[' {
		return -1
	}
	return level
}

func (l *lexer) bracketed(what string) string {
	level := l.bracketLevel()
	l.at += level + 2
	body, _, closed := strings.Cut(l.source[l.at:], "]"+strings.Repeat("=", level)+"]")
	if !closed {
		l.fail("unfinished long "+what, eofToken)
	}
	l.at += len(body) + level + 2
	l.line += strings.Count(body, "\n")
	return strings.TrimPrefix(body, "\n")
}
