package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// hardOutlines give corner i of count, counter-clockwise.
var hardOutlines = map[string]func(i, count int, random *rand.Rand) mgl64.Vec2{
	"star":   func(i, count int, _ *rand.Rand) mgl64.Vec2 { return polar(float64(i)/float64(count), float64(1+i%2)) },
	"ragged": func(i, count int, r *rand.Rand) mgl64.Vec2 { return polar(float64(i)/float64(count), 0.1+r.Float64()) },
	"spiral": func(i, count int, _ *rand.Rand) mgl64.Vec2 {
		turns := 40 * float64(min(i, count-1-i)) / float64(count)
		if i < count/2 {
			return polar(turns, turns+1.5)
		}
		return polar(turns, turns+1)
	},
	"comb": func(i, count int, _ *rand.Rand) mgl64.Vec2 {
		if i < 2 {
			return mgl64.Vec2{float64(i * count), -1}
		}
		return mgl64.Vec2{float64(count - i), float64(i % 2 * 100)}
	},
	"tangle": func(_, _ int, r *rand.Rand) mgl64.Vec2 { return mgl64.Vec2{float64(r.IntN(40)), float64(r.IntN(40))} },
}

func polar(turns, radius float64) mgl64.Vec2 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return mgl64.Vec2{radius * cos, radius * sin}
}

func outlineOf(name string, count int, random *rand.Rand) []mgl64.Vec2 {
	flat := make([]mgl64.Vec2, count)
	for i := range flat {
		flat[i] = hardOutlines[name](i, count, random)
	}
	return flat
}

// clipEarsPlainly defines the result: it tries every corner against every inward one, round after round.
func clipEarsPlainly(flat []mgl64.Vec2) (triangles [][3]int) {
	var left, inward []int
	for i := range flat {
		left = append(left, i)
		if turn(flat[(i+len(flat)-1)%len(flat)], flat[i], flat[(i+1)%len(flat)]) <= 0 {
			inward = append(inward, i)
		}
	}
	for at, misses := 0, 0; len(left) > 2; at = (at + 1) % len(left) {
		ear := [3]int{left[(at+len(left)-1)%len(left)], left[at], left[(at+1)%len(left)]}
		a, b, c := flat[ear[0]], flat[ear[1]], flat[ear[2]]
		isEar := turn(a, b, c) == 0 && (a == b || b == c || a == c) || turn(a, b, c) > 0 && !slices.ContainsFunc(inward, func(i int) bool {
			p := flat[i]
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		})
		if misses <= len(left) {
			if misses++; !isEar {
				continue
			}
			misses = 0
		}
		triangles = append(triangles, ear)
		left = slices.Delete(left, at, at+1)
		inward = slices.DeleteFunc(inward, func(i int) bool { return i == ear[1] })
	}
	return triangles
}

func TestTheQuickSearchFindsTheSameEarsAsThePlainOne(t *testing.T) {
	for name := range hardOutlines {
		random := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			flat := outlineOf(name, 4+random.IntN(400), random)
			if !slices.Equal(clipEars(nil, flat), clipEarsPlainly(flat)) {
				t.Fatalf("a %s of %d corners is cut differently", name, len(flat))
			}
		}
	}
}

func BenchmarkAFaceOf65000Corners(b *testing.B) {
	for name := range hardOutlines {
		flat := outlineOf(name, 65000, rand.New(rand.NewPCG(1, 2)))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				clipEars(nil, flat)
			}
		})
	}
}
