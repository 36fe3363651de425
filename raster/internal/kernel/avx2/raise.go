package main

import (
	"sync"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func raise() {
	x86.Implement("raiseAVX2")
	s := pointer[kernel.Spans]("s")
	raiseSpans(s, func(i reg.GPVirtual) func(x vec) vec { return heightsOf(s, i) })
}

func raiseCutout() {
	x86.Implement("raiseCutoutAVX2")
	s, picture, kept := pointer[[3]kernel.Spans]("s"), pointer[kernel.Sampler]("picture"), newScratch(1)
	offsets := kept.vectors(1)
	raiseSpans(s.index(kernel.AxisH), func(i reg.GPVirtual) func(x vec) vec {
		u, v, height := heightsOf(s.index(kernel.AxisU), i), heightsOf(s.index(kernel.AxisV), i), heightsOf(s.index(kernel.AxisH), i)
		return func(x vec) vec {
			store(offsets, addInt(wrap(picture, 0, u(x)), mulInt(wrap(picture, 1, v(x)), picture.field("Stride").all())))
			isHole := equal(widenBytes(bytesAt(quad(picture.field("Texels").Mem), offsets)), ints(0))
			return notAnd(isHole, height(x))
		}
	})
}

func heightsOf(spans place, i reg.GPVirtual) func(x vec) vec {
	first, slope := broadcast(spans.field("Height").Idx(i, 4)), broadcast(spans.field("Slope").Idx(i, 4))
	return func(x vec) vec { return add(mul(x, slope), first) }
}

// ramp is a table that covers as many texels as it is read from before its middle.
func ramp(name string, texel uint64) func() operand.Mem {
	return sync.OnceValue(func() operand.Mem {
		return table(name, 4, func(i int) uint64 { return uint64(1-i/2) * texel * 0x0001000100010001 }).Offset(2 * kernel.Lanes)
	})
}

var heightRamp, layerRamp = ramp("heightBits", 0xfffe), ramp("layerBits", 1)

// raiseSpans ends a kernel. Given a span, begin returns what gives its heights.
func raiseSpans(s place, begin func(i reg.GPVirtual) (heightsAt func(x vec) vec)) {
	heights, heightBits, layerBits := first[int16]("heights"), address(heightRamp()), address(layerRamp())
	lanes, lowest, highest := load(laneFloats()), load(floats(kernel.LowestCaster)), load(floats(kernel.HighestCaster))
	eachOutOfOrder(quad(s.field("Count").Mem), func(i reg.GPVirtual) {
		start, minusLength := long(s.field("Start").Idx(i, 4)), long(s.field("Length").Idx(i, 4))
		heightsAt := begin(i)
		raiseBlock := func(x vec, heightBits, layerBits operand.Mem) {
			words := atLeast(atMost(heightsAt(x), highest), lowest)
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
		raiseBlock(x, heightRamp().Offset(-2*kernel.Lanes), layerRamp().Offset(-2*kernel.Lanes))
		x86.VADDPS(floats(kernel.Lanes), x, x)
		x86.ADDQ(operand.U8(kernel.Lanes), start)
		x86.ADDQ(operand.U8(kernel.Lanes), minusLength)
		x86.JMP(whole)
		mark(last)
		raiseBlock(x, indexed(heightBits, minusLength, 2), indexed(layerBits, minusLength, 2))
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
