package fitted

import (
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

// Glass, haze and skies work in true colour, so they do not follow a fade or a cycle of their
// own accord. The fitted slots must stay as they are, or all else would flicker. So those get
// colours for the ends and the middles of the fades too, and the tables are worked out anew
// whenever the named slots have moved.

// findMoves notes which slots change, and some of the colours that they take.
func (r *Request) findMoves(start, end float64) {
	var times []float64
	move := func(layer Layer, base, count int, time, duration float64) {
		time += layer.Clock.Start
		if time+duration <= start {
			return
		}
		for slot := base; slot < min(base+count, palette.Size); slot++ {
			r.Moves[slot] = true
		}
		if time < end {
			times = append(times, max(time+duration/2, start), time+duration+1e-6)
		}
	}
	for _, layer := range r.layers {
		for _, c := range layer.Commands {
			move(layer, c.Base, c.Count, c.Time, c.Duration)
		}
		for _, ramp := range layer.Ramps {
			for _, fade := range ramp.Fades.All() {
				move(layer, ramp.Base, ramp.Count, fade.Time, fade.Value.Duration)
			}
			for slot := range ramp.Count * min(len(ramp.Cycle.All()), 1) {
				r.Moves[ramp.Base+slot] = true
			}
		}
	}
	slices.Sort(times)
	r.laterTimes = slices.Compact(times)
}

// Later returns a few tables that the named slots come to, other than the opening one.
func (r *Request) Later() (tables []palette.Table) {
	const most = 8
	count := min(len(r.laterTimes), most)
	for i := range count {
		table := r.Untinted(r.laterTimes[(i+1)*len(r.laterTimes)/count-1])
		if table != r.Opening && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables
}

// IsStill reports whether no slot ever changes.
func (p *Palette) IsStill() bool { return p.Moves == [palette.Size]bool{} }

// SlotsOf returns the slots that a texture's indices stand for: none if it is in true colour.
func (p *Palette) SlotsOf(t *texture.Texture) (base, count int) {
	switch {
	case t.Ramp != nil:
		return t.Ramp.Base, t.Ramp.Count
	case p.IsTrueColor(t):
		return 0, 0
	}
	return 0, palette.Size
}

// Recolors reports whether a texture's colours move with the palette.
func (p *Palette) Recolors(t *texture.Texture) bool {
	base, count := p.SlotsOf(t)
	return slices.Contains(p.Moves[base:][:count], true)
}

// Recolored returns what [Palette.Index] gave for a texture, as it is under another table.
func (p *Palette) Recolored(t *texture.Texture, samples []fit.Sample, table *palette.Table) []fit.Sample {
	if !p.Recolors(t) {
		return samples
	}
	colors := p.ColorsOf(t, table)
	samples = slices.Clone(samples)
	for i := range samples {
		samples[i].Color = palette.RGBOf(colors[i])
	}
	return samples
}

// Advance brings Now to a time, and returns the colours as the screen shows them.
func (p *Palette) Advance(sceneTime float64) palette.Table {
	table := p.Untinted(sceneTime)
	if table != p.Now {
		p.Now = table
		p.Version++
	}
	return p.Tinted(table, sceneTime)
}
