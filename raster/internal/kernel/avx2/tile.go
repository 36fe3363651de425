package main

import (
	x86 "github.com/mmcloughlin/avo/build"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func copyRows() {
	x86.Implement("copyRowsAVX2")
	to, from, stride := first[uint8]("to"), first[uint8]("from"), parameter("stride")
	repeat(parameter("rows"), func() {
		for x := 0; x < kernel.TileWidth; x += 32 {
			store(to.Offset(x), load(from.Offset(x)))
		}
		x86.ADDQ(stride, to.Base)
		from.advance(kernel.TileStride)
	})
	finish()
}
