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
	points     [kernel.MaxTriangles]kernel.Point
	spans      kernel.Spans

	// These have a texture's coordinates in place of the heights.
	cutoutPoints [2][kernel.MaxTriangles]kernel.Point
	cutout       [2]kernel.Spans
}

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

func (c *caster) flush() {
	c.kernels.Raise(c.heights, &c.spans)
	c.spans.Count = 0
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
		c.kernels.Project(&c.projection, cluster.vertices.blocks, c.points[:])
		if s.hasHoles() {
			c.drawCutout(cluster, s)
			continue
		}
		for taken := 0; taken < len(cluster.triangles); {
			taken += c.kernels.Scan(&c.band, cluster.triangles[taken:], c.points[:], &c.spans)
			if c.spans.Count >= kernel.EnoughSpans {
				c.flush()
			}
		}
	}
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

// drawCutout scans a cluster's triangles three times: with their heights, and with each of the texture's coordinates.
func (c *caster) drawCutout(cluster *cluster, s *Surface) {
	c.flush()
	picture := s.Texture.sampler()
	for axis := range c.cutoutPoints {
		for i := range cluster.vertices.sources {
			block, lane := &cluster.vertices.blocks[i/kernel.Lanes], i%kernel.Lanes
			coordinate := [2]float32{block.U[lane], block.V[lane]}[axis]
			c.cutoutPoints[axis][i] = c.points[i]
			c.cutoutPoints[axis][i].H = float32(coordinate*s.Scale[axis]) + s.startOfTexture(axis)
		}
	}
	for taken := 0; taken < len(cluster.triangles); {
		triangles := cluster.triangles[taken:]
		for axis := range c.cutout {
			c.cutout[axis].Count = 0
			c.kernels.Scan(&c.band, triangles, c.cutoutPoints[axis][:], &c.cutout[axis])
		}
		taken += c.kernels.Scan(&c.band, triangles, c.points[:], &c.spans)
		kernel.RaiseCutout(c.heights, &c.spans, &c.cutout[0], &c.cutout[1], &picture)
		c.spans.Count = 0
	}
}
