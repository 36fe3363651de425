package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func countLayers() {
	x86.Implement("countLayersAVX2")
	heights, cells := first[int16]("heights"), first[int32]("cells")
	stride, vectors := parameter("stride"), parameter("stride")
	x86.SHRQ(operand.U8(5), vectors)
	threeRows := address(indexed(stride, stride, 2))
	order := load(constant(words{0, 1, 4, 5, 2, 3, 6, 7}))
	repeat(parameter("rows"), func() {
		repeat(quad(vectors), func() {
			fourCells := func(offset int) vec {
				corner := heights.Offset(offset)
				return or(or(or(load(corner), corner.Idx(stride, 2)), corner.Idx(stride, 4)), corner.Idx(threeRows, 2))
			}
			a, b := fourCells(0), fourCells(32)
			all := pick(order, or(shuffle(a, b, 0x88), shuffle(a, b, 0xdd)))
			hasTwo := and(or(all, shiftLeft(all, 16)), ints(kernel.TwoLayers))
			store(cells.Mem, or(minUnsigned(all, ints(kernel.OneLayer)), hasTwo))
			heights.advance(kernel.StrideUnit)
			cells.advance(kernel.Lanes)
		})
		x86.LEAQ(heights.Idx(threeRows, 2), heights.Base)
		cells.advance(1)
	})
	finish()
}

func sumCells() {
	x86.Implement("sumCellsAVX2")
	above, across, vectors := first[int32]("sums"), parameter("across"), parameter("across")
	x86.SHRQ(operand.U8(3), vectors)
	own := above.Offset(4).Idx(across, 4)
	fourth, last := load(ints(3)), load(ints(kernel.Lanes-1))
	repeat(parameter("down"), func() {
		above.advance(1)
		before := load(ints(0))
		repeat(quad(vectors), func() {
			sums := load(own)
			for _, bytes := range [...]uint8{4, 8} {
				sums = addInt(sums, binary(three(x86.VPSLLDQ))(sums, operand.U8(bytes)))
			}
			sums = addInt(sums, and(pick(fourth, sums), perLane(func(lane int) uint32 { return -uint32(lane / 4) })))
			store(own, addInt(addInt(sums, before), above.Mem))
			x86.VPADDD(pick(last, sums), before, before)
			above.advance(kernel.Lanes)
		})
	})
	finish()
}
