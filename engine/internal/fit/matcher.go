package fit

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/vexlive/vexlive/engine/palette"
)

// A Matcher finds the nearest of some slots.
type Matcher struct {
	entries []entry // by lightness
	key     matcherKey
}

type entry struct {
	color lab
	slot  uint8
}

// A matcherKey is all that a matcher's answers depend on.
type matcherKey struct {
	table  palette.Table
	usable [palette.Size]bool
}

// NewMatcher matches among the usable slots, of which there is at least one.
func NewMatcher(table *palette.Table, usable *[palette.Size]bool) *Matcher {
	m := &Matcher{key: matcherKey{*table, *usable}}
	for slot, c := range table {
		if usable[slot] {
			m.entries = append(m.entries, entry{labOf(c), uint8(slot)})
		}
	}
	sortEntries(m.entries)
	m.entries = slices.CompactFunc(m.entries, func(a, b entry) bool { return a.color == b.color })
	return m
}

func sortEntries(entries []entry) {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.color[0], b.color[0]) })
}

// Uses reports whether a slot is among those that it matches.
func (m *Matcher) Uses(slot int) bool { return m.key.usable[slot] }

// Nearest returns the slot that looks most like a colour.
func (m *Matcher) Nearest(c palette.RGB) uint8 { return nearest(m.entries, labOf(c)) }

// nearest searches outwards by lightness until that alone is too far.
func nearest(entries []entry, c lab) (slot uint8) {
	start, end := 0, len(entries)
	for start < end {
		if middle := (start + end) / 2; entries[middle].color[0] < c[0] {
			start = middle + 1
		} else {
			end = middle
		}
	}
	best := float32(math.MaxFloat32)
	try := func(e *entry) bool {
		if gap := e.color[0] - c[0]; gap*gap >= best {
			return false
		}
		if d := e.color.distance(c); d < best {
			best, slot = d, e.slot
		}
		return true
	}
	for up, down := start, start-1; up < len(entries) || down >= 0; up, down = up+1, down-1 {
		if up < len(entries) && !try(&entries[up]) {
			up = len(entries)
		}
		if down >= 0 && !try(&entries[down]) {
			down = -1
		}
	}
	return slot
}

// The inverse table is filled in blocks of 4x4x4 cells, each against the few slots
// that can be nearest to any of it.
const cellBits, blockBits = 6, 2

type block struct {
	center lab
	radius float32
	cells  [1 << (3 * blockBits)]lab
}

// cellOf gives the table's index for a cell of a block.
func cellOf(block, cell int) (index int) {
	const across = cellBits - blockBits
	for axis := range 3 {
		along := block>>(axis*across)&(1<<across-1)<<blockBits | cell>>(axis*blockBits)&(1<<blockBits-1)
		index |= along << (axis * cellBits)
	}
	return index
}

var blocks = sync.OnceValue(func() []block {
	blocks := make([]block, 1<<(3*(cellBits-blockBits)))
	widen := func(v int) uint8 { return uint8(v&63<<2 | v&63>>4) }
	for i := range blocks {
		b := &blocks[i]
		for cell := range b.cells {
			index := cellOf(i, cell)
			b.cells[cell] = labOf(palette.RGB{widen(index >> 12), widen(index >> 6), widen(index)})
			for k, v := range b.cells[cell] {
				b.center[k] += v / float32(len(b.cells))
			}
		}
		for _, c := range b.cells {
			b.radius = max(b.radius, root(c.distance(b.center)))
		}
	}
	return blocks
})

var inverses cache[matcherKey, *[1 << 18]uint8]

// Inverse returns the nearest slot for every colour of 6 bits a channel, as a
// raster.Backdrop wants it.
func (m *Matcher) Inverse() *[1 << 18]uint8 {
	return inverses.get(m.key, func() *[1 << 18]uint8 {
		inverse := new([1 << 18]uint8)
		near := make([]entry, 0, len(m.entries))
		for block := range blocks() {
			m.fillBlock(inverse, block, near)
		}
		return inverse
	})
}

// CellOf returns a colour's index in an inverse table.
func CellOf(c palette.RGB) int { return int(c[0]>>2)<<12 | int(c[1]>>2)<<6 | int(c[2]>>2) }

// FillInverse fills just so much of an inverse table as lies within a reach of some colours, in each channel.
func (m *Matcher) FillInverse(inverse *[1 << 18]uint8, colors []palette.RGB, reach int) {
	const across = cellBits - blockBits
	var isFilled [1 << (3 * across)]bool
	near := make([]entry, 0, len(m.entries))
	for _, c := range colors {
		for corner := range 8 {
			block := 0
			for k, v := range c {
				moved := min(max(int(v)+reach*(corner>>k&1*2-1), 0), 255)
				block = block<<across | moved>>(8-across)
			}
			if !isFilled[block] {
				isFilled[block] = true
				m.fillBlock(inverse, block, near)
			}
		}
	}
}

// fillBlock uses near as room for the slots that can be nearest to any of the block.
func (m *Matcher) fillBlock(inverse *[1 << 18]uint8, block int, near []entry) {
	b := &blocks()[block]
	var distances [palette.Size]float32
	closest := float32(math.MaxFloat32)
	for k, e := range m.entries {
		distances[k] = e.color.distance(b.center)
		if distances[k] < closest {
			closest = distances[k]
		}
	}
	reach := root(closest) + 2*b.radius
	for k, e := range m.entries {
		if distances[k] <= reach*reach {
			near = append(near, e)
		}
	}
	for cell, c := range &b.cells {
		inverse[cellOf(block, cell)] = nearest(near, c)
	}
}

type blendKey struct {
	matcher matcherKey
	over    palette.Table
	rows    int
	share   float64
}

var blends cache[blendKey, *[256][256]uint8]

// Blend returns the slot for each of some colours laid over each slot, where the
// upper one has the given share.
func (m *Matcher) Blend(over []palette.RGB, share float64) *[256][256]uint8 {
	key := blendKey{matcher: m.key, rows: len(over), share: share}
	copy(key.over[:], over)
	return blends.get(key, func() *[256][256]uint8 {
		table := new([256][256]uint8)
		for row, upper := range over {
			for slot, lower := range m.key.table {
				table[row][slot] = m.Nearest(lower.Mix(upper, share))
			}
		}
		return table
	})
}
