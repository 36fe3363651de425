package blb

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
)

// A cell is a place in a brick's grid, or a number of cells each way.
type cell [3]int

func (c cell) vector() mgl64.Vec3 { return mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])} }

func (c cell) String() string { return fmt.Sprintf("%d by %d studs by %d plates", c[0], c[1], c[2]) }

// cells yields those from low up to, but not including, high.
func cells(low, high cell) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for z := low[2]; z < high[2]; z++ {
			for y := low[1]; y < high[1]; y++ {
				for x := low[0]; x < high[0]; x++ {
					if !yield(cell{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// A grid says how much of each cell a brick fills. That is measured along upright
// rays, which count the faces that they enter and leave, so boxes may overlap.
type grid struct {
	size     cell
	contents []content
}

type content struct {
	filled         float32 // 0 to 1
	studs, sockets float32 // the share of its top under a genTop, and of its floor on a genBottom
}

const (
	raysPerStud = 4
	rayShare    = 1.0 / (raysPerStud * raysPerStud)
)

// A crossing is a ray entering the brick, with a step of 1, or leaving it, with -1.
type crossing struct {
	z    float64
	step int
}

func newGrid(size cell, faces []brick.Call) *grid {
	g := &grid{size: size, contents: make([]content, size[0]*size[1]*size[2])}
	rays := make([][]crossing, size[0]*size[1]*raysPerStud*raysPerStud)
	for _, face := range faces {
		for _, t := range quadFace.Triangulate(nil, face.Points[:]) {
			g.cross(rays, face.Generator, face.Points[t[0]], face.Points[t[1]], face.Points[t[2]])
		}
	}
	for i, ray := range rays {
		g.fill(i%(size[0]*raysPerStud)/raysPerStud, i/(size[0]*raysPerStud)/raysPerStud, ray)
	}
	// A part too thin for any ray to meet still takes up its cell.
	for _, face := range faces {
		inside := quadFace.Center(face.Points[:]).Sub(quadFace.Normal(face.Points[:]).Mul(4 * tolerance))
		c := g.at(cell{int(inside[0]), int(inside[1]), int(inside[2])})
		c.filled = max(c.filled, 2*tolerance)
	}
	return g
}

// at returns a cell's content; for one outside the grid, that of the nearest inside.
func (g *grid) at(c cell) *content {
	for k := range c {
		c[k] = min(max(c[k], 0), g.size[k]-1)
	}
	return &g.contents[(c[2]*g.size[1]+c[1])*g.size[0]+c[0]]
}

// cross adds a triangle to the rays that pass through it.
func (g *grid) cross(rays [][]crossing, generator brick.Generator, a, b, c mgl64.Vec3) {
	turn := func(p, q, r mgl64.Vec3) float64 { return (q[0]-p[0])*(r[1]-p[1]) - (q[1]-p[1])*(r[0]-p[0]) }
	area := turn(a, b, c)
	if math.Abs(area) < 1e-12 {
		return
	}
	low, high := cell{}, cell{2: 1}
	for k := range 2 {
		low[k] = max(int(min(a[k], b[k], c[k])*raysPerStud), 0)
		high[k] = min(int(max(a[k], b[k], c[k])*raysPerStud)+1, g.size[k]*raysPerStud)
	}
	for ray := range cells(low, high) {
		// Off centre by odd amounts, so that no ray runs along an edge.
		p := ray.vector().Add(mgl64.Vec3{0.5 + math.Pi/400, 0.5 - math.E/400}).Mul(1.0 / raysPerStud)
		u, v, w := turn(p, b, c)/area, turn(a, p, c)/area, turn(a, b, p)/area
		if min(u, v, w) < 0 {
			continue
		}
		z, index := u*a[2]+v*b[2]+w*c[2], ray[1]*g.size[0]*raysPerStud+ray[0]
		rays[index] = append(rays[index], crossing{z, -int(math.Copysign(1, area))})
		at := cell{ray[0] / raysPerStud, ray[1] / raysPerStud, int(math.Floor(z + tolerance))}
		if generator == brick.Bottom && area < 0 {
			g.at(at).sockets += rayShare
		}
		if at[2] = int(math.Floor(z - tolerance)); generator == brick.Top && area > 0 {
			g.at(at).studs += rayShare
		}
	}
}

// fill adds one ray's share to its column. Where a brick is open at the top, it is
// filled all the way up.
func (g *grid) fill(x, y int, ray []crossing) {
	slices.SortFunc(ray, func(a, b crossing) int { return cmp.Compare(a.z, b.z) })
	depth := 0
	for i, c := range ray {
		top := float64(g.size[2])
		if i+1 < len(ray) {
			top = ray[i+1].z
		}
		if depth += c.step; depth == 0 {
			continue
		}
		for z := int(c.z); float64(z) < top; z++ {
			g.at(cell{x, y, z}).filled += float32(rayShare * (min(top, float64(z+1)) - max(c.z, float64(z))))
		}
	}
}

func (g *grid) occupied(c cell) bool {
	return c[2] >= 0 && c[2] < g.size[2] && g.at(c).filled > tolerance
}

func (g *grid) symbol(c cell) byte {
	up := g.at(c).studs >= 0.5 && !g.occupied(cell{c[0], c[1], c[2] + 1})
	down := g.at(c).sockets >= 0.5 && !g.occupied(cell{c[0], c[1], c[2] - 1})
	switch {
	case !g.occupied(c):
		return '-'
	case up && down:
		return 'b'
	case up:
		return 'u'
	case down:
		return 'd'
	}
	return 'x'
}

// solidSide reports whether the brick is in every cell along a side of its box.
func (g *grid) solidSide(s side) bool {
	low, high := cell{}, g.size
	if s.sign > 0 {
		low[s.axis] = high[s.axis] - 1
	}
	high[s.axis] = low[s.axis] + 1
	for c := range cells(low, high) {
		if !g.occupied(c) {
			return false
		}
	}
	return true
}
