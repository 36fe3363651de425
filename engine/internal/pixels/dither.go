package pixels

import (
	"math"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/palette"
)

// A dither is the noise that is added to a colour before its slot is looked up. Shades of a few hues
// need only noise in brightness. Colours of every hue have slots far apart, and need noise in each channel.
type dither struct{ together, apart int } // the spans, in levels

// bayerDigits gives a place in 2 by 2 its turn, for each channel. Green's is Bayer's order.
var bayerDigits = [3][4]int{{0, 3, 1, 2}, {0, 2, 3, 1}, {0, 1, 2, 3}}

// noiseAt returns what is added to each channel, in a pattern of 1<<bits pixels a side.
func (d dither) noiseAt(x, y, bits int) (noise [3]int) {
	var turns [3]int
	for bit := range bits {
		for k := range turns {
			turns[k] = 4*turns[k] + bayerDigits[k][y>>bit&1*2+x>>bit&1]
		}
	}
	count := 1 << (2 * bits)
	for k, turn := range turns {
		sum := d.together*(2*turns[1]+1-count) + d.apart*(2*turn+1-count)
		noise[k] = int(math.Round(float64(sum) / float64(2*count)))
	}
	return noise
}

// fill writes the pattern as [effect.Inputs] has it.
func (d dither) fill(in *effect.Inputs) {
	for i := range in.Noise {
		noise := d.noiseAt(i%8, i/8, 3)
		in.Noise[i] = uint32(128+noise[0])<<16 | uint32(128+noise[1])<<8 | uint32(128+noise[2])
	}
}

// bestDither tries dithers on some colours.
func bestDither(colors []palette.RGB, inverse *[1 << 18]uint8, table *palette.Table) (best dither) {
	least := math.MaxInt
	for _, together := range []int{0, 5, 9, 14, 20, 28, 40} {
		for _, apart := range []int{0, 8, 16, 28, 44, 64} {
			d := dither{together, apart}
			if cost := d.cost(colors, inverse, table); cost < least {
				best, least = d, cost
			}
		}
	}
	return best
}

// cost is how far the pattern's mean is off, which shows as bands, and a little of how grainy it is.
func (d dither) cost(colors []palette.RGB, inverse *[1 << 18]uint8, table *palette.Table) (cost int) {
	const places, bandsOverGrain = 16, 24
	var pattern [places][3]int
	for i := range pattern {
		pattern[i] = d.noiseAt(i%4, i/4, 2)
	}
	for _, c := range colors {
		var sums [3]int
		for _, noise := range pattern {
			var moved palette.RGB
			for k := range moved {
				moved[k] = uint8(min(max(int(c[k])+noise[k], 0), 255))
			}
			for k, level := range table[inverse[fit.CellOf(moved)]] {
				off := int(level) - int(c[k])
				sums[k] += off
				cost += off * off
			}
		}
		for _, sum := range sums {
			cost += bandsOverGrain * sum * sum / places
		}
	}
	return cost
}
