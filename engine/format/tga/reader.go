package tga

import (
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/vexlive/vexlive/engine/format"
)

// DecodeConfig returns a TGA's size and the colour model that [Decode] gives it.
func DecodeConfig(r io.Reader) (image.Config, error) {
	data, h, err := read(r)
	if err != nil {
		return image.Config{}, err
	}
	config := image.Config{ColorModel: color.NRGBAModel, Width: int(h.Width), Height: int(h.Height)}
	if h.indexed() {
		config.ColorModel = paletteOf(colorMap(&h, data))
	}
	return config, nil
}

// Decode reads a TGA of any depth and origin, run-length coded or not. One with 8-bit
// indices into a colour map is an [*image.Paletted] that keeps those indices; any other
// is an [*image.NRGBA].
func Decode(r io.Reader) (image.Image, error) {
	data, h, err := read(r)
	if err != nil {
		return nil, err
	}
	values, err := storedPixels(&h, data[h.pixelsStart():])
	if err != nil {
		return nil, err
	}
	bounds, size := image.Rect(0, 0, int(h.Width), int(h.Height)), bytesFor(h.Bits)
	var colorOf func(value []byte) color.NRGBA
	switch {
	case h.kind() != mapped:
		colorOf = codingOf(&h, h.Bits, values, attributesType(data)).color
	case outsideMap(&h, values) >= 0:
		return nil, fmt.Errorf("a pixel uses colour %d, but the TGA's map has %d colours from %d on",
			outsideMap(&h, values), h.MapLength, h.MapFirst)
	case h.indexed():
		indexed := image.NewPaletted(bounds, paletteOf(colorMap(&h, data)))
		h.place(values, func(i int, value []byte) { indexed.Pix[i] = value[0] })
		return indexed, nil
	default:
		colors := colorMap(&h, data)
		colorOf = func(value []byte) color.NRGBA { return colors[index(value[:size])] }
	}
	picture := image.NewNRGBA(bounds)
	h.place(values, func(i int, value []byte) {
		c, pixel := colorOf(value), picture.Pix[4*i:4*i+4]
		pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
	})
	return picture, nil
}

func read(r io.Reader) ([]byte, header, error) {
	data, err := format.ReadAll(r)
	if err != nil {
		return nil, header{}, err
	}
	h, err := parseHeader(data)
	if err == nil && len(data) < h.pixelsStart() {
		err = errShort
	}
	return data, h, err
}

// colorMap returns the colours by index; those below the map's first are black.
func colorMap(h *header, data []byte) []color.NRGBA {
	entries := data[h.mapStart():h.pixelsStart()]
	coding := codingOf(h, h.MapBits, entries, attributesType(data))
	colors := make([]color.NRGBA, int(h.MapFirst)+int(h.MapLength))
	for i := range colors {
		colors[i] = color.NRGBA{A: 255}
		if entry := i - int(h.MapFirst); entry >= 0 {
			colors[i] = coding.color(entries[entry*coding.size:])
		}
	}
	return colors
}

func paletteOf(colors []color.NRGBA) color.Palette {
	palette := make(color.Palette, min(len(colors), 256))
	for i := range palette {
		palette[i] = colors[i]
	}
	return palette
}

func index(value []byte) int {
	if len(value) == 2 {
		return int(value[0]) | int(value[1])<<8
	}
	return int(value[0])
}

// outsideMap returns the first index that lies past the colour map, or -1.
func outsideMap(h *header, values []byte) int {
	size, end := bytesFor(h.Bits), int(h.MapFirst)+int(h.MapLength)
	for i := 0; i < len(values); i += size {
		if found := index(values[i : i+size]); found >= end {
			return found
		}
	}
	return -1
}

// storedPixels returns the pixels in the file's order, each in whole bytes.
func storedPixels(h *header, data []byte) ([]byte, error) {
	total := h.rowSize() * int(h.Height)
	switch {
	case h.Type&runLength != 0:
		return expandRuns(data, bytesFor(h.Bits), total)
	case len(data) < total:
		return nil, errShort
	case h.Bits > 1:
		return data[:total], nil
	}
	values := make([]byte, 0, int(h.Width)*int(h.Height))
	for y := range int(h.Height) {
		row := data[y*h.rowSize():]
		for x := range int(h.Width) {
			values = append(values, row[x/8]>>(7-x%8)&1*255)
		}
	}
	return values, nil
}

// expandRuns decodes packets until there are total bytes. A packet may cross rows.
func expandRuns(data []byte, size, total int) ([]byte, error) {
	const repeat, longestPacket = 0x80, 128
	if len(data)/(1+size) < total/(longestPacket*size) {
		return nil, errShort
	}
	values := make([]byte, 0, total)
	for len(values) < total {
		if len(data) == 0 {
			return nil, errShort
		}
		stored, times := min((int(data[0]&^repeat)+1)*size, total-len(values)), 1
		if data[0]&repeat != 0 {
			stored, times = size, stored/size
		}
		if len(data) < 1+stored {
			return nil, errShort
		}
		for range times {
			values = append(values, data[1:1+stored]...)
		}
		data = data[1+stored:]
	}
	return values, nil
}

// place hands set each stored value with its pixel's number, counted from the top left.
func (h *header) place(values []byte, set func(i int, value []byte)) {
	width, height, size := int(h.Width), int(h.Height), bytesFor(h.Bits)
	for row := range height {
		i, step := (height-1-row)*width, 1
		if h.Descriptor&topToBottom != 0 {
			i = row * width
		}
		if h.Descriptor&rightToLeft != 0 {
			i, step = i+width-1, -1
		}
		for range width {
			set(i, values)
			i, values = i+step, values[size:]
		}
	}
}
