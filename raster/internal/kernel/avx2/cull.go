package main

import (
	"sync"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// packings has, for each set of lanes, a byte for each member.
var packings = sync.OnceValue(func() operand.Mem {
	return table("packings", 1<<kernel.Lanes, func(set int) (lanes uint64) {
		for lane := kernel.Lanes - 1; lane >= 0; lane-- {
			if set>>lane&1 != 0 {
				lanes = lanes<<8 | uint64(lane)
			}
		}
		return lanes
	})
})

// packing gives the permutation that moves a set of lanes to the front.
func packing(packings, set reg.GPVirtual) vec { return widenBytes(indexed(packings, set, 8)) }

func cull() {
	x86.Implement("cullAVX2")
	c, out := pointer[kernel.Culling]("c"), pointer[kernel.Survivors]("out")
	triangles, vertices := first[kernel.Triangle]("triangles"), first[kernel.Vertex]("vertices")
	length := lengthOf("triangles").(reg.GPVirtual)
	limit := x86.YMM()
	x86.VMOVD(length.As32(), limit.AsX())
	x86.VPBROADCASTD(limit.AsX(), limit)
	x86.ADDQ(operand.U8(kernel.Lanes-1), length)
	x86.SHRQ(operand.U8(3), length)
	index, count, orders := load(laneInts()), quad(operand.U32(0)), address(packings())

	repeat(length, func() {
		var x, y [3]vec
		for corner := range x {
			x[corner], y[corner] = loadPositions(triangles, corner, vertices)
		}
		area := doubleArea(x, y)
		keep := or(and(subInt(load(ints(0)), area), c.field("Clockwise").all()), and(area, c.field("CounterClockwise").all()))
		beyondOne := greater(and(and(y[0], y[1]), y[2]), ints(0))
		minX, maxX := extremes(x)
		minY, maxY := extremes(y)
		large := or(equal(maxX, ints(kernel.Outside)),
			greater(maxInt(subInt(maxX, minX), subInt(maxY, minY)), ints(kernel.SmallExtent)))
		hidden := and(beyondOne, equal(minX, ints(kernel.Outside)))

		tiles := load(ints(0))
		for axis, ends := range [2][2]vec{{minX, maxX}, {minY, maxY}} {
			low := maxInt(firstPixel(ends[0]), c.field("Low").index(axis).all())
			high := minInt(firstPixel(ends[1]), c.field("High").index(axis).all())
			keep = and(keep, greater(high, low))
			bits := [2]uint8{kernel.TileWidthBits, kernel.TileHeightBits}[axis]
			both := or(shiftRight(low, bits), shiftLeft(shiftRight(subInt(high, ints(1)), bits), 16))
			tiles = or(tiles, shiftLeft(both, uint8(8*axis)))
		}
		kept := signs(and(notAnd(hidden, or(keep, large)), greater(limit, index)))

		order := packing(orders, kept)
		permute := binary(x86.VPERMD)
		store(out.field("Index").Idx(count, 4), permute(order, or(index, shiftLeft(large, 31))))
		store(out.field("Tiles").Idx(count, 4), permute(order, tiles))
		x86.POPCNTL(kept.As32(), kept.As32())
		x86.ADDQ(kept, count)
		x86.VPADDD(ints(kernel.Lanes), index, index)
		triangles.advance(kernel.Lanes)
	})
	x86.Store(count, x86.ReturnIndex(0))
	finish()
}

// loadPositions gives X and Y of one corner of eight triangles. Loads that
// broadcast, and blends, are cheaper than a gather.
func loadPositions(triangles place, corner int, vertices place) (x, y vec) {
	four := func(lanes ...int) (pairs vec) {
		for i, lane := range lanes {
			index := short(triangles.field("Corners").index(corner).Offset(lane * int(triangles.of.Size())))
			x86.ADDL(index.As32(), index.As32())
			pair := unary(x86.VPBROADCASTQ)(vertices.Idx(index, 8))
			if i == 0 {
				pairs = pair
			} else {
				x86.VPBLENDD(operand.U8(3<<(2*i)), pair, pairs, pairs)
			}
		}
		return pairs
	}
	a, b := four(0, 1, 4, 5), four(2, 3, 6, 7)
	return shuffle(a, b, 0x88), shuffle(a, b, 0xdd)
}

func doubleArea(x, y [3]vec) vec {
	return subInt(mulInt(subInt(x[1], x[0]), subInt(y[2], y[0])), mulInt(subInt(x[2], x[0]), subInt(y[1], y[0])))
}

func extremes(v [3]vec) (low, high vec) {
	return minInt(minInt(v[0], v[1]), v[2]), maxInt(maxInt(v[0], v[1]), v[2])
}

func firstPixel(position vec) vec {
	return shiftSigned(addInt(position, ints(kernel.Subpixels/2-1)), kernel.SubpixelBits)
}
