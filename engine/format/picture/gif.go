package picture

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
)

// decodeGIF returns the first frame, in its place on the GIF's screen.
func decodeGIF(data []byte) (*image.NRGBA, error) {
	// The library blackens the transparent colour, so it is not told that there is one.
	data, transparent := withoutTransparency(data)
	var screen image.Config
	frame, err := decodeWith("GIF", data, func(r io.Reader) (_ image.Config, err error) {
		screen, err = gif.DecodeConfig(r)
		return screen, err
	}, func(r io.Reader) (image.Image, error) {
		frame, err := gif.Decode(r)
		if indexed, ok := frame.(*image.Paletted); ok && transparent >= 0 && transparent < len(indexed.Palette) {
			c := color.NRGBAModel.Convert(indexed.Palette[transparent]).(color.NRGBA)
			indexed.Palette[transparent] = color.NRGBA{c.R, c.G, c.B, 0}
		}
		return frame, err
	})
	if err != nil {
		return nil, err
	}
	whole := image.NewNRGBA(image.Rect(0, 0, screen.Width, screen.Height))
	for y := range frame.Rect.Dy() {
		copy(whole.Pix[whole.PixOffset(frame.Rect.Min.X, frame.Rect.Min.Y+y):], frame.Pix[y*frame.Stride:][:frame.Stride])
	}
	return whole, nil
}

// withoutTransparency clears the first frame's transparency flag, and returns the
// index that it was for, or -1. An index past the colour table has no colour to keep.
func withoutTransparency(data []byte) (_ []byte, transparent int) {
	const screenSize, extension, graphicControl, descriptorSize = 13, 0x21, 0xf9, 10
	tableLength := func(flags byte) int { return int(flags>>7) * 2 << (flags & 7) }
	if len(data) < screenSize {
		return data, -1
	}
	colors, control := tableLength(data[10]), 0
	at := screenSize + 3*colors
	for ; at+descriptorSize < len(data) && data[at] == extension; at++ {
		if data[at+1] == graphicControl {
			control = at
		}
		for at += 2; at < len(data) && data[at] != 0; {
			at += 1 + int(data[at])
		}
	}
	if at+descriptorSize < len(data) && tableLength(data[at+9]) > 0 {
		colors = tableLength(data[at+9])
	}
	if control == 0 || data[control+3]&1 == 0 || int(data[control+6]) >= colors {
		return data, -1
	}
	data = slices.Clone(data)
	data[control+3] &^= 1
	return data, int(data[control+6])
}
