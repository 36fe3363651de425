package pattern

// classAt returns the item at p that matches one character: "x", ".", "%a" or "[set]".
func (m *Matcher) classAt(p int) string {
	end := p + 1
	switch m.Pattern[p] {
	case '%':
		if end++; end > len(m.Pattern) {
			m.Host.Fail("malformed pattern (ends with '%')")
		}
	case '[':
		if m.patternAt(end) == '^' {
			end++
		}
		// The first member may be a "]".
		for first := true; first || m.patternAt(end) != ']'; first = false {
			if end >= len(m.Pattern) {
				m.Host.Fail("malformed pattern (missing ']')")
			}
			if m.Pattern[end] == '%' {
				end++
			}
			end++
		}
		end++
	}
	return m.Pattern[p:end]
}

// accepts reports whether the subject has a character of the class at s.
func (m *Matcher) accepts(class string, s int) bool {
	if s >= len(m.Subject) {
		return false
	}
	switch c := m.Subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inClass(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

func inSet(set string, c byte) bool {
	members, wanted := set[1:len(set)-1], true
	if members[0] == '^' {
		members, wanted = members[1:], false
	}
	for members != "" {
		found, size := members[0] == c, 1
		switch {
		case members[0] == '%' && len(members) > 1:
			found, size = inClass(members[1], c), 2
		case len(members) > 2 && members[1] == '-':
			found, size = members[0] <= c && c <= members[2], 3
		}
		if found {
			return wanted
		}
		members = members[size:]
	}
	return !wanted
}

// inClass reports whether c matches "%" followed by letter, in the C locale.
func inClass(letter, c byte) bool {
	const lowerCase = 0x20
	alpha := 'a' <= c|lowerCase && c|lowerCase <= 'z'
	digit := '0' <= c && c <= '9'
	var in bool
	switch letter | lowerCase {
	case 'a':
		in = alpha
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = alpha && c&lowerCase != 0
	case 'p':
		in = ' ' < c && c < 0x7f && !alpha && !digit
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = alpha && c&lowerCase == 0
	case 'w':
		in = alpha || digit
	case 'x':
		in = digit || alpha && c|lowerCase <= 'f'
	case 'z':
		in = c == 0
	default:
		return letter == c
	}
	return in == (letter&lowerCase != 0)
}
