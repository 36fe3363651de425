package main

import (
	"math"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func tilt() {
	x86.Implement("tiltAVX2")
	p, paint := pointer[kernel.Packet]("p"), pointer[kernel.Paint]("paint")
	shadow := paint.field("Shadow").follow()
	t, w := p.field("Tilt"), p.field("Planes").index(kernel.PlaneW)
	x := sub(toFloat(addInt(p.field("Low").index(0).all(), p.field("Left").Mem)), p.field("X").Mem)
	y := sub(toFloat(addInt(p.field("Low").index(1).all(), p.field("Top").Mem)), p.field("Y").Mem)
	dx, dy := w.field("DX").load(), w.field("DY").load()
	atOrigin := sub(sub(w.field("At").load(), mul(dx, x)), mul(dy, y))
	var normal [3]vec
	for axis := range normal {
		store(t.field("Rays").index(axis).Mem, dot(shadow.field("Rays").index(axis), 0, [3]vec{x, y, load(floats(1))}))
		normal[axis] = dot(shadow.field("Normals").index(axis), 0, [3]vec{dx, dy, atOrigin})
	}
	facesLight := compare(normal[kernel.AxisH], isLess, floats(0))
	steepness, scale := load(floats(0)), shadow.field("HeightScale").all()
	var slopes [2]vec
	for axis := range slopes {
		slope := div(normal[axis], xor(normal[kernel.AxisH], ints(math.MinInt32)))
		slope = and(atMost(atLeast(slope, floats(-kernel.Steepest)), floats(kernel.Steepest)), facesLight)
		slopes[axis] = round(mul(slope, scale))
		steepness = add(steepness, and(slope, ints(math.MaxInt32)))
	}
	bias := add(mul(steepness, paint.field("Bias").field("PerSlope").all()), paint.field("Bias").field("Least").all())
	least := addInt(round(mul(choose(facesLight, bias, load(floats(kernel.AvertedBias))), scale)), ints(kernel.RoundingBias))
	store(t.field("Slopes").Mem, joinHalves(slopes[kernel.AxisU], shiftLeft(slopes[kernel.AxisV], 16)))
	store(t.field("Biases").Mem, joinHalves(least, shiftLeft(addInt(least, slopes[kernel.AxisU]), 16)))
	finish()
}

// bothLevels is [kernel.BothLevels].
func bothLevels(packed vec) (lit, dark vec) {
	unit := floats(1.0 / (1 << kernel.LevelBits))
	return mul(toFloat(and(packed, ints(0xffff))), unit), mul(toFloat(shiftRight(packed, 16)), unit)
}

// raysAcross gives the part of each ray that is the same down a column.
func raysAcross(shadow, packet place, x vec) (rays [3]vec) {
	for axis := range rays {
		rays[axis] = add(mul(shadow.field("Rays").index(axis).index(0).all(), x), packet.field("Tilt").field("Rays").index(axis).all())
	}
	return rays
}

// shadowedLevel gives the block's whole levels.
func (s shader) shadowedLevel(lines [kernel.PlaneCount]func() vec, rays [3]operand.Mem, near vec) vec {
	l := lookup{s.vectors(1), s.vectors(1), s.vectors(1), s.vectors(1)}
	shadow := s.paint.field("Shadow").follow()
	l.locate(shadow, s.packet, near, s.y, rays)
	share := l.share(quad(shadow.field("Heights").Mem), s.packet)
	lit, dark, done := x86.YMM(), x86.YMM(), newLabel("both")
	s.when(kernel.Gouraud, func() {
		x86.VMOVUPS(clampTo(s.packet, kernel.PlaneLevel, lines[kernel.PlaneLevel]()), lit)
		x86.VMOVUPS(clampTo(s.packet, kernel.PlaneDark, lines[kernel.PlaneDark]()), dark)
		x86.JMP(done)
	})
	flatLit, flatDark := flatLevels(s.packet)
	x86.VMOVUPS(flatLit, lit)
	x86.VMOVUPS(flatDark, dark)
	mark(done)
	return levelBetween(lit, dark, share, s.pattern(levelThresholds))
}

func flatLevels(packet place) (lit, dark vec) {
	levels := packet.field("Level").all()
	return toFloat(and(levels, ints(255))), toFloat(shiftRight(levels, 8))
}

func levelBetween(lit vec, dark, share, thresholds op) vec {
	return truncate(add(sub(lit, mul(sub(lit, dark), share)), thresholds))
}

// exponentOf is [kernel.Shadow.exponentOf]. To pick by it reads only the lowest three bits.
func exponentOf(shadow place, depth vec) vec {
	return shiftRight(atMost(atLeast(depth, shadow.field("Nearest").Mem), shadow.field("Farthest").Mem), 23)
}

// held is [kernel.Shadow.held]. Taken as unsigned, a place before the map is past it.
func held(shadow place, at vec, axis int, octave vec) vec {
	return minUnsigned(truncate(at), pick(octave, shadow.field("Last").index(axis).Mem))
}

// texelAt gives the index in the heights of a place, and the steps from there.
func texelAt(shadow place, u, v, octave vec) (index, steps vec) {
	steps = pick(octave, shadow.field("Steps").Mem)
	texel := joinHalves(shiftRight(u, kernel.FractionBits), shiftLeft(v, 16-kernel.FractionBits))
	return addInt(dotHalves(texel, steps), pick(octave, shadow.field("Start").Mem)), steps
}

// pairsAt loads two neighbouring heights for each lane.
func pairsAt(heights reg.GPVirtual, indices operand.Mem) vec { return gather(heights, indices, 2) }

// A lookup is kernel's shadowed in two steps, and the memory between them.
// It works on a texel and its right neighbour together, in the halves of a lane.
type lookup struct {
	upper, lower operand.Mem // indices in the heights
	fractions    operand.Mem // along u and v
	heights      operand.Mem // that the upper two must pass
}

const fraction = kernel.Texel - 1

func (l lookup) locate(shadow, packet place, near op, y vec, rays [3]operand.Mem) {
	t := packet.field("Tilt")
	depth := div(load(floats(1)), near)
	octave := exponentOf(shadow, depth)
	scale := mul(depth, pick(octave, shadow.field("Scale").Mem))
	placeOf := func(axis int) vec {
		ray := add(mul(y, shadow.field("RaysDown").index(axis).Mem), rays[axis])
		return add(mul(ray, scale), pick(octave, shadow.field("Offset").index(axis).Mem))
	}
	u, v := held(shadow, placeOf(kernel.AxisU), kernel.AxisU, octave), held(shadow, placeOf(kernel.AxisV), kernel.AxisV, octave)
	own := truncate(atMost(atLeast(placeOf(kernel.AxisH), floats(kernel.LowestFace)), floats(kernel.HighestFace)))
	fractions := and(joinHalves(u, shiftLeft(v, 16)), ints(fraction<<16|fraction))
	first, steps := texelAt(shadow, u, v, octave)
	store(l.upper, first)
	store(l.lower, addInt(first, shiftRight(steps, 16)))
	store(l.fractions, fractions)
	own = subInt(own, shiftSigned(dotHalves(fractions, t.field("Slopes").all()), kernel.FractionBits))
	store(l.heights, addHalves(repeatHalf(own, lowerHalf), t.field("Biases").all()))
}

func (l lookup) share(heights reg.GPVirtual, packet place) vec {
	fractions := load(l.fractions)
	weights := func(half int) vec { return xor(repeatHalf(fractions, half), ints(fraction)) }
	across, slopeV := weights(lowerHalf), unary(x86.VPBROADCASTW)(packet.field("Tilt").field("Slopes").Offset(2*kernel.AxisV))
	// A texel that is higher counts as -1.
	upper := dotHalves(greaterHalves(pairsAt(heights, l.upper), l.heights), across)
	lower := dotHalves(greaterHalves(pairsAt(heights, l.lower), addHalves(slopeV, l.heights)), across)
	share := dotHalves(joinHalves(upper, shiftLeft(lower, 16)), weights(upperHalf))
	return mul(toFloat(share), floats(-1.0/kernel.FullShadow))
}
