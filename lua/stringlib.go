package lua

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func (s *State) stringLibrary() *glua.LTable {
	library := s.newLibrary(functions{
		"byte":    s.stringByte,
		"char":    stringChar,
		"dump":    forbidden("string.dump", "make or load bytecode"),
		"find":    s.find,
		"format":  s.format,
		"gfind":   s.gmatch,
		"gmatch":  s.gmatch,
		"gsub":    s.gsub,
		"len":     func(L *glua.LState) int { return pushInt(L, len(stringArg(L, 1))) },
		"lower":   s.rewriter(recase('A', 'a')),
		"match":   s.match,
		"rep":     s.stringRep,
		"reverse": s.rewriter(slices.Reverse),
		"sub":     stringSub,
		"upper":   s.rewriter(recase('a', 'A')),
	})
	s.main.GetMetatable(glua.LString("")).(*glua.LTable).RawSetString("__index", library)
	return library
}

// fromStart turns a position that counts from the end, if negative, into one that counts from 1.
func fromStart(position int, text string) int {
	if position < 0 {
		return max(position+len(text)+1, 0)
	}
	return position
}

// substring includes both positions.
func substring(text string, first, last int) string {
	first, last = max(fromStart(first, text), 1), min(fromStart(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

// pushPart pushes a part of whole. A small part is copied, lest it keep the whole alive unseen by the census.
func pushPart(L *glua.LState, part, whole string) int {
	if len(whole) > 64 && len(part) < len(whole)/2 {
		part = strings.Clone(part)
	}
	return pushString(L, part)
}

func stringSub(L *glua.LState) int {
	text := stringArg(L, 1)
	return pushPart(L, substring(text, intArg(L, 2), optional(L, 3, intArg, -1)), text)
}

func (s *State) stringByte(L *glua.LState) int {
	text, first := stringArg(L, 1), optional(L, 2, intArg, 1)
	part := substring(text, first, optional(L, 3, intArg, first))
	if len(part) > maxResults {
		fail(L, "string slice too long")
	}
	for i := range len(part) {
		s.poll()
		pushInt(L, int(part[i]))
	}
	return len(part)
}

func stringChar(L *glua.LState) int {
	text := make([]byte, L.GetTop())
	for i := range text {
		code := intArg(L, i+1)
		if code < 0 || code > 255 {
			failArgument(L, i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return pushString(L, string(text))
}

func (s *State) stringRep(L *glua.LState) int {
	text, count := stringArg(L, 1), max(intArg(L, 2), 0)
	s.reserve(int64(min(float64(len(text))*float64(count), 1<<62)))
	return pushString(L, strings.Repeat(text, count))
}

// rewriter makes a function that changes a copy of its argument, byte by byte.
func (s *State) rewriter(change func([]byte)) glua.LGFunction {
	return func(L *glua.LState) int {
		text := stringArg(L, 1)
		s.reserve(int64(len(text)))
		changed := []byte(text)
		change(changed)
		return pushString(L, string(changed))
	}
}

// recase maps the 26 letters that begin at from to those that begin at to.
func recase(from, to byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if c-from < 26 {
				text[i] = c - from + to
			}
		}
	}
}
