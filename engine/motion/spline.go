package motion

import "math"

// A Spline is a Kochanek-Bartels curve through keys that are evenly spaced in time.
// With no tension, continuity or bias it is Catmull-Rom.
type Spline struct {
	Keys     [][]float64 // at least one, all of one width
	Duration float64     // from the first key to the last or, in a loop, back to the first

	Tension, Continuity, Bias float64
	Loop                      bool // otherwise the ends hold
}

// At writes the curve's value at t into out, which is as wide as a key.
func (s *Spline) At(t float64, out []float64) {
	count := len(s.Keys)
	spans := count - 1
	place := t / s.Duration
	if s.Loop {
		spans, place = count, place-math.Floor(place)
	}
	if spans == 0 || !(place > 0) {
		copy(out, s.Keys[0])
		return
	}
	place = min(place, 1) * float64(spans)
	i := min(int(place), spans-1)
	u := place - float64(i)

	key := func(i int) []float64 { return s.Keys[(i+count)%count] }
	before, from, to, after := key(i-1), key(i), key(i+1), key(i+2)
	slack, c, b := (1-s.Tension)/2, s.Continuity, s.Bias
	for k := range out {
		d0, d1, d2 := from[k]-before[k], to[k]-from[k], after[k]-to[k]
		// An open end carries straight on.
		if !s.Loop && i == 0 {
			d0 = d1
		}
		if !s.Loop && i == spans-1 {
			d2 = d1
		}
		leaving := slack * ((1+c)*(1+b)*d0 + (1-c)*(1-b)*d1)
		arriving := slack * ((1-c)*(1+b)*d1 + (1+c)*(1-b)*d2)
		out[k] = from[k] + u*(leaving+u*(3*d1-2*leaving-arriving+u*(leaving+arriving-2*d1)))
	}
}
