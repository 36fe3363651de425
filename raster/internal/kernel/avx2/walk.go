package main

import (
	"sync"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A walker visits a packet's triangles. It covers each one's bounds with blocks of
// eight pixels side by side, a column of blocks at a time, from the top down.
type walker struct {
	*scratch
	tile   place
	packet place // moved on so that lane 0 is the current triangle's

	// Of the current block:
	offset  reg.GPVirtual // in the tile
	row     reg.GPVirtual // times 32, the size of a vector
	outside vec           // in the sign bits
	y       vec           // as the planes measure
}

func newWalker(tile, packet place) *walker {
	return &walker{scratch: newScratch(24), tile: tile, packet: packet}
}

// walk emits the loops. The code of column runs at the top of each column, given
// its x, and returns what emits the code for a block.
func (w *walker) walk(column func(x vec) (block func())) {
	p := w.packet
	edge := func(i int, name string) vec { return p.field("Edges").index(i).field(name).all() }
	top, columns, end := x86.AllocLocal(8), x86.AllocLocal(8), x86.AllocLocal(8)
	repeat(local(quad(p.field("Count").Mem)), func() {
		left := long(p.field("Left").Mem)
		rowOffset := func(name string, to operand.Mem) {
			offset := x86.GP64()
			x86.IMUL3L(operand.U32(kernel.TileStride), p.field(name).Mem, offset.As32())
			x86.ADDQ(left, offset)
			x86.MOVQ(offset, to)
		}
		rowOffset("Top", top)
		rowOffset("Bottom", end)
		width := long(p.field("Right").Mem)
		x86.SUBQ(left, width)
		x86.MOVQ(width, columns)

		var edges, down [3]vec
		var tops [3]operand.Mem
		for i := range edges {
			edges[i], down[i], tops[i] = addInt(mulInt(edge(i, "DX"), laneInts()), edge(i, "At")), edge(i, "DY"), w.vector()
		}
		x, xs := add(p.field("X").all(), laneFloats()), w.vector()

		nextColumn, nextRow, done := newLabel("column"), newLabel("row"), newLabel("done")
		mark(nextColumn)
		for i := range edges {
			store(tops[i], edges[i])
		}
		store(xs, x)
		block := column(x)
		w.offset, w.row, w.y = quad(top), long(p.field("Top").Mem), p.field("Y").all()
		x86.SHLL(operand.U8(5), w.row.As32())

		mark(nextRow)
		w.outside = or(or(edges[0], edges[1]), edges[2])
		block()
		for i := range edges {
			x86.VPADDD(down[i], edges[i], edges[i])
		}
		x86.VADDPS(floats(1), w.y, w.y)
		x86.ADDQ(operand.U32(kernel.TileStride), w.offset)
		x86.ADDL(operand.U8(32), w.row.As32())
		x86.CMPQ(w.offset, end)
		x86.JB(nextRow)

		x86.SUBQ(operand.U8(kernel.Lanes), columns)
		x86.JLE(done)
		x86.ADDQ(operand.U8(kernel.Lanes), top)
		x86.ADDQ(operand.U8(kernel.Lanes), end)
		for i := range edges {
			x86.VPADDD(tops[i], shiftLeft(edge(i, "DX"), 3), edges[i])
		}
		x86.VADDPS(xs, load(floats(kernel.Lanes)), x)
		x86.JMP(nextColumn)
		mark(done)
		x86.ADDQ(operand.U8(4), p.Base)
	})
}

func (w *walker) plane(index int, name string) vec {
	return w.packet.field("Planes").index(index).field(name).all()
}

// across gives the part of a plane that is the same down a column.
func (w *walker) across(plane int, x vec) vec {
	return add(mul(x, w.plane(plane, "DX")), w.plane(plane, "At"))
}

// line returns a plane's value at a block, and keeps its terms in registers.
func (w *walker) line(plane int, x vec) func() vec {
	across, dy := w.across(plane, x), w.plane(plane, "DY")
	return func() vec { return add(mul(w.y, dy), across) }
}

// spilledLine is line for code that is short of registers.
func (w *walker) spilledLine(plane int, x vec) func() vec {
	across := w.keep(w.across(plane, x))
	return func() vec { return add(mul(w.y, w.plane(plane, "DY")), across) }
}

func (w *walker) clamp(plane int, v vec) vec {
	return atMost(atLeast(v, w.plane(plane, "Low")), w.plane(plane, "High"))
}

func (w *walker) depth() operand.Mem { return w.tile.field("Depth").Idx(w.offset, 4) }
func (w *walker) slots() operand.Mem { return w.tile.field("Slots").Idx(w.offset, 1) }
func (w *walker) marks() operand.Mem { return w.tile.field("Marks").Idx(w.offset, 1) }

// texelOffsets gives the byte at which each lane reads a sampler. It stays within
// the picture whatever the coordinates are, even in lanes outside the triangle.
func (w *walker) texelOffsets(sampler place, planeU int, u, v vec, sizeBits uint8) vec {
	wrap := func(axis int, at vec) vec {
		at = w.clamp(planeU+axis, at)
		texel := mul(sub(at, floor(at)), sampler.field("Size").index(axis).all())
		return truncate(atMost(texel, sampler.field("Last").index(axis).all()))
	}
	column := wrap(0, u)
	if sizeBits > 0 {
		column = shiftLeft(column, sizeBits)
	}
	return addInt(column, mulInt(wrap(1, v), sampler.field("Stride").all()))
}

// byteMasks holds, for each set of lanes, a word with 255 in the members' bytes.
var byteMasks = sync.OnceValue(func() operand.Mem {
	return table("byteMasks", 1<<kernel.Lanes, func(set int) (mask uint64) {
		for lane := range kernel.Lanes {
			mask |= uint64(set>>lane&1) * 255 << (8 * lane)
		}
		return mask
	})
})

// byteMask gives 255 in a byte for each lane whose sign bit is set.
func byteMask(v vec) reg.GPVirtual { return quad(indexed(address(byteMasks()), signs(v), 8)) }

// merge stores the bytes of value that mask selects.
func merge(to operand.Mem, value, mask reg.GPVirtual) {
	old := quad(to)
	changes := quad(value)
	x86.XORQ(old, changes)
	x86.ANDQ(mask, changes)
	x86.XORQ(old, changes)
	x86.MOVQ(changes, to)
}
