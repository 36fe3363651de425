package raster

import (
	"image"
	"image/color"
)

// A Backdrop is drawn behind everything else, in true colour as OpenGL would
// draw it, and then dithered into the palette. It has a depth buffer of its own,
// cleared to infinity, and ignores the view's near and far planes. Pixels that no
// layer writes keep the list's background slot.
type Backdrop struct {
	Layers []Layer
	Clear  color.NRGBA // what the first layer blends with
	// Inverse gives the slot for a colour, at (r>>2)<<12 | (g>>2)<<6 | b>>2.
	Inverse *[1 << 18]uint8
	// Dither is the span, in 8-bit steps, of the ordered noise that is added to
	// each channel before Inverse is read. It is centred on 0.
	Dither uint8
}

// A Layer is one pass of one picture over some polygons.
type Layer struct {
	// Polygons are convex, in view space, and seen from both sides.
	Polygons [][]LayerVertex
	// Picture is read at the nearest texel, with perspective; v = 0 is its first row.
	// Its bounds start at 0, 0.
	Picture *image.NRGBA
	Offset  [2]float32  // added to u and v
	Clamp   bool        // past an edge read the edge; otherwise the picture repeats
	Tint    color.NRGBA // multiplies each texel; opaque white changes nothing

	AlphaTest      Comparison // of the tinted texel's alpha with AlphaReference
	AlphaReference uint8
	UseDepth       bool       // test by DepthTest, and write
	DepthTest      Comparison // of the pixel's distance with the stored one

	Source, Destination Factor // One, Zero replaces what is there
}

// A LayerVertex is a corner of a layer's polygon.
type LayerVertex struct {
	Position [3]float32
	U, V     float32
}

// A Comparison is one of OpenGL's depth and alpha functions.
type Comparison uint8

// The comparisons.
const (
	Always Comparison = iota
	Never
	Less
	LessOrEqual
	Equal
	NotEqual
	GreaterOrEqual
	Greater
)

// A Factor is one of OpenGL's blend factors.
type Factor uint8

// The blend factors.
const (
	Zero Factor = iota
	One
	SourceColor
	OneMinusSourceColor
	DestinationColor
	OneMinusDestinationColor
	SourceAlpha
	OneMinusSourceAlpha
	DestinationAlpha
	OneMinusDestinationAlpha
	SourceAlphaSaturate
)
