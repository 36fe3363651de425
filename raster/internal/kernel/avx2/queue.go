package main

// From a pixel to its level under shadows is one long chain, of which the processor can hold few at once.
// So the blocks of a plain colour wait in a queue, and each step is a short loop over them all.

import (
	"unsafe"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A waitingColumn is what the blocks of a triangle in one column share.
type waitingColumn struct {
	Rays      [3]kernel.Floats
	Lit, Dark kernel.Floats // the planes' parts that are the same down the column or, if it is even, the levels

	Packet, IsEven uint64
	_              [2]uint64
}

// A waitingBlock has passed the depth test, and written its depth.
type waitingBlock struct {
	Y, Near kernel.Floats
	Lookup  [4]kernel.Ints
	Share   kernel.Floats

	Column, Offset, Thresholds, Lanes uint64
}

const (
	columnSize = int(unsafe.Sizeof(waitingColumn{}))
	blockSize  = int(unsafe.Sizeof(waitingBlock{}))
	// The queue is emptied after the column that brings it to so many blocks, or columns.
	enough = 24
)

type queue struct {
	*walker
	paint       place
	first, end  place
	firstColumn operand.Mem
	column      place
}

// onlyShadowed emits the shader for a paint that is Shadowed, and has no other flag but Gouraud.
func onlyShadowed(w *walker, paint place) {
	const blocksSize = (enough + kernel.TileHeight) * blockSize
	room := operand.Mem{Base: newScratch((blocksSize + enough*columnSize) / 32).base}
	q := queue{walker: w, paint: paint, first: at[waitingBlock](room.Base), firstColumn: room.Offset(blocksSize)}
	q.end, q.column = at[waitingBlock](address(room)), at[waitingColumn](address(q.firstColumn))
	w.dithers = true
	w.afterColumn = func() {
		isFull, notYet := newLabel("full"), newLabel("notYet")
		q.column.advance(1)
		x86.CMPQ(q.column.Base, address(q.firstColumn.Offset(enough*columnSize)))
		x86.JAE(isFull)
		x86.CMPQ(q.end.Base, address(q.first.Offset(enough*blockSize)))
		x86.JB(notYet)
		mark(isFull)
		q.empty()
		mark(notYet)
	}
	w.walk(func(x vec) func() {
		q.beginColumn(x)
		near := w.line(kernel.PlaneW, x)
		return func() { q.add(near()) }
	})
	q.empty()
}

func (q queue) beginColumn(x vec) {
	c := q.column
	x86.MOVQ(q.packet.Base, c.field("Packet").Mem)
	for axis, ray := range raysAcross(q.paint.field("Shadow").follow(), q.packet, x) {
		store(c.field("Rays").index(axis).Mem, ray)
	}
	setLevels := func(lit, dark vec, isEven uint32) {
		store(c.field("Lit").Mem, lit)
		store(c.field("Dark").Mem, dark)
		x86.MOVQ(operand.U32(isEven), c.field("IsEven").Mem)
	}
	uneven, done := newLabel("uneven"), newLabel("done")
	unless(q.paint.field("Flags").Mem, kernel.Gouraud, func() {
		lit, dark := flatLevels(q.packet)
		setLevels(lit, dark, 1)
		x86.JMP(done)
	})
	for _, plane := range [...]int{kernel.PlaneLevel, kernel.PlaneDark} {
		limits := q.packet.field("Planes").index(plane)
		x86.CMPL(long(limits.field("Low").Mem).As32(), limits.field("High").Mem)
		x86.JNE(uneven)
	}
	setLevels(q.plane(kernel.PlaneLevel, "Low"), q.plane(kernel.PlaneDark, "Low"), 1)
	x86.JMP(done)
	mark(uneven)
	setLevels(q.across(kernel.PlaneLevel, x), q.across(kernel.PlaneDark, x), 0)
	mark(done)
}

// add has no branch, which would often be guessed wrong: a hidden block is written over.
func (q queue) add(near vec) {
	lanes := signs(q.testAndWrite(near))
	store(q.end.field("Y").Mem, q.y)
	store(q.end.field("Near").Mem, near)
	x86.MOVQ(q.column.Base, q.end.field("Column").Mem)
	x86.MOVQ(q.offset, q.end.field("Offset").Mem)
	x86.MOVQ(q.thresholds, q.end.field("Thresholds").Mem)
	x86.MOVQ(lanes, q.end.field("Lanes").Mem)
	x86.TESTL(lanes.As32(), lanes.As32())
	x86.CMOVQNE(address(q.end.Offset(blockSize)), q.end.Base)
}

// A turn is one block's in a loop over the queue.
type turn struct {
	block, column, packet place
	lookup
}

func (q queue) each(step func(turn)) {
	block, next, done := at[waitingBlock](quad(q.first.Base)), newLabel("block"), newLabel("done")
	x86.CMPQ(block.Base, q.end.Base)
	x86.JAE(done)
	mark(next)
	column, kept := at[waitingColumn](quad(block.field("Column").Mem)), block.field("Lookup")
	packet := at[kernel.Packet](quad(column.field("Packet").Mem))
	step(turn{block, column, packet, lookup{kept.index(0).Mem, kept.index(1).Mem, kept.index(2).Mem, kept.index(3).Mem}})
	block.advance(1)
	x86.CMPQ(block.Base, q.end.Base)
	x86.JB(next)
	mark(done)
}

func (q queue) empty() {
	shadow := q.paint.field("Shadow").follow()
	q.each(func(t turn) {
		rays := t.column.field("Rays")
		t.locate(shadow, t.packet, t.block.field("Near").Mem, t.block.field("Y").load(), [3]operand.Mem{rays.index(0).Mem, rays.index(1).Mem, rays.index(2).Mem})
	})
	heights := quad(shadow.field("Heights").Mem)
	q.each(func(t turn) { store(t.block.field("Share").Mem, t.share(heights, t.packet)) })
	masks := address(byteMasks())
	q.each(func(t turn) { q.write(t, masks) })
	x86.MOVQ(q.first.Base, q.end.Base)
	x86.LEAQ(q.firstColumn, q.column.Base)
}

func (q queue) write(t turn, masks reg.GPVirtual) {
	lit, dark := t.column.field("Lit").load(), t.column.field("Dark").load()
	unless(t.column.field("IsEven").Mem, uint32(1), func() {
		descend := func(plane int, level vec) {
			down := mul(t.packet.field("Planes").index(plane).field("DY").all(), t.block.field("Y").Mem)
			x86.VMOVUPS(clampTo(t.packet, plane, add(down, level)), level)
		}
		descend(kernel.PlaneLevel, lit)
		descend(kernel.PlaneDark, dark)
	})
	level := levelBetween(lit, dark, t.block.field("Share").Mem, operand.Mem{Base: quad(t.block.field("Thresholds").Mem)})
	slots := q.tile.field("Slots").Idx(quad(t.block.field("Offset").Mem), 1)
	merge(slots, lowBytes(level), indexed(masks, quad(t.block.field("Lanes").Mem), 8))
}
