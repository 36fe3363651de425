package record

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// numberPlace matches %04d and %d, but not the start of a word, as in "100%done".
var numberPlace = regexp.MustCompile(`%0([1-9])d|%([1-9]?)d(?:\b|_)`)

// numberPlaces finds where a file's own name asks for a frame's number.
func numberPlaces(path string) [][]int {
	return numberPlace.FindAllStringSubmatchIndex(filepath.Base(path), -1)
}

// framePath puts a number in its place, if the path has one.
func framePath(path string, number int) string {
	places := numberPlaces(path)
	if len(places) == 0 {
		return path
	}
	folder, name := filepath.Split(path)
	place := places[0]
	start, end := max(place[2], place[4]), max(place[3], place[5]) // of whichever width matched
	width, _ := strconv.Atoi(name[start:end])
	return fmt.Sprintf("%s%s%0*d%s", folder, name[:place[0]], width, number, name[end+1:])
}

// A pngSink writes a file a frame.
type pngSink struct {
	*recording
	encoder png.Encoder
	buffer  *png.EncoderBuffer
	pixels  []uint8
	written int
}

func newPNGSink(r *recording) *pngSink {
	s := &pngSink{recording: r}
	s.encoder.BufferPool = s
	return s
}

func (s *pngSink) Get() *png.EncoderBuffer       { return s.buffer }
func (s *pngSink) Put(buffer *png.EncoderBuffer) { s.buffer = buffer }

func (s *pngSink) add(picture *image.Paletted) error {
	size := picture.Rect.Size().Mul(s.Scale)
	s.pixels = s.pixels[:0]
	for y := range size.Y {
		s.pixels = enlarge(s.pixels, rowOf(picture, y/s.Scale), s.Scale)
	}
	out, err := s.create(framePath(s.path, s.written))
	if err != nil {
		return err
	}
	s.written++
	err = s.encoder.Encode(out, &image.Paletted{Pix: s.pixels, Stride: size.X, Rect: image.Rectangle{Max: size}, Palette: picture.Palette})
	return cmp.Or(out.close(), cannotWrite(out.path, err))
}

func (s *pngSink) finish() error {
	if next := framePath(s.path, s.written); next != s.path {
		if _, err := os.Stat(next); err == nil {
			s.warnf("the frames from %s on are left from an earlier recording", next)
		}
	}
	return nil
}

func (s *pngSink) release() {}
