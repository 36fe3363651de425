package jit

import (
	"encoding/binary"
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

const (
	vectorBytes  = 32
	maxConstants = 64 // more than the formulas have
)

// The general registers, by their numbers.
const (
	scratch     = 0  // AX
	lanesLeft   = 1  // CX
	columnsBase = 2  // DX
	masksBase   = 3  // BX, which moves on with the lanes
	lanesBase   = 6  // SI, likewise
	sameBase    = 7  // DI
	lanesDone   = 10 // R10, in bytes
)

// An opcode is a VEX instruction on 256 bits, as Intel's manual gives it.
type opcode struct {
	prefix, table, code uint8
	hasImmediate        bool
	commutes            bool
}

const (
	prefix66, prefixF3            = 1, 2
	table0F, table0F38, table0F3A = 1, 2, 3
)

var (
	vmovupsLoad  = opcode{table: table0F, code: 0x10}
	vmovupsStore = opcode{table: table0F, code: 0x11}
	vmovmskps    = opcode{table: table0F, code: 0x50}
	vsqrtps      = opcode{table: table0F, code: 0x51}
	vandps       = opcode{table: table0F, code: 0x54, commutes: true}
	vorps        = opcode{table: table0F, code: 0x56, commutes: true}
	vxorps       = opcode{table: table0F, code: 0x57, commutes: true}
	vaddps       = opcode{table: table0F, code: 0x58, commutes: true}
	vmulps       = opcode{table: table0F, code: 0x59, commutes: true}
	vsubps       = opcode{table: table0F, code: 0x5c}
	vminps       = opcode{table: table0F, code: 0x5d}
	vdivps       = opcode{table: table0F, code: 0x5e}
	vmaxps       = opcode{table: table0F, code: 0x5f}
	vcmpps       = opcode{table: table0F, code: 0xc2, hasImmediate: true}
	vcvtdq2ps    = opcode{table: table0F, code: 0x5b}
	vcvtps2dq    = opcode{prefix: prefix66, table: table0F, code: 0x5b}
	vcvttps2dq   = opcode{prefix: prefixF3, table: table0F, code: 0x5b}
	vpsubd       = opcode{prefix: prefix66, table: table0F, code: 0xfa}
	vpaddd       = opcode{prefix: prefix66, table: table0F, code: 0xfe, commutes: true}
	vpminsd      = opcode{prefix: prefix66, table: table0F38, code: 0x39}
	vpmaxsd      = opcode{prefix: prefix66, table: table0F38, code: 0x3d}
	vpmulld      = opcode{prefix: prefix66, table: table0F38, code: 0x40}
	vpsrlvd      = opcode{prefix: prefix66, table: table0F38, code: 0x45}
	vpsravd      = opcode{prefix: prefix66, table: table0F38, code: 0x46}
	vpsllvd      = opcode{prefix: prefix66, table: table0F38, code: 0x47}
	vpbroadcastb = opcode{prefix: prefix66, table: table0F38, code: 0x78}
	vpgatherdd   = opcode{prefix: prefix66, table: table0F38, code: 0x90}
	vroundps     = opcode{prefix: prefix66, table: table0F3A, code: 0x08, hasImmediate: true}
	vblendvps    = opcode{prefix: prefix66, table: table0F3A, code: 0x4a, hasImmediate: true}
)

// An address is an instruction's last operand, which may be in memory.
type address struct {
	mode        mode
	base, index int
	scale       uint8 // as a power of two
	offset      int
}

type mode uint8

const (
	inRegister mode = iota // the base
	atBase
	atBaseAndIndex
	inCode // at the offset from its start
)

func registerAddress(register int) address { return address{base: register} }

// vex writes an instruction. Where it has no second operand, that is 0.
func (a *Assembler) vex(op opcode, first, second int, last address, immediate uint8) {
	const wide = 1 << 2
	high := func(register int) uint8 { return uint8(^register >> 3 & 1) }
	a.write(0xc4, high(first)<<7|high(last.index)<<6|high(last.base)<<5|op.table, uint8(^second&15)<<3|wide|op.prefix, op.code)
	if last.mode == inCode { // the offset counts from the instruction's end
		last.offset -= len(a.bytes) + 5
		if op.hasImmediate {
			last.offset--
		}
	}
	a.operands(first, last)
	if op.hasImmediate {
		a.write(immediate)
	}
}

// operands writes the ModRM byte, and what follows it.
func (a *Assembler) operands(register int, last address) {
	const hasIndex, fromCode = 4, 5
	field := uint8(register&7) << 3
	switch last.mode {
	case inRegister:
		a.write(0xc0 | field | uint8(last.base&7))
		return
	case atBase:
		a.write(0x80 | field | uint8(last.base&7))
	case atBaseAndIndex:
		a.write(0x80|field|hasIndex, last.scale<<6|uint8(last.index&7)<<3|uint8(last.base&7))
	case inCode:
		a.write(field | fromCode)
	}
	a.bytes = binary.LittleEndian.AppendUint32(a.bytes, uint32(last.offset))
}

func (a *Assembler) write(bytes ...byte) { a.bytes = append(a.bytes, bytes...) }

// loadScratch reads a pointer.
func (a *Assembler) loadScratch(base, offset int) {
	a.write(0x48, 0x8b) // MOV
	a.operands(scratch, address{mode: atBase, base: base, offset: offset})
}

func (a *Assembler) setScratch(pointer unsafe.Pointer) {
	a.write(0x48, 0xb8) // MOV
	a.bytes = binary.LittleEndian.AppendUint64(a.bytes, uint64(uintptr(pointer)))
}

func (a *Assembler) storeScratchByte(to address) {
	a.write(0x88) // MOV
	a.operands(scratch, to)
}

func (a *Assembler) addTo(register, amount int) {
	a.write(0x48|uint8(register>>3), 0x81, 0xc0|uint8(register&7)) // ADD
	a.bytes = binary.LittleEndian.AppendUint32(a.bytes, uint32(amount))
}

// endLoop goes back to the start until no lane is left.
func (a *Assembler) endLoop(start, vectors int) {
	a.addTo(lanesBase, vectors*vectorBytes)
	a.addTo(lanesDone, vectors*vectorBytes)
	a.addTo(masksBase, vectors)
	a.addTo(lanesLeft, -8*vectors)
	a.write(0x0f, 0x8f) // JG
	a.bytes = binary.LittleEndian.AppendUint32(a.bytes, uint32(start-len(a.bytes)-4))
	a.write(0xc5, 0xf8, 0x77) // VZEROUPPER
	a.write(0xc3)             // RET
}

// constantAt returns where in the code a constant is.
func (a *Assembler) constantAt(lanes [8]uint32) address {
	offset, isKnown := a.constants[lanes]
	if !isKnown {
		offset = len(a.constants) * vectorBytes
		a.constants[lanes] = offset
		for i, lane := range lanes {
			binary.LittleEndian.PutUint32(a.bytes[:maxConstants*vectorBytes][offset+4*i:], lane)
		}
	}
	return address{mode: inCode, offset: offset}
}

// reach returns where a vector's memory is, for each of those that go side by side. It may set the scratch register.
func (a *Assembler) reach(v *vector) func(side int) address {
	moving := func(first address, step int) func(int) address {
		return func(side int) address {
			moved := first
			moved.offset += side * step
			return moved
		}
	}
	switch {
	case v.cells != nil:
		a.setScratch(v.cells)
		return moving(address{mode: atBase, base: scratch}, 0)
	case v.home == nil:
		return moving(v.constant, 0)
	}
	switch index := v.home.Index; v.home.Storage {
	case InLanes:
		return moving(address{mode: atBase, base: lanesBase, offset: index * int(unsafe.Sizeof(kernel.Lanes{}))}, vectorBytes)
	case InMask:
		return moving(address{mode: atBase, base: masksBase, offset: index * int(unsafe.Sizeof(kernel.Mask{}))}, 1)
	case InSame:
		return moving(address{mode: atBase, base: sameBase, offset: index * 4 * kernel.Chunk}, 0)
	default:
		a.loadScratch(columnsBase, index*int(unsafe.Sizeof(kernel.Operand{})))
		return moving(address{mode: atBaseAndIndex, base: scratch, index: lanesDone}, vectorBytes)
	}
}
