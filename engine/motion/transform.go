// Package motion turns keys into a pose at any time, directly and not by stepping.
//
// Space is right-handed: X right, Y forward, Z up. Units are seconds and degrees.
package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Transform is an affine map: a point p goes to Matrix·p + Position.
type Transform struct {
	Matrix   mgl64.Mat3
	Position mgl64.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{Matrix: mgl64.Ident3()} }

// Apply maps a point.
func (a Transform) Apply(p mgl64.Vec3) mgl64.Vec3 {
	return a.Matrix.Mul3x1(p).Add(a.Position)
}

// Mul returns the transform that applies b and then a.
func (a Transform) Mul(b Transform) Transform {
	return Transform{Matrix: a.Matrix.Mul3(b.Matrix), Position: a.Apply(b.Position)}
}

// Inverse undoes a. Where a flattens space, the result's matrix is zero.
func (a Transform) Inverse() Transform {
	x, y, z := a.Matrix.Cols()
	volume := x.Dot(y.Cross(z))
	if volume == 0 {
		return Transform{}
	}
	inverse := mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / volume)
	return Transform{Matrix: inverse, Position: inverse.Mul3x1(a.Position).Mul(-1)}
}

// Finite reports whether a holds neither NaN nor infinity.
func (a Transform) Finite() bool {
	sum := a.Position[0] + a.Position[1] + a.Position[2]
	for _, v := range a.Matrix {
		sum += v
	}
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
