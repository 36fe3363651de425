package backdrop

import (
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/palette"
)

// A follower keeps a sky whose colours come from slots up with the palette. Such a sky may
// also be dithered into those slots, so that it is as smooth as its ramp.
type follower struct {
	pictures []*picture
	version  int // of the palette that they are for
	usable   [palette.Size]bool
	steady   *[1 << 18]uint8 // the inverse table of the fitted slots alone
	colors   []palette.RGB
}

// newFollower returns nil for a sky that no move of the palette reaches.
func (b *Backdrop) newFollower() *follower {
	f := &follower{version: -1}
	showsBackground := false
	for _, p := range b.patches {
		showsBackground = showsBackground || p.Shader.Passes[0].Blend != nil
		for _, picture := range p.pictures {
			if b.palette.Recolors(picture.source) && !slices.Contains(f.pictures, picture) {
				f.pictures = append(f.pictures, picture)
			}
		}
	}
	showsMovingBackground := showsBackground && b.palette.Moves[0]
	if len(f.pictures) == 0 && !showsMovingBackground {
		return nil
	}
	return f
}

// begin is called once the palette is fitted.
func (f *follower) begin(b *Backdrop) {
	f.steady = b.settings.Inverse
	b.settings.Inverse = new([1 << 18]uint8)
	for slot := range f.usable {
		f.usable[slot] = b.palette.Matcher.Uses(slot)
	}
	for _, p := range f.pictures {
		base, count := b.palette.SlotsOf(p.source)
		for slot := range count {
			f.usable[base+slot] = true
		}
	}
}

func (f *follower) recolor(slots *fitted.Palette, table *palette.Table) {
	for _, p := range f.pictures {
		p.colors = slots.ColorsOf(p.source, table)
		fitted.Expand(p.NRGBA, p.indices, &p.colors)
	}
}

func (f *follower) update(b *Backdrop) {
	if f == nil || f.version == b.palette.Version {
		return
	}
	f.version = b.palette.Version
	now := &b.palette.Now
	f.recolor(b.palette, now)
	b.settings.Clear = now[0].NRGBA()
	f.colors = f.colors[:0]
	for _, p := range f.pictures {
		for _, c := range p.colors {
			f.colors = append(f.colors, palette.RGBOf(c))
		}
	}
	*b.settings.Inverse = *f.steady
	b.palette.MatcherOf(&f.usable).FillInverse(b.settings.Inverse, f.colors, dither/2)
}
