package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func toBytes() {
	const isLessEqual = 0x12
	out, in := begin("bytes", 1)
	zero := held(table("zero", 8, func(int) uint32 { return 0 }))
	lowByte := held(table("lowByte", 8, func(int) uint32 { return 255 }))
	order := held(table("unpacking", 8, func(i int) uint32 { return uint32(i%2*4 + i/2) }))
	var values, wanted [4]vector
	eachVector(append(in, out), func(i int) {
		a := held(in[0].lanes(i))
		values[i] = two(b.VANDPS, one(b.VCVTTPS2DQ, a), lowByte)
		wanted[i] = b.YMM()
		b.VCMPPS(operand.U8(isLessEqual), a, zero, wanted[i])
		if i < 3 {
			return
		}
		pack := func(toBytes func(...operand.Op), v [4]vector) vector {
			return two(b.VPERMD, order, two(toBytes, two(b.VPACKSSDW, v[0], v[1]), two(b.VPACKSSDW, v[2], v[3])))
		}
		mixed := b.YMM()
		b.VPBLENDVB(pack(b.VPACKSSWB, wanted), pack(b.VPACKUSWB, values), held(out.lanes(0)), mixed)
		b.VMOVUPS(mixed, out.lanes(0))
	})
}
