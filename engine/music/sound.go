// Package music decodes a scene's sound file and says how loud each part of its
// spectrum is at a time. It plays nothing.
package music

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/vexlive/vexlive/engine/music/internal/mp3"
)

// A Sound is decoded music. It must not change or be copied once [Sound.Level] has been called.
type Sound struct {
	Rate    int     // sample pairs a second
	Samples []int16 // left, right, left, right...

	analyze  sync.Once
	spectrum *spectrum
}

// Duration returns the length in seconds.
func (s *Sound) Duration() float64 {
	if s.Rate <= 0 {
		return 0
	}
	return float64(len(s.Samples)/2) / float64(s.Rate)
}

const (
	maxBytes   = 2 << 30
	maxSeconds = 2 * 60 * 60
	advice     = "save it as MP3 or as a plain (PCM) WAV"
)

var (
	errEmpty   = errors.New("the file holds no sound")
	errTooLong = errors.New("the music is over the limit of 2 hours or 2 GB")
)

// Decode reads an MP3 or a WAV, which it tells apart by content. Mono becomes stereo,
// and more than two channels are mixed down.
func Decode(r io.Reader) (*Sound, error) {
	var file bytes.Buffer
	if n, err := io.Copy(&file, io.LimitReader(r, maxBytes+1)); err != nil {
		return nil, err
	} else if n > maxBytes {
		return nil, errTooLong
	}
	data := mp3.SkipID3(file.Bytes())
	if len(data) == 0 {
		return nil, errEmpty
	}
	decode := decodeMP3
	if has(data, 8, "WAVE") {
		decode = decodeWAV
	} else if name := otherFormat(data); name != "" {
		return nil, fmt.Errorf("this is %s, which cannot be played; %s", name, advice)
	}
	sound, err := decode(data)
	if err == nil && len(sound.Samples) == 0 {
		return nil, errEmpty
	}
	return sound, err
}

// otherFormat names the formats that people are likely to try.
func otherFormat(data []byte) string {
	for _, f := range []struct {
		at          int
		magic, name string
	}{
		{0, "OggS", "an Ogg file (Vorbis or Opus)"},
		{0, "fLaC", "a FLAC file"},
		{4, "ftyp", "an MP4 or M4A file"},
		{0, "\xff\xf1", "an AAC file"},
		{0, "\xff\xf9", "an AAC file"},
		{8, "AIF", "an AIFF file"},
		{0, "\x1a\x45\xdf\xa3", "a WebM or Matroska file"},
		{0, "\x30\x26\xb2\x75", "a WMA file"},
		{0, "MThd", "a MIDI file"},
		{0, "Extended Module:", "a tracker module (XM)"},
		{0, "IMPM", "a tracker module (IT)"},
		{44, "SCRM", "a tracker module (S3M)"},
		{1080, "M.K.", "a tracker module (MOD)"},
	} {
		if has(data, f.at, f.magic) {
			return f.name
		}
	}
	return ""
}

func has(data []byte, at int, magic string) bool {
	return at <= len(data) && bytes.HasPrefix(data[at:], []byte(magic))
}

// inParts shares the numbers below count among the processors. The parts are the
// same on every machine, and so is the result.
func inParts(count, size int, do func(from, to int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for from := worker * size; from < count; from += workers * size {
				do(from, min(from+size, count))
			}
		})
	}
	group.Wait()
}
