package raster

// A ground that cast shadows would fill every map, so it is left out wherever its shadow cannot show.

import (
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// levelAxes returns the two axes of a box that lies level, if it does.
func (b *box) levelAxes(up vector) (axes [2]vector, isLevel bool) {
	count := 0
	for _, axis := range b.axes {
		if math.Abs(inner(axis, up)) <= b.slack && length(axis) > b.slack && count < len(axes) {
			axes[count] = axis
			count++
		}
	}
	return axes, count == len(axes)
}

// findGround returns the widest solid body with a level top, if that hides all that lies below it from the eye.
func (s *shadows) findGround() (ground *body) {
	var across [2]vector
	widest := 0.0
	for i := range s.bodies {
		b := &s.bodies[i]
		if b.swarm != nil || b.heights.high >= 0 {
			continue
		}
		if b.size*b.size <= widest { // no side of it can be wider
			continue
		}
		axes, isLevel := b.levelAxes(s.up)
		if !isLevel {
			continue
		}
		if area := length(outer(axes[0], axes[1])); area > widest {
			ground, across, widest = b, axes, area
		}
	}
	if ground == nil || ground.surface().paint().Flags&notSolid != 0 {
		return nil
	}
	if isFlat := ground.heights.high-ground.heights.low <= ground.slack; !isFlat && !ground.geometry().isPlainlyConvex() {
		return nil
	}
	top := ground.heights.high
	for i := range s.bodies {
		if b := &s.bodies[i]; b != ground && b.heights.low < top-ground.slack && !isHiddenBy(ground, b, across) {
			return nil
		}
	}
	return ground
}

// isHiddenBy reports whether the eye looks through the ground's top at the part of a body that is below it.
func isHiddenBy(ground, b *body, across [2]vector) bool {
	// A line of sight crosses the top after at least this share of its length.
	share := ground.heights.high / b.heights.low
	for _, axis := range across {
		own := b.span(&axis)
		crossed := own.union(own.times(share))
		if within := ground.span(&axis); crossed.low < within.low || crossed.high > within.high {
			return false
		}
	}
	return true
}

// measureReach ends each shadow below all that can show. What lies there itself then has none.
func (s *shadows) measureReach() {
	floor, nextFloor, farthest := math.Inf(1), math.Inf(1), math.Inf(1)
	for i := range s.bodies {
		b := &s.bodies[i]
		b.heights = b.span(&s.up)
		floor, nextFloor = min(floor, b.heights.low), min(nextFloor, max(floor, b.heights.low))
		for axis := range b.inLight {
			b.inLight[axis] = b.span(&s.axes[axis])
		}
		farthest = min(farthest, b.inLight[kernel.AxisH].low)
	}
	ground := s.findGround()
	if ground != nil {
		floor = ground.heights.low
	}
	rise := s.rise()
	for i := range s.bodies {
		b := &s.bodies[i]
		b.reach = b.inLight[kernel.AxisH].high - farthest
		switch {
		case !b.surface().CastsShadow:
			b.reach = 0
			continue
		case rise <= 0:
		case b == ground || b.isLowest(floor, nextFloor):
			b.reach = 0
		default:
			b.reach = min(b.reach, (b.heights.high-floor)/rise)
		}
		if !(b.reach > 0) {
			s.floors[b.geometry()] = true
		}
	}
}

// isLowest reports whether a body is flat on the floor, or is a slab on which all others stand.
func (b *body) isLowest(floor, nextFloor float64) bool {
	isSlab := b.heights.low == floor && b.heights.high <= nextFloor+b.slack && b.swarm == nil && b.geometry().isPlainlyConvex()
	return isSlab || b.heights.high <= floor+b.slack
}

// biasOf keeps a hollow surface from shadowing itself at its creases, where the light grazes it.
// A floor has none, so shadows there start right at an object's foot.
func biasOf(isFloor bool) kernel.Bias {
	if isFloor {
		return kernel.Bias{Least: 0.03125, PerSlope: 0.0625}
	}
	return kernel.Bias{Least: 0.5, PerSlope: 0.75}
}
