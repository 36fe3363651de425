package engine

import (
	"context"
	"image"
	"image/color"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/clock"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A Buffer is a texture that a function of each pixel works out step by step. It holds one
// step at a time, which the scene's players share.
type Buffer struct {
	Texture *texture.Texture // with a [texture.BufferFeed]
	Rate    float64          // steps a second
	Program effect.Program
	// Planes have the numbers that each pixel gave, unrounded: one plane for each. They are rewritten in place.
	Planes [][]float32
	// IsInColor says that the numbers are r, g, b and perhaps alpha. The first player fits the texture's Colors to them.
	IsInColor bool

	next       int // the step after the one that it holds
	needs      effect.Needs
	isKnown    bool // needs has been filled
	isRecalled bool
	inputs     effect.Inputs
	painter    pixels.Painter
	picture    image.Paletted
	coming     [][]float32 // the planes of the step under way
}

// A clockedBuffer is a buffer with the clock of its owner.
type clockedBuffer struct {
	*Buffer
	cadence
	owner *DemoPart
	place int // among its owner's
}

// appendBuffers adds a part's own buffers or, for nil, those that belong to none.
func (s *Scene) appendBuffers(to []clockedBuffer, part *DemoPart) []clockedBuffer {
	buffers, by := s.Buffers, clock.Clock{}
	if part != nil {
		buffers, by = part.Buffers, part.clock()
	}
	for i, b := range buffers {
		to = append(to, clockedBuffer{b, cadence{by, b.Rate}, part, i})
	}
	return to
}

// buffersIn returns all the buffers that a part may show.
func (s *Scene) buffersIn(part *DemoPart) []clockedBuffer {
	buffers := s.appendBuffers(nil, nil)
	if part != nil {
		buffers = s.appendBuffers(buffers, part)
	}
	return buffers
}

func (b *Buffer) size() image.Point { return image.Pt(b.Texture.Width, b.Texture.Height) }

// rewind goes back to before step 0.
func (b *Buffer) rewind() {
	b.next = 0
	clear(b.Texture.Indices)
	for _, plane := range b.Planes {
		clear(plane)
	}
}

func (b *Buffer) bind(step int) (err error) {
	b.needs, err = b.Program.Bind(float64(step)/b.Rate, b.size())
	b.isKnown = err == nil
	return err
}

// run works out the step that was bound, from what the buffer holds.
func (b *Buffer) run(ctx context.Context, r *raster.Rasterizer, step int) error {
	if b.coming == nil {
		b.picture = image.Paletted{Pix: b.Texture.Indices, Stride: b.Texture.Width, Rect: image.Rectangle{Max: b.size()}}
		b.coming = clonePlanes(b.Planes)
	}
	err := b.painter.Paint(ctx, r, pixels.Job{Program: b.Program, Inputs: &b.inputs, Dst: &b.picture, Scale: 1, Planes: b.coming})
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	copyPlanes(b.Planes, b.coming)
	b.next = step + 1
	return nil
}

func clonePlanes(planes [][]float32) [][]float32 {
	clones := make([][]float32, len(planes))
	for i, plane := range planes {
		clones[i] = append(clones[i], plane...)
	}
	return clones
}

func copyPlanes(to, from [][]float32) {
	for i, plane := range from {
		copy(to[i], plane)
	}
}

// clearTexel is the index of a colour buffer's pixels whose alpha is under a half.
const clearTexel = 0

func (b *Buffer) colorAt(pixel int) (c palette.RGB) {
	for k := range c {
		c[k] = palette.Channel(float64(b.Planes[k][pixel]))
	}
	return c
}

// setColors gives a colour buffer's texture the colours that were seen.
func (b *Buffer) setColors(seen *pixels.Survey) {
	table, matcher := seen.Fit(clearTexel)
	seen.Match(&b.inputs, matcher, table)
	b.Texture.Colors = make([]color.NRGBA, len(table))
	for i, c := range table {
		b.Texture.Colors[i] = c.NRGBA()
	}
	b.Texture.Colors[clearTexel].A = 0
}
