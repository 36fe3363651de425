package main

import (
	"sync"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A walker visits a packet's triangles. It covers each with blocks of eight pixels
// side by side, a column of blocks at a time, from the top down.
type walker struct {
	*scratch
	tile   place
	packet place // moved on so that lane 0 is the current triangle's

	// Of the current block:
	offset     reg.GPVirtual // in the tile
	thresholds reg.GPVirtual // points at those of its row, if dithers is set
	outside    vec           // in the sign bits
	y          vec           // as the planes measure

	afterColumn func() // if set, emits what runs there, with every vector free
	dithers     bool
	isCrowded   bool // the block needs so many registers that the edges' steps stay in memory
}

func newWalker(tile, packet place) *walker {
	return &walker{scratch: newScratch(96), tile: tile, packet: packet}
}

func (w *walker) edge(i int, name string) vec {
	return w.packet.field("Edges").index(i).field(name).all()
}

// narrow is the widest triangle whose bounds are quicker walked than trimmed.
const narrow = 2 * kernel.Lanes

// A columnCode emits what runs at the top of a column, given its x, and returns
// what emits the code for a block.
type columnCode func(x vec) (block func())

// walk emits the loops over a packet.
func (w *walker) walk(column columnCode) {
	p := w.packet
	first, count := quad(p.field("First").Mem), quad(p.field("Count").Mem)
	x86.SUBQ(first, count)
	x86.LEAQ(indexed(p.Base, first, 4), p.Base)
	repeat(local(count), func() {
		corner, width := long(p.field("Left").Mem), long(p.field("Right").Mem)
		x86.SUBQ(corner, width)
		x86.ADDQ(rowsToOffset(long(p.field("Top").Mem)), corner)
		wide, done := newLabel("wide"), newLabel("done")
		x86.CMPQ(width, operand.U8(narrow))
		x86.JG(wide)
		w.walkBounds(corner, width, column)
		x86.JMP(done)
		mark(wide)
		w.walkTrimmed(corner, width, column)
		mark(done)
		x86.ADDQ(operand.U8(4), p.Base)
	})
}

// A top is the edges and x at the top of a column.
type top struct {
	edges [3]vec
	x     vec
}

// columns emits body for each column, with w.offset at its top.
func (w *walker) columns(corner, width reg.GPVirtual, body func(t top, index reg.GPVirtual)) {
	var t top
	for i := range t.edges {
		t.edges[i] = addInt(mulInt(w.edge(i, "DX"), laneInts()), w.edge(i, "At"))
	}
	t.x = add(w.packet.field("X").all(), laneFloats())
	x86.DECQ(width)
	x86.SHRQ(operand.U8(3), width)
	first, last, index := local(corner), local(width), quad(operand.U32(0))

	next, done := newLabel("column"), newLabel("done")
	mark(next)
	kept, keptX, keptIndex := [3]operand.Mem{w.keep(t.edges[0]), w.keep(t.edges[1]), w.keep(t.edges[2])}, w.keep(t.x), local(index)
	w.offset = address(indexed(quad(first), index, kernel.Lanes))
	body(t, index)
	if w.afterColumn != nil {
		w.afterColumn()
	}
	x86.MOVQ(keptIndex, index)
	x86.CMPQ(index, last)
	x86.JGE(done)
	x86.INCQ(index)
	for i := range kept {
		x86.VPADDD(kept[i], shiftLeft(w.edge(i, "DX"), 3), t.edges[i])
	}
	x86.VADDPS(keptX, load(floats(kernel.Lanes)), t.x)
	x86.JMP(next)
	mark(done)
}

func (w *walker) walkBounds(corner, width reg.GPVirtual, column columnCode) {
	w.columns(corner, width, func(t top, _ reg.GPVirtual) {
		row, count := long(w.packet.field("Top").Mem), long(w.packet.field("Bottom").Mem)
		x86.SUBQ(row, count)
		w.y = w.packet.field("Y").all()
		w.rows(t, row, count, column)
	})
}

func (w *walker) walkTrimmed(corner, width reg.GPVirtual, column columnCode) {
	p := w.packet
	firstRows, endRows := w.vectors(2), w.vectors(2) // for each column
	trimFrom := func(column int) {
		from, to := w.trim(column, subInt(p.field("Bottom").all(), p.field("Top").all()))
		store(firstRows.Offset(4*column), from)
		store(endRows.Offset(4*column), to)
	}
	trimFrom(0)
	trimmed := newLabel("trimmed")
	x86.CMPQ(width, operand.U8(kernel.TileWidth/2))
	x86.JLE(trimmed)
	trimFrom(kernel.Lanes)
	mark(trimmed)

	w.columns(corner, width, func(t top, index reg.GPVirtual) {
		empty := newLabel("empty")
		row, count, skipped := long(firstRows.Idx(index, 4)), long(endRows.Idx(index, 4)), broadcast(firstRows.Idx(index, 4))
		x86.SUBQ(row, count)
		x86.JLE(empty)
		x86.ADDQ(rowsToOffset(row), w.offset)
		x86.ADDL(p.field("Top").Mem, row.As32())
		for i, edge := range t.edges {
			x86.VPADDD(mulInt(skipped, w.edge(i, "DY")), edge, edge)
		}
		w.y = add(toFloat(skipped), p.field("Y").all())
		w.rows(t, row, count, column)
		mark(empty)
	})
}

// rows emits the loop over so many blocks of a column, from a row of the tile.
func (w *walker) rows(t top, row, count reg.GPVirtual, column columnCode) {
	last := rowsToOffset(count)
	x86.ADDQ(w.offset, last)
	end := local(last)
	if w.dithers {
		x86.SHLL(operand.U8(5), row.As32())
		w.thresholds = address(indexed(address(thresholds()), row, 1))
	}
	var down [3]op
	for i := range down {
		step := w.edge(i, "DY")
		down[i] = step
		if w.isCrowded {
			down[i] = w.keep(step)
		}
	}
	block := column(t.x)

	next := newLabel("row")
	mark(next)
	w.outside = or(or(t.edges[0], t.edges[1]), t.edges[2])
	block()
	for i, edge := range t.edges {
		x86.VPADDD(down[i], edge, edge)
	}
	x86.VADDPS(floats(1), w.y, w.y)
	if w.dithers {
		x86.ADDQ(operand.U8(32), w.thresholds)
	}
	x86.ADDQ(operand.U32(kernel.TileStride), w.offset)
	x86.CMPQ(w.offset, end)
	x86.JB(next)
}

func rowsToOffset(rows reg.GPVirtual) reg.GPVirtual {
	offset := x86.GP64()
	x86.IMUL3Q(operand.U32(kernel.TileStride), rows, offset)
	return offset
}

// trim finds the rows that the triangle may touch in each of eight columns,
// counted from its top. It errs on the side of too many.
func (w *walker) trim(firstColumn int, height vec) (from, to vec) {
	const slack = 1.0 / 64 // of a row, for rounding
	lefts := perLane(func(lane int) uint32 { return uint32((firstColumn + lane) * kernel.Lanes) })
	rows := toFloat(height)
	from, to = load(floats(0)), rows
	for i := range 3 {
		// The edge at the column's most favourable pixel, and the row where that is 0.
		dx, dy := w.edge(i, "DX"), w.edge(i, "DY")
		pixel := addInt(and(greater(dx, ints(0)), ints(kernel.Lanes-1)), lefts)
		crossing := div(toFloat(subInt(subInt(load(ints(0)), w.edge(i, "At")), mulInt(dx, pixel))), toFloat(dy))
		from = atLeast(choose(dy, from, crossing), from)
		to = atMost(choose(dy, add(crossing, floats(1+slack)), to), to)
	}
	return truncate(atMost(add(from, floats(1-slack)), rows)), truncate(atLeast(to, floats(0)))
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

func clampTo(packet place, plane int, v vec) vec {
	p := packet.field("Planes").index(plane)
	return atMost(atLeast(v, p.field("Low").all()), p.field("High").all())
}

func (w *walker) depth() operand.Mem { return w.tile.field("Depth").Idx(w.offset, 4) }
func (w *walker) slots() operand.Mem { return w.tile.field("Slots").Idx(w.offset, 1) }
func (w *walker) marks() operand.Mem { return w.tile.field("Marks").Idx(w.offset, 1) }

// texelOffsets gives the byte at which each lane reads a sampler. It stays within
// the picture whatever the coordinates are, even in lanes outside the triangle.
func (w *walker) texelOffsets(sampler place, planeU int, u, v vec, sizeBits uint8) vec {
	column := wrap(sampler, 0, clampTo(w.packet, planeU, u))
	if sizeBits > 0 {
		column = shiftLeft(column, sizeBits)
	}
	return addInt(column, mulInt(wrap(sampler, 1, clampTo(w.packet, planeU+1, v)), sampler.field("Stride").all()))
}

func wrap(sampler place, axis int, at vec) vec {
	texel := mul(sub(at, floor(at)), sampler.field("Size").index(axis).all())
	return truncate(atMost(texel, sampler.field("Last").index(axis).all()))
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

// merge stores the bytes of value that mask selects, and uses value up.
func merge(to operand.Mem, value reg.GPVirtual, mask op) {
	x86.XORQ(to, value)
	x86.ANDQ(mask, value)
	x86.XORQ(value, to)
}
