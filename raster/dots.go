package raster

import (
	"image"
	"math"
)

// within gives the dot's pixels in a rectangle of the screen.
func (d *Dot) within(r image.Rectangle) image.Rectangle {
	size := min(d.Size, math.MaxInt-maxSize) // so that the far sides cannot overflow
	if size <= 0 || d.X >= r.Max.X || d.Y >= r.Max.Y {
		return image.Rectangle{}
	}
	return r.Intersect(image.Rect(d.X, d.Y, d.X+size, d.Y+size))
}

// addDots makes shapes of the job's dots.
func (b *binner) addDots() {
	for i := range b.job.dots {
		if r := b.job.dots[i].within(b.clip); !r.Empty() {
			b.addAlone(withIndex(i), r)
		}
	}
}

// drawDots draws the dots at the head of a chain, and returns the rest.
func (p *painter) drawDots(b *bin) *bin {
	for ; b != nil && b.job.kind == dotsJob; b = b.next {
		for _, e := range b.entries() {
			dot := &b.job.dots[e.index()]
			r := dot.within(p.bounds)
			for y := r.Min.Y; y < r.Max.Y; y++ {
				fill(p.main.Slots[p.offset(r.Min.X, y):][:r.Dx()], dot.Slot)
			}
		}
	}
	return b
}
