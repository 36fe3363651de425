package tga

import (
	"bytes"
	"encoding/binary"
	"image/color"
)

// What a version 2 file's extension area says of the attribute bits. Below
// straightAlpha they are absent or hold something else.
const (
	unstated           = -1
	straightAlpha      = 3
	premultipliedAlpha = 4
)

func attributesType(data []byte) int {
	const footerSize, extensionSize = 26, 495
	if len(data) < footerSize || !bytes.HasSuffix(data, []byte("TRUEVISION-XFILE.\x00")) {
		return unstated
	}
	start := int64(binary.LittleEndian.Uint32(data[len(data)-footerSize:]))
	if start < headerSize || start+extensionSize > int64(len(data)-footerSize) {
		return unstated
	}
	if stated := data[start+extensionSize-1]; stated <= premultipliedAlpha {
		return int(stated)
	}
	return unstated
}

// A coding is how a run of pixels or map entries holds its colours.
type coding struct {
	size          int // in bytes
	gray          bool
	alpha         bool
	premultiplied bool
}

// codingOf decides whether the attribute bits in values are alpha. Writers are careless
// of the descriptor: many leave a real alpha byte undeclared, and many declare the top
// bit of 16 and never set it.
func codingOf(h *header, bits uint8, values []byte, attributes int) coding {
	c := coding{size: bytesFor(bits), gray: h.kind() == gray, premultiplied: attributes == premultipliedAlpha}
	anySet := func(mask byte) bool {
		for i := c.size - 1; i < len(values); i += c.size {
			if values[i]&mask != 0 {
				return true
			}
		}
		return false
	}
	declared := h.Descriptor&alphaBits != 0
	switch {
	case bits != 16 && bits != 32:
	case attributes != unstated:
		c.alpha = attributes >= straightAlpha
	case bits == 32 || c.gray:
		c.alpha = declared || anySet(0xff)
	default:
		c.alpha = declared && anySet(0x80)
	}
	return c
}

// color decodes the value that b starts with.
func (c coding) color(b []byte) (pixel color.NRGBA) {
	switch {
	case c.gray:
		pixel = color.NRGBA{b[0], b[0], b[0], b[c.size-1]}
	case c.size == 2:
		packed := binary.LittleEndian.Uint16(b)
		widen := func(shift int) uint8 { return uint8((packed>>shift&31*255 + 15) / 31) }
		pixel = color.NRGBA{widen(10), widen(5), widen(0), uint8(packed>>15) * 255}
	default:
		pixel = color.NRGBA{b[2], b[1], b[0], b[c.size-1]}
	}
	if !c.alpha {
		pixel.A = 255
	}
	if a := int(pixel.A); c.premultiplied && a > 0 {
		undo := func(v uint8) uint8 { return uint8(min((int(v)*255+a/2)/a, 255)) }
		pixel = color.NRGBA{undo(pixel.R), undo(pixel.G), undo(pixel.B), pixel.A}
	}
	return pixel
}
