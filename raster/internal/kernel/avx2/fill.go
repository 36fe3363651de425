package main

import (
	"math"
	"sync"

	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func fill() {
	x86.Implement("fillAVX2")
	tile, packet, paint := pointer[kernel.Tile]("t"), pointer[kernel.Packet]("p"), pointer[kernel.Paint]("paint")
	for _, special := range []struct {
		flags kernel.Flags
		emit  func(*walker)
	}{{0, flat}, {kernel.Gouraud, gouraud}, {kernel.Prepass, prepass}} {
		other := newLabel("other")
		x86.CMPL(paint.field("Flags").Mem, operand.U32(special.flags))
		x86.JNE(other)
		special.emit(newWalker(tile, packet))
		finish()
		mark(other)
	}
	general(newWalker(tile, packet), paint)
	finish()
}

func prepass(w *walker) {
	w.walk(func(x vec) func() {
		near := w.line(kernel.PlaneW, x)
		return func() {
			// A lane outside gets a negative depth, which never wins.
			behind := subInt(maxInt(near(), ints(0)), ints(1))
			store(w.depth(), maxInt(or(behind, and(w.outside, ints(math.MinInt32))), w.depth()))
		}
	})
}

// testAndWrite does the depth test, and returns the lanes that pass in the sign bits.
func (w *walker) testAndWrite(near vec) vec {
	old := load(w.depth())
	pass := notAnd(w.outside, greater(near, old))
	store(w.depth(), choose(pass, near, old))
	return pass
}

func flat(w *walker) {
	masks := address(byteMasks())
	w.walk(func(x vec) func() {
		near, slots := w.line(kernel.PlaneW, x), quad(operand.U64(0x0101010101010101))
		x86.IMULQ(long(w.packet.field("Level").Mem), slots)
		return func() { merge(w.slots(), quad(slots), indexed(masks, signs(w.testAndWrite(near())), 8)) }
	})
}

func gouraud(w *walker) {
	w.dithers = true
	masks := address(byteMasks())
	w.walk(func(x vec) func() {
		near, level := w.line(kernel.PlaneW, x), w.line(kernel.PlaneLevel, x)
		return func() {
			mask := indexed(masks, signs(w.testAndWrite(near())), 8)
			merge(w.slots(), lowBytes(w.dither(level())), mask)
		}
	})
}

// lowBytes packs the low byte of each lane into a word.
func lowBytes(v vec) reg.GPVirtual {
	const none = 0x80808080
	halves := shuffleBytes(v, constant(words{0x0c080400, none, none, none, none, 0x0c080400, none, none}))
	high, word := x86.XMM(), x86.GP64()
	x86.VEXTRACTI128(operand.U8(1), halves, high)
	x86.VPOR(halves.AsX(), high, high)
	x86.VMOVQ(high, word)
	return word
}

// thresholds holds kernel.Thresholds for each row of a tile.
var thresholds = sync.OnceValue(func() operand.Mem {
	return table("thresholds", kernel.TileHeight*kernel.Lanes/2, func(i int) uint64 {
		row := kernel.Thresholds[i/4%4][i%4*2:]
		return uint64(math.Float32bits(row[0])) | uint64(math.Float32bits(row[1]))<<32
	})
})

// dither turns the block's values of the level plane into whole levels.
func (w *walker) dither(level vec) vec {
	return truncate(add(w.clamp(kernel.PlaneLevel, level), operand.Mem{Base: w.thresholds}))
}

// pixels are a block's bytes, one a register. Tables of bytes are read a lane at
// a time: that is as quick as a gather, and never reads past a table's end.
type pixels [kernel.Lanes]reg.GPVirtual

func newPixels() (p pixels) {
	for lane := range p {
		p[lane] = x86.GP64()
	}
	return p
}

func (p pixels) load(from operand.Mem) {
	for lane, r := range p {
		x86.MOVL(from.Offset(4*lane), r.As32())
	}
}

// lookUp replaces each value by the byte at that index of a table.
func (p pixels) lookUp(pointer operand.Mem) {
	base := quad(pointer)
	for _, r := range p {
		x86.MOVBLZX(indexed(base, r, 1), r.As32())
	}
}

// addFrom adds to each low byte the byte of a table that indices name.
func (p pixels) addFrom(pointer, indices operand.Mem) {
	for lane, r := range p {
		entry := long(indices.Offset(4 * lane))
		x86.ADDQ(pointer, entry)
		x86.ADDB(operand.Mem{Base: entry}, r.As8())
	}
}

// makeRows turns each value into the start of its row in a table of 256 by 256.
func (p pixels) makeRows() {
	for _, r := range p {
		x86.SHLL(operand.U8(8), r.As32())
	}
}

// pack gives the bytes as one word, and uses the registers up.
func (p pixels) pack() reg.GPVirtual {
	for step := 1; step < len(p); step *= 2 {
		for lane := 0; lane < len(p); lane += 2 * step {
			x86.SHLQ(operand.U8(8*step), p[lane+step])
			x86.ORQ(p[lane+step], p[lane])
		}
	}
	return p[0]
}

// zeros gives all ones in the lanes whose value is 0.
func (p pixels) zeros() vec {
	bytes := x86.XMM()
	x86.VMOVD(p[0].As32(), bytes)
	for lane := 1; lane < len(p); lane++ {
		x86.VPINSRB(operand.U8(lane), p[lane].As32(), bytes, bytes)
	}
	return equal(unary(x86.VPMOVZXBD)(bytes), ints(0))
}

// A shader emits the whole of a surface's formula. Its flags are tested at every
// block, by branches that always go the same way.
type shader struct {
	*walker
	paint place
	flags operand.Mem
}

func general(w *walker, paint place) {
	// The pixels need half the registers, so the paint moves to the stack.
	copied := place{w.vectors(int(paint.of.Size()+31) / 32), paint.of}
	for offset := 0; offset < int(paint.of.Size()); offset += 8 {
		x86.MOVQ(quad(paint.Offset(offset)), copied.Offset(offset))
	}
	s := shader{w, copied, copied.field("Flags").Mem}
	w.dithers = true
	w.walk(s.column)
}

func (s shader) column(x vec) func() {
	var lines [kernel.PlaneCount]func() vec
	lines[kernel.PlaneW] = s.line(kernel.PlaneW, x)
	for plane := kernel.PlaneLevel; plane < kernel.PlaneCount; plane++ {
		flag := kernel.Gouraud
		if plane >= kernel.PlaneU {
			flag = kernel.CoordFlag(plane - kernel.PlaneU)
		}
		when(s.flags, flag, func() { lines[plane] = s.spilledLine(plane, x) })
	}
	return func() {
		hidden := newLabel("hidden")
		near, pass := lines[kernel.PlaneW](), xor(s.outside, ints(-1))
		unless(s.flags, kernel.NoDepthTest, func() { x86.VPAND(greater(near, s.depth()), pass, pass) })
		x86.VTESTPS(pass, pass)
		x86.JZ(hidden)

		level := s.packet.field("Level").all()
		when(s.flags, kernel.Gouraud, func() { x86.VMOVUPS(s.dither(lines[kernel.PlaneLevel]()), level) })
		p := s.texels(lines, near, pass)
		s.write(s.color(p, level), near, pass)
		mark(hidden)
	}
}

// texels reads the pictures, and takes the lanes that are cut out from pass.
func (s shader) texels(lines [kernel.PlaneCount]func() vec, near, pass vec) pixels {
	p := newPixels()
	for _, r := range p {
		x86.XORL(r.As32(), r.As32())
	}
	when(s.flags, kernel.Textured, func() {
		u, v, texture := lines[kernel.PlaneU](), lines[kernel.PlaneV](), s.paint.field("Texture")
		when(s.flags, kernel.Perspective, func() {
			far := div(load(floats(1)), near)
			x86.VMULPS(far, u, u)
			x86.VMULPS(far, v, v)
		})
		p.load(s.keep(s.texelOffsets(texture, kernel.PlaneU, u, v, 0)))
		p.lookUp(texture.field("Texels").Mem)
		when(s.flags, kernel.Cutout, func() { x86.VPANDN(pass, p.zeros(), pass) })
	})
	when(s.flags, kernel.Environment, func() {
		u, v, picture := lines[kernel.PlaneEnvironmentU](), lines[kernel.PlaneEnvironmentV](), s.paint.field("Environment")
		p.makeRows()
		p.addFrom(picture.field("Texels").Mem, s.keep(s.texelOffsets(picture, kernel.PlaneEnvironmentU, u, v, 0)))
		when(s.flags, kernel.Textured, func() { p.lookUp(s.paint.field("Mix").Mem) })
	})
	return p
}

// color turns texels and levels into the block's new slots.
func (s shader) color(p pixels, level vec) reg.GPVirtual {
	table := s.paint.field("Table").Mem
	when(s.flags, kernel.Colormapped, func() {
		rows := s.keep(shiftLeft(level, 8))
		for lane, r := range p {
			x86.ADDL(rows.Offset(4*lane), r.As32())
		}
		p.lookUp(table)
	})
	unless(s.flags, kernel.Colormapped, func() {
		levels := s.keep(level)
		when(s.flags, kernel.Ramped, func() { p.addFrom(table, levels) })
		unless(s.flags, kernel.Ramped, func() {
			for lane, r := range p {
				x86.ADDB(levels.Offset(4*lane), r.As8())
			}
		})
	})
	when(s.flags, kernel.Recolored, func() { p.lookUp(s.paint.field("Recolor").Mem) })
	when(s.flags, kernel.Blended, func() {
		p.makeRows()
		for lane, r := range p {
			x86.ADDB(s.slots().Offset(lane), r.As8())
		}
		p.lookUp(s.paint.field("Blend").Mem)
	})
	word := p.pack()
	when(s.flags, kernel.ORed, func() { x86.ORQ(s.slots(), word) })
	return word
}

func (s shader) write(slots reg.GPVirtual, near, pass vec) {
	mask := byteMask(pass)
	merge(s.slots(), slots, mask)
	unless(s.flags, kernel.NoDepthWrite, func() { store(s.depth(), choose(pass, near, load(s.depth()))) })
	when(s.flags, kernel.Mark, func() { x86.ORQ(mask, s.marks()) })
}
