// Package speaker plays a stream on the sound device. It uses Oto, the library under
// Ebitengine's audio, because that one ends the window where there is no device.
package speaker

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// A stream is stereo, in little-endian 16-bit samples.
const (
	Rate      = 48000 // frames a second
	FrameSize = 4     // bytes
)

const (
	deviceBuffer = 40 * time.Millisecond
	streamBuffer = 40 * time.Millisecond
	// Latency is the usual time from the reading of a frame to its being heard.
	Latency = deviceBuffer + streamBuffer
)

// A Speaker is the open device.
type Speaker struct {
	context *oto.Context
	player  *oto.Player
}

// Open starts to play an endless stream. A process may call it once.
func Open(stream io.Reader) (*Speaker, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: Rate, ChannelCount: 2, Format: oto.FormatSignedInt16LE, BufferSize: deviceBuffer, ApplicationName: "vexlive",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	s := &Speaker{context, context.NewPlayer(stream)}
	s.player.SetBufferSize(int(streamBuffer*Rate/time.Second) * FrameSize)
	s.player.Play()
	return s, nil
}

// Queued returns how much of what has been read is still to be heard. After an error nothing more is.
func (s *Speaker) Queued() (time.Duration, error) {
	return deviceBuffer + time.Duration(s.player.BufferedSize()/FrameSize)*time.Second/Rate, s.context.Err()
}

// Close stops the sound.
func (s *Speaker) Close() { s.player.PauseAndStopReading() }
