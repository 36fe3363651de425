package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func composite() {
	x86.Implement("compositeAVX2")
	w := newWalker(pointer[kernel.Tile]("t"), pointer[kernel.Packet]("p"))
	canvas, pass := pointer[kernel.Canvas]("canvas"), pointer[kernel.Pass]("pass")
	flags, picture := long(pass.field("Flags").Mem).As32(), pass.field("Picture")
	texels := quad(picture.field("Texels").Mem)
	w.walk(func(x vec) func() {
		lineW, lineU, lineV := w.spilledLine(kernel.PlaneW, x), w.spilledLine(kernel.PlaneU, x), w.spilledLine(kernel.PlaneV, x)
		return func() {
			hidden, colors := newLabel("hidden"), canvas.Idx(w.offset, 4)
			near, shown := lineW(), xor(w.outside, ints(-1))
			when(flags, kernel.UseDepth, func() { x86.VPAND(passes(pass.field("Depth"), near, load(w.depth())), shown, shown) })
			x86.VTESTPS(shown, shown)
			x86.JZ(hidden)

			far := div(load(floats(1)), near)
			color := gather(texels, w.keep(w.texelOffsets(picture, kernel.PlaneU, mul(lineU(), far), mul(lineV(), far), 2)), 1)
			when(flags, kernel.Tinted, func() { x86.VMOVUPS(modulate(color, pass.field("Tint").all()), color) })
			when(flags, kernel.AlphaTested, func() {
				x86.VPAND(passes(pass.field("Alpha"), shiftRight(color, 24), pass.field("AlphaReference").all()), shown, shown)
			})
			when(flags, kernel.UseDepth, func() { store(w.depth(), choose(shown, near, load(w.depth()))) })
			under := load(colors)
			when(flags, kernel.Mixed, func() {
				factors := pass.field("Factors")
				over := modulate(color, factor(factors.index(0), color, under))
				x86.VPADDUSB(modulate(under, factor(factors.index(1), color, under)), over, color)
			})
			store(colors, choose(shown, color, under))
			x86.ORQ(byteMask(shown), w.marks())
			mark(hidden)
		}
	})
	finish()
}

// gather loads the words at eight offsets. It is no slower than the instruction,
// which some processors' microcode makes very slow.
func gather(base reg.Register, offsets operand.Mem, scale uint8) vec {
	word := func(lane int) vec { return broadcast(indexed(base, long(offsets.Offset(4*lane)), scale)) }
	result := word(0)
	for lane := 1; lane < kernel.Lanes; lane++ {
		x86.VPBLENDD(operand.U8(1<<lane), word(lane), result, result)
	}
	return result
}

func passes(test place, value, reference vec) vec {
	outcome := choose(greater(value, reference), test.field("Greater").all(), test.field("Equal").all())
	return choose(greater(reference, value), test.field("Less").all(), outcome)
}

func factor(f place, source, destination vec) vec {
	alphas := func(color vec) vec {
		return shuffleBytes(color, perLane(func(lane int) uint32 { return uint32(lane%4*4+3) * 0x01010101 }))
	}
	result, end := load(ints(0)), newLabel("chosen")
	option := func(which kernel.Operand, value func() vec) {
		other := newLabel("other")
		x86.CMPL(f.field("Operand").Mem, operand.U8(which))
		x86.JNE(other)
		x86.VMOVUPS(value(), result)
		x86.JMP(end)
		mark(other)
	}
	option(kernel.SourceAlpha, func() vec { return alphas(source) })
	option(kernel.Source, func() vec { return source })
	option(kernel.Destination, func() vec { return destination })
	option(kernel.DestinationAlpha, func() vec { return alphas(destination) })
	option(kernel.Saturation, func() vec {
		return or(alphas(binary(x86.VPMINUB)(source, xor(destination, ints(-1)))), ints(0xff<<24))
	})
	mark(end)
	return xor(result, f.field("Invert").all())
}

// modulate multiplies bytes as fractions of 255.
func modulate(a, b vec) vec {
	half := func(unpack func(...op)) vec {
		product := binary(x86.VPMULLW)(binary(unpack)(a, ints(0)), binary(unpack)(b, ints(0)))
		// (t + t>>8) >> 8 is t·257 >> 16.
		return binary(x86.VPMULHUW)(binary(x86.VPADDW)(product, ints(128*0x10001)), ints(257*0x10001))
	}
	return binary(x86.VPACKUSWB)(half(x86.VPUNPCKLBW), half(x86.VPUNPCKHBW))
}

func quantize() {
	x86.Implement("quantizeAVX2")
	tile, canvas, q := pointer[kernel.Tile]("t"), pointer[kernel.Canvas]("canvas"), pointer[kernel.Quantizer]("q")
	s, offset, row := newScratch(1), quad(operand.U32(0)), local(quad(operand.U32(0)))
	repeat(local(quad(operand.U32(kernel.TileHeight))), func() {
		phase := quad(row)
		x86.ANDL(operand.U8(3*32), phase.As32())
		brighter, darker := load(q.field("Add").Idx(phase, 1)), load(q.field("Subtract").Idx(phase, 1))
		repeat(quad(operand.U32(kernel.TileWidth/kernel.Lanes)), func() {
			color := binary(x86.VPSUBUSB)(binary(x86.VPADDUSB)(brighter, canvas.Idx(offset, 4)), darker)
			red, green := shiftLeft(and(color, ints(0xfc)), 10), shiftRight(and(color, ints(0xfc00)), 4)
			p := newPixels()
			p.load(s.keep(or(or(red, green), shiftRight(and(color, ints(0xfc0000)), 18))))
			p.lookUp(q.field("Inverse").Mem)
			merge(tile.field("Slots").Idx(offset, 1), p.pack(), quad(tile.field("Marks").Idx(offset, 1)))
			x86.ADDQ(operand.U8(kernel.Lanes), offset)
		})
		x86.ADDQ(operand.U8(kernel.TileStride-kernel.TileWidth), offset)
		x86.ADDQ(operand.U8(32), row)
	})
	finish()
}
