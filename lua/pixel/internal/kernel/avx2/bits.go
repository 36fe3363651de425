package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func bitwise() {
	plain("and", 2, func(in []vector) vector { return two(b.VANDPS, in[0], in[1]) })
	plain("or", 2, func(in []vector) vector { return two(b.VORPS, in[0], in[1]) })
	plain("xor", 2, func(in []vector) vector { return two(b.VXORPS, in[0], in[1]) })
	shift("shiftLeft", b.VPSLLVD)
	shift("shiftRight", b.VPSRLVD)
	shift("shiftSigned", b.VPSRAVD)
	plain("toInteger", 1, func(in []vector) vector {
		a := held(in[0])
		turns := round(mul(a, float(1.0/(1<<32))))
		return one(b.VCVTPS2DQ, sub(a, mul(turns, float(1<<32))))
	})
	plain("fromInteger", 1, func(in []vector) vector { return one(b.VCVTDQ2PS, in[0]) })
}

func shift(name string, instruction func(...operand.Op)) {
	elementwise(name, 2, func() formula {
		lowBits := held(word(31))
		return func(in []vector) vector { return two(instruction, in[0], two(b.VANDPS, lowBits, in[1])) }
	})
}
