package live

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/speaker"
	"github.com/vexlive/vexlive/engine/music"
)

func wavOf(stereo []int16) string {
	var file bytes.Buffer
	size := uint32(2 * len(stereo))
	for _, field := range []any{
		[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), []uint16{1, 2}, []uint32{44100, 4 * 44100}, []uint16{4, 16},
		[]byte("data"), size, stereo,
	} {
		_ = binary.Write(&file, binary.LittleEndian, field)
	}
	return file.String()
}

// A listener hears a sound whose left channel is its own time in milliseconds.
type listener struct {
	*stoppedClock
	*musician
}

func newListener(t *testing.T, length float64) listener {
	sound := &music.Sound{Rate: 1000}
	for ms := range int16(30000) {
		sound.Samples = append(sound.Samples, ms, -ms)
	}
	l := listener{stoppedClock: newStoppedClock(t, length)}
	l.musician = newMusician(t.Context(), l.Clock, nil, nil)
	l.play(sound, 0)
	l.setDelay(speaker.Latency)
	l.Seek(1)
	return l
}

// take reads so many seconds of the stream, and returns the time of the last sample.
func (l listener) take(seconds float64) float64 {
	buffer := make([]byte, int(math.Round(seconds*speaker.Rate))*speaker.FrameSize)
	_, _ = io.ReadFull(l.musician, buffer)
	return float64(int16(binary.LittleEndian.Uint16(buffer[len(buffer)-speaker.FrameSize:]))) / 1000
}

func (l listener) hears(seconds, want float64) {
	l.t.Helper()
	if got := l.take(seconds); math.Abs(got-want) > 0.002 {
		l.t.Fatalf("the music is at %v, want %v", got, want)
	}
}

func TestMusicFollowsTheTransport(t *testing.T) {
	l := newListener(t, 20)
	l.hears(0.5, 1.5)
	l.SetSpeed(2)
	l.Seek(19)
	l.hears(1, 1)
	l.SetLoop(Span{4, 5})
	l.Seek(4)
	l.hears(0.75, 4.5)
	l.muted.Store(true)
	l.hears(0.1, 0)
	l.muted.Store(false)
	l.hears(0.1, 4.9)
	l.SetPaused(true)
	l.hears(0.02, 0)
}

func TestScrubbingWhilePausedSoundsAMoment(t *testing.T) {
	l := newListener(t, 0)
	l.SetPaused(true)
	l.Seek(12)
	l.hears(0.05, 12.05)
	l.hears(0.05, 0)
	l.hears(1, 0)
}

func TestThePictureWaitsForTheSoundAfterAJump(t *testing.T) {
	l := newListener(t, 0)
	l.after(speaker.Latency.Seconds(), 1)
	l.after(1, 2)
}

func TestMusicLeadsTheClock(t *testing.T) {
	l := newListener(t, 0)
	l.take(speaker.Latency.Seconds())
	l.pass(speaker.Latency.Seconds())
	var sent, last float64
	for range 400 { // a card that is 1% fast gains 0.2 s
		l.pass(0.05)
		sent = l.take(0.0505)
		l.lead(speaker.Latency)
		if l.Now() <= last {
			t.Fatalf("the clock went back from %v to %v", last, l.Now())
		}
		last = l.Now()
	}
	if heard := sent - speaker.Latency.Seconds(); math.Abs(last-heard) > 0.012 {
		t.Errorf("the clock is at %v, and the music at %v", last, heard)
	}
}

func TestAStalledDeviceDoesNotHoldTheClock(t *testing.T) {
	l := newListener(t, 0)
	l.take(0.1)
	l.pass(5 + speaker.Latency.Seconds())
	l.lead(speaker.Latency)
	l.reads(6)
	l.hears(0.1, 6.1+speaker.Latency.Seconds())
}

func TestAReloadLeavesTheMusicUndisturbed(t *testing.T) {
	l := newListener(t, 20)
	l.hears(0.5, 1.5)
	l.pass(0.3)
	l.begin(20)
	l.hears(0.1, 1.6)
}

type lostSpeaker struct{}

func (lostSpeaker) Queued() (time.Duration, error) { return 0, errors.New("unplugged") }
func (lostSpeaker) Close()                         {}

func TestWithNoDeviceItSaysSoOnceAndPlaysOn(t *testing.T) {
	for name, err := range map[string]error{"no sound device": errors.New("none"), "device has gone": nil} {
		r := playing(t, marked(1), func(c *Config) {
			c.OpenSpeaker = func(io.Reader) (Speaker, error) { return lostSpeaker{}, err }
		})
		if r.playsOn(1); r.stderr.String() != "" {
			t.Errorf("a scene with no music said: %s", &r.stderr)
		}
		r.write("tune.wav", wavOf(make([]int16, 100)))
		for _, mark := range []string{"2", "3"} {
			r.write("main.lua", `scene{ size = {30, 20}, music = "tune.wav", background = {`+mark+`, 0, 0} }`)
			r.shows(int(mark[0] - '0'))
			r.says(name)
		}
		if r.playsOn(3); strings.Count(r.stderr.String(), "silently") != 1 {
			t.Errorf("the messages are:\n%s", &r.stderr)
		}
	}
}
