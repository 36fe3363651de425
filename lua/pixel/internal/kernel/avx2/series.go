package main

import (
	"math"
	"slices"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// polynomial loads the coefficients, and returns what evaluates them.
func polynomial(coefficients []float32) func(x vector) vector {
	var loaded []vector
	for _, k := range slices.Backward(coefficients) {
		loaded = append(loaded, held(float(k)))
	}
	return func(x vector) vector {
		sum := loaded[0]
		for _, k := range loaded[1:] {
			sum = add(mul(sum, x), k)
		}
		return sum
	}
}

func series() {
	elementwise("sinPi", 3, func() formula {
		sum := polynomial(kernel.SinPiSeries[:])
		return func(in []vector) vector {
			halfTurns := add(mul(in[0], in[1]), in[2])
			whole := round(halfTurns)
			x := sub(halfTurns, whole)
			sign := two(b.VPSLLD, truncate(whole), operand.U8(31))
			return two(b.VXORPS, mul(sum(mul(x, x)), x), sign)
		}
	})
	elementwise("exp2", 1, func() formula {
		sum := polynomial(kernel.Exp2Series[:])
		lowest := held(float(-127))
		highest := held(float(128))
		return func(in []vector) vector {
			a := lesser(greater(in[0], lowest), highest)
			whole := round(a)
			scale := two(b.VPSLLD, two(b.VPADDD, truncate(whole), word(127)), operand.U8(23))
			return mul(sum(sub(a, whole)), scale)
		}
	})
	elementwise("log2", 1, func() formula {
		sum := polynomial(kernel.Log2Series[:])
		infinity := float32(math.Inf(1))
		nan := held(float(float32(math.NaN())))
		zero := held(float(0))
		return func(in []vector) vector {
			a := held(in[0])
			exponent := two(b.VPSRAD, two(b.VPSUBD, a, word(kernel.RootOfHalf)), operand.U8(23))
			x := two(b.VPSUBD, a, two(b.VPSLLD, exponent, operand.U8(23)))
			s := two(b.VDIVPS, sub(x, float(1)), add(x, float(1)))
			result := add(mul(sum(mul(s, s)), s), one(b.VCVTDQ2PS, exponent))
			result = pick(compare(isLess, zero, a), result, nan)
			result = pick(compare(isEqual, a, zero), float(-infinity), result)
			return pick(compare(isEqual, a, float(infinity)), a, result)
		}
	})
}
