package fit

import (
	"cmp"
	"math"
	"slices"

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
