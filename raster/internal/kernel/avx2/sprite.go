package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A stamper emits the drawing of one sprite: column by column, each eight pixels wide.
type stamper struct {
	*scratch
	tile, sprite, stamp place
	at                  reg.GPVirtual // the block's place in the tile
	// On the stack, since the pixels need half the registers.
	corner, low, high [2]operand.Mem
	rows              operand.Mem
}

func drawSprites() {
	x86.Implement("drawSpritesAVX2")
	s := stamper{scratch: newScratch(8), tile: pointer[kernel.Tile]("t"), at: x86.GP64(), rows: x86.AllocLocal(8)}
	corner := pointer[[2]int32]("corner")
	for axis := range s.corner {
		s.corner[axis] = local(long(corner.index(axis).Mem))
		s.low[axis], s.high[axis] = x86.AllocLocal(8), x86.AllocLocal(8)
	}
	stamps := local(first[kernel.Stamp]("stamps").Base)
	s.sprite = first[kernel.Sprite]("sprites")
	repeat(local(lengthOf("sprites")), func() {
		done, other := newLabel("done"), newLabel("other")
		s.cut(0, kernel.TileWidth, done)
		s.cut(1, kernel.TileHeight, done)
		stamp := x86.GP64()
		x86.MOVWQZX(s.sprite.field("Stamp").Mem, stamp)
		s.stamp = at[kernel.Stamp](stamp)
		x86.IMUL3Q(operand.U32(s.stamp.of.Size()), stamp, stamp)
		x86.ADDQ(stamps, stamp)

		x86.CMPL(s.flags(), operand.U8(0))
		x86.JNE(other)
		s.plainDisc()
		x86.JMP(done)
		mark(other)
		s.ifDitheredDisc(done)
		when(s.flags(), kernel.Fogged|kernel.DitherBlended, func() {
			s.general(true)
			x86.JMP(done)
		})
		s.general(false)
		mark(done)
		s.sprite.advance(1)
	})
	finish()
}

func (s *stamper) flags() operand.Mem { return s.stamp.field("Flags").Mem }

func (s *stamper) depth() operand.Mem {
	return indexed(s.tile.Base, s.at, 4).Offset(s.tile.field("Depth").Disp)
}

func (s *stamper) slots() operand.Mem {
	return indexed(s.tile.Base, s.at, 1).Offset(s.tile.field("Slots").Disp)
}

// cut finds the sprite's pixels in the tile along one axis, and jumps if there are none.
func (s *stamper) cut(axis, length int, none operand.LabelRef) {
	low, high, edge := x86.GP64(), x86.GP64(), quad(s.corner[axis])
	x86.MOVWQSX(s.sprite.field("Low").index(axis).Mem, low)
	x86.MOVWQSX(s.sprite.field("High").index(axis).Mem, high)
	x86.CMPQ(low, edge)
	x86.CMOVQLT(edge, low)
	x86.ADDQ(operand.U32(length), edge)
	x86.CMPQ(high, edge)
	x86.CMOVQGT(edge, high)
	x86.CMPQ(low, high)
	x86.JGE(none)
	x86.MOVQ(low, s.low[axis])
	x86.MOVQ(high, s.high[axis])
}

func (s *stamper) placeOf(axis int, pixels vec) vec {
	return mul(sub(pixels, s.sprite.field("Center").index(axis).all()), s.sprite.field("Scale").index(axis).all())
}

// walk emits the loops. column gets the lanes that are within the sprite and their places
// across it, and returns what emits a block, given its place down it.
func (s *stamper) walk(column func(within, u vec) func(v vec)) {
	nextColumn := newLabel("column")
	mark(nextColumn)
	x := addInt(broadcast(s.low[0]), laneInts())
	block := column(greater(broadcast(s.high[0]), x), s.placeOf(0, toFloat(x)))

	x86.MOVQ(s.low[1], s.at)
	rows := quad(s.high[1])
	x86.SUBQ(s.at, rows)
	x86.MOVQ(rows, s.rows)
	x86.SUBQ(s.corner[1], s.at)
	x86.IMUL3Q(operand.U32(kernel.TileStride), s.at, s.at)
	x86.ADDQ(s.low[0], s.at)
	x86.SUBQ(s.corner[0], s.at)
	y := toFloat(broadcast(s.low[1]))
	repeat(s.rows, func() {
		block(s.placeOf(1, y))
		x86.VADDPS(floats(1), y, y)
		x86.ADDQ(operand.U32(kernel.TileStride), s.at)
	})

	left := quad(s.low[0])
	x86.ADDQ(operand.U8(kernel.Lanes), left)
	x86.MOVQ(left, s.low[0])
	x86.CMPQ(left, s.high[0])
	x86.JL(nextColumn)
}

func inDisc(u, v vec) vec { return compare(add(mul(u, u), mul(v, v)), isLessOrEqual, floats(1)) }

func (s *stamper) plainDisc() {
	near, masks, slots := s.sprite.field("Near").all(), address(byteMasks()), x86.GP64()
	x86.MOVBQZX(s.stamp.field("Slots").Mem, slots)
	x86.IMULQ(quad(operand.U64(0x0101010101010101)), slots)
	s.walk(func(within, u vec) func(vec) {
		return func(v vec) {
			old := load(s.depth())
			pass := and(and(within, inDisc(u, v)), greater(near, old))
			store(s.depth(), choose(pass, near, old))
			merge(s.slots(), quad(slots), indexed(masks, signs(pass), 8))
		}
	})
}

func (s *stamper) stretch(axis int, place vec) vec {
	texture := s.stamp.field("Texture")
	texel := mul(mul(add(place, floats(1)), floats(0.5)), texture.field("Size").index(axis).all())
	return truncate(atMost(atLeast(texel, floats(0)), texture.field("Last").index(axis).all()))
}

// general tests the stamp's flags at every block.
func (s *stamper) general(dithers bool) {
	near := s.sprite.field("Near").all()
	s.walk(func(within, u vec) func(vec) {
		columns := s.stretch(0, u)
		var phases vec
		if dithers {
			phases = s.firstPhases()
		}
		return func(v vec) {
			hidden := newLabel("hidden")
			pass := load(within)
			unless(s.flags(), kernel.NoDepthTest, func() { x86.VPAND(greater(near, s.depth()), pass, pass) })
			unless(s.flags(), kernel.Textured, func() { x86.VPAND(inDisc(u, v), pass, pass) })
			x86.VTESTPS(pass, pass)
			x86.JZ(hidden)
			p := s.texels(columns, v, pass)
			s.color(p)
			if dithers {
				s.dither(p, phases)
			}
			merge(s.slots(), s.blend(p), byteMask(pass))
			unless(s.flags(), kernel.NoDepthWrite, func() { store(s.depth(), choose(pass, near, load(s.depth()))) })
			mark(hidden)
			if dithers {
				nextPhases(phases)
			}
		}
	})
}

// texels reads the picture, and takes the lanes that are cut out from pass.
func (s *stamper) texels(columns, v, pass vec) pixels {
	p := newPixels()
	for _, r := range p {
		x86.XORL(r.As32(), r.As32())
	}
	when(s.flags(), kernel.Textured, func() {
		texture := s.stamp.field("Texture")
		p.load(s.keep(addInt(mulInt(s.stretch(1, v), texture.field("Stride").all()), columns)))
		p.lookUp(texture.field("Texels").Mem)
		when(s.flags(), kernel.Cutout, func() { x86.VPANDN(pass, p.zeros(), pass) })
	})
	return p
}

func (s *stamper) color(p pixels) {
	for _, r := range p {
		x86.MOVBLZX(indexed(s.stamp.Base, r, 1).Offset(s.stamp.field("Slots").Disp), r.As32())
	}
}

func (s *stamper) blend(p pixels) reg.GPVirtual {
	when(s.flags(), kernel.Blended, func() {
		p.makeRows()
		for lane, r := range p {
			x86.ADDB(s.slots().Offset(lane), r.As8())
		}
		p.lookUp(s.stamp.field("Blend").Mem)
	})
	word := p.pack()
	when(s.flags(), kernel.ORed, func() { x86.ORQ(s.slots(), word) })
	return word
}
