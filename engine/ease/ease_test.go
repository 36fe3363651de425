package ease

import (
	"math"
	"testing"
)

func TestCurvesRunFromZeroToOneWithoutAJump(t *testing.T) {
	for i, name := range Names() {
		curve := Curve(i)
		if math.Abs(curve.At(0))+math.Abs(curve.At(1)-1) > 1e-9 {
			t.Errorf("%s runs from %g to %g", name, curve.At(0), curve.At(1))
		}
		for u := 0.0; u < 1; u += 0.001 {
			if math.Abs(curve.At(u+0.001)-curve.At(u)) > 0.03 {
				t.Fatalf("%s jumps at %g", name, u)
			}
		}
	}
}
