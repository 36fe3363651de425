package raster

import (
	"image"
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A corner is a vertex in the clipper.
type corner struct {
	view   [3]float64 // unused if the triangle's corners are all snapped
	values [kernel.PlaneCount]float64
	// A vertex that needed no clipping keeps the very subpixel and depth that its
	// other triangles use, or their common edges would crack.
	x, y    int32
	snapped bool
}

// A halfSpace holds the points of view space at a distance that is not negative.
type halfSpace [4]float64

func (h *halfSpace) distance(p *[3]float64) float64 {
	return float64(h[0]*p[0]) + float64(h[1]*p[1]) + float64(h[2]*p[2]) + h[3]
}

const (
	boundaries = 7 // near, far, mirror and four sides
	// Each boundary adds at most a corner to a convex polygon. Rounding can make
	// one slightly concave, so there is room for more.
	maxCorners = 2 * (3 + boundaries)
)

// A clipper cuts triangles to what can be rasterized.
type clipper struct {
	lens *kernel.Lens
	// The sides of visible are just outside the clip rectangle; those of guard
	// are the guard band's.
	visible, guard [boundaries]halfSpace
	polygons       [2][maxCorners]corner
}

func (c *clipper) aim(lens *kernel.Lens, clip image.Rectangle) {
	c.lens = lens
	c.visible = c.frustum(clip.Inset(-1))
	c.guard = c.frustum(image.Rect(kernel.GuardLow, kernel.GuardLow, kernel.GuardHigh, kernel.GuardHigh))
}

func (c *clipper) frustum(r image.Rectangle) [boundaries]halfSpace {
	l := c.lens
	fx, fy := float64(l.Focal[0]), float64(l.Focal[1])
	from := func(axis, pixel int) float64 { return float64(l.Center[axis]) - float64(pixel*kernel.Subpixels) }
	return [boundaries]halfSpace{
		{0, 1, 0, -float64(l.Near)},
		{0, -1, 0, float64(l.Far)},
		{float64(l.Mirror[0]), float64(l.Mirror[1]), float64(l.Mirror[2]), float64(l.Mirror[3])},
		{fx, from(0, r.Min.X), 0, 0},
		{-fx, -from(0, r.Max.X), 0, 0},
		{0, from(1, r.Min.Y), fy, 0},
		{0, -from(1, r.Max.Y), -fy, 0},
	}
}

// clip returns the polygon that is left of a triangle, snapped to subpixels, with
// values[kernel.PlaneW] filled in. It lasts until the next call.
func (c *clipper) clip(triangle *[3]corner, flags kernel.Flags) []corner {
	if triangle[0].snapped && triangle[1].snapped && triangle[2].snapped {
		return triangle[:]
	}
	if c.hidden(triangle) {
		return nil
	}
	polygon := c.cutAll(triangle, flags)
	for i := range polygon {
		if p := &polygon[i]; !p.snapped {
			w := 1 / max(p.view[1], float64(c.lens.Near))
			p.values[kernel.PlaneW] = w
			p.x, p.y = snap(c.lens, 0, p.view[0]*w), snap(c.lens, 1, p.view[2]*w)
		}
	}
	return polygon
}

// hidden reports whether a triangle is not finite, or wholly beyond one boundary.
func (c *clipper) hidden(t *[3]corner) bool {
	for i := range t {
		if p := &t[i].view; !finite(float32(p[0]), float32(p[1]), float32(p[2])) {
			return true
		}
	}
	for i := range c.visible {
		h := &c.visible[i]
		if h.distance(&t[0].view) < 0 && h.distance(&t[1].view) < 0 && h.distance(&t[2].view) < 0 {
			return true
		}
	}
	return false
}

func (c *clipper) cutAll(triangle *[3]corner, flags kernel.Flags) []corner {
	polygon, spare := append(c.polygons[0][:0], triangle[:]...), c.polygons[1][:0]
	for i := range c.guard {
		var distances [maxCorners]float64
		crosses := false
		for k := range polygon {
			if distances[k] = c.guard[i].distance(&polygon[k].view); polygon[k].snapped {
				distances[k] = max(distances[k], 0) // The kernel has ruled it inside.
			}
			crosses = crosses || distances[k] < 0
		}
		if !crosses {
			continue
		}
		// Behind the eye there is no screen to be linear on.
		onScreen := i > 0
		for k := range polygon {
			next := (k + 1) % len(polygon)
			if len(spare)+2 > maxCorners {
				return nil
			}
			// A cut always runs from the inside out, so that both triangles of an
			// edge find the same point.
			in, out := k, next
			if distances[k] >= 0 {
				spare = append(spare, polygon[k])
			} else {
				in, out = next, k
			}
			if distances[in] >= 0 && distances[out] < 0 {
				spare = append(spare, c.cut(&polygon[in], &polygon[out], distances[in], distances[out], flags, onScreen))
			}
		}
		polygon, spare = spare, polygon[:0]
	}
	return polygon
}

// cut finds where an edge leaves a boundary, given its ends' distances. With
// onScreen, values that are linear on the screen stay as they would be uncut.
func (c *clipper) cut(in, out *corner, inside, outside float64, flags kernel.Flags, onScreen bool) (p corner) {
	a, b := outside/(outside-inside), inside/(inside-outside)
	for i := range p.view {
		p.view[i] = float64(a*in.view[i]) + float64(b*out.view[i])
	}
	screenA, screenB := a, b
	if onScreen {
		// Whatever the rounding, a level must stay between its ends: it indexes a table.
		screenB = clamp(b*out.view[1]/p.view[1], 0, 1)
		screenA = 1 - screenB
	} else {
		p.view[1] = float64(c.lens.Near)
	}
	for i := range p.values {
		if corrected(i, flags) {
			p.values[i] = float64(a*in.values[i]) + float64(b*out.values[i])
		} else {
			p.values[i] = float64(screenA*in.values[i]) + float64(screenB*out.values[i])
		}
	}
	return p
}

// corrected reports whether a plane's value is linear in space, not on the screen.
func corrected(plane int, flags kernel.Flags) bool {
	return flags&kernel.Perspective != 0 && (plane == kernel.PlaneU || plane == kernel.PlaneV)
}

// snap projects x/y or z/y to a subpixel in the guard band.
func snap(lens *kernel.Lens, axis int, slope float64) int32 {
	position := float64(slope*float64(lens.Focal[axis])) + float64(lens.Center[axis])
	return int32(math.RoundToEven(clamp(position, kernel.GuardLow*kernel.Subpixels, kernel.GuardHigh*kernel.Subpixels)))
}

// clamp gives low for a NaN.
func clamp(x, low, high float64) float64 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}
