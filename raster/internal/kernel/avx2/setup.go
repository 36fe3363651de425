package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func setUp() {
	x86.Implement("setUpAVX2")
	p, flags := pointer[kernel.Packet]("p"), long(operand.NewParamAddr("flags", 8)).As32()
	s := newScratch(18)
	var x, y [3]vec
	var w, level [3]operand.Mem
	vertices := first[kernel.Vertex]("vertices")
	for corner := range x {
		v := loadRecords(vertices, p.field("Corners").index(corner))
		x[corner], y[corner], w[corner], level[corner] = v[0], v[1], s.keep(v[2]), s.keep(v[3])
	}

	center := [2]vec{bounds(p, 0, x), bounds(p, 1, y)}
	area := doubleArea(x, y)
	for from := range 3 {
		to, edge := (from+1)%3, p.field("Edges").index(from)
		dx, dy := withSignOf(subInt(y[from], y[to]), area), withSignOf(subInt(x[to], x[from]), area)
		value := addInt(mulInt(dx, subInt(center[0], x[from])), mulInt(dy, subInt(center[1], y[from])))
		// The top-left rule: dx > 0, or dx > -1 where dy > 0.
		owned := greater(dx, greater(dy, ints(0)))
		store(edge.field("At").Mem, shiftSigned(addInt(value, xor(owned, ints(-1))), kernel.SubpixelBits))
		store(edge.field("DX").Mem, dx)
		store(edge.field("DY").Mem, dy)
	}
	store(p.field("X").Mem, mul(toFloat(subInt(center[0], x[0])), floats(1.0/kernel.Subpixels)))
	store(p.field("Y").Mem, mul(toFloat(subInt(center[1], y[0])), floats(1.0/kernel.Subpixels)))

	scale := div(load(floats(kernel.Subpixels)), toFloat(area))
	slope := func(a, b vec) vec { return mul(toFloat(subInt(a, b)), scale) }
	g := gradients{slope(y[2], y[0]), slope(y[0], y[1]), slope(x[0], x[2]), slope(x[1], x[0])}
	planes := p.field("Planes")
	g.setPlane(planes.index(kernel.PlaneW), loadThree(w))
	when(flags, kernel.Gouraud, func() {
		when(flags, kernel.Shadowed, func() {
			var darks [3]vec
			for corner := range darks {
				var lit vec
				lit, darks[corner] = bothLevels(load(level[corner]))
				store(level[corner], lit)
			}
			g.setPlane(planes.index(kernel.PlaneDark), darks)
			limit(planes.index(kernel.PlaneDark), darks, 0)
		})
		levels := loadThree(level)
		g.setPlane(planes.index(kernel.PlaneLevel), levels)
		limit(planes.index(kernel.PlaneLevel), levels, 0)
	})
	when(flags, kernel.Textured|kernel.Environment, func() {
		var values [4][3]operand.Mem
		coords := first[kernel.Coords]("coords")
		for corner := range 3 {
			for axis, v := range loadRecords(coords, p.field("Corners").index(corner)) {
				values[axis][corner] = s.keep(v)
			}
		}
		for axis := range values {
			when(flags, kernel.CoordFlag(axis), func() {
				u, plane := loadThree(values[axis]), planes.index(kernel.PlaneU+axis)
				whole := floor(u[0])
				for corner := range u {
					u[corner] = sub(u[corner], whole)
				}
				limit(plane, u, kernel.RangeMargin)
				if axis < 2 {
					when(flags, kernel.Perspective, func() {
						for corner := range u {
							x86.VMULPS(w[corner], u[corner], u[corner])
						}
					})
				}
				g.setPlane(plane, u)
			})
		}
	})
	finish()
}

// loadRecords gives the four fields of the eight records that indices name.
func loadRecords(records, indices place) [4]vec {
	return loadRecordsAt(records, func(lane int) reg.GPVirtual { return long(indices.index(lane).Mem) })
}

func loadRecordsAt(records place, indexOf func(lane int) reg.GPVirtual) [4]vec {
	record := func(lane int) operand.Mem {
		index := indexOf(lane)
		x86.ADDQ(index, index)
		return records.Idx(index, 8)
	}
	var pairs [4]vec
	for lane := range pairs {
		pairs[lane] = x86.YMM()
		x86.VBROADCASTF128(record(lane), pairs[lane])
		x86.VINSERTF128(operand.U8(1), record(lane+4), pairs[lane], pairs[lane])
	}
	return transpose(pairs)
}

func loadThree(m [3]operand.Mem) [3]vec { return [3]vec{load(m[0]), load(m[1]), load(m[2])} }

// bounds stores the bounds along one axis, and returns the first pixel's centre.
func bounds(p place, axis int, positions [3]vec) vec {
	names := [2][2]string{{"Left", "Right"}, {"Top", "Bottom"}}[axis]
	low, high := extremes(positions)
	origin := p.field("Low").index(axis).all()
	low = maxInt(firstPixel(low), origin)
	if axis == 0 {
		low = and(low, ints(-kernel.Lanes))
	}
	store(p.field(names[0]).Mem, subInt(low, origin))
	store(p.field(names[1]).Mem, subInt(minInt(firstPixel(high), p.field("High").index(axis).all()), origin))
	return addInt(shiftLeft(low, kernel.SubpixelBits), ints(kernel.Subpixels/2))
}

type gradients struct{ bx, cx, by, cy vec }

func (g gradients) setPlane(plane place, v [3]vec) {
	b, c := sub(v[1], v[0]), sub(v[2], v[0])
	store(plane.field("At").Mem, v[0])
	store(plane.field("DX").Mem, add(mul(b, g.bx), mul(c, g.cx)))
	store(plane.field("DY").Mem, add(mul(b, g.by), mul(c, g.cy)))
}

func limit(plane place, v [3]vec, margin float32) {
	low := atMost(atMost(v[0], v[1]), v[2])
	store(plane.field("Low").Mem, low)
	store(plane.field("High").Mem, atLeast(sub(atLeast(atLeast(v[0], v[1]), v[2]), floats(margin)), low))
}
