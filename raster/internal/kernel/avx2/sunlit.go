package main

import (
	"math"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A spot is on the stack: u, v, the height and the depth.
type spot [spotDepth + 1]operand.Mem

const spotDepth = kernel.AxisH + 1

// A survey asks a shadow's maps about eight shapes.
type survey struct {
	*scratch
	shadow place
}

func (s survey) spotAt(x, y, w vec) (at spot) {
	depth := div(load(floats(1)), w)
	at[spotDepth] = s.keep(depth)
	for axis := range spotDepth {
		ray := s.shadow.field("Rays").index(axis)
		at[axis] = s.keep(mul(add(add(mul(ray.index(0).all(), x), mul(ray.index(1).all(), y)), ray.index(2).all()), depth))
	}
	return at
}

// byOctave picks from a field of the shadow.
func (s survey) byOctave(octave vec, name string, indices ...int) vec {
	field := s.shadow.field(name)
	for _, index := range indices {
		field = field.index(index)
	}
	return pick(octave, field.Mem)
}

func (s survey) inMap(at spot, axis int, octave, scale vec) vec {
	return add(mul(scale, at[axis]), s.byOctave(octave, "Offset", axis))
}

// wordsAt loads 32 bits of an array for each lane.
func (s survey) wordsAt(array reg.GPVirtual, indices vec) vec {
	return gather(array, s.keep(indices), 4)
}

func (s survey) mayFallOn(corners []spot, casters operand.Mem) vec {
	var low, high spot
	for _, axis := range [...]int{kernel.AxisU, kernel.AxisV, spotDepth} {
		least := load(corners[0][axis])
		most := least
		for _, corner := range corners[1:] {
			least, most = atMost(least, corner[axis]), atLeast(most, corner[axis])
		}
		low[axis], high[axis] = s.keep(least), s.keep(most)
	}
	isSunlit := and(compare(load(low[spotDepth]), isGreater, floats(0)), compare(load(high[spotDepth]), isLess, floats(math.MaxFloat32)))
	octave := exponentOf(s.shadow, mul(load(low[spotDepth]), floats(1-kernel.DepthSlack)))
	last := exponentOf(s.shadow, mul(load(high[spotDepth]), floats(1+kernel.DepthSlack)))
	sums, next := quad(s.shadow.field("Sums").Mem), newLabel("octave")

	mark(next)
	scale := s.byOctave(octave, "Scale")
	cell := func(at spot, axis int, beyond float32) vec {
		cells := mul(add(s.inMap(at, axis, octave, scale), floats(beyond)), floats(1.0/(kernel.CellSize*kernel.Texel)))
		return truncate(atMost(atLeast(cells, floats(0)), s.byOctave(octave, "Cells", axis)))
	}
	const before, after = -kernel.PlaceSlack, kernel.PlaceSlack + (1+kernel.CellSize)*kernel.Texel
	left, right := cell(low, kernel.AxisU, before), cell(high, kernel.AxisU, after)
	row := func(y vec) vec {
		first := addInt(mulInt(y, s.byOctave(octave, "SumStride")), s.byOctave(octave, "SumStart"))
		return subInt(s.wordsAt(sums, addInt(first, right)), s.wordsAt(sums, addInt(first, left)))
	}
	sum := subInt(row(cell(high, kernel.AxisV, after)), row(cell(low, kernel.AxisV, before)))
	x86.VPAND(equal(and(sum, broadcast(casters)), ints(0)), isSunlit, isSunlit)
	hasMore := and(greater(last, octave), isSunlit)
	x86.VPSUBD(hasMore, octave, octave)
	x86.VTESTPS(hasMore, hasMore)
	x86.JNZ(next)
	return xor(isSunlit, ints(-1))
}

func (s survey) isFarUnder(at spot, clearance operand.Mem) vec {
	octave := exponentOf(s.shadow, load(at[spotDepth]))
	scale := s.byOctave(octave, "Scale")
	nearest := func(axis int) vec {
		return held(s.shadow, add(s.inMap(at, axis, octave, scale), floats(kernel.Texel/2)), axis, octave)
	}
	texel, _ := texelAt(s.shadow, nearest(kernel.AxisU), nearest(kernel.AxisV), octave)
	height := toFloat(and(pairsAt(quad(s.shadow.field("Heights").Mem), s.keep(texel)), ints(0xffff)))
	return compare(height, isGreater, add(atLeast(s.inMap(at, kernel.AxisH, octave, scale), floats(0)), clearance))
}

func facesTheSun(p place, flags operand.Mem) vec {
	levels := p.field("Level").load()
	faces := xor(equal(and(levels, ints(255)), shiftRight(levels, 8)), ints(-1))
	when(flags, kernel.Gouraud, func() {
		lit, dark := p.field("Planes").index(kernel.PlaneLevel), p.field("Planes").index(kernel.PlaneDark)
		differs := func(name string) vec { return compare(lit.field(name).load(), isNotEqual, dark.field(name).Mem) }
		x86.VPOR(or(differs("At"), differs("DX")), differs("DY"), faces)
	})
	return faces
}

func darkTriangles() {
	x86.Implement("darkTrianglesAVX2")
	p, paint, vertices := pointer[kernel.Packet]("p"), pointer[kernel.Paint]("paint"), first[kernel.Vertex]("vertices")
	s := survey{newScratch(27), paint.field("Shadow").follow()}
	dark, done := facesTheSun(p, paint.field("Flags").Mem), newLabel("done")
	x86.VTESTPS(dark, dark)
	x86.JZ(done)
	var corners [3]spot
	bias := toFloat(and(p.field("Tilt").field("Biases").load(), ints(0xffff)))
	clearance := s.keep(add(bias, mul(s.shadow.field("HeightScale").all(), floats(kernel.FarAbove))))
	isUnder := load(ints(0))
	for i := range corners {
		v := loadRecords(vertices, p.field("Corners").index(i))
		pixel := func(at vec) vec {
			return mul(toFloat(subInt(at, ints(kernel.Subpixels/2))), floats(1.0/kernel.Subpixels))
		}
		corners[i] = s.spotAt(pixel(v[0]), pixel(v[1]), v[2])
		isUnder = or(isUnder, s.isFarUnder(corners[i], clearance))
	}
	x86.VPAND(or(isUnder, s.mayFallOn(corners[:], paint.field("Casters").Mem)), dark, dark)
	mark(done)
	x86.Store(signs(dark).As8(), x86.ReturnIndex(0))
	finish()
}

func darkPatches() {
	x86.Implement("darkPatchesAVX2")
	p, s := pointer[kernel.Packet]("p"), survey{newScratch(26), pointer[kernel.Shadow]("s")}
	patches, casters := pointer[kernel.Patches]("patches"), operand.NewParamAddr("casters", 24)
	w := p.field("Planes").index(kernel.PlaneW)
	var corners [4]spot
	for i := range corners {
		x, y := patches.field("X").index(i%2).load(), patches.field("Y").index(i/2).load()
		across := mul(w.field("DX").all(), toFloat(subInt(x, p.field("Left").all())))
		down := mul(w.field("DY").all(), toFloat(subInt(y, p.field("Top").all())))
		onScreen := func(at vec, axis int) vec { return toFloat(addInt(at, p.field("Low").index(axis).all())) }
		corners[i] = s.spotAt(onScreen(x, 0), onScreen(y, 1), add(add(w.field("At").all(), across), down))
	}
	x86.Store(signs(s.mayFallOn(corners[:], casters)).As8(), x86.ReturnIndex(0))
	finish()
}
