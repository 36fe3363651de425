package transition

import (
	"bytes"
	"math"
)

// maxPoints bounds the work of a frame. It is 16 points for each slot, which is enough for a smooth dither.
const maxPoints = 4096

// A pair is a key that occurs.
type pair struct {
	color  fixedColor
	pixels uint32 // an estimate
	key    uint16
}

// A bin sums the pairs whose colours lie in one small cube, each by its pixels.
type bin struct {
	r, g, b, pixels uint64
	cube            uint32
}

// A census finds the true colours of a frame.
type census struct {
	occurs [1 << 16]uint8
	pixels [1 << 16]uint32
	pairs  []pair

	bins   []bin
	binOf  [1 << 16]uint16 // by key
	hashed [1 << 16]uint16 // by cube: 1 more than its bin, or 0
}

// take returns the pairs, for the caller to colour.
func (c *census) take(k keys) []pair {
	// To mark a key is several times quicker than to count it, so only some pixels are counted.
	const rowStep, columnStep = 3, 5
	for y := range k.low.Rect.Dy() {
		high := rowOf(k.high, y)
		low := rowOf(k.low, y)[:len(high)]
		markRow(&c.occurs, high, low)
		if y%rowStep != 0 {
			continue
		}
		for x := 0; x < len(high); x += columnStep {
			c.pixels[keyOf(high[x], low[x])] += rowStep * columnStep
		}
	}
	c.pairs = c.pairs[:0]
	for key := 0; key < len(c.occurs); key++ {
		if c.occurs[key] == 0 {
			gap := bytes.IndexByte(c.occurs[key:], 1)
			if gap < 0 {
				break
			}
			key += gap
		}
		c.pairs = append(c.pairs, pair{key: uint16(key), pixels: 1 + c.pixels[key]})
		c.pixels[key] = 0
	}
	clear(c.occurs[:])
	return c.pairs
}

func keyOf(high, low uint8) uint16 { return uint16(high)<<8 | uint16(low) }

func markRow(occurs *[1 << 16]uint8, high, low []uint8) {
	low = low[:len(high)]
	for x := range high {
		occurs[keyOf(high[x], low[x])] = 1
	}
}

// gather puts the pairs into cubes that are as small as maxPoints allows.
func (c *census) gather() []bin {
	const widest = 16  // which makes just maxPoints cubes
	const margin = 1.5 // so that the second try is seldom too small
	for side := 1; ; {
		gathered := c.gatherInto(side)
		if gathered == len(c.pairs) {
			return c.bins
		}
		// Two ramps mix into a surface, so the cubes fall with the square of their side.
		wanted := margin * float64(side) * math.Sqrt(float64(len(c.pairs))/float64(gathered))
		side = min(int(math.Ceil(wanted)), widest)
	}
}

// gatherInto returns how many pairs found room in cubes of the given side.
func (c *census) gatherInto(side int) int {
	var along [256]uint8
	for level := range along {
		along[level] = uint8(level / side)
	}
	clear(c.hashed[:])
	c.bins = c.bins[:0]
	for i, p := range c.pairs {
		r, g, b := p.color.channels()
		cube := uint32(along[r>>8])<<16 | uint32(along[g>>8])<<8 | uint32(along[b>>8])
		index := c.binFor(cube)
		if index == maxPoints {
			return i
		}
		c.binOf[p.key] = uint16(index)
		sums := &c.bins[index]
		pixels := uint64(p.pixels)
		sums.r += pixels * uint64(r)
		sums.g += pixels * uint64(g)
		sums.b += pixels * uint64(b)
		sums.pixels += pixels
	}
	return len(c.pairs)
}

// binFor opens a bin for a cube that has none.
func (c *census) binFor(cube uint32) int {
	const golden = 0x9e3779b1
	for place := uint16(cube * golden >> 16); ; place++ {
		entry := &c.hashed[place]
		if *entry == 0 {
			c.bins = append(c.bins, bin{cube: cube})
			*entry = uint16(len(c.bins))
		}
		if c.bins[*entry-1].cube == cube {
			return int(*entry - 1)
		}
	}
}
