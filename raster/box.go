package raster

// The vectors, intervals and boxes with which shadows are planned.

import "math"

type vector = [3]float64

func inner(a, b vector) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

func outer(a, b vector) vector {
	term := func(i, k int) float64 { return float64(a[i]*b[k]) - float64(a[k]*b[i]) }
	return vector{term(1, 2), term(2, 0), term(0, 1)}
}

// moved returns a + b·times.
func moved(a, b vector, times float64) vector {
	return vector{a[0] + float64(b[0]*times), a[1] + float64(b[1]*times), a[2] + float64(b[2]*times)}
}

func scaled(a vector, by float64) vector { return moved(vector{}, a, by) }
func length(a vector) float64            { return math.Sqrt(inner(a, a)) }
func narrowed(a vector) [3]float32       { return [3]float32{float32(a[0]), float32(a[1]), float32(a[2])} }
func widened(a [3]float32) vector        { return vector{float64(a[0]), float64(a[1]), float64(a[2])} }

// An interval is empty if low is above high.
type interval struct{ low, high float64 }

var nowhere = interval{math.Inf(1), math.Inf(-1)}

func (a interval) union(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }
func (a interval) overlap(b interval) interval {
	return interval{max(a.low, b.low), min(a.high, b.high)}
}
func (a interval) shifted(by float64) interval { return interval{a.low + by, a.high + by} }
func (a interval) times(by float64) interval {
	return interval{float64(a.low * by), float64(a.high * by)}
}
func (a interval) isEmpty() bool { return !(a.low <= a.high) }

// bounds hold a shape in its own space: a box, and a ball that cuts its corners off.
type bounds struct {
	center, extent vector
	roundness      vector // the ball's radius in each of the extents; 0 where there is none
}

// boundsOf takes the sides of a box, and the radius of a ball about the origin.
func boundsOf(sides [3]interval, radius float64) (b bounds) {
	for axis, side := range sides {
		b.center[axis], b.extent[axis] = (side.low+side.high)/2, (side.high-side.low)/2
	}
	for axis, extent := range b.extent {
		if extent > 0 {
			b.roundness[axis] = (radius + length(b.center)) / extent
		}
	}
	return b
}

func (b *bounds) isEmpty() bool { return !(b.extent[0] >= 0 && b.extent[1] >= 0 && b.extent[2] >= 0) }

// A box is bounds in view space. It reaches from its centre by each of its axes, both ways.
type box struct {
	center    vector
	axes      [3]vector
	roundness vector
	size      float64 // no less than the sum of the axes' lengths
	slack     float64 // the rounding in its numbers
}

// set runs for each caster, so it makes no vector that it would have to copy.
func (b *box) set(own *bounds, toView *[12]float32) {
	size, distance := 0.0, 0.0
	for axis := range b.center {
		row := toView[4*axis:][:4]
		center := float64(row[3])
		for i := range b.axes {
			center += float64(float64(row[i]) * own.center[i])
			b.axes[i][axis] = float64(float64(row[i]) * own.extent[i])
			size += math.Abs(b.axes[i][axis])
		}
		b.center[axis] = center
		distance += math.Abs(center)
	}
	b.roundness, b.size, b.slack = own.roundness, size, float64((size+distance)*1e-6)
}

// span gives the range of a point's product with a direction.
func (b *box) span(direction *vector) interval {
	x, y, z := direction[0], direction[1], direction[2]
	along := func(v *vector) float64 { return float64(v[0]*x) + float64(v[1]*y) + float64(v[2]*z) }
	p, q, r := along(&b.axes[0]), along(&b.axes[1]), along(&b.axes[2])
	reach := math.Abs(p) + math.Abs(q) + math.Abs(r)
	p, q, r = p*b.roundness[0], q*b.roundness[1], r*b.roundness[2]
	if squared := float64(p*p) + float64(q*q) + float64(r*r); squared < reach*reach {
		reach = math.Sqrt(squared)
	}
	return interval{-reach, reach}.shifted(along(&b.center))
}
