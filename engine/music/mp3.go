package music

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// An mpegFrame is one frame of MPEG audio, its header included.
type mpegFrame []byte

func (f mpegFrame) isMPEG1() bool { return f[1]>>3&3 == 3 }
func (f mpegFrame) layer() int    { return 4 - int(f[1]>>1&3) }

func (f mpegFrame) rate() int {
	return [4]int{44100, 48000, 32000}[f[2]>>2&3] / [4]int{4, 1, 2, 1}[f[1]>>3&3]
}

func (f mpegFrame) samples() int {
	if f.isMPEG1() || f.layer() == 2 {
		return 1152
	}
	return 576
}

// frameAt returns the whole layer 2 or 3 frame that data starts with, or nil.
func frameAt(data []byte) mpegFrame {
	f := mpegFrame(data)
	if len(f) < 4 || f[0] != 0xff || f[1]&0xe0 != 0xe0 || f[1]>>3&3 == 1 || f.layer() != 2 && f.layer() != 3 || f.rate() == 0 {
		return nil
	}
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if f.isMPEG1() && f.layer() == 3 {
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	} else if f.isMPEG1() {
		kilobits = [16]int{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}
	}
	size := f.samples()*125*kilobits[f[2]>>4]/f.rate() + int(f[2]>>1&1)
	if size < 4 || size > len(f) {
		return nil
	}
	return f[:size]
}

// findFrames leaves out tags, cover art and damage, in which the decoder would find
// false headers. It takes up a run only where three frames follow each other.
func findFrames(data []byte) (frames []mpegFrame) {
	for len(data) > 0 {
		data = skipID3(data)
		run, rest := len(frames), data
		for f := frameAt(rest); f != nil && (len(frames) == 0 || f.rate() == frames[0].rate()); f = frameAt(rest) {
			frames, rest = append(frames, f), rest[len(f):]
		}
		if len(frames)-run < 3 && len(rest) > 0 {
			frames, rest = frames[:run], data[1:]
		}
		data = rest
	}
	return frames
}

func skipID3(data []byte) []byte {
	for len(data) >= 10 && has(data, 0, "ID3") && data[3] <= 4 && data[6]|data[7]|data[8]|data[9] < 0x80 {
		size := 10 + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
		data = data[min(size, len(data)):]
	}
	return data
}

// gaps reads the frame of notes that encoders put first, which holds no sound. They
// give the samples of silence added at each end: left in, the first would put every beat late.
func (f mpegFrame) gaps() (start, end int, isNotes bool) {
	const decoderDelay = 529
	at := 4 + 17
	if mono := f[3]>>6 == 3; f.isMPEG1() && !mono {
		at = 4 + 32
	} else if !f.isMPEG1() && mono {
		at = 4 + 9
	}
	if len(f) < at+8 || !has(f, at, "Xing") && !has(f, at, "Info") {
		return 0, 0, has(f, 36, "VBRI")
	}
	fields := f[at+7]
	at += 8
	for i, size := range []int{4, 4, 100, 4} {
		at += size * int(fields>>i&1)
	}
	if len(f) < at+24 || !has(f, at, "LAME") && !has(f, at, "Lav") {
		return 0, 0, true
	}
	both := int(binary.BigEndian.Uint32(f[at+20:]))
	return both>>12&0xfff + decoderDelay, max(0, both&0xfff-decoderDelay), true
}

const framesAPart, runUp = 512, 32

func decodeMP3(data []byte) (*Sound, error) {
	frames := findFrames(data)
	if len(frames) == 0 {
		return nil, errors.New("this is neither an MP3 nor a WAV")
	}
	first := frames[0]
	switch {
	case first.layer() != 3:
		return nil, errors.New("this is an MP2 file, which cannot be played; " + advice)
	case first.rate() < 16000:
		return nil, fmt.Errorf("an MP3 at %d Hz cannot be played; save it at 16000 Hz or more, or as a WAV", first.rate())
	case len(frames)*first.samples()/first.rate() >= maxSeconds:
		return nil, errTooLong
	}
	start, end, isNotes := first.gaps()
	if isNotes {
		frames = frames[1:]
	}
	size := 2 * first.samples()
	samples := make([]int16, len(frames)*size)
	inParts(len(frames), framesAPart, func(from, to int) {
		// A frame draws on bits of those before it, so a part starts with a run-up.
		for at := max(0, from-runUp); at < to; at++ { // a damaged frame stays silent
			at += decodeFrames(frames[at:to], func(i int, pcm []byte) {
				if at+i >= from {
					_, _ = binary.Decode(pcm, le, samples[(at+i)*size:][:size])
				}
			})
		}
	})
	samples = samples[min(2*start, len(samples)):]
	return &Sound{Rate: first.rate(), Samples: samples[:max(0, len(samples)-2*end)]}, nil
}

// decodeFrames returns how many frames it decoded before one that it could not.
func decodeFrames(frames []mpegFrame, each func(i int, pcm []byte)) (done int) {
	defer func() { _ = recover() }() // the decoder trusts the indices in a frame
	decoder, err := mp3.NewDecoder(&frameReader{frames: frames})
	if err != nil {
		return 0
	}
	pcm := make([]byte, 4*frames[0].samples())
	for ; done < len(frames); done++ {
		if _, err := io.ReadFull(decoder, pcm); err != nil {
			break
		}
		each(done, pcm)
	}
	return done
}

// A frameReader joins frames without copying them.
type frameReader struct {
	frames  []mpegFrame
	current bytes.Reader
}

func (r *frameReader) Read(p []byte) (int, error) {
	if r.current.Len() == 0 && len(r.frames) > 0 {
		r.current.Reset(r.frames[0])
		r.frames = r.frames[1:]
	}
	return r.current.Read(p)
}
