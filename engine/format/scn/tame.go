package scn

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
)

const (
	// longestAcceleration is in whole seconds, so that a rate in the engine's steps stays in them.
	longestAcceleration = 200
	longestSMove        = 50
)

// tame says a channel's commands again where the engine's numbers could not hold them:
// a long curve in several lengths, and one that is too sudden in straight steps.
func (e *encoder) tame(moves []move, isPosition bool) (tamed []move) {
	// Rounding lets an smove stray by t³/393216 on each axis.
	smoveLength := min(math.Cbrt(393216*e.distance/2), longestSMove)
	var state channel
	for i, m := range moves {
		state.apply(m)
		until := e.clock(e.to)
		if i+1 < len(moves) {
			until = max(min(until, moves[i+1].time), m.time)
		}
		switch {
		case isPosition && (!inRange(state.curve[2]) || !inRange(state.curve[3])):
			tamed = append(tamed, state.steps(until, e.distance)...)
		case m.order == setCubic && until-m.time > smoveLength:
			tamed = append(tamed, state.lengths(until, smoveLength)...)
		case m.order == setAcceleration && !state.curve.Straight():
			tamed = append(tamed, m)
			for m.time += longestAcceleration; m.time < until; m.time += longestAcceleration {
				tamed = append(tamed, m)
			}
		default:
			tamed = append(tamed, m)
		}
	}
	return tamed
}

func inRange(v mgl64.Vec3) bool {
	return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) < vex.MaxNumber
}

// timesUntil parts the time from the last command evenly, on whole microseconds.
func (c *channel) timesUntil(until float64, parts int) []float64 {
	times := []float64{c.last.time}
	for i := 1; i < parts; i++ {
		times = append(times, mgl64.Round(c.last.time+(until-c.last.time)*float64(i)/float64(parts), 6))
	}
	return inOrder(append(times, until))
}

func (c *channel) lengths(until, longest float64) (moves []move) {
	times := c.timesUntil(until, int(math.Ceil((until-c.last.time)/longest)))
	for i, end := range times[1:] {
		moves = append(moves, move{time: times[i], order: setCubic, smove: c.span(times[i], end)})
	}
	return moves
}

// steps follows the curve by its chords, and leaves the channel in the curve's own state.
func (c *channel) steps(until, tolerance float64) (moves []move) {
	const mostSteps = 256
	duration := until - c.last.time
	sharpest := max(c.curve[2].Len(), c.curve[2].Add(c.curve[3].Mul(duration)).Len())
	// A chord over a time h strays by an eighth of the acceleration times h².
	count := min(math.Ceil(duration*math.Sqrt(sharpest/(8*tolerance))), mostSteps)
	times := c.timesUntil(until, int(count))
	for i, end := range times[1:] {
		chord := c.value(end).Sub(c.value(times[i])).Mul(1 / (end - times[i]))
		if inRange(chord) {
			moves = append(moves, move{time: times[i], order: setRate, vector: chord})
		} else {
			moves = append(moves, move{time: end, order: setValue, vector: c.value(end)})
		}
	}
	return append(moves, move{time: until, order: setRate, vector: c.rate(until)})
}
