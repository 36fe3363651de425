package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Triangulate appends the face's len(Corners)-2 triangles, as indices into its corners.
func (f *Face) Triangulate(triangles [][3]int, points []mgl64.Vec3) [][3]int {
	if !f.Convex(points) {
		return clipEars(triangles, f.flatten(points))
	}
	for i := 2; i < len(f.Corners); i++ {
		triangles = append(triangles, [3]int{0, i - 1, i})
	}
	return triangles
}

// Convex reports whether no corner of the face turns inwards.
func (f *Face) Convex(points []mgl64.Vec3) bool {
	count := len(f.Corners)
	if count == 3 {
		return true
	}
	area := f.Area(points)
	tolerance := -1e-9 * area.Dot(area)
	// A repeated corner must not hide a turn, so edges of no length are passed over.
	var entering mgl64.Vec3
	for i := range count + 2 {
		leaving := points[f.Corners[(i+1)%count].Point].Sub(points[f.Corners[i%count].Point])
		if leaving == (mgl64.Vec3{}) {
			continue
		}
		if entering.Cross(leaving).Dot(area) < tolerance {
			return false
		}
		entering = leaving
	}
	return true
}

// flatten drops the axis that the face faces most, leaving it counter-clockwise.
func (f *Face) flatten(points []mgl64.Vec3) []mgl64.Vec2 {
	area := f.Area(points)
	axis := 0
	for k := range area {
		if math.Abs(area[k]) > math.Abs(area[axis]) {
			axis = k
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if area[axis] < 0 {
		u, v = v, u
	}
	flat := make([]mgl64.Vec2, len(f.Corners))
	for i, corner := range f.Corners {
		flat[i] = mgl64.Vec2{points[corner.Point][u], points[corner.Point][v]}
	}
	return flat
}

// turn is positive where a, b, c run counter-clockwise. The products are rounded apart on
// every processor, so that a repeated point gives exactly 0.
func turn(a, b, c mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}
