package vue

import "math"

const (
	ticksPerSecond = 145.6521
	// The game turns a FRAME_RATE into whole ticks with this rounder figure.
	nominalTicks = 145.5
	defaultTicks = 9
)

// Rate returns the frames a second that the game really plays for a FRAME_RATE: 30
// gives 36.41. 0 gives the default, 16.18, and no rate is above one frame a tick.
func Rate(fps float64) float64 {
	if !(fps > 0) {
		return ticksPerSecond / defaultTicks
	}
	return ticksPerSecond / max(math.Floor(nominalTicks/fps), 1)
}
