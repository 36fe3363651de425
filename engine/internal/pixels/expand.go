package pixels

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// An Expander turns slots into the words that a program reads.
type Expander struct {
	words [palette.Size]uint32
	from  *image.Paletted
	to    []uint32
	task  func(thread, band int)
}

const expandedRows = 16 // in one task

// Expand returns a picture's words, in the room of dst if that is enough.
func (e *Expander) Expand(r *raster.Rasterizer, dst []uint32, picture *image.Paletted, colors *palette.Table) []uint32 {
	if e.task == nil {
		e.task = e.expandBand
	}
	for slot, c := range colors {
		e.words[slot] = uint32(slot)<<24 | uint32(c[0])<<16 | uint32(c[1])<<8 | uint32(c[2])
	}
	size := picture.Rect.Max
	e.from = picture
	e.to = Resized(dst, size.X*size.Y)
	r.Share((size.Y+expandedRows-1)/expandedRows, e.task)
	return e.to
}

func (e *Expander) expandBand(_, band int) {
	size := e.from.Rect.Max
	for y := band * expandedRows; y < min((band+1)*expandedRows, size.Y); y++ {
		expandRow(e.to[y*size.X:], e.from.Pix[y*e.from.Stride:][:size.X], &e.words)
	}
}

func expandRow(to []uint32, from []uint8, words *[palette.Size]uint32) {
	for len(from) >= 4 && len(to) >= 4 {
		to[0] = words[from[0]]
		to[1] = words[from[1]]
		to[2] = words[from[2]]
		to[3] = words[from[3]]
		to, from = to[4:], from[4:]
	}
	for x, slot := range from {
		to[x] = words[slot]
	}
}

// Resized returns a slice of a length, in the same room if that is enough.
func Resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
