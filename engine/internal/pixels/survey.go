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
	pixels  float64
}

// add takes a program's second results.
func (s *Survey) add(colors []float32) {
	for _, number := range colors {
		if int32(number) >= 0 {
			s.AddColor(Unpack(number))
		}
	}
}

// Unpack takes a colour as a program gives it: r<<16 | g<<8 | b.
func Unpack(color float32) palette.RGB {
	bits := int32(color)
	return palette.RGB{uint8(bits >> 16), uint8(bits >> 8), uint8(bits)}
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
	s.pixels++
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

// RequestColors asks for what was seen. A colour that fills much of the picture gets a slot of its own.
func (s *Survey) RequestColors(request *fitted.Request, pos source.Pos) {
	const weight = 4 // an effect fills more of the screen than a texture does
	const largeShare = 0.1
	isFew := len(s.seen) <= mostExact
	for _, sample := range s.seen {
		if isFew || sample.Weight > largeShare*s.pixels {
			request.AddRamp(pos, 1, func(float64) palette.RGB { return sample.Color })
		}
	}
	if isFew {
		return
	}
	for _, sample := range s.Samples() {
		request.AddColor(pos, sample.Color, weight*sample.Weight)
	}
}

// Match gives a program its dither and, unless it has them, the slots for its colours.
func (s *Survey) Match(in *effect.Inputs, matcher *fit.Matcher, table *palette.Table) {
	inverse := matcher.Inverse()
	if in.Slots == nil {
		in.Slots = make([]float32, len(inverse))
		for cell, slot := range inverse {
			in.Slots[cell] = float32(slot)
		}
	}
	if len(s.seen) == 0 {
		dither{together: 16, apart: 16}.fill(in)
		return
	}
	bestDither(s.typicalColors(), inverse, table).fill(in)
}

// typicalColors returns some that were seen. Unless they are few, it adds some that lie between, as unseen ones will.
func (s *Survey) typicalColors() (colors []palette.RGB) {
	const count, near = 128, 32
	for i := 0; i < len(s.seen); i += 1 + len(s.seen)/count {
		c := s.seen[i].Color
		colors = append(colors, c)
		next := s.seen[(i+1)%len(s.seen)].Color
		if len(s.seen) > mostExact && gap(c, next) <= near {
			colors = append(colors, c.Mix(next, 0.4))
		}
	}
	return colors
}

// gap goes by the channel that differs most.
func gap(a, b palette.RGB) (widest int) {
	for k := range a {
		widest = max(widest, int(a[k])-int(b[k]), int(b[k])-int(a[k]))
	}
	return widest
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
