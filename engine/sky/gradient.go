package sky

import (
	"image"
	"math"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

// Gradient returns a cube whose stops are evenly spaced in angle, from straight up
// to the horizon.
func Gradient(stops []palette.RGB, below palette.RGB) *Object {
	const size = 192
	colors := palette.Gradient(512, stops)
	// Each picture is the same left and right.
	paint := func(direction func(a, b float64) (out, up float64)) *Shader {
		picture := image.NewNRGBA(image.Rect(0, 0, size, size))
		for y := range size {
			for x := range size / 2 {
				c := below
				if out, up := direction(1-(2*float64(x)+1)/size, 1-(2*float64(y)+1)/size); up > 0 {
					c = colors[int(math.Atan2(out, up)/(math.Pi/2)*float64(len(colors)-1)+0.5)]
				}
				picture.SetNRGBA(x, y, c.NRGBA())
				picture.SetNRGBA(size-1-x, y, c.NRGBA())
			}
		}
		return &Shader{Passes: []Pass{{Texture: texture.FromImage("", picture)}}}
	}
	side := paint(func(a, b float64) (float64, float64) { return math.Hypot(a, 1), b })
	cube := NewObject(Cube)
	cube.Sides = [6]*Shader{
		Front: side, Back: side, Left: side, Right: side,
		Up:   paint(func(a, b float64) (float64, float64) { return math.Hypot(a, b), 1 }),
		Down: paint(func(float64, float64) (float64, float64) { return 0, -1 }),
	}
	return cube
}
