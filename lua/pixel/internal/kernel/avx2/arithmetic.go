package main

import (
	b "github.com/mmcloughlin/avo/build"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

func arithmetic() {
	plain("copy", 1, func(in []vector) vector { return held(in[0]) })
	plain("add", 2, func(in []vector) vector { return add(in[0], in[1]) })
	plain("sub", 2, func(in []vector) vector { return sub(in[0], in[1]) })
	plain("mul", 2, func(in []vector) vector { return mul(in[0], in[1]) })
	plain("div", 2, func(in []vector) vector { return two(b.VDIVPS, in[0], in[1]) })
	plain("min", 2, func(in []vector) vector { return lesser(in[0], in[1]) })
	plain("max", 2, func(in []vector) vector { return greater(in[0], in[1]) })
	plain("sqrt", 1, func(in []vector) vector { return one(b.VSQRTPS, in[0]) })
	plain("floor", 1, func(in []vector) vector { return roundDown(in[0]) })
	plain("mulAdd", 3, func(in []vector) vector { return add(mul(in[0], in[1]), in[2]) })
	plain("mulSub", 3, func(in []vector) vector { return sub(mul(in[0], in[1]), in[2]) })
	plain("subMul", 3, func(in []vector) vector { return sub(in[2], mul(in[0], in[1])) })
	plain("dot", 4, func(in []vector) vector { return add(mul(in[0], in[1]), mul(in[2], in[3])) })
	elementwise("remainder", 3, func() formula {
		zero := held(float(0))
		belowOne := held(float(kernel.BelowOne))
		return func(in []vector) vector {
			divisor := held(in[1])
			rest := sub(in[0], mul(roundDown(in[2]), divisor))
			edge := mul(divisor, belowOne)
			return lesser(greater(rest, lesser(edge, zero)), greater(edge, zero))
		}
	})
}
