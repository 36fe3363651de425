// Package ease has the curves by which a value goes from 0 to 1.
package ease

import "math"

// A Curve is one of those that [Names] lists, by its place there.
type Curve uint8

type namedCurve struct {
	name string
	at   func(u float64) float64
}

// Each shape is given as it eases in. The other two ways follow from that.
var shapes = []namedCurve{
	{"quad", func(u float64) float64 { return u * u }},
	{"cubic", func(u float64) float64 { return u * u * u }},
	{"sine", func(u float64) float64 { return 1 - math.Sin((1-u)*math.Pi/2) }},
	{"expo", exponential},
	{"back", func(u float64) float64 { return u * u * (u + 1.7*(u-1)) }},
	{"elastic", func(u float64) float64 { return exponential(u) * math.Cos((1-u)*6.5*math.Pi) }},
	{"bounce", bounce},
}

var curves = func() []namedCurve {
	all := []namedCurve{{"linear", func(u float64) float64 { return u }}}
	for _, in := range shapes {
		out := func(u float64) float64 { return 1 - in.at(1-u) }
		both := func(u float64) float64 {
			if u < 0.5 {
				return in.at(2*u) / 2
			}
			return 1 - in.at(2-2*u)/2
		}
		all = append(all, namedCurve{"in_" + in.name, in.at}, namedCurve{"out_" + in.name, out}, namedCurve{"in_out_" + in.name, both})
	}
	return all
}()

// Names returns those of the curves, such as "in_out_sine".
func Names() []string {
	names := make([]string, len(curves))
	for i, curve := range curves {
		names[i] = curve.name
	}
	return names
}

// At returns the curve's value. u is held within 0 to 1.
func (c Curve) At(u float64) float64 { return curves[c].at(min(max(u, 0), 1)) }

// Smoothstep goes smoothly from 0 to 1 as x goes from one number to another.
func Smoothstep(from, to, x float64) float64 {
	u := 0.0
	if from != to {
		u = min(max((x-from)/(to-from), 0), 1)
	} else if x >= to {
		u = 1
	}
	return u * u * (3 - 2*u)
}

func exponential(u float64) float64 { return (math.Exp2(10*u) - 1) / 1023 }

// bounce is a falling ball played backwards: each hop lasts half as long as the one before.
func bounce(u float64) float64 {
	const duration = 2.75 // the fall takes 1, and the hops 1, 0.5 and 0.25
	time := (1 - u) * duration
	apex := 0.0  // when the ball is highest
	reach := 1.0 // from then until it lands
	for time > apex+reach && reach >= 0.2 {
		apex += 1.5 * reach
		reach /= 2
	}
	return reach*reach - (time-apex)*(time-apex)
}
