package mp3

import (
	"bytes"
	"encoding/binary"
)

// A Frame is one frame of MPEG audio, its header included.
type Frame []byte

func (f Frame) isMPEG1() bool { return f[1]>>3&3 == 3 }
func (f Frame) hasCRC() bool  { return f[1]&1 == 0 }

func (f Frame) hasMidSide() bool   { return f[3]>>6 == 1 && f[3]&0x20 != 0 }
func (f Frame) hasIntensity() bool { return f[3]>>6 == 1 && f[3]&0x10 != 0 }

func (f Frame) channels() int {
	if f[3]>>6 == 3 {
		return 1
	}
	return 2
}

func (f Frame) sideInfoSize() int {
	if f.isMPEG1() {
		return [...]int{1: 17, 2: 32}[f.channels()]
	}
	return [...]int{1: 9, 2: 17}[f.channels()]
}

// Layer is 3 for an MP3.
func (f Frame) Layer() int { return 4 - int(f[1]>>1&3) }

// Rate returns the samples a second.
func (f Frame) Rate() int {
	return [4]int{44100, 48000, 32000}[f[2]>>2&3] / [4]int{4, 1, 2, 1}[f[1]>>3&3]
}

// Samples returns how many it holds in each channel.
func (f Frame) Samples() int {
	if f.isMPEG1() || f.Layer() == 2 {
		return 1152
	}
	return 576
}

// frameAt returns the whole layer 2 or 3 frame that data starts with, or nil.
func frameAt(data []byte) Frame {
	f := Frame(data)
	if len(f) < 4 || f[0] != 0xff || f[1]&0xe0 != 0xe0 || f[1]>>3&3 == 1 || f.Layer() != 2 && f.Layer() != 3 || f.Rate() == 0 {
		return nil
	}
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if f.isMPEG1() && f.Layer() == 3 {
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	} else if f.isMPEG1() {
		kilobits = [16]int{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}
	}
	size := f.Samples()*125*kilobits[f[2]>>4]/f.Rate() + int(f[2]>>1&1)
	if size < 4 || size > len(f) {
		return nil
	}
	return f[:size]
}

// FindFrames leaves out tags, cover art and damage, in which the decoder would find
// false headers. It takes up a run only where three frames follow each other.
func FindFrames(data []byte) (frames []Frame) {
	for len(data) > 0 {
		data = SkipID3(data)
		run, rest := len(frames), data
		for f := frameAt(rest); f != nil && (len(frames) == 0 || f.Rate() == frames[0].Rate() && f.Layer() == frames[0].Layer()); f = frameAt(rest) {
			frames, rest = append(frames, f), rest[len(f):]
		}
		if len(frames)-run < 3 && len(rest) > 0 {
			frames, rest = frames[:run], data[1:]
		}
		data = rest
	}
	return frames
}

// SkipID3 returns what follows any ID3 tags.
func SkipID3(data []byte) []byte {
	for len(data) >= 10 && has(data, 0, "ID3") && data[3] <= 4 && data[6]|data[7]|data[8]|data[9] < 0x80 {
		size := 10 + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
		data = data[min(size, len(data)):]
	}
	return data
}

// Gaps reads the frame of notes that encoders put first, which holds no sound. They
// give the samples of silence added at each end: left in, the first would put every beat late.
func (f Frame) Gaps() (start, end int, isNotes bool) {
	const decoderDelay = 529
	at := 4 + f.sideInfoSize()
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

func has(data []byte, at int, magic string) bool {
	return at <= len(data) && bytes.HasPrefix(data[at:], []byte(magic))
}
