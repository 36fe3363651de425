package blb

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
)

// A ray is an upright line through a brick: its crossings, from the lowest. It counts
// the faces that it enters and leaves, so parts may overlap.
type ray []crossing

type crossing struct {
	z         float64
	step      int8 // 1 on entering the brick, and -1 on leaving it
	generator brick.Generator
}

// offCentre moves rays in X and Y by odd amounts, so that none runs along an edge.
var offCentre = [2]float64{math.Pi / 1600, -math.E / 1600}

// castRays returns a ray for each x and y, by y and then by x. Both lists rise.
func castRays(triangles []triangle, xs, ys []float64) [][]ray {
	rays := make([][]ray, len(ys))
	for y := range rays {
		rays[y] = make([]ray, len(xs))
	}
	turn := func(p, q, r mgl64.Vec3) float64 { return (q[0]-p[0])*(r[1]-p[1]) - (q[1]-p[1])*(r[0]-p[0]) }
	for _, t := range triangles {
		a, b, c := t.corners[0], t.corners[1], t.corners[2]
		area := turn(a, b, c)
		if math.Abs(area) < 1e-12 {
			continue
		}
		step := -int8(math.Copysign(1, area))
		bounds := polygon(t.corners[:]).bounds()
		firstX := sort.SearchFloat64s(xs, bounds.low[0])
		for y := sort.SearchFloat64s(ys, bounds.low[1]); y < len(ys) && ys[y] <= bounds.high[1]; y++ {
			for x := firstX; x < len(xs) && xs[x] <= bounds.high[0]; x++ {
				p := mgl64.Vec3{xs[x], ys[y]}
				u, v, w := turn(p, b, c)/area, turn(a, p, c)/area, turn(a, b, p)/area
				if min(u, v, w) >= 0 {
					rays[y][x] = append(rays[y][x], crossing{a[2] + v*(b[2]-a[2]) + w*(c[2]-a[2]), step, t.generator})
				}
			}
		}
	}
	for _, row := range rays {
		for _, r := range row {
			slices.SortFunc(r, func(a, b crossing) int { return cmp.Compare(a.z, b.z) })
		}
	}
	return rays
}

// spread returns the places of rays that share each of a ruler's slabs equally.
func spread(r ruler, perSlab int) (places []float64) {
	for slab := range r.count() {
		width := r.planes[slab+1] - r.planes[slab]
		for i := range perSlab {
			places = append(places, r.planes[slab]+width*((float64(i)+0.5)/float64(perSlab)+offCentre[r.axis]))
		}
	}
	return places
}

// inside yields the bottom and top of each stretch that is in the brick. Where a brick
// is open at the top, the last one runs up to the ceiling.
func (r ray) inside(ceiling float64) iter.Seq2[float64, float64] {
	return func(yield func(bottom, top float64) bool) {
		depth := 0
		for i, c := range r {
			depth += int(c.step)
			top := ceiling
			if i+1 < len(r) {
				top = r[i+1].z
			}
			if depth != 0 && top-c.z > 1e-9 && !yield(c.z, top) {
				return
			}
		}
	}
}
