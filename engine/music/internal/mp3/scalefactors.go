package mp3

import "math"

// scaleFactors are by band. Under intensity stereo, the right channel's are positions.
type scaleFactors struct {
	values [mostBands]int
	sizes  [mostBands]int // in bits
}

// The factors come in four parts. These are the bands in each, by layout.
var (
	mpeg1Parts = [3][4]int{{6, 5, 5, 5}, {9, 9, 6, 12}, {8, 9, 6, 12}}
	mpeg2Parts = [6][3][4]int{
		{{6, 5, 5, 5}, {9, 9, 9, 9}, {6, 9, 9, 9}},
		{{6, 5, 7, 3}, {9, 9, 12, 6}, {6, 9, 12, 6}},
		{{11, 10}, {18, 18}, {15, 18}},
		{{7, 7, 7}, {12, 12, 12}, {6, 15, 12}},
		{{6, 6, 6, 3}, {12, 9, 9, 6}, {6, 12, 9, 6}},
		{{8, 8, 5}, {15, 12, 9}, {6, 18, 9}},
	}
)

func (s *scaleFactors) read(bits *bitReader, f Frame, g *granule, holdsPositions bool) {
	var parts, sizes [4]int
	if f.isMPEG1() {
		parts, sizes = mpeg1Parts[g.layout()], mpeg1Sizes(g.factorSizes)
	} else {
		var scheme int
		scheme, sizes = mpeg2Sizes(g.factorSizes, holdsPositions)
		parts = mpeg2Parts[scheme][g.layout()]
		g.preemphasis = scheme == 2
	}
	next := 0
	for part, count := range parts {
		for range count {
			if !g.reuses[part] || g.block == shortBlock {
				s.values[next], s.sizes[next] = bits.number(sizes[part]), sizes[part]
			}
			next++
		}
	}
	clear(s.values[next:]) // the top of the spectrum has none
}

func mpeg1Sizes(code int) [4]int {
	low := [16]int{0, 0, 0, 0, 3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4}[code]
	high := [16]int{0, 1, 2, 3, 0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 2, 3}[code]
	return [4]int{low, low, high, high}
}

// mpeg2Sizes takes a code apart. Each scheme has a range of codes, whose digits are the sizes.
func mpeg2Sizes(code int, holdsPositions bool) (scheme int, sizes [4]int) {
	radixes := [6][4]int{{5, 5, 4, 4}, {5, 5, 4, 1}, {4, 3, 1, 1}, {5, 6, 6, 1}, {4, 4, 4, 1}, {4, 3, 1, 1}}
	firstCodes := [6]int{0, 400, 500, 0, 180, 244}
	scheme = 2
	if holdsPositions {
		scheme, code = 5, code/2
	}
	for code < firstCodes[scheme] {
		scheme--
	}
	code -= firstCodes[scheme]
	for part := 3; part >= 0; part-- {
		sizes[part] = code % radixes[scheme][part]
		code /= radixes[scheme][part]
	}
	return scheme, sizes
}

var preemphasis = [22]int{11: 1, 1, 1, 1, 2, 2, 3, 3, 3, 2}

// apply scales each band of the lines.
func (s *scaleFactors) apply(lines *spectrum, g *granule) {
	const unitGain = 210
	step := 2
	if g.coarse {
		step = 4
	}
	for i, b := range g.bands {
		exponent := g.gain - unitGain - step*s.values[i] // in quarters
		if b.window != longWindow {
			exponent -= 8 * g.windowGains[b.window]
		} else if g.preemphasis {
			exponent -= step * preemphasis[i]
		}
		gain := float32(math.Ldexp(fourthRoots[exponent&3], exponent>>2))
		for line := b.start; line < b.end; line++ {
			lines[line] *= gain
		}
	}
}

var fourthRoots = [4]float64{1, math.Pow(2, 0.25), math.Sqrt2, math.Pow(2, 0.75)}
