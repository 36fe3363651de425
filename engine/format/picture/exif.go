package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// exifOrientation returns how a JPEG's pixels are stored, from 1 (upright) to 8.
func exifOrientation(data []byte) int {
	const app1, startOfScan = 0xe1, 0xda
	for data = data[2:]; len(data) >= 4 && data[0] == 0xff && data[1] != startOfScan; {
		if data[1] == 0xff { // padding
			data = data[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			break
		}
		if tiff, ok := bytes.CutPrefix(data[4:end], []byte("Exif\x00\x00")); ok && data[1] == app1 {
			return tiffOrientation(tiff)
		}
		data = data[end:]
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := directory[2:]
	for i := range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == orientationTag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 1
}

// upright turns and mirrors a stored picture as a viewer shows it.
func upright(stored *image.NRGBA, orientation int) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return stored
	}
	turn := [...]struct{ swap, mirrorX, mirrorY bool }{
		2: {false, true, false}, 3: {false, true, true}, 4: {false, false, true},
		5: {true, false, false}, 6: {true, true, false}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	if turn.swap {
		width, height = height, width
	}
	shown := image.NewNRGBA(image.Rect(0, 0, width, height))
	for storedY := range stored.Rect.Dy() {
		for storedX := range stored.Rect.Dx() {
			x, y := storedX, storedY
			if turn.swap {
				x, y = y, x
			}
			if turn.mirrorX {
				x = width - 1 - x
			}
			if turn.mirrorY {
				y = height - 1 - y
			}
			shown.SetNRGBA(x, y, stored.NRGBAAt(storedX, storedY))
		}
	}
	return shown
}
