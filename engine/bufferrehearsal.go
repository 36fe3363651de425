package engine

import (
	"context"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// A bufferRehearsal hurries buffers through a part, a few steps at each of its tries, to learn what
// they come to hold. It keeps its own state, so a buffer that is playing goes on undisturbed.
type bufferRehearsal struct {
	buffers    []clockedBuffer
	views      []*View
	aside      []bufferState // whichever of the two states is not in each buffer
	stepsEach  int
	hasFailed  bool
	rasterizer *raster.Rasterizer
}

type bufferState struct {
	next    int
	indices []uint8
	planes  [][]float32
}

func newBufferRehearsal(buffers []clockedBuffer, views []*View) *bufferRehearsal {
	const mostPixels, mostSteps = 1 << 16, 16 // in one try
	r := &bufferRehearsal{buffers: buffers, views: views, rasterizer: raster.New(1)}
	area := 1
	for _, b := range buffers {
		area += len(b.Texture.Indices)
		state := bufferState{indices: make([]uint8, len(b.Texture.Indices)), planes: clonePlanes(b.Planes)}
		for _, plane := range state.planes {
			clear(plane)
		}
		r.aside = append(r.aside, state)
	}
	r.stepsEach = min(max(mostPixels/area, 1), mostSteps)
	return r
}

// try runs look with the buffers as they might be at a time. A nil rehearsal just runs it.
func (r *bufferRehearsal) try(sceneTime float64, look func()) {
	if r == nil {
		look()
		return
	}
	r.swap()
	defer r.swap()
	for _, v := range r.views {
		v.blank()
	}
	for i := range r.stepsEach {
		for _, b := range r.buffers {
			step := b.stepAt(sceneTime) + i
			r.hasFailed = r.hasFailed || b.bind(step) != nil || b.run(context.Background(), r.rasterizer, step) != nil
		}
	}
	look()
}

func (r *bufferRehearsal) swap() {
	for i, b := range r.buffers {
		state := &r.aside[i]
		b.next, state.next = state.next, b.next
		swapAll(b.Texture.Indices, state.indices)
		for k, plane := range b.Planes {
			swapAll(plane, state.planes[k])
		}
	}
}

func swapAll[T any](a, b []T) {
	for i := range a {
		a[i], b[i] = b[i], a[i]
	}
}

// fitBufferColors gives their colours to the colour buffers of a part, or of none.
func (s *score) fitBufferColors(part *DemoPart) {
	const samples = 1000 // of a buffer in one try
	unfitted := slices.DeleteFunc(s.appendBuffers(nil, part), func(b clockedBuffer) bool { return !b.IsInColor || b.inputs.Slots != nil })
	if len(unfitted) == 0 {
		return
	}
	duration := s.Duration()
	if part != nil {
		duration = part.Length
	}
	rehearsal := newBufferRehearsal(s.buffersIn(part), s.viewsIn(part))
	seen := make([]pixels.Survey, len(unfitted))
	for try := range effectTries {
		rehearsal.try(part.clock().Start+duration*trialShare(try), func() {
			for i, b := range unfitted {
				area := len(b.Planes[0])
				for sample := range min(samples, area) {
					const prime = 1_000_003 // which scatters the samples
					at := (try*samples + sample) * prime % area
					seen[i].AddColor(b.colorAt(at))
				}
			}
		})
	}
	readsViews := slices.ContainsFunc(rehearsal.buffers, func(b clockedBuffer) bool { return b.needs.Views })
	for i, b := range unfitted {
		if b.needs.Views || b.needs.Buffers && readsViews {
			seen[i] = everyColor()
		}
		b.setColors(&seen[i])
	}
}

// everyColor stands for what a view shows, which is not known before the part's palette is fitted.
func everyColor() (seen pixels.Survey) {
	const levels, step = 6, 51
	for i := range levels * levels * levels {
		seen.AddColor(palette.RGB{uint8(i / levels / levels * step), uint8(i / levels % levels * step), uint8(i % levels * step)})
	}
	for grey := 0; grey < 256; grey += 8 {
		seen.AddColor(palette.RGB{uint8(grey), uint8(grey), uint8(grey)})
	}
	return seen
}
