package raster

// The shadow maps are drawn in bands of rows, each by one thread and straight into the map.

import (
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A band is some rows of one map, in whole cells.
type band struct{ octave, top, bottom int }

// cutBands gives each map bands by its share of the work. They are few, since a caster is gone through in each that it touches.
func (s *shadows) cutBands(threads int) {
	total := 0
	for octave := range s.maps {
		total += s.maps[octave].work()
	}
	for octave := range s.maps {
		m := &s.maps[octave]
		if m.size.X == 0 {
			continue
		}
		count := max((threads*m.work()+total/2)/total, 1)
		rows := min(roundedUp((m.size.Y+count-1)/count, kernel.CellSize), kernel.TallestBand)
		for top := 0; top < m.size.Y; top += rows {
			s.bands = append(s.bands, band{octave, top, min(top+rows, m.size.Y)})
		}
		s.bandsLeft[octave].Store(int32((m.size.Y + rows - 1) / rows))
	}
	s.bandsTaken.Store(0)
}

// drawBands draws those that no other thread has taken.
func (c *caster) drawBands() {
	s := &c.shadows
	for int(s.bandsTaken.Load()) < len(s.bands) {
		if index := int(s.bandsTaken.Add(1)) - 1; index < len(s.bands) {
			c.drawBand(s.bands[index])
		}
	}
}

// work is counted in triangles.
func (m *shadowMap) work() int {
	const texelsAsDear = 32
	if m.size.X == 0 {
		return 0
	}
	return 1 + m.triangles + m.size.X*m.size.Y/texelsAsDear
}

// A caster is one thread's working memory for bands.
type caster struct {
	*frame
	into    *shadowMap
	heights []int16 // that map's
	band    kernel.Band

	projection kernel.Projection
	sifted     kernel.Sifted
	pointCount int // that those use

	// These are by axis. Only a cutout uses the first two, which have its texture's coordinates as their heights.
	points  [3][enoughPoints + kernel.MaxTriangles]kernel.Point
	spans   [3]kernel.Spans
	picture kernel.Sampler
}

// enoughPoints is few enough to stay in the cache.
const enoughPoints = 512

func (c *caster) drawBand(b band) {
	s := &c.shadows
	m := &s.maps[b.octave]
	stride := m.stride()
	c.into, c.heights = m, s.heights[m.start:]
	c.band = kernel.Band{Top: float32(b.top), Bottom: float32(b.bottom), Width: float32(m.size.X), Stride: float32(stride)}
	clear(c.heights[b.top*stride : b.bottom*stride])
	rows := interval{float64(b.top) - 1, float64(b.bottom)}.shifted(-m.offset[kernel.AxisV]).times(m.texel)
	for i := range s.bodies {
		if body := &s.bodies[i]; body.octaves&(1<<b.octave) != 0 && !body.inLight[kernel.AxisV].overlap(rows).isEmpty() {
			c.drawBody(body)
		}
	}
	c.flush()

	corners := m.corners()
	firstCell := m.sumStart + (b.top/kernel.CellSize+1)*corners.X + 1
	c.kernels.CountLayers(c.heights[b.top*stride:], s.sums[firstCell:], stride, (b.bottom-b.top)/kernel.CellSize)
	if s.bandsLeft[b.octave].Add(-1) == 0 {
		c.finishMap()
	}
}

func (c *caster) finishMap() {
	m := c.into
	clear(c.heights[m.size.Y*m.stride() : m.length()])
	corners, sums := m.corners(), c.shadows.sums[m.sumStart:]
	clear(sums[:corners.X])
	for y := range corners.Y {
		sums[y*corners.X] = 0
	}
	c.kernels.SumCells(sums, corners.X-1, corners.Y-1)
}

// flush draws the triangles that wait.
func (c *caster) flush() {
	points, spans := c.points[kernel.AxisH][:], &c.spans[kernel.AxisH]
	for next := 0; next < c.sifted.Count; {
		spans.Count = 0
		next = c.kernels.Scan(&c.band, &c.sifted, next, points, spans)
		c.kernels.Raise(c.heights, spans)
	}
	c.sifted.Count, c.pointCount = 0, 0
}

func (c *caster) drawBody(b *body) {
	g, surface := b.geometry(), b.surface()
	c.aimAt(b)
	if b.swarm == nil {
		c.drawGeometry(g, surface)
		return
	}
	whole := c.projection
	c.projection.Pivot = [3]float32{}
	for i := range b.swarm.Particles {
		b.swarm.place(&c.projection.Matrix, &b.swarm.Particles[i], &whole.Matrix, &whole.Pivot)
		c.drawGeometry(g, surface)
	}
}

// aimAt sets the projection for a body, and which of its faces are drawn.
func (c *caster) aimAt(b *body) {
	s, m := &c.shadows, c.into
	var placement kernel.Placement
	determinant := setMatrix(&placement, b.toView())
	toView := &placement.Matrix
	c.projection.Pivot = placement.Pivot
	for axis := range s.axes {
		scale, offset := 1/m.texel, m.offset[axis]
		if axis == kernel.AxisH {
			// It sinks by its rounding, so that a vast one does not shadow itself.
			scale, offset = float64(scale*s.heightScale), float64((offset-float64(b.slack*scale))*s.heightScale)
		}
		x, y, z := s.axes[axis][0]*scale, s.axes[axis][1]*scale, s.axes[axis][2]*scale
		along := func(column int) float64 {
			return float64(x*float64(toView[column])) + float64(y*float64(toView[4+column])) + float64(z*float64(toView[8+column]))
		}
		row := c.projection.Matrix[4*axis:][:4]
		row[0], row[1], row[2], row[3] = float32(along(0)), float32(along(1)), float32(along(2)), float32(along(3)+offset)
	}

	never := float32(math.Inf(1))
	switch surface := b.surface(); {
	case surface.TwoSided || surface.hasHoles() || !b.geometry().isClosed():
		c.band.Above, c.band.Below = 0, 0
	case determinant < 0 == s.isLeftHanded:
		c.band.Above, c.band.Below = 0, -never
	default:
		c.band.Above, c.band.Below = never, 0
	}
}

func (s *Surface) hasHoles() bool { return s.Cutout && s.Texture != nil && len(s.Texture.texels) > 0 }

func (c *caster) drawGeometry(g *Geometry, s *Surface) {
	for i := range g.clusters {
		cluster := &g.clusters[i]
		if !c.touches(cluster) || c.abandoned() {
			continue
		}
		if s.hasHoles() {
			c.drawCutout(cluster, s)
			continue
		}
		c.add(cluster)
		if c.sifted.Count > kernel.EnoughSifted || c.pointCount > enoughPoints {
			c.flush()
		}
	}
}

func (c *caster) add(cluster *cluster) {
	points := c.points[kernel.AxisH][:]
	c.kernels.Project(&c.projection, cluster.vertices.blocks, points[c.pointCount:])
	c.kernels.Sift(&c.band, cluster.triangles, points, c.pointCount, &c.sifted)
	c.pointCount += len(cluster.vertices.sources)
}

// touches reports whether a cluster's box reaches into the band.
func (c *caster) touches(cluster *cluster) bool {
	p := &c.projection
	within := func(axis int, low, high float32) bool {
		row := (*[4]float32)(p.Matrix[4*axis:])
		center, reach := row[3], float32(abs(row[3])*1e-6)+1 // more than any rounding
		for i, extent := range &cluster.extent {
			center += float32(row[i] * (cluster.center[i] - p.Pivot[i]))
			reach += float32(abs(row[i]) * (extent + float32((extent+abs(cluster.center[i])+abs(p.Pivot[i]))*1e-6)))
		}
		return center+reach >= low && center-reach <= high
	}
	return within(kernel.AxisV, c.band.Top, c.band.Bottom) && within(kernel.AxisU, 0, c.band.Width)
}

// drawCutout scans a cluster's triangles three times: with each of the texture's coordinates, and with their heights.
func (c *caster) drawCutout(cluster *cluster, s *Surface) {
	c.flush()
	c.add(cluster)
	for axis := range s.Scale {
		start := s.startOfTexture(axis)
		for i, point := range c.points[kernel.AxisH][:c.pointCount] {
			block, lane := &cluster.vertices.blocks[i/kernel.Lanes], i%kernel.Lanes
			point.H = float32([2]float32{block.U[lane], block.V[lane]}[axis]*s.Scale[axis]) + start
			c.points[axis][i] = point
		}
	}
	c.picture = s.Texture.sampler()
	for first, next := 0, 0; first < c.sifted.Count; first = next {
		for axis := range c.spans {
			c.spans[axis].Count = 0
			next = c.kernels.Scan(&c.band, &c.sifted, first, c.points[axis][:], &c.spans[axis])
		}
		c.kernels.RaiseCutout(c.heights, &c.spans, &c.picture)
	}
	c.sifted.Count, c.pointCount, c.picture = 0, 0, kernel.Sampler{}
}
