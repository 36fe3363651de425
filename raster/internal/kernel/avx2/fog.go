package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A step to the right flips these bits of a phase, and a step down those. Both count in bytes of a dithered table.
var phaseAcross, phaseDown = int64(kernel.PhaseAt(1, 0) << 8), int64(kernel.PhaseAt(0, 1) << 8)

// firstPhases gives the phases at the top of a sprite's column, as offsets in a dithered table.
func (s *stamper) firstPhases() vec {
	ifOdd := func(pixel vec, bits int64) vec { return and(shiftSigned(shiftLeft(pixel, 31), 31), ints(bits)) }
	across := ifOdd(addInt(broadcast(s.low[0]), laneInts()), phaseAcross)
	down := ifOdd(broadcast(s.low[1]), phaseDown)
	return xor(xor(across, down), shiftLeft(allOfByte(s.sprite.field("Turn")), 8))
}

func nextPhases(phases vec) { x86.VPXOR(ints(phaseDown), phases, phases) }

func allOfByte(p place) vec { return shiftRight(unary(x86.VPBROADCASTB)(p.Mem), 24) }

func (s *stamper) fogRow() vec {
	return shiftLeft(allOfByte(s.sprite.field("FogRow")), ditheredRowBits)
}

// dither puts a block's slots through the stamp's dithered tables.
func (s *stamper) dither(p pixels, phases vec) {
	when(s.flags(), kernel.Fogged, func() {
		p.add(s.keep(addInt(s.fogRow(), phases)))
		p.lookUp(s.stamp.field("Fog").field("Slots").Mem)
	})
	when(s.flags(), kernel.DitherBlended, func() {
		p.blendDithered(s.stamp.field("DitheredBlend").Mem, s.keep(addInt(widenBytes(s.slots()), phases)))
	})
}

// ifDitheredDisc draws the discs that read just one dithered table, and then jumps.
func (s *stamper) ifDitheredDisc(done operand.LabelRef) {
	for _, flags := range []kernel.Flags{kernel.Fogged, kernel.DitherBlended | kernel.NoDepthWrite} {
		other := newLabel("other")
		x86.CMPL(s.flags(), operand.U32(flags))
		x86.JNE(other)
		s.ditheredDisc(flags == kernel.Fogged)
		x86.JMP(done)
		mark(other)
	}
}

// ditheredDisc draws one that is either fogged or blended.
func (s *stamper) ditheredDisc(isFogged bool) {
	near, slot := s.sprite.field("Near").all(), allOfByte(s.stamp.field("Slots"))
	table, start := s.stamp.field("DitheredBlend"), shiftLeft(slot, ditheredRowBits)
	if isFogged {
		table, start = s.stamp.field("Fog").field("Slots"), addInt(s.fogRow(), slot)
	}
	s.walk(func(within, u vec) func(vec) {
		offsets := addInt(s.firstPhases(), start)
		return func(v vec) {
			old := load(s.depth())
			pass := and(and(within, inDisc(u, v)), greater(near, old))
			p := newPixels()
			if isFogged {
				store(s.depth(), choose(pass, near, old))
				p.load(s.keep(offsets))
			} else {
				p.load(s.keep(addInt(widenBytes(s.slots()), offsets)))
			}
			p.lookUp(table.Mem)
			merge(s.slots(), p.pack(), byteMask(pass))
			nextPhases(offsets)
		}
	})
}

func fogTile() {
	x86.Implement("fogTileAVX2")
	tile, fog := pointer[kernel.Tile]("t"), pointer[kernel.Fog]("f")
	w := newWalker(tile, place{})
	w.offset, w.thresholds = quad(operand.U32(0)), address(thresholds())
	table, masks, offsets := quad(fog.field("Slots").Mem), address(byteMasks()), w.vectors(kernel.TileWidth/kernel.Lanes)
	one, start, scale := load(floats(1)), fog.field("Near").all(), fog.field("Scale").all()
	repeat(parameter("rows"), func() {
		// A whole row's offsets come first, so that no read of the table waits for a division.
		threshold, phase := load(w.pattern(fineThresholds)), load(w.pattern(phaseOffsets))
		for x := 0; x < kernel.TileWidth; x += kernel.Lanes {
			row := atMost(atLeast(mul(sub(div(one, w.depth().Offset(4*x)), start), scale), floats(0)), floats(kernel.FogSteps))
			first := addInt(shiftLeft(truncate(add(row, threshold)), ditheredRowBits), phase)
			store(offsets.Offset(4*x), addInt(first, widenBytes(w.slots().Offset(x))))
		}
		for x := 0; x < kernel.TileWidth; x += kernel.Lanes {
			empty := newLabel("empty")
			drawn := signs(greater(load(w.depth().Offset(4*x)), ints(0)))
			x86.TESTL(drawn.As32(), drawn.As32())
			x86.JZ(empty)
			merge(w.slots().Offset(x), wordOf(bytesAt(table, offsets.Offset(4*x))), indexed(masks, drawn, 8))
			mark(empty)
		}
		x86.ADDQ(operand.U32(kernel.TileStride), w.offset)
		x86.ADDQ(operand.U8(32), w.thresholds)
	})
	finish()
}
