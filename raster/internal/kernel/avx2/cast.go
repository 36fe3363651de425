package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func projectPoints() {
	x86.Implement("projectAVX2")
	p, block, points := pointer[kernel.Projection]("p"), first[kernel.Block]("blocks"), first[kernel.Point]("points")
	repeat(x86.Load(x86.Param("blocks").Len(), x86.GP64()), func() {
		at := positions(p, block)
		storeRecords(points, [4]vec{at[0], at[1], at[2], load(ints(0))})
		block.advance(1)
		points.advance(kernel.Lanes)
	})
	finish()
}

// A point is one corner of eight triangles.
type point struct{ u, v vec }

// An outline is on the stack: what the rows of eight triangles need.
type outline struct {
	first, top, middle [2]operand.Mem // u and v
	height, highest    operand.Mem
	alongU, alongV     operand.Mem
	long, upper, lower operand.Mem
	end                operand.Mem
}

// A scanner emits scan.
type scanner struct {
	*scratch
	band, out     place
	width, stride operand.Mem
	count         reg.GPVirtual
}

func scan() {
	x86.Implement("scanAVX2")
	s := scanner{scratch: newScratch(18), band: pointer[kernel.Band]("b"), out: pointer[kernel.Spans]("out")}
	s.width, s.stride = s.keep(s.band.field("Width").all()), s.keep(s.band.field("Stride").all())
	s.count = quad(s.out.field("Count").Mem)
	triangles, points := first[kernel.Triangle]("triangles"), first[kernel.Point]("points")
	length, taken := x86.Load(x86.Param("triangles").Len(), x86.GP64()), quad(operand.U32(0))

	next, done := newLabel("triangles"), newLabel("done")
	mark(next)
	x86.CMPQ(taken, length)
	x86.JGE(done)
	x86.CMPQ(s.count, operand.U32(kernel.EnoughSpans))
	x86.JGE(done)
	var corners [3]point
	var heights [3]vec
	for i := range corners {
		fields := loadRecordsAt(points, func(lane int) reg.GPVirtual { return cornerOf(triangles, lane, i) })
		corners[i], heights[i] = point{fields[0], fields[1]}, fields[2]
	}
	triangles.advance(kernel.Lanes)
	x86.ADDQ(operand.U8(kernel.Lanes), taken)
	s.addTriangles(corners, heights, next)

	mark(done)
	x86.MOVQ(s.count, s.out.field("Count").Mem)
	x86.Store(taken, x86.ReturnIndex(0))
	finish()
}

// addTriangles ends with a jump to next.
func (s scanner) addTriangles(corners [3]point, heights [3]vec, next operand.LabelRef) {
	p, q, r := corners[0], corners[1], corners[2]
	toQ, toR := point{sub(q.u, p.u), sub(q.v, p.v)}, point{sub(r.u, p.u), sub(r.v, p.v)}
	area := sub(mul(toQ.u, toR.v), mul(toR.u, toQ.v))
	isDrawn := or(compare(area, isGreater, s.band.field("Above").all()), compare(area, isLess, s.band.field("Below").all()))
	x86.VTESTPS(isDrawn, isDrawn)
	x86.JZ(next)

	o := outline{first: s.keepPoint(p), height: s.keep(heights[0]), highest: s.keep(atLeast(atLeast(heights[0], heights[1]), heights[2]))}
	riseQ, riseR := sub(heights[1], o.height), sub(heights[2], o.height)
	inverse := div(load(floats(1)), area)
	o.alongU = s.keep(mul(sub(mul(riseQ, toR.v), mul(riseR, toQ.v)), inverse))
	o.alongV = s.keep(mul(sub(mul(riseR, toQ.u), mul(riseQ, toR.u)), inverse))

	top, middle := byRow(p, q)
	middle, bottom := byRow(middle, r)
	top, middle = byRow(top, middle)
	slopeOf := func(from, to point) operand.Mem { return s.keep(div(sub(to.u, from.u), sub(to.v, from.v))) }
	o.long, o.upper, o.lower = slopeOf(top, bottom), slopeOf(top, middle), slopeOf(middle, bottom)
	o.top, o.middle = s.keepPoint(top), s.keepPoint(middle)
	o.end = s.keep(and(atMost(bottom.v, s.band.field("Bottom").all()), isDrawn))

	v, row := ceil(atLeast(top.v, s.band.field("Top").all())), newLabel("row")
	mark(row)
	hasRow := compare(v, isLess, o.end)
	x86.VTESTPS(hasRow, hasRow)
	x86.JZ(next)
	s.addRow(o, v, hasRow)
	x86.VADDPS(floats(1), v, v)
	x86.JMP(row)
}

func (s scanner) keepPoint(p point) [2]operand.Mem { return [2]operand.Mem{s.keep(p.u), s.keep(p.v)} }

func byRow(a, b point) (upper, lower point) {
	swaps := compare(b.v, isLess, a.v)
	u := and(xor(a.u, b.u), swaps)
	return point{xor(a.u, u), atMost(b.v, a.v)}, point{xor(b.u, u), atLeast(a.v, b.v)}
}

func (s scanner) addRow(o outline, v, hasRow vec) {
	down := sub(v, o.top[1])
	one, other := add(mul(down, o.long), o.top[0]), add(mul(sub(v, o.middle[1]), o.lower), o.middle[0])
	other = choose(compare(v, isLess, o.middle[1]), add(mul(down, o.upper), o.top[0]), other)
	left, right := ceil(atLeast(atMost(one, other), floats(0))), ceil(atMost(atLeast(one, other), s.width))
	height := add(add(mul(sub(left, o.first[0]), o.alongU), o.height), mul(sub(v, o.first[1]), o.alongV))

	kept := signs(and(compare(left, isLess, right), hasRow))
	order := packing(address(packings()), kept)
	emit := func(field string, value op) { store(s.out.field(field).Idx(s.count, 4), pick(order, value)) }
	emit("Start", truncate(add(mul(v, s.stride), left)))
	emit("Length", truncate(sub(right, left)))
	emit("Height", atMost(height, o.highest))
	emit("Slope", o.alongU)
	x86.POPCNTL(kept.As32(), kept.As32())
	x86.ADDQ(kept, s.count)
}

func raise() {
	// Read from so many texels before its middle, a ramp covers that many.
	ramp := func(name string, texel uint64) operand.Mem {
		return table(name, 4, func(i int) uint64 { return uint64(1-i/2) * texel * 0x0001000100010001 }).Offset(2 * kernel.Lanes)
	}
	heightBits, layerBits := ramp("heightBits", 0xfffe), ramp("layerBits", 1)

	x86.Implement("raiseAVX2")
	heights, s := first[int16]("heights"), pointer[kernel.Spans]("s")
	heightRamp, layerRamp := address(heightBits), address(layerBits)
	lanes, lowest, highest := load(laneFloats()), load(floats(kernel.Lowest)), load(floats(kernel.Highest))
	eachOutOfOrder(quad(s.field("Count").Mem), func(i reg.GPVirtual) {
		start, minusLength := long(s.field("Start").Idx(i, 4)), long(s.field("Length").Idx(i, 4))
		height, slope := broadcast(s.field("Height").Idx(i, 4)), broadcast(s.field("Slope").Idx(i, 4))
		raiseBlock := func(x vec, heightBits, layerBits operand.Mem) {
			words := atLeast(atMost(add(mul(x, slope), height), highest), lowest)
			texels, old, layers := narrow16(truncate(words)), x86.XMM(), x86.XMM()
			x86.VMOVDQU(heights.Idx(start, 2), old)
			x86.VPAND(heightBits, texels, texels)
			x86.VPMINSW(layerBits, old, layers)
			x86.VPMAXSW(old, texels, texels)
			x86.VPOR(layers, texels, texels)
			x86.VMOVDQU(texels, heights.Idx(start, 2))
		}
		x, whole, last := load(lanes), newLabel("whole"), newLabel("last")
		x86.NEGQ(minusLength)
		mark(whole)
		x86.CMPQ(minusLength, operand.I8(-kernel.Lanes))
		x86.JGE(last)
		raiseBlock(x, heightBits.Offset(-2*kernel.Lanes), layerBits.Offset(-2*kernel.Lanes))
		x86.VADDPS(floats(kernel.Lanes), x, x)
		x86.ADDQ(operand.U8(kernel.Lanes), start)
		x86.ADDQ(operand.U8(kernel.Lanes), minusLength)
		x86.JMP(whole)
		mark(last)
		raiseBlock(x, indexed(heightRamp, minusLength, 2), indexed(layerRamp, minusLength, 2))
	})
	finish()
}

// eachOutOfOrder runs body for each index below count. Neighbouring spans overlap
// in memory, and a load stalls if a store has just written a part of it.
func eachOutOfOrder(count reg.GPVirtual, body func(index reg.GPVirtual)) {
	const step = 32 // which reaches every index of an odd cycle
	cycle, index, next, skip := quad(operand.U32(step)), quad(operand.U32(0)), newLabel("next"), newLabel("skip")
	x86.CMPQ(count, cycle)
	x86.CMOVQGT(count, cycle)
	x86.ORQ(operand.U8(1), cycle)
	mark(next)
	x86.CMPQ(index, count)
	x86.JGE(skip)
	body(index)
	mark(skip)
	x86.ADDQ(operand.U8(step), index)
	wrapped := quad(index)
	x86.SUBQ(cycle, wrapped)
	x86.CMOVQGE(wrapped, index)
	x86.JNE(next)
}

// narrow16 packs a vector into eight numbers of 16 bits.
func narrow16(v vec) reg.VecVirtual {
	result := x86.XMM()
	x86.VEXTRACTI128(operand.U8(1), v, result)
	x86.VPACKSSDW(result, v.AsX(), result)
	return result
}
