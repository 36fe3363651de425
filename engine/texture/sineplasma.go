package texture

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A SinePlasma is .scn's sum of turning sine waves. It changes with time.
type SinePlasma struct {
	Levels int // each wave adds up to Levels/len(Waves)
	Waves  []Wave
}

// A Wave is in degrees and seconds.
type Wave struct {
	Phase     float64
	Frequency float64 // phase a pixel along its direction, from the texture's centre
	Speed     float64 // phase a second
	Angle     float64 // its direction
	Turn      float64 // angle a second
}

// NewSinePlasma makes a texture of a sine plasma.
func NewSinePlasma(width, height int, s SinePlasma) (*Texture, error) {
	// Every pixel of every wave is worked out in every frame.
	const maxSide, maxWaves = 2048, 64
	switch {
	case min(width, height) < 1 || max(width, height) > maxSide:
		return nil, fmt.Errorf("a sine plasma is 1 to %d pixels a side, not %dx%d", maxSide, width, height)
	case s.Levels < 1 || s.Levels > 256:
		return nil, fmt.Errorf("a sine plasma has 1 to 256 levels, not %d", s.Levels)
	case len(s.Waves) > maxWaves:
		return nil, fmt.Errorf("a sine plasma has at most %d waves, not %d", maxWaves, len(s.Waves))
	}
	return &Texture{Width: width, Height: height, Sine: &s}, nil
}

func (s *SinePlasma) fill(indices []uint8, width, height int, t float64) {
	clear(indices)
	for _, wave := range s.Waves {
		half := float64(s.Levels/len(s.Waves)) / 2
		dy, dx := math.Sincos(mgl64.DegToRad(wave.Angle + wave.Turn*t))
		perPixel := mgl64.DegToRad(wave.Frequency)
		corner := mgl64.DegToRad(wave.Phase+wave.Speed*t) - perPixel*(dx*float64(width/2)+dy*float64(height/2))
		// Along a row the phase grows evenly, so each sine is the last one turned a little.
		stepSin, stepCos := math.Sincos(perPixel * dx)
		for y := range height {
			sin, cos := math.Sincos(corner + perPixel*dy*float64(y))
			row := indices[y*width:][:width]
			for x := range row {
				row[x] = uint8(min(int(row[x])+int((sin+1)*half+1e-9), 255))
				sin, cos = sin*stepCos+cos*stepSin, cos*stepCos-sin*stepSin
			}
		}
	}
}
