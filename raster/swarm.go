package raster

import "math"

// A Swarm is many copies of one geometry, or as many sprites.
//
// A sprite faces the eye, lies at one depth, and covers at least one pixel. It shows its surface
// at the shade 1: the whole of the Texture or, with none, a disc. It is clipped by its centre.
// Whatever a run's order, its sprites are drawn as given, after its triangles.
// A mirror does not recolour one that has a Blend or a DitheredBlend.
type Swarm struct {
	Geometry  *Geometry // nil for sprites
	Surfaces  []*Surface
	Particles []Particle
	ToView    [12]float32 // from the space of the particles' positions, as a [Batch] has it
	// Offset is added to the geometry's points before they are scaled.
	Offset [3]float32
	// SpriteSize is the width and height in view space of a sprite whose Size is 1.
	SpriteSize [2]float32
}

// A Particle is one member of a swarm. It draws nothing unless it is finite and its Size is above 0.
type Particle struct {
	Position [3]float32
	Size     float32
	Surface  uint16 // among the swarm's
}

// reserveCopies makes room for a batch for each copy of a geometry.
func (f *frame) reserveCopies(runs []Run) {
	count := 0
	for i := range runs {
		for k := range runs[i].Swarms {
			if swarm := &runs[i].Swarms[k]; swarm.Geometry != nil {
				count += len(swarm.Particles)
			}
		}
	}
	if count < len(f.copies) {
		clear(f.copies[count:]) // so that an old scene can be collected
	}
	f.copies = resized(f.copies, count)
}

// planSwarms cuts a run's swarms into jobs like o.
func (p *planner) planSwarms(o order, swarms []Swarm) {
	for i := range swarms {
		if swarm := &swarms[i]; swarm.Geometry != nil {
			batches := p.copies[p.copiesMade:][:len(swarm.Particles)]
			p.copiesMade += len(batches)
			swarm.expand(batches)
			p.planBatches(o, batches)
		}
	}
	for i := range swarms {
		if swarms[i].Geometry == nil {
			p.planSprites(o, &swarms[i])
		}
	}
}

// expand fills a batch for each particle. One that draws nothing still has its geometry,
// so that the frame's memory does not depend on how many do.
func (s *Swarm) expand(batches []Batch) {
	for i := range batches {
		particle, batch := &s.Particles[i], &batches[i]
		batch.Geometry = s.Geometry
		batch.Surface = s.Surfaces[particle.Surface]
		s.place(&batch.ToView, particle, &s.ToView, &[3]float32{})
	}
}

// place makes a particle's matrix from the swarm's, before which a pivot is taken from a position.
func (s *Swarm) place(own *[12]float32, particle *Particle, whole *[12]float32, pivot *[3]float32) {
	size := particle.Size
	if size <= 0 {
		size = float32(math.NaN())
	}
	var origin [3]float32
	for axis := range origin {
		origin[axis] = particle.Position[axis] - pivot[axis] + float32(size*s.Offset[axis])
	}
	for axis := range 3 {
		from, to := whole[4*axis:][:4], own[4*axis:][:4]
		to[0], to[1], to[2] = from[0]*size, from[1]*size, from[2]*size
		to[3] = along((*[4]float32)(from), &origin)
	}
}

// along applies one row of a matrix, or a plane, to a point.
func along(row *[4]float32, point *[3]float32) float32 {
	return float32(row[0]*point[0]) + float32(row[1]*point[1]) + float32(row[2]*point[2]) + row[3]
}
