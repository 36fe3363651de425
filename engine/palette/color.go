// Package palette keeps the 256 slots: the commands that colour them over time,
// and the fitting of RGB content into the slots that no command names.
package palette

import (
	"image/color"
	"math"
)

// Size is the number of slots.
const Size = 256

// An RGB is a colour in sRGB.
type RGB [3]uint8

// A Table is a colour for each slot.
type Table [Size]RGB

// RGBOf drops a colour's alpha.
func RGBOf(c color.NRGBA) RGB { return RGB{c.R, c.G, c.B} }

// NRGBA returns the colour, opaque.
func (c RGB) NRGBA() color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 255} }

// Mix returns the colour a fraction of the way from c to other.
func (c RGB) Mix(other RGB, fraction float64) RGB {
	for i := range c {
		c[i] = Channel(float64(c[i]) + (float64(other[i])-float64(c[i]))*fraction)
	}
	return c
}

// Channel rounds and clamps a number to 0..255. NaN gives 0.
func Channel(v float64) uint8 {
	if !(v > 0) {
		return 0
	}
	return uint8(math.Min(v+0.5, 255))
}

// Gradient spreads count colours evenly over the stops, from the first to the last.
func Gradient(count int, stops []RGB) []RGB {
	colors := make([]RGB, count)
	for i := range colors {
		place := float64(i*(len(stops)-1)) / float64(max(count-1, 1))
		stop := int(place)
		colors[i] = stops[stop].Mix(stops[min(stop+1, len(stops)-1)], place-float64(stop))
	}
	return colors
}

// Palette returns the table for an [image.Paletted].
func (t *Table) Palette() color.Palette {
	colors := make(color.Palette, Size)
	for i, c := range t {
		colors[i] = color.RGBA{c[0], c[1], c[2], 255}
	}
	return colors
}
