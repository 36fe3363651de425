package transition

import "github.com/vexlive/vexlive/engine/palette"

// A color has channels from 0 to 255. The conversions below keep a compiler from fusing a
// product with a sum, which would give other pixels on another processor.
type color struct{ r, g, b float32 }

func colorOf(c palette.RGB) color { return color{float32(c[0]), float32(c[1]), float32(c[2])} }

func (c color) minus(d color) color { return color{c.r - d.r, c.g - d.g, c.b - d.b} }

func (c color) times(k float32) color {
	return color{float32(c.r * k), float32(c.g * k), float32(c.b * k)}
}

func (c color) dot(d color) float32 { return float32(c.r*d.r) + float32(c.g*d.g) + float32(c.b*d.b) }

func (c color) rounded() palette.RGB {
	return palette.RGB{uint8(c.r + 0.5), uint8(c.g + 0.5), uint8(c.b + 0.5)}
}

// A fixedColor has three channels of 16 bits, in 256ths of a level. Two are added in one step.
type fixedColor uint64

func fixedColorOf(c palette.RGB, share float64) fixedColor {
	channel := func(level uint8) fixedColor { return fixedColor(float64(level) * 256 * share) }
	return channel(c[0])<<32 | channel(c[1])<<16 | channel(c[2])
}

func (c fixedColor) channels() (r, g, b uint16) { return uint16(c >> 32), uint16(c >> 16), uint16(c) }
