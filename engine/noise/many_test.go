package noise

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestManyPointsGetWhatEachWouldAlone(t *testing.T) {
	const count = 500
	var x, y, z, got [count]float32
	for i := range count {
		x[i] = float32(i)/17 - 12
		y[i] = float32(i/3)/29 - 2
		z[i] = float32(i/100) * 7.3
	}
	PerlinMany(got[:], [3][]float32{x[:], y[:], z[:]}, [3]float32{})
	for i := range count {
		if want := Perlin(mgl64.Vec3{float64(x[i]), float64(y[i]), float64(z[i])}); math.Abs(float64(got[i])-want) > 1e-5 {
			t.Fatalf("noise at (%v, %v, %v) is %v, want %v", x[i], y[i], z[i], got[i], want)
		}
	}
	for _, first := range [][]float32{x[:], z[:]} { // with z and y, neighbours are often the same
		HashMany(got[:], [][]float32{first, y[:]})
		for i := range count {
			if want := Hash(0).WithNumber(float64(first[i])).WithNumber(float64(y[i])).Unit(); got[i] != float32(want) {
				t.Fatalf("the hash of (%v, %v) is %v, want %v", first[i], y[i], got[i], want)
			}
		}
	}
}
