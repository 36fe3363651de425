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
	other := newLabel("other")
	x86.TESTL(operand.U32(^(kernel.Gouraud | kernel.Shadowed)), paint.field("Flags").Mem)
	x86.JNZ(other)
	onlyShadowed(newWalker(tile, packet), paint)
	finish()
	mark(other)
	for _, possible := range variants {
		other := newLabel("other")
		x86.TESTL(operand.U32(^possible), paint.field("Flags").Mem)
		x86.JNZ(other)
		general(newWalker(tile, packet), paint, possible)
		finish()
		mark(other)
	}
	general(newWalker(tile, packet), paint, ^kernel.Flags(0))
	finish()
}

// extras are the flags that read the fields of a paint from Fog on.
const extras = kernel.Fogged | kernel.DitherBlended | kernel.Shadowed | kernel.Mipmapped

// This variant has no table of levels, so a level is the slot.
const onlyBlended = kernel.Gouraud | kernel.DitherBlended | kernel.NoDepthWrite

// variants are the flags that each quicker copy of the general shader can do. A paint takes the first that has all of its own.
var variants = []kernel.Flags{
	^extras,
	onlyBlended,
	kernel.Gouraud | kernel.Ramped | kernel.NoDepthWrite | extras&^kernel.Mipmapped,
	kernel.Gouraud | kernel.Textured | kernel.Perspective | kernel.Colormapped | kernel.NoDepthWrite | extras,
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
	high := x86.XMM()
	x86.VEXTRACTI128(operand.U8(1), halves, high)
	x86.VPOR(halves.AsX(), high, high)
	return wordOf(high)
}

func wordOf(bytes vec) reg.GPVirtual {
	word := x86.GP64()
	x86.VMOVQ(bytes, word)
	return word
}

// The patterns that dither, each a vector for every row of a tile.
const (
	levelThresholds = iota
	fineThresholds
	phaseOffsets
	patternCount

	patternSize = kernel.TileHeight * kernel.Lanes // in words
)

var thresholds = sync.OnceValue(func() operand.Mem {
	word := func(i int) uint32 {
		x, y := i%kernel.Lanes, i/kernel.Lanes
		return [patternCount]uint32{
			levelThresholds: math.Float32bits(kernel.Thresholds[y%4][x]),
			fineThresholds:  math.Float32bits(kernel.FineThreshold(x, y)),
			phaseOffsets:    uint32(kernel.PhaseAt(x, y) << 8),
		}[i/patternSize]
	}
	return table("thresholds", patternCount*patternSize/2, func(i int) uint64 { return uint64(word(2*i)) | uint64(word(2*i+1))<<32 })
})

func (w *walker) pattern(which int) operand.Mem {
	return operand.Mem{Base: w.thresholds, Disp: 4 * patternSize * which}
}

// dither turns the block's values of the level plane into whole levels.
func (w *walker) dither(level vec) vec {
	return truncate(add(clampTo(w.packet, kernel.PlaneLevel, level), w.pattern(levelThresholds)))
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

// add adds a vector that is in memory.
func (p pixels) add(from operand.Mem) {
	for lane, r := range p {
		x86.ADDL(from.Offset(4*lane), r.As32())
	}
}

// ditheredRowBits is the size of a row of a dithered table.
const ditheredRowBits = 8 + kernel.PhaseBits

// blendDithered lays each value over what is there. under has that slot's place in a row of the table.
func (p pixels) blendDithered(table, under operand.Mem) {
	for _, r := range p {
		x86.SHLL(operand.U8(ditheredRowBits), r.As32())
	}
	p.add(under)
	p.lookUp(table)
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

// bytesAt packs the bytes of a table that eight offsets name.
func bytesAt(table reg.GPVirtual, offsets operand.Mem) vec {
	bytes := x86.XMM()
	x86.VPXOR(bytes, bytes, bytes)
	for lane := range kernel.Lanes {
		x86.VPINSRB(operand.U8(lane), indexed(table, long(offsets.Offset(4*lane)), 1), bytes, bytes)
	}
	return bytes
}

// zeros gives all ones in the lanes whose value is 0.
func (p pixels) zeros() vec {
	bytes := x86.XMM()
	x86.VMOVD(p[0].As32(), bytes)
	for lane := 1; lane < len(p); lane++ {
		x86.VPINSRB(operand.U8(lane), p[lane].As32(), bytes, bytes)
	}
	return equal(widenBytes(bytes), ints(0))
}

// A shader emits the whole of a surface's formula. Its flags are tested at every
// block, by branches that always go the same way.
type shader struct {
	*walker
	paint place
	flags operand.Mem
	// possible are the flags that may be set. No code is emitted for the others.
	possible kernel.Flags
}

func (s shader) when(flag kernel.Flags, body func()) {
	if s.possible&flag != 0 {
		when(s.flags, flag, body)
	}
}

func (s shader) unless(flag kernel.Flags, body func()) {
	if s.possible&flag == 0 {
		body()
		return
	}
	unless(s.flags, flag, body)
}

func general(w *walker, paint place, possible kernel.Flags) {
	// The pixels need half the registers, so the paint moves to the stack.
	copied := place{w.vectors(int(paint.of.Size()+31) / 32), paint.of}
	size := int(paint.of.Size())
	if possible&extras == 0 {
		size = paint.field("Fog").Disp
	}
	for offset := 0; offset < size; offset += 8 {
		x86.MOVQ(quad(paint.Offset(offset)), copied.Offset(offset))
	}
	s := shader{w, copied, copied.field("Flags").Mem, possible}
	w.dithers, w.isCrowded = true, possible&(kernel.Shadowed|kernel.Mipmapped) != 0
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
		if plane != kernel.PlaneDark {
			s.when(flag, func() { lines[plane] = s.spilledLine(plane, x) })
		}
	}
	var rays [3]operand.Mem
	s.when(kernel.Shadowed, func() {
		lines[kernel.PlaneDark] = s.spilledLine(kernel.PlaneDark, x)
		for axis, ray := range raysAcross(s.paint.field("Shadow").follow(), s.packet, x) {
			rays[axis] = s.keep(ray)
		}
	})
	return func() {
		hidden := newLabel("hidden")
		near, pass := lines[kernel.PlaneW](), xor(s.outside, ints(-1))
		s.unless(kernel.NoDepthTest, func() { x86.VPAND(greater(near, s.depth()), pass, pass) })
		x86.VTESTPS(pass, pass)
		x86.JZ(hidden)

		level := s.level(lines, rays, near)
		s.write(s.slotsOf(lines, level, near, pass), near, pass)
		mark(hidden)
	}
}

func (s shader) slotsOf(lines [kernel.PlaneCount]func() vec, level, near, pass vec) reg.GPVirtual {
	switch {
	case s.possible == onlyBlended:
		offsets := addInt(addInt(widenBytes(s.slots()), s.pattern(phaseOffsets)), shiftLeft(level, ditheredRowBits))
		return wordOf(bytesAt(quad(s.paint.field("DitheredBlend").Mem), s.keep(offsets)))
	case s.possible&(kernel.Textured|kernel.Environment) == 0:
		return s.blend(s.plainColor(level, near))
	}
	p := s.texels(lines, near, pass)
	s.light(p, level)
	s.when(kernel.Recolored, func() { p.lookUp(s.paint.field("Recolor").Mem) })
	s.when(kernel.Fogged, func() { s.fog(p, near) })
	return s.blend(p)
}

func (s shader) level(lines [kernel.PlaneCount]func() vec, rays [3]operand.Mem, near vec) vec {
	level, done := x86.YMM(), newLabel("leveled")
	s.when(kernel.Shadowed, func() {
		x86.VMOVUPS(s.shadowedLevel(lines, rays, near), level)
		x86.JMP(done)
	})
	x86.VBROADCASTSS(s.packet.field("Level").Mem, level)
	s.when(kernel.Gouraud, func() { x86.VMOVUPS(s.dither(lines[kernel.PlaneLevel]()), level) })
	mark(done)
	return level
}

// texels reads the pictures, and takes the lanes that are cut out from pass.
func (s shader) texels(lines [kernel.PlaneCount]func() vec, near, pass vec) pixels {
	p := newPixels()
	for _, r := range p {
		x86.XORL(r.As32(), r.As32())
	}
	s.when(kernel.Textured, func() {
		u, v, texture := lines[kernel.PlaneU](), lines[kernel.PlaneV](), s.paint.field("Texture")
		far := load(floats(1))
		s.when(kernel.Perspective, func() {
			x86.VDIVPS(near, far, far)
			x86.VMULPS(far, u, u)
			x86.VMULPS(far, v, v)
		})
		offsets, found := s.vectors(1), newLabel("found")
		s.when(kernel.Mipmapped, func() {
			store(offsets, s.mipmapOffsets([2]operand.Mem{s.keep(u), s.keep(v)}, s.keep(far)))
			x86.JMP(found)
		})
		store(offsets, s.texelOffsets(texture, kernel.PlaneU, u, v, 0))
		mark(found)
		p.load(offsets)
		p.lookUp(texture.field("Texels").Mem)
		s.when(kernel.Cutout, func() { x86.VPANDN(pass, p.zeros(), pass) })
	})
	s.when(kernel.Environment, func() {
		u, v, picture := lines[kernel.PlaneEnvironmentU](), lines[kernel.PlaneEnvironmentV](), s.paint.field("Environment")
		p.makeRows()
		p.addFrom(picture.field("Texels").Mem, s.keep(s.texelOffsets(picture, kernel.PlaneEnvironmentU, u, v, 0)))
		s.when(kernel.Textured, func() { p.lookUp(s.paint.field("Mix").Mem) })
	})
	return p
}

// plainColor gives the slots of a paint that has no picture, under its fog.
func (s shader) plainColor(level, near vec) pixels {
	p := newPixels()
	p.load(s.keep(level))
	s.when(kernel.Ramped, func() { p.lookUp(s.paint.field("Table").Mem) })
	s.when(kernel.Fogged, func() { s.fog(p, near) })
	return p
}

// fogOffsets gives the start of each lane's 256 slots in the fog's table.
func (s shader) fogOffsets(near vec) vec {
	fog := s.paint.field("Fog")
	row := mul(sub(div(load(floats(1)), near), fog.field("Near").all()), fog.field("Scale").all())
	row = atMost(atLeast(row, floats(0)), floats(kernel.FogSteps))
	return addInt(shiftLeft(truncate(add(row, s.pattern(fineThresholds))), ditheredRowBits), s.pattern(phaseOffsets))
}

func (s shader) fog(p pixels, near vec) {
	p.add(s.keep(s.fogOffsets(near)))
	p.lookUp(s.paint.field("Fog").field("Slots").Mem)
}

// light turns texels into slots.
func (s shader) light(p pixels, level vec) {
	table := s.paint.field("Table").Mem
	s.when(kernel.Colormapped, func() {
		p.add(s.keep(shiftLeft(level, 8)))
		p.lookUp(table)
	})
	s.unless(kernel.Colormapped, func() {
		levels := s.keep(level)
		s.when(kernel.Ramped, func() { p.addFrom(table, levels) })
		s.unless(kernel.Ramped, func() {
			for lane, r := range p {
				x86.ADDB(levels.Offset(4*lane), r.As8())
			}
		})
	})
}

// blend lays slots over the block's.
func (s shader) blend(p pixels) reg.GPVirtual {
	s.when(kernel.DitherBlended, func() {
		under := addInt(widenBytes(s.slots()), s.pattern(phaseOffsets))
		p.blendDithered(s.paint.field("DitheredBlend").Mem, s.keep(under))
	})
	s.when(kernel.Blended, func() {
		p.makeRows()
		for lane, r := range p {
			x86.ADDB(s.slots().Offset(lane), r.As8())
		}
		p.lookUp(s.paint.field("Blend").Mem)
	})
	word := p.pack()
	s.when(kernel.ORed, func() { x86.ORQ(s.slots(), word) })
	return word
}

func (s shader) write(slots reg.GPVirtual, near, pass vec) {
	mask := byteMask(pass)
	merge(s.slots(), slots, mask)
	s.unless(kernel.NoDepthWrite, func() { store(s.depth(), choose(pass, near, load(s.depth()))) })
	s.when(kernel.Mark, func() { x86.ORQ(mask, s.marks()) })
}
