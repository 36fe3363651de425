// Package pattern matches Lua 5.1's string patterns, in a way that can be interrupted.
package pattern

import "strings"

const (
	maxCaptures = 32
	// maxDepth bounds the Go stack: a level for each capture or repetition in the pattern.
	maxDepth = 5000

	failed = -1
	// A Capture's End is one of these until, or unless, it is a place.
	open     = -1
	position = -2
)

// Host is told of the matcher's progress. Either method may panic to end the match; Fail must.
type Host interface {
	// Poll is called at every attempt, of which there may be exponentially many.
	Poll()
	// Fail reports a malformed pattern.
	Fail(message string)
}

// Capture is a part of the subject.
type Capture struct{ Start, End int }

// IsPosition reports whether the capture was "()", which stands for its Start.
func (c Capture) IsPosition() bool { return c.End == position }

// Matcher matches one pattern, without its anchor, against one subject.
type Matcher struct {
	Subject, Pattern string
	Host             Host
	// Captures are those of the last match.
	Captures []Capture
}

// MatchAt returns the end of the match that begins at start, if there is one.
func (m *Matcher) MatchAt(start int) (end int, ok bool) {
	m.Captures = m.Captures[:0]
	end = m.match(start, 0, 0)
	for _, c := range m.Captures {
		if end != failed && c.End == open {
			m.Host.Fail("unfinished capture")
		}
	}
	return end, end != failed
}

// patternAt returns 0 past the pattern's end.
func (m *Matcher) patternAt(p int) byte {
	if p < len(m.Pattern) {
		return m.Pattern[p]
	}
	return 0
}

// match matches the pattern from p against the subject from s, and returns where that ends.
func (m *Matcher) match(s, p, depth int) int {
	m.Host.Poll()
	if depth > maxDepth {
		m.Host.Fail("pattern too complex")
	}
	for s != failed && p < len(m.Pattern) {
		switch c, next := m.Pattern[p], m.patternAt(p+1); {
		case c == '(' && next == ')':
			return m.beginCapture(Capture{s, position}, p+2, depth)
		case c == '(':
			return m.beginCapture(Capture{s, open}, p+1, depth)
		case c == ')':
			return m.endCapture(s, p+1, depth)
		case c == '$' && p == len(m.Pattern)-1:
			if s < len(m.Subject) {
				return failed
			}
			return s
		case c == '%' && next == 'b':
			s, p = m.balanced(s, p+2), p+4
		case c == '%' && next == 'f':
			s, p = m.frontier(s, p+2)
		case c == '%' && '0' <= next && next <= '9':
			s, p = m.repeatOf(s, int(next)-'1'), p+2
		default:
			class := m.classAt(p)
			p += len(class)
			if suffix := m.patternAt(p); suffix == '*' || suffix == '+' || suffix == '-' || suffix == '?' {
				return m.repetition(s, class, suffix, p+1, depth)
			}
			if !m.accepts(class, s) {
				return failed
			}
			s++
		}
	}
	return s
}

func (m *Matcher) repetition(s int, class string, suffix byte, rest, depth int) int {
	if suffix == '-' {
		for ; ; s++ {
			if end := m.match(s, rest, depth+1); end != failed || !m.accepts(class, s) {
				return end
			}
		}
	}
	longest := s
	for m.accepts(class, longest) && (suffix != '?' || longest == s) {
		if longest++; longest%1024 == 0 {
			m.Host.Poll()
		}
	}
	if suffix == '+' {
		s++
	}
	for ; longest >= s; longest-- {
		if end := m.match(longest, rest, depth+1); end != failed {
			return end
		}
	}
	return failed
}

func (m *Matcher) beginCapture(c Capture, p, depth int) int {
	if len(m.Captures) == maxCaptures {
		m.Host.Fail("too many captures")
	}
	m.Captures = append(m.Captures, c)
	end := m.match(c.Start, p, depth+1)
	if end == failed {
		m.Captures = m.Captures[:len(m.Captures)-1]
	}
	return end
}

func (m *Matcher) endCapture(s, p, depth int) int {
	i := len(m.Captures) - 1
	for i >= 0 && m.Captures[i].End != open {
		i--
	}
	if i < 0 {
		m.Host.Fail("invalid pattern capture")
	}
	m.Captures[i].End = s
	end := m.match(s, p, depth+1)
	if end == failed {
		m.Captures[i].End = open
	}
	return end
}

// repeatOf matches the text of an earlier capture.
func (m *Matcher) repeatOf(s, index int) int {
	m.Host.Poll()
	if index < 0 || index >= len(m.Captures) || m.Captures[index].End == open {
		m.Host.Fail("invalid capture index")
	}
	c := m.Captures[index]
	if c.IsPosition() || !strings.HasPrefix(m.Subject[s:], m.Subject[c.Start:c.End]) {
		return failed
	}
	return s + c.End - c.Start
}

func (m *Matcher) balanced(s, p int) int {
	if p+2 > len(m.Pattern) {
		m.Host.Fail("unbalanced pattern")
	}
	opener, closer := m.Pattern[p], m.Pattern[p+1]
	if s == len(m.Subject) || m.Subject[s] != opener {
		return failed
	}
	for level := 1; s+1 < len(m.Subject); {
		s++
		switch m.Subject[s] {
		case closer:
			if level--; level == 0 {
				return s + 1
			}
		case opener:
			level++
		}
	}
	return failed
}

func (m *Matcher) frontier(s, p int) (end, rest int) {
	if m.patternAt(p) != '[' {
		m.Host.Fail("missing '[' after '%f' in pattern")
	}
	set := m.classAt(p)
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	if inSet(set, before) || !inSet(set, after) {
		s = failed
	}
	return s, p + len(set)
}
