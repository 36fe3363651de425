package raster

import (
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// bounds holds all the copies of a geometry.
func (s *Swarm) bounds() bounds {
	own := &s.Geometry.bounds
	var sides [3]interval
	for axis := range sides {
		center := own.center[axis] + float64(s.Offset[axis])
		first, last, side := center-own.extent[axis], center+own.extent[axis], nowhere
		for i := range s.Particles {
			at, size := float64(s.Particles[i].Position[axis]), float64(s.Particles[i].Size)
			low, high := at+float64(first*size), at+float64(last*size)
			if isWithin := low >= side.low && high <= side.high; !isWithin && size > 0 && finite(float32(low), float32(high)) {
				side = side.union(interval{low, high})
			}
		}
		sides[axis] = side
	}
	return boundsOf(sides, math.Inf(1))
}

func (c *cluster) position(vertex uint16) vector {
	at, lane := &c.vertices.blocks[vertex/kernel.Lanes].Position, vertex%kernel.Lanes
	return widened([3]float32{at[0][lane], at[1][lane], at[2][lane]})
}

// areaOf gives a triangle's normal, as long as twice its area.
func (c *cluster) areaOf(t *kernel.Triangle) vector {
	first := c.position(t.Corners[0])
	return outer(moved(c.position(t.Corners[1]), first, -1), moved(c.position(t.Corners[2]), first, -1))
}

// What [Geometry.isClosed] has found.
const (
	notKnown = iota
	open
	closed
)

// isClosed reports whether the faces' areas cancel, as a closed shape's do. Those that face the
// light then cast its whole shadow. A deformation does not change the answer.
func (g *Geometry) isClosed() bool {
	if g.closure.Load() == notKnown {
		var sum vector
		total := 0.0
		for i := range g.clusters {
			c := &g.clusters[i]
			for k := range c.triangles {
				area := c.areaOf(&c.triangles[k])
				sum = moved(sum, area, 1)
				total += length(area)
			}
		}
		closure := int32(open)
		if length(sum) < total*1e-4 {
			closure = closed
		}
		g.closure.Store(closure)
	}
	return g.closure.Load() == closed
}

// isPlainlyConvex reports whether a geometry of a few triangles cannot shadow itself.
func (g *Geometry) isPlainlyConvex() bool {
	const mostTriangles = 12
	if len(g.clusters) != 1 || len(g.clusters[0].triangles) > mostTriangles {
		return false
	}
	c := &g.clusters[0]
	for i := range c.triangles {
		normal, corner := c.areaOf(&c.triangles[i]), c.position(c.triangles[i].Corners[0])
		slack := length(normal) * length(widened(c.extent)) * 1e-6
		for vertex := range c.vertices.sources {
			if inner(normal, moved(c.position(uint16(vertex)), corner, -1)) > slack {
				return false
			}
		}
	}
	return true
}

// A body is a batch or a swarm under the light that casts shadows.
type body struct {
	batch *Batch
	swarm *Swarm // in its place
	box
	inLight [3]interval
	heights interval // in the world, from the eye
	reach   float64  // how long its shadow can be; 0 for none
	octaves uint8    // a bit for each map that it is drawn in
}

// surface returns the first of a swarm's, which stands for them all.
func (b *body) surface() *Surface {
	if b.swarm != nil {
		return b.swarm.Surfaces[0]
	}
	return b.batch.Surface
}

func (b *body) geometry() *Geometry {
	if b.swarm != nil {
		return b.swarm.Geometry
	}
	return b.batch.Geometry
}

func (b *body) toView() *[12]float32 {
	if b.swarm != nil {
		return &b.swarm.ToView
	}
	return &b.batch.ToView
}

func (b *body) triangles() int {
	if b.swarm != nil {
		return b.swarm.Geometry.triangles * len(b.swarm.Particles)
	}
	return b.batch.Geometry.triangles
}

// appendBodies appends what a run has, other than reflections and sprites.
func appendBodies(bodies []body, run *Run) []body {
	add := func(b body, own *bounds) {
		b.set(own, b.toView())
		if !own.isEmpty() && b.slack < math.MaxFloat64 && b.surface() != nil {
			bodies = append(bodies, b)
		}
	}
	addBatch := func(batch *Batch) {
		if batch.Geometry != nil {
			add(body{batch: batch}, &batch.Geometry.bounds)
		}
	}
	if run.Mirror != nil {
		addBatch(&run.Mirror.Face)
		return bodies
	}
	for i := range run.Batches {
		addBatch(&run.Batches[i])
	}
	for i := range run.Swarms {
		if swarm := &run.Swarms[i]; swarm.Geometry != nil {
			own := swarm.bounds()
			add(body{swarm: swarm}, &own)
		}
	}
	return bodies
}
