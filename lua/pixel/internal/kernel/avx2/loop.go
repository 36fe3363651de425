package main

import (
	"log"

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

// pointer loads an unsafe.Pointer, which avo's Load does not know.
func pointer(field gotypes.Component) reg.Register {
	place, err := field.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	r := b.GP64()
	b.MOVQ(place.Addr, r)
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

func table(name string, words int, at func(i int) uint32) operand.Mem {
	data := b.GLOBL(name, b.RODATA|b.NOPTR)
	for i := 0; i < words; i += 2 {
		b.DATA(4*i, operand.U64(uint64(at(i+1))<<32|uint64(at(i))))
	}
	return data
}
