package blb

import (
	"iter"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
)

// A triangle is part of a face, counter-clockwise from outside.
type triangle struct {
	corners   [3]mgl64.Vec3
	generator brick.Generator
}

// triangulate leaves out what has no area.
func triangulate(faces []brick.Call) (triangles []triangle) {
	for _, face := range faces {
		for _, i := range quadFace.Triangulate(nil, face.Points[:]) {
			t := triangle{[3]mgl64.Vec3{face.Points[i[0]], face.Points[i[1]], face.Points[i[2]]}, face.Generator}
			if t.area().Len() > 1e-12 {
				triangles = append(triangles, t)
			}
		}
	}
	return triangles
}

// area returns the normal, as long as the triangle's area.
func (t triangle) area() mgl64.Vec3 {
	return t.corners[1].Sub(t.corners[0]).Cross(t.corners[2].Sub(t.corners[0])).Mul(0.5)
}

// A polygon is convex.
type polygon []mgl64.Vec3

func (p polygon) bounds() box {
	bounds := noBox
	for _, corner := range p {
		bounds = bounds.union(box{corner, corner})
	}
	return bounds
}

// clip appends the part of p that is above a plane, for a sign of 1, or below it, for -1.
func (p polygon) clip(kept polygon, axis int, plane, sign float64) polygon {
	for i, from := range p {
		to := p[(i+1)%len(p)]
		fromHeight, toHeight := (from[axis]-plane)*sign, (to[axis]-plane)*sign
		if fromHeight >= 0 {
			kept = append(kept, from)
		}
		if fromHeight*toHeight < 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(fromHeight/(fromHeight-toHeight))))
		}
	}
	return kept
}

// A ruler divides an axis into slabs. What is within the margin of a plane between two
// slabs is in neither, and the first and last slabs go on outwards for ever.
type ruler struct {
	axis   int
	planes []float64 // rising, with the two ends
	margin float64
}

func (r ruler) count() int { return len(r.planes) - 1 }

func (r ruler) interior(slab int) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if slab > 0 {
		low = r.planes[slab] + r.margin
	}
	if slab < r.count()-1 {
		high = r.planes[slab+1] - r.margin
	}
	return low, high
}

// reached returns the slabs that a stretch reaches into: from first up to, but not including, end.
func (r ruler) reached(low, high float64) (first, end int) {
	between := r.planes[1:r.count()]
	return sort.SearchFloat64s(between, low+r.margin), sort.SearchFloat64s(between, high-r.margin) + 1
}

// slice yields each slab that a polygon passes through, with the part of the polygon
// that is in it. That part is overwritten by the next.
func (r ruler) slice(p polygon) iter.Seq2[int, polygon] {
	return func(yield func(int, polygon) bool) {
		var above, within polygon
		bounds := p.bounds()
		first, end := r.reached(bounds.low[r.axis], bounds.high[r.axis])
		for slab := first; slab < end; slab++ {
			low, high := r.interior(slab)
			above = p.clip(above[:0], r.axis, low, 1)
			within = above.clip(within[:0], r.axis, high, -1)
			if len(within) > 0 && !yield(slab, within) {
				return
			}
		}
	}
}

// evenly returns the ends of equal steps from low to high.
func evenly(low, high float64, steps int) []float64 {
	places := make([]float64, steps+1)
	for i := range places {
		places[i] = low + (high-low)*float64(i)/float64(steps)
	}
	return places
}
