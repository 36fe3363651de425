package engine

import (
	"math"

	"github.com/vexlive/vexlive/engine/internal/clock"
)

// A cadence says when the steps of a buffer or of feedback fall: step n at n / rate on a clock.
type cadence struct {
	clock clock.Clock
	rate  float64
}

// stepAt returns the last step at or before a time of the scene. Earlier times have step 0.
func (c cadence) stepAt(sceneTime float64) int {
	const slack = 1e-6 // since n / 60 * 60 may fall short of n
	return int(min(max(float64(c.clock.At(sceneTime)*c.rate)+slack, 0), 1<<52))
}

// timeOf returns a step's time in the scene.
func (c cadence) timeOf(step int) float64 { return c.clock.Start + float64(step)/c.rate }

// ticksOf rounds a time, so that steps of different cadences that fall together compare as equal.
func ticksOf(time float64) float64 { return math.Round(time * 1e8) }
