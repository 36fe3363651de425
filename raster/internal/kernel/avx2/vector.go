package main

import (
	"fmt"
	"math"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// Each operation here puts its result in a fresh register, so that code reads as
// the formula does. The first operand is a register; the second may be memory.

type (
	op  = operand.Op
	vec = reg.VecVirtual
)

func binary(instruction func(...op)) func(a vec, b op) vec {
	return func(a vec, b op) vec {
		result := x86.YMM()
		instruction(b, a, result)
		return result
	}
}

func unary(instruction func(...op)) func(a op) vec {
	return func(a op) vec {
		result := x86.YMM()
		instruction(a, result)
		return result
	}
}

// three adapts the instructions that avo gives a fixed number of operands.
func three(instruction func(a, b, c op)) func(...op) {
	return func(ops ...op) { instruction(ops[0], ops[1], ops[2]) }
}

var (
	add, sub, mul, div = binary(x86.VADDPS), binary(x86.VSUBPS), binary(x86.VMULPS), binary(x86.VDIVPS)
	atLeast, atMost    = binary(x86.VMAXPS), binary(x86.VMINPS)
	root               = unary(x86.VSQRTPS)

	addInt, subInt, mulInt = binary(x86.VPADDD), binary(x86.VPSUBD), binary(x86.VPMULLD)
	maxInt, minInt         = binary(x86.VPMAXSD), binary(x86.VPMINSD)
	greater, equal         = binary(x86.VPCMPGTD), binary(x86.VPCMPEQD)
	minUnsigned            = binary(x86.VPMINUD)
	withSignOf             = binary(three(x86.VPSIGND))

	// These take each lane as two signed numbers of 16 bits.
	addHalves, greaterHalves = binary(x86.VPADDW), binary(x86.VPCMPGTW)
	dotHalves                = binary(x86.VPMADDWD)

	and, or, xor = binary(three(x86.VPAND)), binary(three(x86.VPOR)), binary(three(x86.VPXOR))
	notAnd       = binary(three(x86.VPANDN)) // ^a & b
	pick         = binary(x86.VPERMPS)       // b[a%8] in each lane
	shuffleBytes = binary(x86.VPSHUFB)

	toFloat, truncate, round = unary(x86.VCVTDQ2PS), unary(x86.VCVTTPS2DQ), unary(x86.VCVTPS2DQ)
	widenBytes               = unary(x86.VPMOVZXBD)
	load, broadcast          = unary(x86.VMOVUPS), unary(x86.VBROADCASTSS)
)

func store(to op, v vec) { x86.VMOVUPS(v, to) }

func shiftLeft(v vec, bits uint8) vec   { return binary(x86.VPSLLD)(v, operand.U8(bits)) }
func shiftRight(v vec, bits uint8) vec  { return binary(x86.VPSRLD)(v, operand.U8(bits)) }
func shiftSigned(v vec, bits uint8) vec { return binary(x86.VPSRAD)(v, operand.U8(bits)) }

func floor(v vec) vec { return rounded(v, 1) }
func ceil(v vec) vec  { return rounded(v, 2) }

func rounded(v vec, direction uint8) vec {
	const noException = 8
	result := x86.YMM()
	x86.VROUNDPS(operand.U8(direction|noException), v, result)
	return result
}

// joinHalves takes the lower 16 bits of each lane from one vector, and the upper from another.
func joinHalves(lower, upper vec) vec {
	result := x86.YMM()
	x86.VPBLENDW(operand.U8(0xaa), upper, lower, result)
	return result
}

// The halves of a lane.
const (
	lowerHalf = iota
	upperHalf
)

// repeatHalf gives one half of each lane in both.
func repeatHalf(v vec, half int) vec {
	return shuffleBytes(v, perLane(func(lane int) uint32 { return uint32(lane%4*4+2*half)*0x01010101 + 0x01000100 }))
}

// Predicates for compare.
const (
	isNotEqual       = 0x04
	isLess           = 0x11
	isLessOrEqual    = 0x12
	isNotAtLeast     = 0x19
	isGreaterOrEqual = 0x1d
	isGreater        = 0x1e
)

func compare(a vec, predicate uint8, b op) vec {
	result := x86.YMM()
	x86.VCMPPS(operand.U8(predicate), b, a, result)
	return result
}

// choose takes yes in the lanes where the condition's sign bit is set.
func choose(condition vec, yes op, no vec) vec {
	result := x86.YMM()
	x86.VBLENDVPS(condition, yes, no, result)
	return result
}

// signs gives a bit for each lane.
func signs(v vec) reg.GPVirtual {
	bits := x86.GP64()
	x86.VMOVMSKPS(v, bits.As32())
	return bits
}

func shuffle(a, b vec, control uint8) vec {
	result := x86.YMM()
	x86.VSHUFPS(operand.U8(control), b, a, result)
	return result
}

// transpose turns four rows of four into columns, in each half by itself.
func transpose(rows [4]vec) [4]vec {
	low, high := binary(x86.VUNPCKLPS), binary(x86.VUNPCKHPS)
	a, b := low(rows[0], rows[1]), high(rows[0], rows[1])
	c, d := low(rows[2], rows[3]), high(rows[2], rows[3])
	return [4]vec{shuffle(a, c, 0x44), shuffle(a, c, 0xee), shuffle(b, d, 0x44), shuffle(b, d, 0xee)}
}

type words = [kernel.Lanes]uint32

var constants = map[words]operand.Mem{}

// constant returns a vector in read-only memory.
func constant(w words) operand.Mem {
	if _, ok := constants[w]; !ok {
		constants[w] = table(fmt.Sprintf("constant%d", len(constants)), kernel.Lanes/2, func(i int) uint64 {
			return uint64(w[2*i]) | uint64(w[2*i+1])<<32
		})
	}
	return constants[w]
}

func table(name string, length int, value func(i int) uint64) operand.Mem {
	data := x86.GLOBL(name, x86.RODATA|x86.NOPTR)
	for i := range length {
		x86.DATA(8*i, operand.U64(value(i)))
	}
	return data
}

func perLane(value func(lane int) uint32) operand.Mem {
	var w words
	for lane := range w {
		w[lane] = value(lane)
	}
	return constant(w)
}

func ints(n int64) operand.Mem     { return perLane(func(int) uint32 { return uint32(n) }) }
func floats(x float32) operand.Mem { return ints(int64(math.Float32bits(x))) }

func laneInts() operand.Mem { return perLane(func(lane int) uint32 { return uint32(lane) }) }
func laneFloats() operand.Mem {
	return perLane(func(lane int) uint32 { return math.Float32bits(float32(lane)) })
}
