// Package jit turns a row of kernels into one loop of AVX2 machine code, which keeps values in registers.
// Package kernel's Go is the definition: the code gives the same bits, apart from which NaN it gives.
//
//	formula.go    each kernel becomes a few vector instructions
//	registers.go  their values get registers
//	encode.go     and they become bytes
package jit

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A Storage is one of the parts of a [Memory].
type Storage uint8

// The storages.
const (
	InLanes Storage = iota
	InMask
	InSame
	InColumn
)

// Memory is where one thread's values are. Each field is the first of an array.
type Memory struct {
	Lanes   *kernel.Lanes
	Masks   *kernel.Mask
	Same    *[kernel.Chunk]float32
	Columns *kernel.Operand
}

// A Value has a place in a [Memory] for as long as it is needed.
type Value struct {
	Storage Storage
	Index   int
}

// An Operation is one kernel's work.
type Operation struct {
	Op     kernel.Op
	Result *Value
	Args   []*Value
	// IsKept says that the result is needed after the loop. Any other may never reach memory.
	IsKept bool

	// These are a Fetch's. The cells must outlive the code.
	Cells *kernel.Cells
	Wraps bool
}

// An Assembler collects loops. Its zero value is ready.
type Assembler struct {
	bytes     []byte // the constants, and then the loops
	constants map[[8]uint32]int
}

// A Loop is a place in the code.
type Loop int

// Add writes a loop that does the operations, in order, for each lane.
func (a *Assembler) Add(operations []Operation) Loop {
	const loopAlignment = 32
	if a.bytes == nil {
		a.bytes = make([]byte, maxConstants*vectorBytes)
		a.constants = map[[8]uint32]int{}
	}
	a.bytes = append(a.bytes, make([]byte, -len(a.bytes)&(loopAlignment-1))...)
	start := len(a.bytes)
	body := a.bodyOf(operations)
	// An instruction takes about four cycles, and two can start in each. So several vectors go through side by side.
	if !a.writeLoop(body, 4) {
		a.bytes = a.bytes[:start]
		a.writeLoop(body, 2)
	}
	return Loop(start)
}

// Code is loops that can be run, by any number of threads at once.
type Code struct{ memory []byte }

// ErrUnavailable says that this processor or system cannot run the code.
var ErrUnavailable = errors.New("no machine code can be run here")

// Finish makes the loops runnable. It fails on a system that forbids that.
func (a *Assembler) Finish() (*Code, error) {
	if !kernel.HasAVX2 {
		return nil, ErrUnavailable
	}
	if len(a.bytes) == 0 {
		return &Code{}, nil
	}
	memory, err := executable(a.bytes)
	if err != nil {
		return nil, errors.Join(ErrUnavailable, err)
	}
	code := &Code{memory}
	runtime.AddCleanup(code, release, memory)
	return code, nil
}

// Run does a loop for at least count lanes, and for no more than their chunks.
func (c *Code) Run(loop Loop, memory *Memory, count int) {
	enter(unsafe.Pointer(&c.memory[loop]), memory, count)
	runtime.KeepAlive(c)
}
