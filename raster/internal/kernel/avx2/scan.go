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
	repeat(lengthOf("blocks"), func() {
		const ahead = 8 // blocks; a large mesh is not in the cache, and only a third of each block is read
		for line := range 2 {
			x86.PREFETCHT0(block.Offset(ahead*int(block.of.Size()) + 64*line))
		}
		at := positions(p, block)
		storeRecords(points, [4]vec{at[0], at[1], at[2], load(ints(0))})
		block.advance(1)
		points.advance(kernel.Lanes)
	})
	finish()
}

// A point is one corner of eight triangles.
type point struct{ u, v vec }

func areaOf(toQ, toR point) vec { return sub(mul(toQ.u, toR.v), mul(toR.u, toQ.v)) }

func (p point) to(q point) point { return point{sub(q.u, p.u), sub(q.v, p.v)} }

func sift() {
	x86.Implement("siftAVX2")
	band, out := pointer[kernel.Band]("b"), pointer[kernel.Sifted]("out")
	triangles, points := first[kernel.Triangle]("triangles"), first[kernel.Point]("points")
	firstPoint := parameter("firstPoint")
	offsets := unary(x86.VPBROADCASTW)(local(firstPoint))
	x86.SHLQ(operand.U8(4), firstPoint)
	x86.ADDQ(firstPoint, points.Base)
	groups, count, orders := lengthOf("triangles"), quad(out.field("Count").Mem), address(packings())
	x86.ADDQ(operand.U8(kernel.Lanes-1), groups)
	x86.SHRQ(operand.U8(3), groups)
	repeat(groups, func() {
		var c [3]point
		for i := range c {
			c[i].u, c[i].v = loadPositions(triangles, i, points)
		}
		area := areaOf(c[0].to(c[1]), c[0].to(c[2]))
		isKept := or(compare(area, isGreater, band.field("Above").all()), compare(area, isLess, band.field("Below").all()))
		left, right := atMost(atMost(c[0].u, c[1].u), c[2].u), atLeast(atLeast(c[0].u, c[1].u), c[2].u)
		left, right = sub(left, floats(kernel.EdgeSlack)), add(right, floats(kernel.EdgeSlack))
		top, bottom := atMost(atMost(c[0].v, c[1].v), c[2].v), atLeast(atLeast(c[0].v, c[1].v), c[2].v)
		isKept = and(isKept, compare(ceil(atLeast(left, floats(0))), isLess, atMost(right, band.field("Width").all())))
		isKept = and(isKept, compare(ceil(atLeast(top, band.field("Top").all())), isLess, atMost(bottom, band.field("Bottom").all())))

		kept := signs(isKept)
		order := pick(packing(orders, kept), constant(words{0, 1, 4, 5, 2, 3, 6, 7}))
		a, b := addHalves(offsets, triangles.Mem), addHalves(offsets, triangles.Offset(32))
		store(out.field("FirstTwo").Idx(count, 4), pick(order, shuffle(a, b, 0x88)))
		store(out.field("Third").Idx(count, 4), pick(order, shuffle(a, b, 0xdd)))
		x86.POPCNTL(kept.As32(), kept.As32())
		x86.ADDQ(kept, count)
		triangles.advance(kernel.Lanes)
	})
	// The lanes after the last get one point three times, which has no rows.
	store(out.field("FirstTwo").Idx(count, 4), load(ints(0)))
	store(out.field("Third").Idx(count, 4), load(ints(0)))
	x86.MOVQ(count, out.field("Count").Mem)
	finish()
}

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
	sifted, points, taken := pointer[kernel.Sifted]("sifted"), first[kernel.Point]("points"), parameter("first")

	next, done := newLabel("triangles"), newLabel("done")
	mark(next)
	x86.CMPQ(taken, sifted.field("Count").Mem)
	x86.JGE(done)
	x86.CMPQ(s.count, operand.U32(kernel.EnoughSpans))
	x86.JGE(done)
	var corners [3]point
	var heights [3]vec
	firstTwo := sifted.field("FirstTwo")
	for i, indices := range [...]operand.Mem{firstTwo.Mem, firstTwo.Offset(2), sifted.field("Third").Mem} {
		fields := loadRecordsAt(points, func(lane int) reg.GPVirtual { return short(indices.Offset(4*lane).Idx(taken, 4)) })
		corners[i], heights[i] = point{fields[0], fields[1]}, fields[2]
	}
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
	toQ, toR := p.to(q), p.to(r)
	o := outline{first: s.keepPoint(p), height: s.keep(heights[0]), highest: s.keep(atLeast(atLeast(heights[0], heights[1]), heights[2]))}
	riseQ, riseR := sub(heights[1], o.height), sub(heights[2], o.height)
	inverse := div(load(floats(1)), areaOf(toQ, toR))
	o.alongU = s.keep(mul(sub(mul(riseQ, toR.v), mul(riseR, toQ.v)), inverse))
	o.alongV = s.keep(mul(sub(mul(riseR, toQ.u), mul(riseQ, toR.u)), inverse))

	top, middle := byRow(p, q)
	middle, bottom := byRow(middle, r)
	top, middle = byRow(top, middle)
	slopeOf := func(from, to point) operand.Mem { return s.keep(div(sub(to.u, from.u), sub(to.v, from.v))) }
	o.long, o.upper, o.lower = slopeOf(top, bottom), slopeOf(top, middle), slopeOf(middle, bottom)
	o.top, o.middle = s.keepPoint(top), s.keepPoint(middle)
	o.end = s.keep(atMost(s.band.field("Bottom").all(), bottom.v)) // this way round, a point that is NaN has no rows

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
