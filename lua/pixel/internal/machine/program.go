// Package machine runs a graph, one kernel after another over a span of pixels that fits the cache.
// Where it can, it runs each row of kernels as one loop of machine code.
//
//	live.go       find what the results need
//	lower.go      order that into instructions, and fuse products with sums
//	allocate.go   give values registers
//	fuse.go       hand the rows of kernels to package jit
//	thread.go     tie the instructions to one thread's memory
//	region.go     run a branch or a loop on just the pixels that are in it
//	exact.go      or run them for one pixel at a time, in 64 bits
//	machine.go    run what changes by row or by column once, and then the pixels
package machine

import (
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/jit"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A storage is a kind of register.
type storage uint8

const (
	inLanes storage = iota
	inMask
	// These are filled from outside the program, and never written by it.
	sameLanes
	sameMask
	columnLanes
	storages
)

// A value is the result of one instruction, or something that a program is given.
type value struct {
	storage  storage
	register int
	lastUse  int // an index into its block's instructions
}

type action uint8

const (
	runKernel  action = iota
	runRenewal        // a Copy into a value that a loop carries
	runNative
	runCheck
	runExit
	runRegion
	runFused
)

type instruction struct {
	action  action
	kernel  kernel.Op
	results []*value
	args    []*value
	node    *ir.Node // that it comes of
	region  *block
	loop    jit.Loop
	// outputs are the values of the parent's block that an exit sets, from the args after the first.
	outputs []*value
}

// A block is the instructions of one scope. They use no value of another block's, but those that are the same in all lanes.
type block struct {
	scope *ir.Scope
	code  []instruction
	// imports are filled from the args of the instruction that runs the block, after its mask.
	imports []*value
	// exports are copied to that instruction's results when a branch ends.
	exports []*value
	kernels int // how many it has, fused or not
	// origins are a loop's: each lane's place in the parent.
	origins *value
}

// A given is a value that a program takes from a node with a slower rate.
type given struct {
	node  *ir.Node
	value *value
}

// A program works out some nodes of one rate.
type program struct {
	block
	// place is each lane's X, Y or Index, if that is used.
	place                    *value
	byFrame, byRow, byColumn []given
	registers                [storages]int
}
