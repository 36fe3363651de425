package raster

import (
	"image"
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// nearest stands in for a near plane at the eye.
const nearest = 1e-9

// aim readies the binner for a view, and reports whether anything can show in it.
func (b *binner) aim(v View, mirror *Mirror) bool {
	lens := kernel.Lens{
		Center: [2]float32{v.CenterX * kernel.Subpixels, v.CenterY * kernel.Subpixels},
		Focal:  [2]float32{v.FocalX * kernel.Subpixels, -v.FocalY * kernel.Subpixels},
		Near:   max(v.Near, nearest),
		Far:    math.MaxFloat32,
	}
	if v.Far > 0 {
		lens.Far = min(v.Far, lens.Far)
	}
	if mirror != nil {
		lens.Mirror = mirror.Plane
	}
	b.placement.Lens = lens
	clip := b.clip
	if mirror != nil {
		clip = clip.Intersect(b.boundsOnScreen(&mirror.Face))
	}
	b.clipper.aim(&b.placement.Lens, clip)
	b.culling.Low = [2]int32{int32(clip.Min.X), int32(clip.Min.Y)}
	b.culling.High = [2]int32{int32(clip.Max.X), int32(clip.Max.Y)}
	return !clip.Empty() && finite(lens.Center[0], lens.Center[1], lens.Focal[0], lens.Focal[1], lens.Near) && finite(lens.Mirror[:]...)
}

// boundsOnScreen gives a rectangle that holds all of a batch's pixels.
func (b *binner) boundsOnScreen(batch *Batch) (bounds image.Rectangle) {
	if batch.Geometry == nil || batch.Surface == nil || !b.place(&batch.ToView, batch.Surface) {
		return bounds
	}
	lens := &b.placement.Lens
	for i := range batch.Geometry.clusters {
		center, extent := b.boxInView(&batch.Geometry.clusters[i])
		near, far := center[1]-extent[1], center[1]+extent[1]
		if far < float64(lens.Near) {
			continue
		}
		near = max(near, float64(lens.Near))
		var low, high [2]int
		for axis := range low {
			from, to := center[2*axis]-extent[2*axis], center[2*axis]+extent[2*axis]
			one, other := snap(lens, axis, min(from/near, from/far)), snap(lens, axis, max(to/near, to/far))
			low[axis], high[axis] = int(kernel.FirstPixel(min(one, other)))-1, int(kernel.FirstPixel(max(one, other)))+1
		}
		bounds = bounds.Union(image.Rect(low[0], low[1], high[0], high[1]))
	}
	return bounds
}

// place readies the binner for a batch's matrix, and reports whether that is finite.
func (b *binner) place(m *[12]float32, s *Surface) bool {
	if !finite(m[:]...) {
		return false
	}
	p := &b.placement
	determinant := setMatrix(p, m)
	c := &b.culling
	switch focal := &p.Lens.Focal; {
	case s.TwoSided:
		c.Clockwise, c.CounterClockwise = -1, -1
	case (determinant < 0) == ((focal[0] < 0) == (focal[1] < 0)):
		c.Clockwise, c.CounterClockwise = 0, -1
	default:
		c.Clockwise, c.CounterClockwise = -1, 0
	}
	return true
}

// setMatrix gives a placement a matrix, with its pivot and its map of normals.
func setMatrix(p *kernel.Placement, m *[12]float32) (determinant float64) {
	p.Matrix, p.Pivot = *m, [3]float32{}

	// The cofactors are the inverse transpose times the determinant, and exist
	// even for a matrix that flattens.
	n := &p.Normals
	n[0], n[1], n[2] = cross(m[4:], m[8:])
	n[3], n[4], n[5] = cross(m[8:], m[0:])
	n[6], n[7], n[8] = cross(m[0:], m[4:])
	determinant = product(m[0], n[0]) + product(m[1], n[1]) + product(m[2], n[2])
	if abs(m[3])+abs(m[7])+abs(m[11]) > farFromOrigin {
		pivotOnEye(p, determinant)
	}
	if determinant < 0 {
		for i := range n {
			n[i] = -n[i]
		}
	}
	return determinant
}

// farFromOrigin is where single precision begins to lose a ten-thousandth of a unit.
const farFromOrigin = 128

// pivotOnEye makes positions count from the eye. In a large world, what is near
// then comes from small numbers, not from the difference of large ones. The pivot
// depends on the matrix alone, so geometries that meet still do.
func pivotOnEye(p *kernel.Placement, determinant float64) {
	m, n := &p.Matrix, &p.Normals
	var eye [3]float32
	for i := range eye {
		eye[i] = float32(-(product(n[i], m[3]) + product(n[3+i], m[7]) + product(n[6+i], m[11])) / determinant)
	}
	var rest [3]float32
	for i := range rest {
		row := m[4*i:]
		x, y, z := product(row[0], eye[0]), product(row[1], eye[1]), product(row[2], eye[2])
		if !(math.Abs(x)+math.Abs(y)+math.Abs(z) < 4*float64(abs(m[3])+abs(m[7])+abs(m[11]))) {
			return // The matrix nearly flattens, and the eye is nowhere.
		}
		rest[i] = float32(x + y + z + float64(row[3]))
	}
	p.Pivot, m[3], m[7], m[11] = eye, rest[0], rest[1], rest[2]
}

// toView gives one coordinate of a vertex in view space.
func (b *binner) toView(c *cluster, vertex uint16, axis int) float64 {
	position, lane := &c.vertices.blocks[vertex/kernel.Lanes].Position, vertex%kernel.Lanes
	return b.pointToView(position[0][lane], position[1][lane], position[2][lane], axis)
}

func (b *binner) pointToView(x, y, z float32, axis int) float64 {
	row, pivot := b.placement.Matrix[4*axis:][:4], &b.placement.Pivot
	term := func(i int, at float32) float64 { return float64(float64(row[i]) * (float64(at) - float64(pivot[i]))) }
	return term(0, x) + term(1, y) + term(2, z) + float64(row[3])
}

// boxInView gives a box in view space that holds a cluster.
func (b *binner) boxInView(c *cluster) (center, extent [3]float64) {
	for axis := range center {
		row := b.placement.Matrix[4*axis:]
		center[axis] = b.pointToView(c.center[0], c.center[1], c.center[2], axis)
		for i := range c.extent {
			// The box is a little larger than its rounded numbers say.
			extent[axis] += product(abs(row[i]), c.extent[i]+float32((c.extent[i]+abs(c.center[i]))*1e-6))
		}
	}
	return center, extent
}

// mayShow reports whether a cluster's box reaches into the view.
func (b *binner) mayShow(c *cluster) bool {
	center, extent := b.boxInView(c)
	for _, h := range &b.clipper.visible {
		reach := halfSpace{math.Abs(h[0]), math.Abs(h[1]), math.Abs(h[2])}
		if h.distance(&center)+reach.distance(&extent) < 0 {
			return false
		}
	}
	return true
}

func cross(a, b []float32) (x, y, z float32) {
	return float32(a[1]*b[2]) - float32(a[2]*b[1]), float32(a[2]*b[0]) - float32(a[0]*b[2]), float32(a[0]*b[1]) - float32(a[1]*b[0])
}

// product is exact.
func product(a, b float32) float64 { return float64(float64(a) * float64(b)) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
