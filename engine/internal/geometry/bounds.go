package geometry

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
)

// Bounds are a sphere and a box around some points. The zero value has the eye inside it.
type Bounds struct {
	Center mgl64.Vec3
	Radius float64
	Reach  mgl64.Vec3 // from the centre to a corner of the box
}

// BoundsOf returns the bounds of some points.
func BoundsOf(points []mgl64.Vec3) Bounds {
	low, high := (&mesh.Mesh{Points: points}).Bounds()
	size := high.Sub(low)
	return Bounds{Center: low.Add(high).Mul(0.5), Radius: size.Len() / 2, Reach: size.Mul(0.5)}
}

// Origin returns the point from which to measure what lies in the bounds. The rasterizer's
// 32-bit numbers step by half a unit at a map's coordinates, so a far mesh gets its centre.
func (b Bounds) Origin() mgl64.Vec3 {
	const farInRadii, farInUnits = 1 << 10, 1 << 15
	distance := b.Center.Len()
	if distance > farInRadii*b.Radius || distance > max(farInUnits, b.Radius) {
		return b.Center
	}
	return mgl64.Vec3{}
}

// In returns a sphere that holds the bounds after a transform.
func (b Bounds) In(t *motion.Transform) Bounds {
	// No direction is stretched by more than the root of the largest row sum of MᵀM.
	gram := t.Matrix.Transpose().Mul3(t.Matrix).Abs().Mul3x1(mgl64.Vec3{1, 1, 1})
	return Bounds{Center: t.Apply(b.Center), Radius: b.Radius * math.Sqrt(max(gram[0], gram[1], gram[2]))}
}

// SeenThrough reports whether two spheres overlap as seen from the origin.
func (b Bounds) SeenThrough(window Bounds) bool {
	distance := b.Center.Len()
	windowDistance := window.Center.Len()
	if distance <= b.Radius || windowDistance <= window.Radius {
		return true
	}
	cosine := b.Center.Dot(window.Center) / (distance * windowDistance)
	return cosine >= math.Cos(math.Asin(b.Radius/distance)+math.Asin(window.Radius/windowDistance))
}

// Single returns a vector in the rasterizer's precision.
func Single(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
