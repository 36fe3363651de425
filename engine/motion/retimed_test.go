package motion

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestARetimedTrackBanksAsItDidFromItsStart(t *testing.T) {
	const delay = 7
	var own, retimed Track
	for _, verb := range []Verb{Move{0, 5, 0}, Accel{4, 0, 0}, LookAhead{Bank: 1}} {
		key := Key{Verb: verb}
		own.Add(key)
		retimed.Add(key.Retimed(delay, func(t float64) float64 { return t - delay }))
	}
	for _, time := range []float64{0, 0.125, 1} {
		want, _ := own.Local(time)
		got, _ := retimed.Local(time + delay)
		if gap := got.Matrix.Sub(want.Matrix); !gap.ApproxEqualThreshold(mgl64.Mat3{}, 1e-4) {
			t.Errorf("at %v s the turn is %v, not %v", time, got.Matrix, want.Matrix)
		}
	}
}
