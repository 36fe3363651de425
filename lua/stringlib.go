package lua

import (
	"math"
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
		"lower":   s.recaser('A', 'a'),
		"match":   s.match,
		"rep":     s.stringRep,
		"reverse": s.stringReverse,
		"sub":     stringSub,
		"upper":   s.recaser('a', 'A'),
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
		part = threadOf(L).state.joined(part)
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
	if text == "" {
		return pushString(L, "")
	}
	size := int(min(float64(len(text))*float64(count), math.MaxInt/4))
	result := builder{state: s}
	result.grow(size)
	piece := strings.Repeat(text, min(count, max(pieceSize/len(text), 1)))
	for result.Len() < size {
		result.write(piece[:min(len(piece), size-result.Len())])
	}
	return pushString(L, result.String())
}

func (s *State) stringReverse(L *glua.LState) int {
	text := stringArg(L, 1)
	result := builder{state: s}
	result.grow(len(text))
	for end := len(text); end > 0; end -= pieceSize {
		piece := []byte(text[max(end-pieceSize, 0):end])
		slices.Reverse(piece)
		result.write(string(piece))
	}
	return pushString(L, result.String())
}

// recaser makes a function that maps the 26 letters from one on to those from another on.
func (s *State) recaser(from, to byte) glua.LGFunction {
	recase := func(piece string) string {
		letters := []byte(piece)
		for i, c := range letters {
			if c-from < 26 {
				letters[i] = c - from + to
			}
		}
		return string(letters)
	}
	return func(L *glua.LState) int {
		result := builder{state: s}
		result.addChanged(stringArg(L, 1), recase)
		return pushString(L, result.String())
	}
}
