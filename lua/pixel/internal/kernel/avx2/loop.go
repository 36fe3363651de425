package main

import (
	"fmt"
	"log"
	"math"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A vector is a register or memory.
type vector = operand.Op

// A stream is where one operand's present chunk is.
type stream struct{ at, step reg.Register }

// lanes gives one of a chunk's vectors.
func (s stream) lanes(i int) operand.Mem { return operand.Mem{Base: s.at, Disp: 32 * i} }

// bits gives that vector's byte of a mask.
func (s stream) bits(i int) operand.Mem { return operand.Mem{Base: s.at, Disp: i} }

// begin opens a kernel, and returns Out and so many other operands.
func begin(name string, inputs int) (out stream, in []stream) {
	b.Implement(name + "AVX2")
	call := b.Dereference(b.Param("call"))
	for _, field := range []string{"Out", "A", "B", "C", "D"}[:1+inputs] {
		o := b.Dereference(call.Field(field))
		in = append(in, stream{pointer(o.Field("At")), b.Load(o.Field("Step"), b.GP64())})
	}
	return in[0], in[1:]
}

func placeOf(field gotypes.Component) operand.Mem {
	place, err := field.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return place.Addr
}

// pointer loads an unsafe.Pointer, which avo's Load does not know.
func pointer(field gotypes.Component) reg.Register {
	r := b.GP64()
	b.MOVQ(placeOf(field), r)
	return r
}

// eachVector ends a kernel with its loop. The streams move on after each chunk.
func eachVector(streams []stream, body func(i int)) {
	left := b.Load(b.Param("count"), b.GP64())
	b.Label("chunk")
	for i := range kernel.Chunk / 8 {
		body(i)
	}
	for _, s := range streams {
		b.ADDQ(s.step, s.at)
	}
	b.SUBQ(operand.Imm(kernel.Chunk), left)
	b.JG(operand.LabelRef("chunk"))
	b.VZEROUPPER()
	b.RET()
}

// A formula gives a vector of results from a vector of each operand.
type formula func(in []vector) vector

// elementwise makes a kernel whose lanes do not meet. setUp runs before the loop, to load constants.
func elementwise(name string, inputs int, setUp func() formula) {
	out, in := begin(name, inputs)
	apply := setUp()
	eachVector(append(in, out), func(i int) {
		var vectors []vector
		for _, s := range in {
			vectors = append(vectors, s.lanes(i))
		}
		b.VMOVUPS(apply(vectors), out.lanes(i))
	})
}

func plain(name string, inputs int, apply formula) {
	elementwise(name, inputs, func() formula { return apply })
}

func held(v vector) vector {
	if !operand.IsMem(v) {
		return v
	}
	r := b.YMM()
	b.VMOVUPS(v, r)
	return r
}

// two applies an instruction with its operands in Intel's order: x - y is two(b.VSUBPS, x, y).
func two(instruction func(...operand.Op), x, y vector) vector {
	r := b.YMM()
	instruction(y, held(x), r)
	return r
}

func one(instruction func(...operand.Op), x vector) vector {
	r := b.YMM()
	instruction(x, r)
	return r
}

func add(x, y vector) vector { return two(b.VADDPS, x, y) }
func sub(x, y vector) vector { return two(b.VSUBPS, x, y) }
func mul(x, y vector) vector { return two(b.VMULPS, x, y) }

// Where one is NaN, these instructions give their second operand.
func lesser(x, y vector) vector  { return two(b.VMINPS, y, x) }
func greater(x, y vector) vector { return two(b.VMAXPS, y, x) }

func roundDown(x vector) vector { return rounded(9, x) }
func round(x vector) vector     { return rounded(8, x) }

func rounded(mode uint8, x vector) vector {
	r := b.YMM()
	b.VROUNDPS(operand.U8(mode), x, r)
	return r
}

func truncate(x vector) vector { return one(b.VCVTTPS2DQ, x) }

// The predicates of VCMPPS, all false for NaN.
const (
	isEqual     = 0x00
	isLess      = 0x11
	isLessEqual = 0x12
)

func compare(predicate uint8, x, y vector) vector {
	r := b.YMM()
	b.VCMPPS(operand.U8(predicate), y, held(x), r)
	return r
}

// pick goes by the top bit of each lane of takesFirst.
func pick(takesFirst, first, second vector) vector {
	r := b.YMM()
	b.VBLENDVPS(takesFirst, first, held(second), r)
	return r
}

var constants = map[uint32]operand.Mem{}

// word gives a vector in memory with the same bits in each lane.
func word(bits uint32) vector {
	if _, isKnown := constants[bits]; !isKnown {
		constants[bits] = table(fmt.Sprintf("all%08x", bits), 8, func(int) uint32 { return bits })
	}
	return constants[bits]
}

func float(x float32) vector { return word(math.Float32bits(x)) }

func table(name string, words int, at func(i int) uint32) operand.Mem {
	data := b.GLOBL(name, b.RODATA|b.NOPTR)
	for i := 0; i < words; i += 2 {
		b.DATA(4*i, operand.U64(uint64(at(i+1))<<32|uint64(at(i))))
	}
	return data
}
