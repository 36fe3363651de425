// Package scanf finds where C's scanf would end a number, which need not be at a space.
package scanf

// IntegerLength measures what %d takes at the start of the text, if anything.
func IntegerLength(text string) int {
	start := skipEither(text, 0, '+', '-')
	if end := skipDigits(text, start); end > start {
		return end
	}
	return 0
}

// FloatLength measures the decimal number that %f takes at the start of the text, if any.
func FloatLength(text string) int {
	start := skipEither(text, 0, '+', '-')
	point := skipDigits(text, start)
	fraction := skipEither(text, point, '.', '.')
	end := skipDigits(text, fraction)
	if point == start && end == fraction {
		return 0
	}
	if mark := skipEither(text, end, 'e', 'E'); mark > end {
		if exponent := IntegerLength(text[mark:]); exponent > 0 {
			return mark + exponent
		}
	}
	return end
}

func skipEither(text string, at int, a, b byte) int {
	if at < len(text) && (text[at] == a || text[at] == b) {
		at++
	}
	return at
}

func skipDigits(text string, at int) int {
	for at < len(text) && text[at] >= '0' && text[at] <= '9' {
		at++
	}
	return at
}
