package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

func memory() {
	elementwise("fetch", 2, fetch)
	toBytes()
}

func fetch() formula {
	cells := b.Dereference(b.Dereference(b.Param("call")).Field("Cells"))
	first := pointer(cells.Field("First"))
	field := func(name string) vector { return one(b.VPBROADCASTD, placeOf(cells.Field(name))) }
	far := held(float(kernel.FarCell))
	zero := held(word(0))
	axis := func(name string) func(vector) vector {
		wrap := field("Wrap" + name)
		last := field("Last" + name)
		return func(coordinate vector) vector {
			wrapped := two(b.VANDPS, truncate(roundDown(lesser(coordinate, far))), wrap)
			return two(b.VPMINSD, two(b.VPMAXSD, wrapped, zero), last)
		}
	}
	column, row := axis("X"), axis("Y")
	width := field("Width")
	return func(in []vector) vector {
		index := two(b.VPADDD, two(b.VPMULLD, row(in[1]), width), column(in[0]))
		result := two(b.VXORPS, zero, zero) // so that it does not wait for the register's last value
		b.VPGATHERDD(held(word(1<<32-1)), operand.Mem{Base: first, Index: index.(reg.Register), Scale: 4}, result)
		return result
	}
}

func toBytes() {
	out, in := begin("bytes", 1)
	zero := held(float(0))
	lowByte := held(word(255))
	order := held(table("unpacking", 8, func(i int) uint32 { return uint32(i%2*4 + i/2) }))
	var values, wanted [4]vector
	eachVector(append(in, out), func(i int) {
		a := held(in[0].lanes(i))
		values[i] = two(b.VANDPS, truncate(a), lowByte)
		wanted[i] = compare(isLessEqual, zero, a)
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
