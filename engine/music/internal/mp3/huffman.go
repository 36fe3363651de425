package mp3

import (
	"math"
	"math/bits"
	"sync"
)

// A codeTree has each node's two branches, the root first. A leaf is its value's complement.
type codeTree [][2]int16

func (t *codeTree) add(word uint32, value int) {
	node := int16(0)
	for bit := bits.Len32(word) - 2; bit > 0; bit-- {
		if (*t)[node][word>>bit&1] == 0 {
			(*t)[node][word>>bit&1] = int16(len(*t))
			*t = append(*t, [2]int16{})
		}
		node = (*t)[node][word>>bit&1]
	}
	(*t)[node][word&1] = ^int16(value)
}

func (t codeTree) read(r *bitReader) int {
	node := int16(0)
	for ahead := r.peek(); node >= 0; ahead <<= 1 {
		node = t[node][ahead>>63]
		r.at++
	}
	return int(^node)
}

// escapeBits follow a value of 15 and are added to it, by the number of the pair table.
var escapeBits = [32]int{16: 1, 2, 3, 4, 6, 8, 10, 13, 4, 5, 6, 7, 8, 9, 11, 13}

type codebook struct {
	pairs      [32]codeTree // nil where all values are 0
	quads      [2]codeTree
	magnitudes [15 + 1<<13]float32 // each value to the power of 4/3
}

var codes = sync.OnceValue(func() *codebook {
	book := &codebook{}
	for number, rows := range pairCodes {
		tree := codeTree{{}}
		for x, row := range rows {
			for y, word := range row {
				tree.add(word, x<<4|y)
			}
		}
		book.pairs[number] = tree
	}
	for number := 16; number < len(book.pairs); number++ {
		book.pairs[number] = book.pairs[number&^7] // they differ only in their escapes
	}
	for number, words := range quadCodes {
		book.quads[number] = codeTree{{}}
		for value, word := range words {
			book.quads[number].add(word, value)
		}
	}
	for value := range book.magnitudes {
		book.magnitudes[value] = float32(math.Pow(float64(value), 4.0/3))
	}
	return book
})

// read decodes lines, which are zero, up to a bit. Values whose code runs past it do not count.
func (lines *spectrum) read(r *bitReader, g *granule, end int) {
	book := codes()
	signed := func(value, escape int) float32 {
		if value == 15 {
			value += r.number(escape)
		}
		if value != 0 && r.flag() {
			return -book.magnitudes[value]
		}
		return book.magnitudes[value]
	}
	line := 0
	for region, table := range g.pairTables {
		for ; line < min(g.regionEnds[region], 2*g.pairs); line += 2 {
			if book.pairs[table] == nil {
				continue
			}
			pair := book.pairs[table].read(r)
			x := signed(pair>>4, escapeBits[table])
			y := signed(pair&15, escapeBits[table])
			if r.at > end {
				return
			}
			lines[line], lines[line+1] = x, y
		}
	}
	for ; line < granuleLines; line += 4 {
		quad := book.quads[g.quadTable].read(r)
		var values [4]float32
		for i := range values {
			values[i] = signed(quad>>(3-i)&1, 0)
		}
		if r.at > end {
			return
		}
		copy(lines[line:], values[:])
	}
}
