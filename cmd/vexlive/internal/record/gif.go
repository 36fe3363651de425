package record

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// A GIF counts time in hundredths of a second, and browsers stretch a delay of under
// two of them to ten.
const (
	minGIFDelay = 2
	maxGIFRate  = 100 / minGIFDelay
)

// A gifSink writes each frame as it comes, which image/gif cannot. A frame is the
// rectangle in which colours changed, laid over what is already shown.
type gifSink struct {
	*recording
	out    *file
	global table
	shown  [][3]uint8 // by pixel, before scaling; nil before the first frame
	dirty  []bool     // whether the frame in hand changes that pixel
	added  int
	clock  int // when the frames so far end, in hundredths

	compressor     lzw.Writer
	whole, changes bytes.Buffer
	row, wideRow   []uint8
	header         []byte
}

func newGIFSink(r *recording) (*gifSink, error) {
	out, err := r.create(r.path)
	return &gifSink{recording: r, out: out}, err
}

func (s *gifSink) add(picture *image.Paletted) error {
	s.added++
	delay := s.endOf(s.added) - s.clock
	if delay == 0 {
		return nil
	}
	s.clock += delay
	colors := tableOf(picture)
	first := s.shown == nil
	if first {
		s.begin(picture.Rect.Size(), colors)
	}
	for ; delay > 0; first = false {
		part := delay
		if delay > math.MaxUint16 {
			part = math.MaxUint16 / 2
		}
		if err := s.writeFrame(picture, &colors, part, first); err != nil {
			return cannotWrite(s.path, err)
		}
		delay -= part
	}
	return nil
}

// endOf gives the time at which the first n frames end. Rounding this, and not each
// delay, keeps the total exact. A last frame too short to play goes to the one before.
func (s *gifSink) endOf(n int) int {
	hundredths := func(seconds float64) int { return int(math.Round(100*seconds + 1e-6)) }
	total, end := max(minGIFDelay, hundredths(s.To-s.From)), hundredths(float64(n)/s.FPS)
	if n == s.frames || total-end < minGIFDelay {
		return total
	}
	return end
}

func (s *gifSink) begin(size image.Point, colors table) {
	s.global = colors
	s.shown, s.dirty = make([][3]uint8, size.X*size.Y), make([]bool, size.X*size.Y)
	header := appendPoint([]byte("GIF89a"), size.Mul(s.Scale))
	header = appendTable(append(header, 0xf7, 0, 0), &colors)                            // a table of 256 follows
	_, _ = s.out.Write(append(header, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)) // loop for ever
}

func (s *gifSink) writeFrame(picture *image.Paletted, colors *table, delay int, first bool) error {
	const keepShown, hasClearSlot, hasOwnTable = 1 << 2, 1, 0x87
	area, needed := s.compare(picture, colors, first)
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}

	// Holes where nothing changed usually compress better, but in a moving texture
	// they are noise. So try both.
	data, flags := &s.whole, byte(keepShown)
	used := s.compress(data, picture, area, -1)
	size := data.Len() + s.tableCost(colors, &used)
	clearSlot := slices.Index(needed[:], false)
	if clearSlot >= 0 && !first {
		s.compress(&s.changes, picture, area, clearSlot)
		if s.changes.Len()+s.tableCost(colors, &needed) < size {
			data, flags, used = &s.changes, keepShown|hasClearSlot, needed
		}
	}

	header := binary.LittleEndian.AppendUint16(append(s.header[:0], 0x21, 0xf9, 4, flags), uint16(delay))
	header = append(header, byte(max(clearSlot, 0)), 0, 0x2c)
	header = appendPoint(appendPoint(header, area.Min.Mul(s.Scale)), area.Size().Mul(s.Scale))
	if s.tableCost(colors, &used) > 0 {
		header = appendTable(append(header, hasOwnTable), colors)
	} else {
		header = append(header, 0)
	}
	s.header = append(header, 8) // bits a pixel
	_, _ = s.out.Write(s.header)
	for block := range slices.Chunk(data.Bytes(), 255) {
		_ = s.out.WriteByte(byte(len(block)))
		_, _ = s.out.Write(block)
	}
	return s.out.WriteByte(0) // the writer has kept any earlier error
}

// compare notes which pixels change colour, and returns their bounds and their slots.
func (s *gifSink) compare(picture *image.Paletted, colors *table, all bool) (area image.Rectangle, slots [256]bool) {
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		shown, dirty := s.shown[y*width:][:width], s.dirty[y*width:][:width]
		left, right := width, 0
		for x, slot := range rowOf(picture, y) {
			if dirty[x] = all || shown[x] != colors[slot]; dirty[x] {
				shown[x], slots[slot] = colors[slot], true
				left, right = min(left, x), x+1
			}
		}
		if left < right {
			area = area.Union(image.Rect(left, y, right, y+1))
		}
	}
	return area, slots
}

// compress packs an area, scaled, and returns the slots in it. Unless clearSlot is
// negative, it stands for the pixels that do not change.
func (s *gifSink) compress(dst *bytes.Buffer, picture *image.Paletted, area image.Rectangle, clearSlot int) (used [256]bool) {
	dst.Reset()
	s.compressor.Reset(dst, lzw.LSB, 8)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		s.row = append(s.row[:0], rowOf(picture, y)[area.Min.X:area.Max.X]...)
		dirty := s.dirty[y*picture.Rect.Dx()+area.Min.X:]
		for x, slot := range s.row {
			used[slot] = true
			if clearSlot >= 0 && !dirty[x] {
				s.row[x] = uint8(clearSlot)
			}
		}
		s.wideRow = enlarge(s.wideRow[:0], s.row, s.Scale)
		for range s.Scale {
			_, _ = s.compressor.Write(s.wideRow) // a buffer takes everything
		}
	}
	_ = s.compressor.Close()
	return used
}

// tableCost gives the bytes of the table that a frame needs, if the first frame's will not do.
func (s *gifSink) tableCost(colors *table, used *[256]bool) int {
	for slot, isUsed := range used {
		if isUsed && colors[slot] != s.global[slot] {
			return 3 * len(colors)
		}
	}
	return 0
}

func (s *gifSink) finish() error {
	_ = s.out.WriteByte(0x3b)
	return s.out.close()
}

func (s *gifSink) release() { _ = s.out.temporary.Close() }

func appendPoint(dst []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(dst, uint16(p.X)), uint16(p.Y))
}

func appendTable(dst []byte, colors *table) []byte {
	for _, c := range colors {
		dst = append(dst, c[:]...)
	}
	return dst
}
