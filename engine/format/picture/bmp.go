package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"
)

// x/image/bmp refuses 16-bit, run-length, OS/2 and most bit-field files, which paint
// programs of the period and GIMP save, so BMP is read here.

// How a BMP's pixels are stored.
const (
	bmpPlain          = 0
	bmpRuns8          = 1
	bmpRuns4          = 2
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

var errShortBMP = unreadable("BMP", io.ErrUnexpectedEOF)

type bmpFile struct {
	width, height int
	topDown       bool
	depth         int // bits a pixel
	compression   uint32
	masks         [4]uint32 // red, green, blue, alpha
	colors        [256]color.NRGBA
	pixels        []byte
}

func decodeBMP(data []byte) (*image.NRGBA, error) {
	file, err := parseBMP(data)
	if err != nil {
		return nil, err
	}
	if file.compression == bmpRuns8 || file.compression == bmpRuns4 {
		return file.expandRuns()
	}
	return file.unpackRows()
}

func parseBMP(data []byte) (*bmpFile, error) {
	const fileHeader, coreHeader, infoHeader, alphaHeader, os2Header, longestHeader = 14, 12, 40, 56, 64, 124
	// Fields that a shorter header lacks read as zero.
	var head [fileHeader + longestHeader]byte
	copy(head[:], data)
	word := func(at int) int { return int(binary.LittleEndian.Uint16(head[at:])) }
	long := func(at int) uint32 { return binary.LittleEndian.Uint32(head[at:]) }
	size := int(long(fileHeader))
	switch {
	case len(data) < fileHeader+coreHeader || int64(long(10)) > int64(len(data)):
		return nil, errShortBMP
	case size < coreHeader || size > longestHeader:
		return nil, fmt.Errorf("the BMP picture has a header of %d bytes, which no version has", size)
	case size < infoHeader:
		clear(head[fileHeader+size:])
	}
	file := &bmpFile{
		width: int(int32(long(18))), height: int(int32(long(22))),
		depth: word(28), compression: long(30), pixels: data[long(10):],
	}
	entrySize := 4
	if size == coreHeader {
		file.width, file.height, file.depth, entrySize = word(18), word(20), word(24), 3
	}
	if file.height < 0 {
		file.height, file.topDown = -file.height, true
	}
	switch compression, depth := file.compression, file.depth; {
	case compression == bmpPlain && depth == 16:
		file.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	case compression == bmpPlain && (depth == 24 || depth == 32):
		file.masks = [4]uint32{0xff0000, 0xff00, 0xff}
	case (compression == bmpBitFields || compression == bmpAlphaBitFields) && (depth == 16 || depth == 32):
		file.masks = [4]uint32{long(54), long(58), long(62)}
	case compression == bmpPlain && slices.Contains([]int{1, 2, 4, 8}, depth),
		compression == bmpRuns8 && depth == 8, compression == bmpRuns4 && depth == 4:
		file.readColors(data[min(fileHeader+size, int(long(10))):long(10)], entrySize)
	default:
		return nil, fmt.Errorf("the BMP picture has compression %d at %d bits a pixel, which is not supported; save it without compression", compression, depth)
	}
	if size >= alphaHeader && size != os2Header || file.compression == bmpAlphaBitFields {
		file.masks[3] = long(66) & uint32(1<<file.depth-1)
	}
	return file, checkSize(file.width, file.height)
}

func (f *bmpFile) readColors(table []byte, entrySize int) {
	for i := range f.colors {
		f.colors[i] = color.NRGBA{A: 255}
		if len(table) >= (i+1)*entrySize {
			entry := table[i*entrySize:]
			f.colors[i] = color.NRGBA{entry[2], entry[1], entry[0], 255}
		}
	}
}

func (f *bmpFile) set(picture *image.NRGBA, x, row int, c color.NRGBA) {
	if !f.topDown {
		row = f.height - 1 - row
	}
	picture.SetNRGBA(x, row, c)
}

func (f *bmpFile) unpackRows() (*image.NRGBA, error) {
	used := (f.width*f.depth + 7) / 8
	stride := (used + 3) &^ 3
	if len(f.pixels) < stride*(f.height-1)+used {
		return nil, errShortBMP
	}
	picture := image.NewNRGBA(image.Rect(0, 0, f.width, f.height))
	for row := range f.height {
		stored := f.pixels[row*stride:]
		for x := range f.width {
			if f.depth <= 8 {
				f.set(picture, x, row, f.colors[packedIndex(stored, x, f.depth)])
				continue
			}
			var value uint32
			for i, b := range stored[x*f.depth/8:][:f.depth/8] {
				value |= uint32(b) << (8 * i)
			}
			f.set(picture, x, row, color.NRGBA{
				field(value, f.masks[0], 0), field(value, f.masks[1], 0), field(value, f.masks[2], 0), field(value, f.masks[3], 255),
			})
		}
	}
	return picture, nil
}

func packedIndex(stored []byte, x, depth int) byte {
	return stored[x*depth/8] << (x * depth % 8) >> (8 - depth)
}

// field widens or narrows the bits under a mask to 8.
func field(value, mask uint32, absent uint8) uint8 {
	if mask == 0 {
		return absent
	}
	shift := bits.TrailingZeros32(mask)
	level, full := uint64(value&mask>>shift), uint64(mask>>shift)
	if full == 255 {
		return uint8(level)
	}
	return uint8((level*255 + full/2) / full)
}

// expandRuns decodes pairs of a count and a value; a count of 0 escapes. Pixels that
// the runs pass over have the first colour.
func (f *bmpFile) expandRuns() (*image.NRGBA, error) {
	const endOfRow, endOfPicture, skip = 0, 1, 2
	first := f.colors[0]
	picture := &image.NRGBA{
		Pix:    bytes.Repeat([]byte{first.R, first.G, first.B, first.A}, f.width*f.height),
		Stride: 4 * f.width, Rect: image.Rect(0, 0, f.width, f.height),
	}
	data, x, row := f.pixels, 0, 0
	for row < f.height && (row < f.height-1 || x < f.width) {
		if len(data) < 2 {
			return nil, errShortBMP
		}
		count, value, size := int(data[0]), int(data[1]), 2
		switch {
		case count > 0:
			for i := range min(count, f.width-x) {
				f.set(picture, x+i, row, f.colors[packedIndex(data[1:], i%(8/f.depth), f.depth)])
			}
			x += count
		case value == endOfRow:
			x, row = 0, row+1
		case value == endOfPicture:
			return picture, nil
		case value == skip:
			if size = 4; len(data) < size {
				return nil, errShortBMP
			}
			x, row = x+int(data[2]), row+int(data[3])
		default:
			if size += (value*f.depth + 15) / 16 * 2; len(data) < size {
				return nil, errShortBMP
			}
			for i := range value {
				f.set(picture, x+i, row, f.colors[packedIndex(data[2:], i, f.depth)])
			}
			x += value
		}
		// Some writers run on to the row's padded length, but none further.
		if x > f.width+8 {
			return nil, errors.New("the BMP picture is damaged: a run goes past the end of its row")
		}
		data = data[size:]
	}
	return picture, nil
}
