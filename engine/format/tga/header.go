// Package tga reads and writes Truevision TGA pictures.
//
// A TGA has no signature, so the package does not register itself with [image.Decode].
package tga

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/vexlive/vexlive/engine/texture"
)

// ErrFormat means that the data does not start with a TGA's header.
var ErrFormat = errors.New("not a TGA picture")

var errShort = errors.New("the TGA picture is cut short")

const headerSize = 18

// A header is the file's first bytes, little-endian.
type header struct {
	IDLength, HasMap, Type uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	X, Y, Width, Height    uint16
	Bits, Descriptor       uint8
}

// The image types.
const (
	mapped    = 1
	trueColor = 2
	gray      = 3
	runLength = 8 // added to any of them
)

// The parts of the descriptor.
const (
	alphaBits   = 0x0f
	rightToLeft = 0x10
	topToBottom = 0x20
	interleaved = 0xc0
)

func parseHeader(data []byte) (h header, err error) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || !h.plausible() {
		return h, ErrFormat
	}
	switch {
	case h.Width == 0 || h.Height == 0:
		return h, fmt.Errorf("the TGA picture is %dx%d, so it has no pixels", h.Width, h.Height)
	case max(h.Width, h.Height) > texture.MaxSide:
		return h, fmt.Errorf("the picture is %dx%d, and the limit is %d pixels a side", h.Width, h.Height, texture.MaxSide)
	case h.Descriptor&interleaved != 0:
		return h, errors.New("the TGA picture's rows are interleaved, which is not supported; save it again without")
	}
	return h, nil
}

func (h *header) plausible() bool {
	isColor := func(bits uint8) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	if h.HasMap > 1 {
		return false
	}
	switch h.kind() {
	case mapped:
		return h.HasMap == 1 && isColor(h.MapBits) && (h.Bits == 8 || h.Bits == 16)
	case trueColor:
		return isColor(h.Bits)
	case gray:
		return h.Bits == 8 || h.Bits == 16 || h.Bits == 1 && h.Type == gray
	}
	return false
}

func (h *header) kind() uint8 { return h.Type &^ runLength }

func (h *header) indexed() bool { return h.kind() == mapped && h.Bits == 8 }

func (h *header) mapStart() int { return headerSize + int(h.IDLength) }

func (h *header) pixelsStart() int {
	return h.mapStart() + int(h.HasMap)*int(h.MapLength)*bytesFor(h.MapBits)
}

func (h *header) rowSize() int {
	if h.Bits == 1 {
		return (int(h.Width) + 7) / 8
	}
	return int(h.Width) * bytesFor(h.Bits)
}

func bytesFor(bits uint8) int { return (int(bits) + 7) / 8 }
