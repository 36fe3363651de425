package jit

import (
	"math"
	"slices"
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A vector is eight lanes of one value. Of a mask's lanes, only the top bits count.
type vector struct {
	// One that is in memory has one of these. A formula's own has none.
	home     *Value
	cells    unsafe.Pointer
	constant address

	isGiven, isKept bool
	uses            []int // the instructions that read it
}

func (v *vector) isMask() bool { return v.home != nil && v.home.Storage == InMask }

// An instruction's operands are in Intel's order. Any but the last may be nil.
type instruction struct {
	op                    opcode
	result, first, second *vector
	chooser               *vector // of a blend
	immediate             uint8
	cells                 *kernel.Cells // of a gather, whose second operand is the index
}

// A body is one round of a loop.
type body struct {
	*Assembler
	instructions []instruction
	vectors      map[*Value]*vector
}

func (a *Assembler) bodyOf(operations []Operation) *body {
	b := &body{Assembler: a, vectors: map[*Value]*vector{}}
	for _, o := range operations {
		var args [4]*vector
		for i, arg := range o.Args {
			if b.vectors[arg] == nil {
				b.vectors[arg] = &vector{home: arg, isGiven: true}
			}
			args[i] = b.vectors[arg]
		}
		result := b.formula(o, args[0], args[1], args[2], args[3])
		result.home = o.Result
		result.isKept = o.IsKept
		b.vectors[o.Result] = result
	}
	return b
}

func (b *body) emit(in instruction) *vector {
	in.result = &vector{}
	for _, v := range [...]*vector{in.first, in.second, in.chooser} {
		if v != nil {
			v.uses = append(v.uses, len(b.instructions))
		}
	}
	b.instructions = append(b.instructions, in)
	return in.result
}

func (b *body) one(op opcode, x *vector) *vector { return b.emit(instruction{op: op, second: x}) }

func (b *body) two(op opcode, x, y *vector) *vector {
	return b.emit(instruction{op: op, first: x, second: y})
}

func (b *body) add(x, y *vector) *vector { return b.two(vaddps, x, y) }
func (b *body) sub(x, y *vector) *vector { return b.two(vsubps, x, y) }
func (b *body) mul(x, y *vector) *vector { return b.two(vmulps, x, y) }

// Where one is NaN, these instructions give their second operand.
func (b *body) lesser(x, y *vector) *vector  { return b.two(vminps, y, x) }
func (b *body) greater(x, y *vector) *vector { return b.two(vmaxps, y, x) }

// The immediates of VROUNDPS, and of VCMPPS. Each comparison is false for NaN.
const (
	toNearest, downwards         = 8, 9
	isEqual, isLess, isLessEqual = 0x00, 0x11, 0x12
)

func (b *body) round(way uint8, x *vector) *vector {
	return b.emit(instruction{op: vroundps, second: x, immediate: way})
}

func (b *body) compare(how uint8, x, y *vector) *vector {
	return b.emit(instruction{op: vcmpps, first: x, second: y, immediate: how})
}

func (b *body) pick(takesFirst, first, second *vector) *vector {
	return b.emit(instruction{op: vblendvps, first: second, second: first, chooser: takesFirst})
}

func (b *body) word(bits uint32) *vector {
	return &vector{constant: b.constantAt([8]uint32{bits, bits, bits, bits, bits, bits, bits, bits}), isGiven: true}
}

func (b *body) float(x float32) *vector { return b.word(math.Float32bits(x)) }

var plainOpcodes = map[kernel.Op]opcode{
	kernel.Add: vaddps, kernel.Sub: vsubps, kernel.Mul: vmulps, kernel.Div: vdivps,
	kernel.And: vandps, kernel.Or: vorps, kernel.Xor: vxorps, kernel.Both: vandps, kernel.Either: vorps,
	kernel.ShiftLeft: vpsllvd, kernel.ShiftRight: vpsrlvd, kernel.ShiftSigned: vpsravd,
}

// formula takes the steps of the kernel's Go, which says why.
func (b *body) formula(o Operation, x, y, z, w *vector) *vector {
	switch o.Op {
	case kernel.Copy:
		return b.one(vmovupsLoad, x)
	case kernel.Min:
		return b.lesser(x, y)
	case kernel.Max:
		return b.greater(x, y)
	case kernel.Sqrt:
		return b.one(vsqrtps, x)
	case kernel.Floor:
		return b.round(downwards, x)
	case kernel.MulAdd:
		return b.add(b.mul(x, y), z)
	case kernel.MulSub:
		return b.sub(b.mul(x, y), z)
	case kernel.SubMul:
		return b.sub(z, b.mul(x, y))
	case kernel.Dot:
		return b.add(b.mul(x, y), b.mul(z, w))
	case kernel.SinPi:
		return b.sinPi(b.add(b.mul(x, y), z))
	case kernel.Exp2:
		return b.exp2(x)
	case kernel.Log2:
		return b.log2(x)
	case kernel.ToInteger:
		turns := b.round(toNearest, b.mul(x, b.float(1.0/(1<<32))))
		return b.one(vcvtps2dq, b.sub(x, b.mul(turns, b.float(1<<32))))
	case kernel.FromInteger:
		return b.one(vcvtdq2ps, x)
	case kernel.Less:
		return b.compare(isLess, x, y)
	case kernel.LessEqual:
		return b.compare(isLessEqual, x, y)
	case kernel.Equal:
		return b.compare(isEqual, x, y)
	case kernel.Not:
		return b.two(vxorps, x, b.word(math.MaxUint32))
	case kernel.Select:
		return b.pick(x, y, z)
	case kernel.Fetch:
		return b.fetch(o, x, y)
	}
	return b.two(plainOpcodes[o.Op], x, y)
}

func (b *body) polynomial(coefficients []float32, x *vector) *vector {
	last := len(coefficients) - 1
	sum := b.float(coefficients[last])
	for _, k := range slices.Backward(coefficients[:last]) {
		sum = b.add(b.mul(x, sum), b.float(k))
	}
	return sum
}

func (b *body) sinPi(halfTurns *vector) *vector {
	whole := b.round(toNearest, halfTurns)
	x := b.sub(halfTurns, whole)
	// A product's sign can be turned by a factor's, which frees a register.
	signed := b.two(vxorps, x, b.two(vpsllvd, b.one(vcvttps2dq, whole), b.word(31)))
	return b.mul(b.polynomial(kernel.SinPiSeries[:], b.mul(x, x)), signed)
}

func (b *body) exp2(power *vector) *vector {
	power = b.lesser(b.greater(power, b.float(-127)), b.float(128))
	whole := b.round(toNearest, power)
	x := b.sub(power, whole)
	scale := b.two(vpsllvd, b.two(vpaddd, b.one(vcvttps2dq, whole), b.word(127)), b.word(23))
	return b.mul(b.polynomial(kernel.Exp2Series[:], x), scale)
}

func (b *body) log2(a *vector) *vector {
	infinity := float32(math.Inf(1))
	exponent := b.two(vpsravd, b.two(vpsubd, a, b.word(kernel.RootOfHalf)), b.word(23))
	x := b.two(vpsubd, a, b.two(vpsllvd, exponent, b.word(23)))
	s := b.two(vdivps, b.sub(x, b.float(1)), b.add(x, b.float(1)))
	result := b.add(b.mul(b.polynomial(kernel.Log2Series[:], b.mul(s, s)), s), b.one(vcvtdq2ps, exponent))
	result = b.pick(b.compare(isLess, b.float(0), a), result, b.float(float32(math.NaN())))
	result = b.pick(b.compare(isEqual, a, b.float(0)), b.float(-infinity), result)
	return b.pick(b.compare(isEqual, a, b.float(infinity)), a, result)
}

func (b *body) fetch(o Operation, x, y *vector) *vector {
	field := func(lanes *[8]int32) *vector { return &vector{cells: unsafe.Pointer(lanes), isGiven: true} }
	cellAt := func(coordinate *vector, last *[8]int32) *vector {
		if o.Wraps {
			return b.two(vandps, b.one(vcvttps2dq, b.round(downwards, coordinate)), field(last))
		}
		whole := b.one(vcvttps2dq, b.lesser(coordinate, b.float(kernel.FarCell)))
		return b.two(vpminsd, b.two(vpmaxsd, whole, b.word(0)), field(last))
	}
	index := cellAt(x, &o.Cells.LastX)
	if y != nil {
		index = b.two(vpaddd, b.two(vpmulld, cellAt(y, &o.Cells.LastY), field(&o.Cells.Width)), index)
	}
	return b.emit(instruction{op: vpgatherdd, first: b.word(math.MaxUint32), second: index, cells: o.Cells})
}
