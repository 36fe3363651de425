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

// turn is positive where a, b, c run counter-clockwise.
func turn(a, b, c mgl64.Vec2) float64 {
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}

// clipEars cuts off one corner after another whose triangle holds no other corner.
func clipEars(triangles [][3]int, flat []mgl64.Vec2) [][3]int {
	count := len(flat)
	previous, next := make([]int, count), make([]int, count)
	var inward []int // only these can lie in an ear
	for i := range count {
		previous[i], next[i] = (i+count-1)%count, (i+1)%count
		if turn(flat[previous[i]], flat[i], flat[next[i]]) <= 0 {
			inward = append(inward, i)
		}
	}
	isEar := func(i int) bool {
		a, b, c := flat[previous[i]], flat[i], flat[next[i]]
		if area := turn(a, b, c); area <= 0 {
			return area == 0 && (a == b || b == c || a == c)
		}
		for _, other := range inward {
			p := flat[other]
			// A hole is joined to the outline by an edge walked both ways, so corners repeat.
			if next[other] >= 0 && p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
				return false
			}
		}
		return true
	}
	// A face that crosses itself runs out of ears; from then on corners go in turn.
	for i, left, misses := 0, count, 0; left > 2; {
		if misses <= left && !isEar(i) {
			i, misses = next[i], misses+1
			continue
		}
		before, after := previous[i], next[i]
		triangles = append(triangles, [3]int{before, i, after})
		next[before], previous[after], next[i] = after, before, -1
		if misses <= left {
			misses = 0
		}
		i, left = next[after], left-1
	}
	return triangles
}
