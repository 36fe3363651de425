package vue

import (
	"fmt"
	"io"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/palette"
)

// A LevelPalette is the colours of a Dark Forces level, which a .3do indexes.
type LevelPalette = palette.Table

// DecodePalette reads a .PAL: 256 colours, each three bytes from 0 to 63. Where more
// than a few bytes are higher, a paint program has saved them all as 0 to 255.
func DecodePalette(r io.Reader) (*LevelPalette, error) {
	data, err := format.ReadAll(r)
	if err != nil {
		return nil, err
	}
	if len(data) != 3*palette.Size {
		return nil, fmt.Errorf("a Dark Forces .PAL is %d bytes of red, green and blue, and this file has %d", 3*palette.Size, len(data))
	}
	high := 0
	for _, v := range data {
		if v > 63 {
			high++
		}
	}
	var colors LevelPalette
	for i, v := range data {
		if high <= len(data)/32 {
			v = v<<2 | v&63>>4 // VGA ignores the top two bits
		}
		colors[i/3][i%3] = v
	}
	return &colors, nil
}
