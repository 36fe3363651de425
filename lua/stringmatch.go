package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/pattern"
)

// search is one use of a pattern: find, match, gmatch or gsub.
type search struct {
	pattern.Matcher
	state      *State
	L          *glua.LState
	anchored   bool
	start, end int // of the last match
}

func (m *search) Poll()               { m.state.poll() }
func (m *search) Fail(message string) { fail(m.L, "%s", message) }

// newSearch takes the subject and the pattern from the first two arguments.
func (s *State) newSearch(L *glua.LState) *search {
	m := &search{state: s, L: L}
	m.Host, m.Subject = m, stringArg(L, 1)
	m.Pattern, m.anchored = strings.CutPrefix(stringArg(L, 2), "^")
	return m
}

// from finds the first match at or after start.
func (m *search) from(start int) (found bool) {
	for m.start = start; m.start <= len(m.Subject); m.start++ {
		if m.end, found = m.MatchAt(m.start); found || m.anchored {
			break
		}
	}
	return found
}

// following is where the next match may start: an empty one must not repeat.
func (m *search) following() int { return max(m.end, m.start+1) }

func (m *search) whole() string { return m.Subject[m.start:m.end] }

// pushCapture counts from 0. With no captures, the whole match is the first.
func (m *search) pushCapture(i int) {
	switch {
	case i == 0 && len(m.Captures) == 0:
		pushPart(m.L, m.whole(), m.Subject)
	case i >= len(m.Captures):
		m.Fail("invalid capture index")
	case m.Captures[i].IsPosition():
		pushInt(m.L, m.Captures[i].Start+1)
	default:
		pushPart(m.L, m.Subject[m.Captures[i].Start:m.Captures[i].End], m.Subject)
	}
}

func (m *search) pushCaptures(atLeast int) int {
	count := max(len(m.Captures), atLeast)
	for i := range count {
		m.pushCapture(i)
	}
	return count
}

// startArg reads the optional third argument of find and match as an offset.
func (m *search) startArg() int {
	return max(0, min(fromStart(optional(m.L, 3, intArg, 1), m.Subject)-1, len(m.Subject)))
}

func (s *State) find(L *glua.LState) int {
	m := s.newSearch(L)
	start := m.startArg()
	if text := stringArg(L, 2); L.ToBool(4) || !strings.ContainsAny(text, "^$*+?.([%-") {
		if i := strings.Index(m.Subject[start:], text); i >= 0 {
			return pushInt(L, start+i+1) + pushInt(L, start+i+len(text))
		}
	} else if m.from(start) {
		return pushInt(L, m.start+1) + pushInt(L, m.end) + m.pushCaptures(0)
	}
	return push(L, glua.LNil)
}

func (s *State) match(L *glua.LState) int {
	if m := s.newSearch(L); m.from(m.startArg()) {
		return m.pushCaptures(1)
	}
	return push(L, glua.LNil)
}

func (s *State) gmatch(L *glua.LState) int {
	m, start := s.newSearch(L), 0
	m.Pattern, m.anchored = stringArg(L, 2), false // Here "^" is an ordinary character.
	step := func(L *glua.LState) int {
		if m.L = L; !m.from(start) {
			return 0
		}
		start = m.following()
		return m.pushCaptures(1)
	}
	return push(L, L.NewClosure(step, L.Get(1), L.Get(2))) // The upvalues are for the census.
}

func (s *State) gsub(L *glua.LState) int {
	m, replacement := s.newSearch(L), L.Get(3)
	most := optional(L, 4, intArg, len(m.Subject)+1)
	template, isTemplate := toString(replacement)
	if !isTemplate && replacement.Type() != glua.LTTable && replacement.Type() != glua.LTFunction {
		failArgument(L, 3, "string/function/table expected")
	}
	if m.anchored {
		most = min(most, 1)
	}
	result, count, copied := builder{state: s}, 0, 0
	for start := 0; count < most && m.from(start); start = m.following() {
		result.add(m.Subject[copied:m.start])
		if isTemplate {
			m.expand(&result, template)
		} else {
			result.add(m.lookUp(replacement))
		}
		count, copied = count+1, m.end
	}
	result.add(m.Subject[copied:])
	return pushString(L, result.String()) + pushInt(L, count)
}

// expand writes a replacement string, with its %0 to %9 filled in.
func (m *search) expand(result *builder, template string) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		switch result.add(plain); {
		case !escaped:
			return
		case rest == "":
			result.add("\x00") // Lua 5.1 escapes the end of the C string.
			return
		case rest[0] == '0':
			result.add(m.whole())
		case '1' <= rest[0] && rest[0] <= '9':
			m.pushCapture(int(rest[0] - '1'))
			result.add(stringArg(m.L, -1))
			m.L.Pop(1)
		default:
			result.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a function or a table for the match's replacement.
func (m *search) lookUp(source glua.LValue) string {
	L := m.L
	if source.Type() == glua.LTFunction {
		L.Push(source)
		L.Call(m.pushCaptures(1), 1)
	} else {
		m.pushCapture(0)
		L.Replace(-1, L.GetTable(source, L.Get(-1)))
	}
	value := L.Get(-1)
	L.Pop(1)
	if glua.LVIsFalse(value) {
		return m.whole()
	}
	text, ok := toString(value)
	if !ok {
		fail(L, "invalid replacement value (a %s)", value.Type())
	}
	return text
}
