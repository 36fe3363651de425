// Package effect is where the engine meets a compiled function of each pixel. The engine says
// what the function may read, and the function gives a slot for each pixel.
package effect

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/vexlive/vexlive/engine/motion"
)

// Span is the most pixels in one [Program.Run].
const Span = 640

// An Effect draws the screen with a function of each pixel.
type Effect struct {
	// NewProgram is called for each part that shows the effect, since two may be in one frame.
	NewProgram func() Program
	Colors     []color.NRGBA // the 256 that its numbers stand for; nil for none
	Scale      int           // it works out one pixel in every Scale by Scale; at least 1
	Feedback   bool          // it may read the last finished picture
	Enabled    motion.Steps[bool]
}

// FirstStretch returns when the effect is first drawn, from a time on, and until when.
// If it never is, both are that time.
func (e *Effect) FirstStretch(since float64) (from, to float64) {
	from = since
	isOn := e.Enabled.At(since, true)
	for _, step := range e.Enabled.All() {
		switch {
		case step.Time <= since || e.Enabled.At(step.Time, true) == isOn:
		case isOn:
			return from, step.Time
		default:
			from, isOn = step.Time, true
		}
	}
	if isOn {
		return from, math.Inf(1)
	}
	return since, since
}

// ErrTooSlow is in the error of a run that has passed its time limit.
var ErrTooSlow = errors.New("time limit exceeded")

// A Program is a compiled function of each pixel.
type Program interface {
	// Bind works out all that does not depend on the pixel. It alone calls the scene's functions.
	Bind(t float64, size image.Point) (Needs, error)
	// Start readies a run of the last Bind, over one pixel in every step by step.
	Start(ctx context.Context, in *Inputs, step, threads int)
	// Run works out some pixels of one row; column and row count steps. Calls with different
	// threads may overlap, and the results hold until the thread's next.
	//
	// The first result is the slot, or -1 to leave the pixel. An effect's second is the r<<16 | g<<8 | b
	// that the slot stands for, or -1 if it named a slot. A buffer's others are the numbers that it keeps.
	Run(thread, column, row, count int) ([][]float32, error)
	// Store writes the first result as bytes, and skips each -1.
	Store(dst []uint8, slots []float32)
}

// Needs says what a program reads. The other inputs may be left empty.
type Needs struct {
	Picture, Last, Nearness bool
	Slots                   bool // which means that it gives colours
	Buffers, Views          bool
}

// Inputs are what a program reads of a frame. A picture runs row by row, and each of its
// pixels is slot<<24 | r<<16 | g<<8 | b.
type Inputs struct {
	Picture  []uint32  // as it was before the effect
	Last     []uint32  // as it was finished, a step before
	Nearness []float32 // 1/depth; empty where no object has been drawn yet
	Lens     Lens

	Slots  []float32    // the nearest for each colour, at (r>>2)<<12 | (g>>2)<<6 | b>>2
	Noise  [64]uint32   // the dither of 8 by 8 pixels: 128 more than what is added to r<<16, g<<8 and b
	Places [256]float32 // the slot for each of the effect's Colors
}

// A Lens gives the ray through a pixel, in world space: Corner + x*Right + y*Down.
type Lens struct {
	Eye, Forward, Corner, Right, Down [3]float32
}
