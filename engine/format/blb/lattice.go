package blb

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	maxVoxels     = 12_000
	maxSlabs      = 512          // along one axis
	slantSteps    = 2 * maxBoxes // the slabs that an axis's slanted faces are cut into
	thinnestSlab  = 10 * tolerance
	latticeMargin = 1e-9
)

// A lattice cuts a brick into voxels, along its own faces where it can. Unlike the
// game's grid, it is as fine as a small brick needs, and no finer for a large one.
type lattice struct {
	rulers [3]ruler
	size   cell
	bounds []box   // for each voxel, the box round what it holds of the brick, or noBox
	volume float64 // the brick's, as sampled by rays
}

func newLattice(extent cell, triangles []triangle) *lattice {
	l := &lattice{}
	var planes [3][]float64
	for axis := range planes {
		planes[axis] = rankPlanes(axis, float64(extent[axis]), triangles)
		l.size[axis] = min(len(planes[axis])-1, maxSlabs)
	}
	for l.size[0]*l.size[1]*l.size[2] > maxVoxels {
		l.size[slices.Index(l.size[:], slices.Max(l.size[:]))]--
	}
	for axis, count := range l.size {
		l.rulers[axis] = ruler{axis, slices.Sorted(slices.Values(planes[axis][:count+1])), latticeMargin}
	}
	l.bounds = slices.Repeat([]box{noBox}, l.size[0]*l.size[1]*l.size[2])
	// What a voxel holds reaches furthest at a face, or else at a corner of the voxel.
	for _, t := range triangles {
		l.addFace(t)
	}
	l.addInsideCorners(triangles)
	l.measure(triangles)
	return l
}

// rankPlanes returns the places at which to cut an axis, the most useful first: its ends,
// where flat faces lie, and even steps along the slanted ones.
func rankPlanes(axis int, extent float64, triangles []triangle) []float64 {
	flatArea := map[float64]float64{}
	slantLow, slantHigh := extent, 0.0
	for _, t := range triangles {
		bounds := polygon(t.corners[:]).bounds()
		area := math.Abs(t.area()[axis])
		if bounds.high[axis]-bounds.low[axis] <= tolerance {
			flatArea[bounds.low[axis]] += area
		} else if area > 1e-9 {
			slantLow, slantHigh = min(slantLow, bounds.low[axis]), max(slantHigh, bounds.high[axis])
		}
	}
	flats := slices.Sorted(maps.Keys(flatArea))
	slices.SortStableFunc(flats, func(a, b float64) int { return cmp.Compare(float32(flatArea[b]), float32(flatArea[a])) })
	var steps []float64
	if len(flats) > slantSteps { // some may be dropped, and then no stretch should go uncut
		steps = evenly(0, extent, maxBoxes)
	}
	if slantLow < slantHigh {
		steps = append(steps, evenly(slantLow, slantHigh, slantSteps)...)
	}
	largest := min(len(flats), maxBoxes)
	ranked := []float64{0, extent}
	sorted := []float64{0, extent}
	for _, plane := range slices.Concat(flats[:largest], steps, flats[largest:]) {
		i, _ := slices.BinarySearch(sorted, plane)
		if 0 < i && i < len(sorted) && min(plane-sorted[i-1], sorted[i]-plane) >= thinnestSlab {
			ranked = append(ranked, plane)
			sorted = slices.Insert(sorted, i, plane)
		}
	}
	return ranked
}

func (l *lattice) add(voxel cell, b box) {
	bounds := &l.bounds[l.size.index(voxel)]
	*bounds = bounds.union(b)
}

func (l *lattice) addFace(t triangle) {
	// A face on a plane belongs to the voxels behind it.
	bounds := polygon(t.corners[:]).bounds()
	for axis, facing := range t.area() {
		if bounds.high[axis]-bounds.low[axis] > latticeMargin {
			continue
		}
		for i := range t.corners {
			t.corners[i][axis] -= math.Copysign(4*latticeMargin, facing)
		}
	}
	for x, strip := range l.rulers[0].slice(t.corners[:]) {
		for y, column := range l.rulers[1].slice(strip) {
			for z, part := range l.rulers[2].slice(column) {
				l.add(cell{x, y, z}, part.bounds())
			}
		}
	}
}

// addInsideCorners follows a ray up each upright edge of each column of voxels. It runs
// a little way in from the edge, clear of the faces there and of any cracks between them.
func (l *lattice) addInsideCorners(triangles []triangle) {
	var places [2][]float64
	for axis := range places {
		planes := l.rulers[axis].planes
		inset := math.Abs(offCentre[axis])
		for slab := range l.size[axis] {
			places[axis] = append(places[axis], planes[slab]+inset, planes[slab+1]-inset)
		}
	}
	floors := l.rulers[2].planes
	for j, row := range castRays(triangles, places[0], places[1]) {
		for i, r := range row {
			x, y := l.rulers[0].planes[(i+1)/2], l.rulers[1].planes[(j+1)/2]
			for bottom, top := range r.inside(floors[l.size[2]]) {
				first, end := l.rulers[2].reached(bottom, top)
				for z := first; z < end; z++ {
					l.add(cell{i / 2, j / 2, z}, box{mgl64.Vec3{x, y, max(bottom, floors[z])}, mgl64.Vec3{x, y, min(top, floors[z+1])}})
				}
			}
		}
	}
}

func (l *lattice) measure(triangles []triangle) {
	const perSlab = 3
	for y, row := range castRays(triangles, spread(l.rulers[0], perSlab), spread(l.rulers[1], perSlab)) {
		for x, r := range row {
			column := l.voxel(cell{x / perSlab, y / perSlab, 0})
			size := column.high.Sub(column.low)
			for bottom, top := range r.inside(l.rulers[2].planes[l.size[2]]) {
				l.volume += size[0] * size[1] * (top - bottom) / (perSlab * perSlab)
			}
		}
	}
}

func (l *lattice) voxel(c cell) (b box) {
	for axis, r := range l.rulers {
		b.low[axis], b.high[axis] = r.planes[c[axis]], r.planes[c[axis]+1]
	}
	return b
}

// fillsSide reports whether the brick spans each voxel along a side of its box.
func (l *lattice) fillsSide(s side) bool {
	low, high := cell{}, l.size
	if s.sign > 0 {
		low[s.axis] = high[s.axis] - 1
	}
	high[s.axis] = low[s.axis] + 1
	for c := range cells(low, high) {
		wall := l.voxel(c)
		if s.sign > 0 {
			wall.low[s.axis] = wall.high[s.axis]
		} else {
			wall.high[s.axis] = wall.low[s.axis]
		}
		held := l.bounds[l.size.index(c)]
		for k := range wall.low {
			if held.low[k] > wall.low[k]+2*tolerance || held.high[k] < wall.high[k]-2*tolerance {
				return false
			}
		}
	}
	return true
}
