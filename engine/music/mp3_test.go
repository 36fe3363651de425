package music

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"github.com/vexlive/vexlive/engine/music/internal/mp3"
)

// drums has a steady bass and bursts of noise, which make an encoder switch to short blocks.
func drums(rate int) *Sound {
	s, random := tone(rate, 1.5, 110, 165), rand.New(rand.NewPCG(1, 1))
	for i := range s.Samples {
		sinceBeat := math.Mod(float64(i/2)/float64(rate), 0.25)
		s.Samples[i] = s.Samples[i]/2 + int16(16000*(random.Float64()-0.5)*math.Exp(-30*sinceBeat))
	}
	return s
}

// decodedByMpg123 is the peer's result. It is exact to the last bit but one, as ours must be.
func decodedByMpg123(t *testing.T, data []byte, rate int) *Sound {
	t.Helper()
	if _, err := exec.LookPath("mpg123"); err != nil {
		t.Skip("mpg123 is not installed")
	}
	peer := exec.CommandContext(t.Context(), "mpg123", "--quiet", "--stereo", "--stdout", "-")
	peer.Stdin = bytes.NewReader(data)
	pcm, err := peer.Output()
	if err != nil {
		t.Fatal(err)
	}
	sound := &Sound{Rate: rate}
	for sample := range slices.Chunk(pcm, 2) {
		sound.Samples = append(sound.Samples, int16(le.Uint16(sample)))
	}
	return sound
}

func TestEveryKindOfMP3DecodesAsMpg123Does(t *testing.T) {
	for _, rate := range []int{8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000} {
		for _, options := range []string{"-b:a 32k", "-q:a 1 -joint_stereo 0", "-b:a 64k -ac 1"} {
			data := encoded(t, drums(rate), "a.mp3", options)
			decodesTo(t, fmt.Sprint(rate, " ", options), data, decodedByMpg123(t, data, rate), 0.5)
		}
	}
}

func TestTwoTonesAtALowBitRateHaveNoBass(t *testing.T) {
	sound, err := Decode(bytes.NewReader(encoded(t, tone(44100, 2, 440, 3000), "a.mp3", "-b:a 32k -ar 22050")))
	if err != nil {
		t.Fatal(err)
	}
	first, last, _ := Range("bass")
	for time := 0.5; time < 1.5; time += 0.1 {
		if level := sound.Level(time, first, last); level > 0.02 {
			t.Errorf("at %.1f s the bass is %.3f", time, level)
		}
	}
}

// No free encoder writes intensity stereo, but any stereo frame is valid with its flag set.
func TestIntensityStereoDecodesAsMpg123Does(t *testing.T) {
	const jointStereo, intensity, midSide = 0x40, 0x10, 0x20
	for _, rate := range []int{22050, 44100} {
		source, quiet := drums(rate), tone(rate, 1.5, 0, 165)
		for i := 1; i < len(source.Samples); i += 2 {
			source.Samples[i] = quiet.Samples[i]
		}
		data := encoded(t, source, "a.mp3", "-b:a 64k -joint_stereo 0 -write_xing 0")
		for _, mode := range []byte{intensity, intensity | midSide} {
			for _, frame := range mp3.FindFrames(data) {
				frame[3] = frame[3]&0x0f | jointStereo | mode
			}
			decodesTo(t, fmt.Sprint(rate, " ", mode), data, decodedByMpg123(t, data, rate), 0.5)
		}
	}
}

func TestADamagedMP3KeepsItsLength(t *testing.T) {
	data := encoded(t, drums(22050), "a.mp3", "-b:a 32k -write_xing 0")
	frames, random := mp3.FindFrames(data), rand.New(rand.NewPCG(1, 1))
	for range 50 {
		for _, frame := range frames {
			frame[3+random.IntN(len(frame)-3)] = byte(random.Uint32())
		}
		if sound, err := Decode(bytes.NewReader(data)); err != nil || len(sound.Samples) != 2*576*len(frames) {
			t.Fatal("it is refused, or has another length: ", err)
		}
	}
}

func BenchmarkAMinuteOfMP3(b *testing.B) {
	data := bytes.Repeat(encoded(b, drums(44100), "a.mp3", "-b:a 192k -write_xing 0"), 40)
	for b.Loop() {
		if _, err := Decode(bytes.NewReader(data)); err != nil {
			b.Fatal(err)
		}
	}
}

// Nor does one write mixed blocks. A short block can be made one where its lower scale factors take no bits.
func TestMixedBlocksDecodeAsMpg123Does(t *testing.T) {
	const firstGranule, granuleBits, factorSizes = 32 + 18, 59, 29 // places in a mono frame, in bits
	data := encoded(t, drums(44100), "a.mp3", "-b:a 256k -ac 1 -write_xing 0")
	mixed := 0
	for _, frame := range mp3.FindFrames(data) {
		for _, at := range []int{firstGranule + factorSizes, firstGranule + granuleBits + factorSizes} {
			// The sizes' code is under 4, the window switches, and the block's type is 2.
			if fields := binary.BigEndian.Uint32(frame[at/8:]) << (at % 8) >> 25; fields&0b1100_111 == 0b0000_110 {
				frame[(at+7)/8] |= 0x80 >> ((at + 7) % 8)
				mixed++
			}
		}
	}
	if mixed == 0 {
		t.Fatal("no block could be made a mixed one")
	}
	decodesTo(t, "mixed", data, decodedByMpg123(t, data, 44100), 0.5)
}
