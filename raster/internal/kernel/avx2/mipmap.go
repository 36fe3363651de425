package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// mipmapOffsets is texelOffsets for a texture with mipmaps.
func (s shader) mipmapOffsets(at [2]operand.Mem, depth operand.Mem) vec {
	sizes := s.paint.field("Texture").field("Size")
	across, down := load(floats(0)), load(floats(0))
	for axis := range at {
		dx, dy, size := s.plane(kernel.PlaneU+axis, "DX"), s.plane(kernel.PlaneU+axis, "DY"), sizes.index(axis).all()
		s.when(kernel.Perspective, func() {
			x86.VSUBPS(mul(s.plane(kernel.PlaneW, "DX"), at[axis]), dx, dx)
			x86.VSUBPS(mul(s.plane(kernel.PlaneW, "DY"), at[axis]), dy, dy)
			x86.VMULPS(depth, size, size)
		})
		dx, dy = mul(dx, size), mul(dy, size)
		across, down = add(across, mul(dx, dx)), add(down, mul(dy, dy))
	}
	const noNaN = 1e30
	logarithm := add(mul(toFloat(atMost(atLeast(across, down), floats(noNaN))), floats(kernel.LogScale)), floats(kernel.LogOffset))
	mipmaps := s.paint.field("Mipmaps").follow()
	level := truncate(atMost(atLeast(add(logarithm, s.pattern(levelThresholds)), floats(0)), mipmaps.field("Last").all()))

	starts := mipmaps.field("Starts")
	offset := choose(shiftLeft(level, 28), pick(level, starts.index(kernel.Lanes).Mem), pick(level, starts.Mem))
	var width vec
	for axis := range at {
		u := clampTo(s.packet, kernel.PlaneU+axis, load(at[axis]))
		size := maxInt(binary(x86.VPSRLVD)(truncate(sizes.index(axis).all()), level), ints(1))
		length := toFloat(size)
		texel := truncate(atMost(mul(sub(u, floor(u)), length), sub(length, floats(1))))
		if axis == 0 {
			width = size
		} else {
			texel = mulInt(texel, width)
		}
		offset = addInt(offset, texel)
	}
	return offset
}
