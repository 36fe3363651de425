package pixels

import (
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
)

// mostExact is how many colours may get a slot each, and need no dither.
const mostExact = 24

// A Survey gathers the colours that a program gives.
type Survey struct {
	seen    []fit.Sample // each weighs its pixels
	indexOf map[int]int  // by the cell of an inverse table
}

// Add takes some pixels' channels. An r below 0 is no colour.
func (s *Survey) Add(r, g, b []float32) {
	channel := func(level float32) uint8 { return palette.Channel(float64(level)) }
	for i := range r {
		if r[i] >= 0 {
			s.AddColor(palette.RGB{channel(r[i]), channel(g[i]), channel(b[i])})
		}
	}
}

// AddColor takes one pixel. The first colour in a cell stands for all, as they would get one slot.
func (s *Survey) AddColor(c palette.RGB) {
	if s.indexOf == nil {
		s.indexOf = map[int]int{}
	}
	index, isKnown := s.indexOf[fit.CellOf(c)]
	if !isKnown {
		index = len(s.seen)
		s.indexOf[fit.CellOf(c)] = index
		s.seen = append(s.seen, fit.Sample{Color: c})
	}
	s.seen[index].Weight++
}

// Samples returns the colours, whose weights sum to 1. A colour weighs the root of its
// pixels, so that a small bright detail is not lost to a large dull ground.
func (s *Survey) Samples() []fit.Sample {
	const most = 3000
	samples := slices.Clone(s.seen)
	total := 0.0
	for i := range samples {
		samples[i].Weight = math.Sqrt(samples[i].Weight)
		total += samples[i].Weight
	}
	if len(samples) > most {
		return fitted.Thin(samples, most)
	}
	for i := range samples {
		samples[i].Weight /= total
	}
	return samples
}

// RequestColors asks for what was seen.
func (s *Survey) RequestColors(request *fitted.Request, pos source.Pos) {
	const weight = 4 // an effect fills more of the screen than a texture does
	for _, sample := range s.Samples() {
		if len(s.seen) <= mostExact {
			request.AddRamp(pos, 1, func(float64) palette.RGB { return sample.Color })
		} else {
			request.AddColor(pos, sample.Color, weight*sample.Weight)
		}
	}
}

// Match gives a program the slots for its colours.
func (s *Survey) Match(in *effect.Inputs, matcher *fit.Matcher, table *palette.Table) {
	inverse := matcher.Inverse()
	in.Slots = Resized(in.Slots, len(inverse))
	for cell, slot := range inverse {
		in.Slots[cell] = float32(slot)
	}
	in.Spread = s.spread(matcher, table)
}

// spread is the usual gap from a slot that the colours take to the next.
func (s *Survey) spread(matcher *fit.Matcher, table *palette.Table) float32 {
	const unknown, least, most, margin = 16, 5, 48, 1.5
	if len(s.seen) == 0 {
		return unknown
	}
	inverse := matcher.Inverse()
	var isTaken [palette.Size]bool
	isExact := len(s.seen) <= mostExact
	for _, sample := range s.seen {
		slot := inverse[fit.CellOf(sample.Color)]
		isTaken[slot] = true
		isExact = isExact && table[slot] == sample.Color
	}
	if isExact {
		return 0
	}
	var gaps []int
	for slot, c := range table {
		if isTaken[slot] {
			gaps = append(gaps, gapToNearest(c, matcher, table))
		}
	}
	slices.Sort(gaps)
	return min(max(margin*float32(gaps[len(gaps)/2]), least), most)
}

// gapToNearest goes by the channel that differs most.
func gapToNearest(c palette.RGB, matcher *fit.Matcher, table *palette.Table) int {
	nearest := 255
	for slot, other := range table {
		gap := 0
		for k := range c {
			gap = max(gap, int(c[k])-int(other[k]), int(other[k])-int(c[k]))
		}
		if gap > 0 && matcher.Uses(slot) {
			nearest = min(nearest, gap)
		}
	}
	return nearest
}

// Fit returns a table of its own for what was seen, in all slots but one.
func (s *Survey) Fit(reserved int) (*palette.Table, *fit.Matcher) {
	var table palette.Table
	var free, steady [palette.Size]bool
	for slot := range free {
		free[slot] = slot != reserved
	}
	samples := s.Samples()
	exact := func(c palette.RGB) *fit.Ramp {
		return &fit.Ramp{Most: 1, Shade: func(float64) palette.RGB { return c }}
	}
	var request fit.Request
	for corner := range 8 { // for colours that no try has seen
		request.Ramps = append(request.Ramps, exact(palette.RGB{uint8(corner & 1 * 255), uint8(corner >> 1 & 1 * 255), uint8(corner >> 2 * 255)}))
	}
	for _, sample := range samples {
		if len(s.seen) <= mostExact {
			request.Ramps = append(request.Ramps, exact(sample.Color))
		} else {
			request.Samples = append(request.Samples, sample)
		}
	}
	matcher := fit.Fit(&table, free, steady, request)
	// A texture asks for all its colours alike, so the slots that are left repeat those that matter.
	for slot := range table {
		if !matcher.Uses(slot) && len(samples) > 0 {
			table[slot] = samples[slot%len(samples)].Color
		}
	}
	return &table, matcher
}
