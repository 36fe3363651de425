package main

import (
	"fmt"
	"reflect"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A place is a Go value in memory. Offsets come from its type, so the kernels
// follow any change to package kernel's structs.
type place struct {
	operand.Mem
	of reflect.Type
}

func at[T any](base reg.Register) place { return place{operand.Mem{Base: base}, reflect.TypeFor[T]()} }

func parameter(name string) reg.Register { return x86.Load(x86.Param(name), x86.GP64()) }

// lengthOf loads that of a parameter that is a slice.
func lengthOf(name string) reg.Register { return x86.Load(x86.Param(name).Len(), x86.GP64()) }

// pointer loads a parameter of type *T.
func pointer[T any](name string) place { return at[T](parameter(name)) }

// first loads the first element's place from a parameter of type []T.
func first[T any](name string) place { return at[T](x86.Load(x86.Param(name).Base(), x86.GP64())) }

func (p place) field(name string) place {
	f, ok := p.of.FieldByName(name)
	if !ok {
		panic(fmt.Sprintf("%v has no field %s", p.of, name))
	}
	return place{p.Offset(int(f.Offset)), f.Type}
}

func (p place) index(i int) place {
	return place{p.Offset(i * int(p.of.Elem().Size())), p.of.Elem()}
}

// follow gives what a pointer points at.
func (p place) follow() place { return place{operand.Mem{Base: quad(p.Mem)}, p.of.Elem()} }

// advance moves the place's register on by so many of its values.
func (p place) advance(count int) { x86.ADDQ(operand.U32(count*int(p.of.Size())), p.Base) }

// all repeats a 32-bit value in every lane.
func (p place) all() vec { return broadcast(p.Mem) }

func (p place) load() vec { return load(p.Mem) }

// quad loads a pointer, a slice's pointer or an int.
func quad(from op) reg.GPVirtual {
	r := x86.GP64()
	x86.MOVQ(from, r)
	return r
}

// long loads 32 bits.
func long(from op) reg.GPVirtual {
	r := x86.GP64()
	x86.MOVL(from, r.As32())
	return r
}

// short loads 16 bits.
func short(from op) reg.GPVirtual {
	r := x86.GP64()
	x86.MOVWLZX(from, r.As32())
	return r
}

func address(of operand.Mem) reg.GPVirtual {
	r := x86.GP64()
	x86.LEAQ(of, r)
	return r
}

func indexed(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

// A scratch hands out aligned vectors on the stack.
type scratch struct {
	base       reg.GPVirtual
	used, size int
}

func newScratch(vectors int) *scratch {
	base := address(x86.AllocLocal(32 * (vectors + 1)).Offset(31))
	x86.ANDQ(operand.I8(-32), base)
	return &scratch{base: base, size: vectors}
}

func (s *scratch) vectors(count int) operand.Mem {
	if s.used += count; s.used > s.size {
		panic("the scratch is too small")
	}
	return operand.Mem{Base: s.base, Disp: 32 * (s.used - count)}
}

func (s *scratch) keep(v vec) operand.Mem {
	m := s.vectors(1)
	store(m, v)
	return m
}

// local keeps a register's value on the stack.
func local(value reg.Register) operand.Mem {
	m := x86.AllocLocal(8)
	x86.MOVQ(value, m)
	return m
}

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func mark(label operand.LabelRef) { x86.Label(string(label)) }

// when runs body if any of the bits is set in a 32-bit word.
func when[T ~uint32](word op, bits T, body func()) { branch(word, uint32(bits), x86.JZ, body) }

// unless runs body if none is.
func unless[T ~uint32](word op, bits T, body func()) { branch(word, uint32(bits), x86.JNZ, body) }

func branch(word op, bits uint32, skip func(op), body func()) {
	end := newLabel("skip")
	x86.TESTL(operand.U32(bits), word)
	skip(end)
	body()
	mark(end)
}

// repeat runs body as many times as count says, and uses count up.
func repeat(count op, body func()) {
	loop, end := newLabel("loop"), newLabel("end")
	x86.CMPQ(count, operand.U8(0))
	x86.JLE(end)
	mark(loop)
	body()
	x86.DECQ(count)
	x86.JNZ(loop)
	mark(end)
}

func finish() {
	x86.VZEROUPPER()
	x86.RET()
}
