package surface

import (
	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/palette"
)

// A follower works a surface's tables out anew when the palette has moved.
type follower struct {
	palette *fitted.Palette
	version int // of the palette that the tables are for
	tables  []func(now *palette.Table)
}

func (f *follower) add(slots *fitted.Palette, redo func(now *palette.Table)) {
	f.palette = slots
	f.tables = append(f.tables, redo)
}

func (f *follower) update() {
	if f.palette == nil || f.version == f.palette.Version {
		return
	}
	f.version = f.palette.Version
	for _, redo := range f.tables {
		redo(&f.palette.Now)
	}
}

// blendTable returns the slot for each of some colours laid over each slot. It follows the palette.
func (s *Surface) blendTable(slots *fitted.Palette, rowsUnder func(*palette.Table) []palette.RGB, share float64) *[256][256]uint8 {
	openingRows := rowsUnder(&slots.Opening)
	opening := slots.Matcher.Blend(openingRows, share)
	if slots.IsStill() {
		return opening
	}
	table := new(*opening) // the matcher's is shared
	inverse := slots.Matcher.Inverse()
	s.follower.add(slots, func(now *palette.Table) {
		for row, upper := range rowsUnder(now) {
			table[row] = opening[row]
			for slot, lower := range now {
				if upper != openingRows[row] || lower != slots.Opening[slot] {
					table[row][slot] = inverse[fit.CellOf(lower.Mix(upper, share))]
				}
			}
		}
	})
	return table
}

// followMix keeps the mix of a texture and an environment map up with the palette.
func (s *Surface) followMix(slots *fitted.Palette, texels, reflections []fit.Sample) {
	opening := *s.Mix
	inverse := slots.Matcher.Inverse()
	s.follower.add(slots, func(now *palette.Table) {
		*s.Mix = opening
		if *now != slots.Opening {
			s.fillMix(slots.Recolored(s.texture.Source, texels, now), slots.Recolored(s.environment.Source, reflections, now),
				func(c palette.RGB) uint8 { return inverse[fit.CellOf(c)] })
		}
	})
}

// movedColors samples the slots that differ from the opening ones.
func movedColors(opening, later *palette.Table) []fit.Sample {
	const count, weight = 24, 4
	var moved []fit.Sample
	for slot, c := range later {
		if c != opening[slot] {
			moved = append(moved, fit.Sample{Color: c, Weight: 1})
		}
	}
	moved = fitted.Thin(moved, count)
	for i := range moved {
		moved[i].Weight *= weight
	}
	return moved
}
