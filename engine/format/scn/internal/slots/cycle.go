package slots

import (
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
)

// A cycle is a ramp whose colours go round.
type cycle struct {
	*palette.Ramp
	start float64 // its layer's
}

func (j Job) cycles() (cycles []*cycle) {
	for _, layer := range j.Layers {
		for _, ramp := range layer.Ramps {
			if slices.ContainsFunc(ramp.Cycle.All(), func(s motion.Step[float64]) bool { return s.Value != 0 }) {
				cycles = append(cycles, &cycle{ramp, layer.Start})
			}
		}
	}
	return cycles
}

// distance returns how far the colours have moved, in slots.
func (c *cycle) distance(t float64) float64 { return c.Cycled(t - c.start) }

// turn is the distance in whole slots.
func (c *cycle) turn(t float64) float64 { return math.Floor(c.distance(t) + 1e-9) }

// cycleSteps returns the times at which a ramp moves by a slot, no closer than the grain allows.
func (w *writer) cycleSteps(c *cycle) (times []float64) {
	speeds := c.Cycle.All()
	for i, speed := range speeds {
		end := w.To
		if i+1 < len(speeds) {
			end = min(end, c.start+speeds[i+1].Time)
		}
		t := max(c.start+speed.Time, w.From)
		for first := true; t < end; first = false {
			times = append(times, t)
			if speed.Value == 0 {
				break
			}
			next := c.turn(t+nudge) + max(math.Copysign(1, speed.Value), 0)
			wait := (next - c.distance(t)) / speed.Value
			if !first {
				wait = max(wait, w.Step)
			}
			t += max(wait, nudge)
		}
	}
	return times
}
