package raster

import (
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A mapper is one thread's working memory for drawing casters into a band.
type mapper struct {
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
	picture kernel.Sampler // a local one would be allocated
}

// enoughPoints is few enough to stay in the cache.
const enoughPoints = 512

func (p *mapper) drawBody(b *body) {
	g, surface := b.geometry(), b.surface()
	p.aimAt(b)
	if b.swarm == nil {
		p.drawGeometry(g, surface)
		return
	}
	whole := p.projection
	p.projection.Pivot = [3]float32{}
	for i := range b.swarm.Particles {
		b.swarm.place(&p.projection.Matrix, &b.swarm.Particles[i], &whole.Matrix, &whole.Pivot)
		p.drawGeometry(g, surface)
	}
}

// aimAt sets the projection for a body, and which of its faces are drawn.
func (p *mapper) aimAt(b *body) {
	s, m := &p.shadows, p.into
	var placement kernel.Placement
	determinant := setMatrix(&placement, b.toView())
	toView := &placement.Matrix
	p.projection.Pivot = placement.Pivot
	for axis := range s.axes {
		scale, offset := 1/m.texel, m.offset[axis]
		if axis == kernel.AxisH {
			// It sinks by its rounding, so that a vast one does not shadow itself.
			scale, offset = float64(scale*s.heightScale), s.heightOf(offset-float64(b.slack*scale))
		}
		x, y, z := s.axes[axis][0]*scale, s.axes[axis][1]*scale, s.axes[axis][2]*scale
		along := func(column int) float64 {
			return float64(x*float64(toView[column])) + float64(y*float64(toView[4+column])) + float64(z*float64(toView[8+column]))
		}
		row := p.projection.Matrix[4*axis:][:4]
		row[0], row[1], row[2], row[3] = float32(along(0)), float32(along(1)), float32(along(2)), float32(along(3)+offset)
	}
	p.chooseFaces(b, determinant)
}

// chooseFaces leaves out those of a closed body that are turned from the light.
func (p *mapper) chooseFaces(b *body, determinant float64) {
	never := float32(math.Inf(1))
	switch surface := b.surface(); {
	case surface.TwoSided || surface.hasHoles() || !b.geometry().isClosed():
		p.band.Above, p.band.Below = 0, 0
	case (determinant < 0) == p.shadows.isLeftHanded:
		p.band.Above, p.band.Below = 0, -never
	default:
		p.band.Above, p.band.Below = never, 0
	}
}

func (s *Surface) hasHoles() bool { return s.Cutout && s.Texture != nil && len(s.Texture.texels) > 0 }

func (p *mapper) drawGeometry(g *Geometry, s *Surface) {
	for i := range g.clusters {
		cluster := &g.clusters[i]
		if !p.touches(cluster) || p.abandoned() {
			continue
		}
		if s.hasHoles() {
			p.drawCutout(cluster, s)
			continue
		}
		p.add(cluster)
		if p.sifted.Count > kernel.EnoughSifted || p.pointCount > enoughPoints {
			p.flush()
		}
	}
}

func (p *mapper) add(cluster *cluster) {
	points := p.points[kernel.AxisH][:]
	p.kernels.Project(&p.projection, cluster.vertices.blocks, points[p.pointCount:])
	p.kernels.Sift(&p.band, cluster.triangles, points, p.pointCount, &p.sifted)
	p.pointCount += len(cluster.vertices.sources)
}

// touches reports whether a cluster's box reaches into the band.
func (p *mapper) touches(cluster *cluster) bool {
	projection := &p.projection
	within := func(axis int, low, high float32) bool {
		row := (*[4]float32)(projection.Matrix[4*axis:])
		center, reach := row[3], float32(abs(row[3])*1e-6)+1 // more than any rounding
		for i, extent := range &cluster.extent {
			center += float32(row[i] * (cluster.center[i] - projection.Pivot[i]))
			reach += float32(abs(row[i]) * (extent + float32((extent+abs(cluster.center[i])+abs(projection.Pivot[i]))*1e-6)))
		}
		return center+reach >= low && center-reach <= high
	}
	return within(kernel.AxisV, p.band.Top, p.band.Bottom) && within(kernel.AxisU, 0, p.band.Width)
}

// drawCutout scans a cluster's triangles three times: with each of the texture's coordinates, and with their heights.
func (p *mapper) drawCutout(cluster *cluster, s *Surface) {
	p.flush()
	p.add(cluster)
	for axis := range s.Scale {
		start := s.startOfTexture(axis)
		for i, point := range p.points[kernel.AxisH][:p.pointCount] {
			block, lane := &cluster.vertices.blocks[i/kernel.Lanes], i%kernel.Lanes
			point.H = float32([2]float32{block.U[lane], block.V[lane]}[axis]*s.Scale[axis]) + start
			p.points[axis][i] = point
		}
	}
	p.picture = s.Texture.sampler()
	for first, next := 0, 0; first < p.sifted.Count; first = next {
		for axis := range p.spans {
			p.spans[axis].Count = 0
			next = p.kernels.Scan(&p.band, &p.sifted, first, p.points[axis][:], &p.spans[axis])
		}
		p.kernels.RaiseCutout(p.heights, &p.spans, &p.picture)
	}
	p.sifted.Count, p.pointCount, p.picture = 0, 0, kernel.Sampler{}
}

// flush draws the triangles that wait.
func (p *mapper) flush() {
	points, spans := p.points[kernel.AxisH][:], &p.spans[kernel.AxisH]
	for next := 0; next < p.sifted.Count; {
		spans.Count = 0
		next = p.kernels.Scan(&p.band, &p.sifted, next, points, spans)
		p.kernels.Raise(p.heights, spans)
	}
	p.sifted.Count, p.pointCount = 0, 0
}
