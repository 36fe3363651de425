package bindings

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Each curve is given as it eases in; the other two ways follow from that.
var easeNames, easings = func() ([]string, []func(float64) float64) {
	names, curves := []string{"linear"}, []func(float64) float64{func(u float64) float64 { return u }}
	add := func(name string, in func(float64) float64) {
		names = append(names, "in_"+name, "out_"+name, "in_out_"+name)
		curves = append(curves, in, func(u float64) float64 { return 1 - in(1-u) }, func(u float64) float64 {
			if u < 0.5 {
				return in(2*u) / 2
			}
			return 1 - in(2-2*u)/2
		})
	}
	expo := func(u float64) float64 { return (math.Exp2(10*u) - 1) / 1023 }
	add("quad", func(u float64) float64 { return u * u })
	add("cubic", func(u float64) float64 { return u * u * u })
	add("sine", func(u float64) float64 { return 1 - math.Sin((1-u)*math.Pi/2) })
	add("expo", expo)
	add("back", func(u float64) float64 { return u * u * (u + 1.7*(u-1)) })
	add("elastic", func(u float64) float64 { return expo(u) * math.Cos((1-u)*6.5*math.Pi) })
	add("bounce", bounce)
	return names, curves
}()

// bounce is a falling ball played backwards: each hop lasts half as long as the one before.
func bounce(u float64) float64 {
	const hops = 2.75 // the fall takes 1, and the hops 1, 0.5 and 0.25
	time, apex := (1-u)*hops, 0.0
	for reach := 1.0; ; apex, reach = apex+1.5*reach, reach/2 {
		if time <= apex+reach || reach < 0.2 {
			return reach*reach - (time-apex)*(time-apex)
		}
	}
}

func ease(a *args) {
	curve := easings[choice[uint8](easeNames...)(a.next("easing"))]
	a.pushNumbers(curve(mgl64.Clamp(a.next("u").number(), 0, 1)))
}
