// Package fit chooses the colours of the free palette slots, and finds the slot
// for a colour. Distances are measured in Oklab, so that they match the eye's.
package fit

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/vexlive/vexlive/engine/palette"
)

// lab is a colour in Oklab: lightness, then two axes of hue.
type lab [3]float32

// flare is stray light on the screen. Without it Oklab's cube root makes steps
// near black, which nobody can see, count for more than any others.
const flare = 0.003

// A wrong hue shows as a stain, a wrong lightness only as a band.
const hueWeight = 1.5

var linear = func() (table [256]float64) {
	for i := range table {
		table[i], _, _ = colorful.Color{R: float64(i) / 255}.LinearRgb()
		table[i] += flare
	}
	return table
}()

func labOf(c palette.RGB) lab {
	l, a, b := colorful.XyzToOkLab(colorful.LinearRgbToXyz(linear[c[0]], linear[c[1]], linear[c[2]]))
	return lab{float32(l), float32(a * hueWeight), float32(b * hueWeight)}
}

// distance is squared. The conversions keep a compiler from fusing the sum, which
// would give another palette on another processor.
func (a lab) distance(b lab) float32 {
	l, u, v := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(l*l) + float32(u*u) + float32(v*v)
}

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }
