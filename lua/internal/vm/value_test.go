package vm

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPowerIsPowToTheBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	bases := []float64{0, math.Copysign(0, -1), 1, -1, 0x1p-60, 0x1.0001p-60, 0x1.fffp59, 1e-160, math.Inf(-1)}
	for range 2000 {
		bases = append(bases, math.Ldexp(random.NormFloat64(), random.IntN(160)-80))
	}
	for _, x := range bases {
		for y := -2.0; y < 20; y += 0.5 {
			got, want := Power(x, y), math.Pow(x, y)
			if math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%v ^ %v is %v, want %v", x, y, got, want)
			}
		}
	}
}
