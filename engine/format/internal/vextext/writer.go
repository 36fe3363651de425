package vextext

import (
	"bytes"
	"strconv"
	"strings"
)

// Numbers spells numbers with single spaces between them: never with an exponent,
// and with at most the given decimals.
func Numbers(decimals int, values ...float64) string {
	words := make([]string, len(values))
	for i, value := range values {
		word := strconv.FormatFloat(value, 'f', decimals, 64)
		if decimals > 0 {
			word = strings.TrimSuffix(strings.TrimRight(word, "0"), ".")
		}
		if words[i] = word; word == "-0" {
			words[i] = "0"
		}
	}
	return strings.Join(words, " ")
}

// Ints spells whole numbers with single spaces between them.
func Ints(values ...int) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strconv.Itoa(value)
	}
	return strings.Join(words, " ")
}

// A Text is a file being written.
type Text struct{ bytes.Buffer }

// Line adds an indented DOS line, with two spaces between its groups of words.
func (t *Text) Line(depth int, groups ...string) {
	t.WriteString(strings.Repeat("  ", depth) + strings.Join(groups, "  ") + "\r\n")
}
