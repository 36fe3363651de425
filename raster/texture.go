package raster

import "github.com/vexlive/vexlive/raster/internal/kernel"

// A Texture is a picture of 8-bit texels, of any size up to 8192 a side. It is
// read at the nearest texel and repeats; v = 0 is its first row.
type Texture struct {
	width, height int
	texels        []uint8
}

// NewTexture returns a texture of zeros. Both sizes are at least 1.
func NewTexture(width, height int) *Texture {
	if min(width, height) < 1 || max(width, height) > maxSize {
		panic("raster: a texture has 1 to 8192 texels a side")
	}
	return &Texture{width: width, height: height, texels: make([]uint8, width*height)}
}

// Texels gives the texture's own storage, row by row, to be filled between draws.
func (t *Texture) Texels() []uint8 { return t.texels }

func (t *Texture) sampler() kernel.Sampler {
	return kernel.NewSampler(t.texels, t.width, t.height, t.width)
}
