package knobtext

import (
	"regexp"
	"strconv"
	"strings"
)

type kind uint8

const (
	symbol kind = iota
	word
	number
	quoted
	skipped
)

// A token knows its place in the file as saved, which the runtime's lexer does not.
type token struct {
	kind        kind
	text        string
	start, line int
}

var (
	longBracket = regexp.MustCompile(`^(--)?\[(=*)\[`)
	patterns    = [...]*regexp.Regexp{
		skipped: regexp.MustCompile(`^(?:[\s\v\x{feff}]+|--[^\r\n]*|#![^\r\n]*)`),
		quoted:  regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`),
		number:  regexp.MustCompile(`^\.?\d[\d.]*(?:[eE][+-]?)?\w*`),
		word:    regexp.MustCompile(`^\w+`),
		symbol:  regexp.MustCompile(`^(?s:\.\.\.?|.)`),
	}
	lineEnd = regexp.MustCompile(`\r\n|\n\r|\r|\n`)
	escape  = regexp.MustCompile(`(?s)\\(\d{1,3}|.)`)
)

// scan splits Lua into tokens, without its comments.
func scan(text string) (tokens []token) {
	for start, line := 0, 1; start < len(text); {
		kind, length := next(text[start:])
		t := token{kind, text[start : start+length], start, line}
		if kind != skipped {
			tokens = append(tokens, t)
		}
		start, line = start+length, line+len(lineEnd.FindAllStringIndex(t.text, -1))
	}
	return tokens
}

func next(text string) (k kind, length int) {
	if open := longBracket.FindStringSubmatch(text); open != nil {
		_, rest, _ := strings.Cut(text[len(open[0]):], "]"+open[2]+"]")
		if k = quoted; open[1] != "" {
			k = skipped
		}
		return k, len(text) - len(rest)
	}
	for k = skipped; k > symbol; k-- {
		if length = len(patterns[k].FindString(text)); length > 0 {
			return k, length
		}
	}
	return symbol, len(patterns[symbol].FindString(text))
}

// content returns the value of a string.
func (t token) content() string {
	if open := longBracket.FindStringSubmatch(t.text); open != nil {
		return strings.TrimSuffix(t.text[len(open[0]):], "]"+open[2]+"]")
	}
	return escape.ReplaceAllStringFunc(t.text[1:len(t.text)-1], func(sequence string) string {
		if code, err := strconv.Atoi(sequence[1:]); err == nil {
			return string([]byte{byte(code)})
		}
		if i := strings.Index("abfnrtv", sequence[1:]); i >= 0 {
			return "\a\b\f\n\r\t\v"[i : i+1]
		}
		return sequence[1:]
	})
}
