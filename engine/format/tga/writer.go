package tga

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
)

// Encode writes an uncompressed TGA with no id field and no footer.
//
// An [*image.Paletted] is written as the VEX engine wants it: a map of 256 24-bit
// colours, so with no alpha, and then the indices from offset 786, top row first.
// Any other picture has 24 bits a pixel, or 32 if it is not opaque, with the bottom
// row first, since Quake-era loaders assume that order whatever the header says.
func Encode(w io.Writer, m image.Image) error {
	size := m.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("a TGA cannot hold a picture of %dx%d pixels", size.X, size.Y)
	}
	h := header{Width: uint16(size.X), Height: uint16(size.Y)}
	var body []byte
	if indexed, ok := m.(*image.Paletted); ok {
		h.Type, h.Bits, h.Descriptor = mapped, 8, topToBottom
		h.HasMap, h.MapLength, h.MapBits = 1, 256, 24
		body = indexedBody(indexed)
	} else {
		h.Type, h.Bits = trueColor, 24
		if !opaque(m) {
			h.Bits, h.Descriptor = 32, 8
		}
		body = trueColorBody(m, bytesFor(h.Bits))
	}
	if err := binary.Write(w, binary.LittleEndian, h); err != nil {
		return err
	}
	_, err := w.Write(body)
	return err
}

func indexedBody(m *image.Paletted) []byte {
	body := make([]byte, 3*256, 3*256+m.Rect.Dx()*m.Rect.Dy())
	for i, entry := range m.Palette[:min(len(m.Palette), 256)] {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		copy(body[3*i:], []byte{c.B, c.G, c.R})
	}
	for y := range m.Rect.Dy() {
		body = append(body, m.Pix[y*m.Stride:][:m.Rect.Dx()]...)
	}
	return body
}

func trueColorBody(m image.Image, size int) []byte {
	at := func(x, y int) color.NRGBA { return color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA) }
	if direct, ok := m.(*image.NRGBA); ok {
		at = direct.NRGBAAt
	}
	bounds := m.Bounds()
	body := make([]byte, 0, size*bounds.Dx()*bounds.Dy())
	for y := bounds.Max.Y - 1; y >= bounds.Min.Y; y-- {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := at(x, y)
			body = append(body, []byte{c.B, c.G, c.R, c.A}[:size]...)
		}
	}
	return body
}

func opaque(m image.Image) bool {
	knowing, ok := m.(interface{ Opaque() bool })
	return ok && knowing.Opaque()
}
