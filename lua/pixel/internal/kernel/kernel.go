// Package kernel has the loops that compiled Lua runs on: each does one operation for many pixels.
//
// The Go here is the definition of what package jit's machine code does. So that both give the
// same bits on any processor, each product is rounded before it is added to.
package kernel

import (
	"math/bits"
	"unsafe"
)

//go:generate go run -tags purego ./avx2 -out avx2_amd64.s

const (
	// Span is the most lanes in a call.
	Span = 640
	// Chunk is the most lanes that machine code takes in one step. It may round their number up to that.
	Chunk = 32
)

// Lanes are a number for each pixel: a float or, for the bit operations, 32 bits. Compress writes a little past the Span.
type Lanes [Span + Chunk/2]float32

// A Mask has a bit for each lane, the first lowest.
type Mask [Span / 64]uint64

// First returns the mask of the first count lanes.
func First(count int) (m Mask) {
	for i := range count / 64 {
		m[i] = 1<<64 - 1
	}
	if count%64 > 0 {
		m[count/64] = 1<<(count%64) - 1
	}
	return m
}

// Count returns how many bits are set.
func (m *Mask) Count() (count int) {
	for _, word := range m {
		count += bits.OnesCount64(word)
	}
	return count
}

// An Operand says where lanes or a mask are.
type Operand struct {
	At unsafe.Pointer
	// Step is the bytes from one chunk to the next. It is 0 where every lane is the same.
	Step uintptr
}

// Each returns the operand for lanes that start at a number. They may be read up to the end of the last chunk.
func Each(first *float32) Operand { return Operand{unsafe.Pointer(first), 4 * Chunk} }

// Same returns the operand for [Movers.SameLanes] equal numbers.
func Same(first *float32) Operand { return Operand{unsafe.Pointer(first), 0} }

// Bits returns the operand for a mask.
func Bits(m *Mask) Operand { return Operand{unsafe.Pointer(m), Chunk / 8} }

// Floats returns the first lanes.
func (o *Operand) Floats(count int) []float32 { return unsafe.Slice((*float32)(o.At), count) }

// Words returns the first lanes as bits.
func (o *Operand) Words(count int) []uint32 { return unsafe.Slice((*uint32)(o.At), count) }

// Mask is for an operand that [Bits] made.
func (o *Operand) Mask() *Mask { return (*Mask)(o.At) }

// A Call is a kernel's operands. Out may be one of the others.
type Call struct {
	Out, A, B, C, D *Operand
	// These are for Fetch. Cells that wrap have a power of two each way, and others are held at their edges.
	Cells *Cells
	Wraps bool
}

// Cells are what Fetch reads: rows of 32-bit values.
type Cells struct {
	First unsafe.Pointer
	// Machine code reads these as vectors, so each number stands eight times.
	Width, LastX, LastY [8]int32
}

// CellsOf takes a width and a height of at least 1.
func CellsOf(first unsafe.Pointer, width, height int) (cells Cells) {
	cells.First = first
	for i := range cells.Width {
		cells.Width[i] = int32(width)
		cells.LastX[i] = int32(width - 1)
		cells.LastY[i] = int32(height - 1)
	}
	return cells
}

// A Func does one operation for count lanes, which is at least 1.
type Func func(c *Call, count int)

// An Op names a kernel.
type Op uint8

// The kernels, with what they put into Out.
const (
	Copy   Op = iota // A
	Add              // A + B
	Sub              // A - B
	Mul              // A * B
	Div              // A / B
	Min              // B if B < A, else A
	Max              // B if B > A, else A
	Sqrt             // of A
	Floor            // of A
	MulAdd           // A*B + C
	MulSub           // A*B - C
	SubMul           // C - A*B
	Dot              // A*B + C*D
	SinPi            // sin(pi * (A*B + C))
	Exp2             // 2 to the A
	Log2             // of A

	And // of A's bits and B's
	Or
	Xor
	ShiftLeft // A by B, which is from 0 to 31
	ShiftRight
	ShiftSigned
	ToInteger   // A rounded, modulo 2 to the 32
	FromInteger // A as a signed number

	Less // a mask
	LessEqual
	Equal
	Not // of masks
	Both
	Either
	Select // B where the mask A is set, else C
	Fetch  // the cell at A, B, rounded down; with no B, in the first row
)

// Movers are the kernels that take lanes into a branch or a loop, and out of it.
type Movers struct {
	Copy, Compress, Expand Func
	// SameLanes is how many lanes an operand must fill to be the same in all.
	SameLanes int
}

// Portable is for use beside [Funcs].
var Portable = Movers{copyLanes, compress, expand, Span}

// Funcs are the kernels, by their Op.
var Funcs = [...]Func{
	Copy: copyLanes, Add: add, Sub: sub, Mul: mul, Div: div, Min: least, Max: greatest, Sqrt: sqrt, Floor: floor,
	MulAdd: mulAdd, MulSub: mulSub, SubMul: subMul, Dot: dot, SinPi: sinPi, Exp2: exp2, Log2: log2,
	And: and, Or: or, Xor: xor, ShiftLeft: shiftLeft, ShiftRight: shiftRight, ShiftSigned: shiftSigned,
	ToInteger: toInteger, FromInteger: fromInteger,
	Less: less, LessEqual: lessEqual, Equal: equal, Not: not, Both: both, Either: either, Select: choose, Fetch: fetch,
}
