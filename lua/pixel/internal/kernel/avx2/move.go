package main

import (
	"math/bits"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func copyLanes() {
	out, in := begin("copy", 1)
	eachVector(append(in, out), func(i int) { b.VMOVUPS(held(in[0].lanes(i)), out.lanes(i)) })
}

// permutations returns the address of a table that has, for each byte of a mask, a byte for each lane: where it comes from.
func permutations(name string, from func(mask uint8, lane int) int) reg.Register {
	data := table(name, 2*256, func(i int) (lanes uint32) {
		for k := range 4 {
			lanes |= uint32(from(uint8(i/2), i%2*4+k)&7) << (8 * k)
		}
		return lanes
	})
	address := b.GP64()
	b.LEAQ(data, address)
	return address
}

// permute moves the packed stream on by the lanes that the mask's byte has set.
func permute(permutations reg.Register, mask, from, to operand.Mem, packed stream) {
	set := b.GP64()
	b.MOVBQZX(mask, set)
	order := one(b.VPMOVZXBD, operand.Mem{Base: permutations, Index: set, Scale: 8})
	b.VMOVUPS(two(b.VPERMPS, order, from), to)
	b.POPCNTQ(set, set)
	b.LEAQ(operand.Mem{Base: packed.at, Index: set, Scale: 4}, packed.at)
}

func compress() {
	out, in := begin("compress", 2)
	order := permutations("compressing", func(mask uint8, lane int) int {
		for range lane {
			mask &= mask - 1
		}
		return bits.TrailingZeros8(mask)
	})
	eachVector(in, func(i int) { permute(order, in[0].bits(i), in[1].lanes(i), out.lanes(0), out) })
}

func expand() {
	out, in := begin("expand", 2)
	order := permutations("expanding", func(mask uint8, lane int) int { return bits.OnesCount8(mask & (1<<lane - 1)) })
	eachVector([]stream{in[0], out}, func(i int) { permute(order, in[0].bits(i), in[1].lanes(0), out.lanes(i), in[1]) })
}
