package jit

import (
	"math"
	"slices"
	"unsafe"
)

// A bank hands out the registers of one of the vectors that go side by side. The others follow it, each in its own.
type bank struct {
	*Assembler
	sides  int
	held   []*vector // by register
	stored map[*vector]bool
	now    int // the instruction
	// isShort says that a value had to be put into memory for want of registers.
	isShort bool
}

// writeLoop reports whether the registers were enough. With two sides, the loop is right even if not.
func (a *Assembler) writeLoop(body *body, sides int) bool {
	const registers = 16
	b := &bank{Assembler: a, sides: sides, held: make([]*vector, registers/sides), stored: map[*vector]bool{}}
	start := len(a.bytes)
	for i, in := range body.instructions {
		b.now = i
		b.instruction(in)
		if b.isShort && sides > 2 {
			return false
		}
	}
	a.endLoop(start, sides)
	return true
}

func (b *bank) instruction(in instruction) {
	if in.op.commutes && !slices.Contains(b.held, in.first) {
		in.first, in.second = in.second, in.first
	}
	first := b.hold(in.first)
	chooser := b.hold(in.chooser)
	if in.second.isMask() || in.cells != nil || b.nextUse(in.second, b.now+1) < math.MaxInt && !b.isSame(in.second) {
		b.hold(in.second)
	}
	second := slices.Index(b.held, in.second)

	// A gather's three registers must differ.
	if in.cells == nil {
		b.dropUnused()
	}
	result := b.take(in.result)
	last := func(side int) address { return registerAddress(b.on(side, second)) }
	switch {
	case in.cells != nil:
		b.setScratch(unsafe.Pointer(&in.cells.First))
		b.loadScratch(scratch, 0)
		last = func(side int) address {
			return address{mode: atBaseAndIndex, base: scratch, index: b.on(side, second), scale: 2}
		}
	case second < 0:
		last = b.reach(in.second)
	}
	for side := range b.sides {
		if in.chooser != nil {
			in.immediate = uint8(b.on(side, chooser)) << 4
		}
		if in.cells != nil { // so that it does not wait for the register's last value
			b.vex(vxorps, b.on(side, result), b.on(side, first), registerAddress(b.on(side, first)), 0)
		}
		b.vex(in.op, b.on(side, result), b.on(side, first), last(side), in.immediate)
	}
	if in.result.isKept {
		b.store(result)
	}
	b.dropUnused()
}

// on gives one side's own register, and 0 for none.
func (b *bank) on(side, register int) int {
	if register < 0 {
		return 0
	}
	return side*len(b.held) + register
}

func (b *bank) isSame(v *vector) bool {
	return v.isGiven && (v.home == nil || v.home.Storage == InSame)
}

func (b *bank) nextUse(v *vector, from int) int {
	if i, _ := slices.BinarySearch(v.uses, from); i < len(v.uses) {
		return v.uses[i]
	}
	return math.MaxInt
}

func (b *bank) dropUnused() {
	for register, v := range b.held {
		if v != nil && b.nextUse(v, b.now+1) == math.MaxInt {
			b.held[register] = nil
		}
	}
}

// bitToTop shifts each lane's own bit of a byte, which fills the lane, to the top.
var bitToTop = [8]uint32{7, 6, 5, 4, 3, 2, 1, 0}

// hold returns a vector's register, into which it is loaded if need be; -1 for no vector.
func (b *bank) hold(v *vector) int {
	if v == nil {
		return -1
	}
	if register := slices.Index(b.held, v); register >= 0 {
		return register
	}
	register := b.take(v)
	from := b.reach(v)
	for side := range b.sides {
		own := b.on(side, register)
		if v.isMask() {
			b.vex(vpbroadcastb, own, 0, from(side), 0)
			b.vex(vpsllvd, own, own, b.constantAt(bitToTop), 0)
		} else {
			b.vex(vmovupsLoad, own, 0, from(side), 0)
		}
	}
	return register
}

// take finds a register. Where none is free, it takes that of the value which is needed last.
func (b *bank) take(v *vector) int {
	register := slices.Index(b.held, nil)
	if register < 0 {
		register = b.evict()
	}
	b.held[register] = v
	return register
}

func (b *bank) evict() int {
	register, latest := 0, b.now
	for i, v := range b.held {
		if use := b.nextUse(v, b.now); use > latest && (v.home != nil || v.isGiven) {
			register, latest = i, use
		}
	}
	v := b.held[register]
	switch {
	case latest == b.now: // no formula needs more than a bank of two sides has
		b.isShort = true
	case !v.isGiven && !b.stored[v]:
		b.isShort = true
		b.store(register)
	}
	return register
}

func (b *bank) store(register int) {
	v := b.held[register]
	b.stored[v] = true
	to := b.reach(v)
	for side := range b.sides {
		if v.isMask() {
			b.vex(vmovmskps, scratch, 0, registerAddress(b.on(side, register)), 0)
			b.storeScratchByte(to(side))
		} else {
			b.vex(vmovupsStore, b.on(side, register), 0, to(side), 0)
		}
	}
}
