package raster

// A Texture is a picture of 8-bit texels, of any size up to 8192 a side. It is
// read at the nearest texel and repeats; v = 0 is its first row.
type Texture struct {
	width, height int
	texels        []uint8
}

// NewTexture returns a texture of zeros. Both sizes are at least 1.
func NewTexture(width, height int) *Texture {
	return &Texture{width: width, height: height, texels: make([]uint8, width*height)}
}

// Texels gives the texture's own storage, row by row, to be filled between draws.
func (t *Texture) Texels() []uint8 { return t.texels }
