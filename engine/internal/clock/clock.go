// Package clock turns the whole scene's time into that of one of its parts.
package clock

import "math"

// A Clock gives the time by which some keys and functions go. The zero value is the scene's own.
type Clock struct {
	Start  float64 // the scene's time when it reads 0
	IsPart bool
}

// At returns the clock's reading at a time of the scene.
//
// A part's is rounded to a nanosecond, since 10.1 - 10 is not 0.1, and a part must get the
// same times wherever it lies. It is rounded up, so that a frame at a key's time shows the key.
func (c Clock) At(sceneTime float64) float64 {
	const ticks, slack = 1e9, 1e-3
	if !c.IsPart {
		return sceneTime - c.Start
	}
	return math.Ceil((sceneTime-c.Start)*ticks-slack)/ticks + 0 // adding 0 makes -0 into 0
}
