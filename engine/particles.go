package engine

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/geometry"
	"github.com/vexlive/vexlive/engine/internal/surface"
	"github.com/vexlive/vexlive/engine/internal/swarm"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// Particles are many copies in one node: of a mesh or, with none, of a sprite. A sprite faces
// the camera and is not lit. It shows the texture of the node's material, or else a disc.
type Particles struct {
	Count  int
	Mesh   *mesh.Mesh
	Colors []palette.RGB // the 256 that an index stands for; nil for the material's ramp or slots
	// NewProgram is called for each part that shows the node. The program's pixels are the particles,
	// in rows of [effect.Span]. Its results are x, y and z in the node's space, the size, an
	// index from 0 to 255, and a colour as r<<16 | g<<8 | b. Either of the last two is -1 if it is not given.
	NewProgram func() effect.Program
}

// Triangles returns how many are drawn. A sprite counts as two.
func (p *Particles) Triangles() int {
	if p.Mesh == nil {
		return 2 * p.Count
	}
	return p.Count * p.Mesh.Triangles()
}

// retimed returns particles that are placed at another time than the one asked for.
func (p *Particles) retimed(ownTime func(float64) float64) *Particles {
	retimed := *p
	retimed.NewProgram = func() effect.Program { return retimedProgram{p.NewProgram(), ownTime} }
	return &retimed
}

type retimedProgram struct {
	effect.Program
	ownTime func(float64) float64
}

// Bind takes the played time.
func (p retimedProgram) Bind(t float64, size image.Point) (effect.Needs, error) {
	return p.Program.Bind(p.ownTime(t), size)
}

// copies are what an object has in place of its pieces, if it is a node of particles.
type copies struct {
	placer  *swarm.Placer
	pieces  []copiedPiece
	aspect  float32 // a sprite's height over its width
	origin  [3]float32
	isBound bool // for the last frame that showed it
}

// A copiedPiece is one shape of every copy, or the sprites.
type copiedPiece struct {
	geometry *raster.Geometry   // nil for sprites
	surfaces []*surface.Surface // by tint
	drawn    []*raster.Surface  // the same
}

func newParticleObject(trial *particleTrial, shapes *geometry.Cache, surfaces *surface.Set) *object {
	node := trial.node
	particles := node.Particles
	own := *node.Material
	if particles.Mesh == nil {
		own.Shade = material.Unlit
		own.Phong = nil
	}
	tints := swarm.NewTints(&own, particles.Colors, &trial.seen)
	c := &copies{placer: swarm.NewPlacer(trial.program, particles.Count, tints), aspect: 1}
	// Where the particles are is known only as the frame is drawn, so any mirror may show them.
	o := &object{posedNode: node, copies: c, bounds: geometry.Bounds{Radius: math.Inf(1)}}

	dress := func(m *material.Material, faces geometry.GroupKey) (piece copiedPiece) {
		for _, tint := range tints.All {
			s := surfaces.For(tint.On(m), faces, node.clock)
			piece.surfaces = append(piece.surfaces, s)
			piece.drawn = append(piece.drawn, &s.Surface)
		}
		return piece
	}
	if particles.Mesh == nil {
		c.pieces = []copiedPiece{dress(&own, geometry.GroupKey{})}
		if own.Texture != nil {
			c.aspect = float32(own.Texture.Height) / float32(own.Texture.Width)
		}
		o.reflectionCost = particles.Count * spriteCost
		return o
	}
	split := shapes.Split(particles.Mesh)
	c.origin = geometry.Single(split.Origin)
	for _, group := range split.Groups {
		piece := dress(cmp.Or(group.Material, &own), group.GroupKey)
		for _, shape := range shapes.Shapes(group, piece.surfaces[0].Needs(), false) {
			piece.geometry = shape.Geometry
			c.pieces = append(c.pieces, piece)
			o.reflectionCost += particles.Count * max(shape.Triangles, batchCost)
		}
	}
	return o
}

// update calls the scene's functions, and leaves the placing for when the frame is drawn.
func (c *copies) update(f *Frame, now *surface.Moment, t float64) {
	err := c.placer.Bind(t)
	f.keep(err)
	c.isBound = err == nil
	if !c.isBound {
		return
	}
	f.placers = append(f.placers, c.placer)
	for _, piece := range c.pieces {
		for i, s := range piece.surfaces {
			if err := s.Update(now); i == 0 { // the tints share the material's function
				f.keep(err)
			}
		}
	}
}

// appendTo appends the pieces that are of some stages.
func (c *copies) appendTo(swarms []raster.Swarm, toView *[12]float32, wanted stages) []raster.Swarm {
	for _, piece := range c.pieces {
		if c.isBound && wanted.has(piece.surfaces[0].Stage) {
			width := largestScale(toView)
			swarms = append(swarms, raster.Swarm{
				Geometry: piece.geometry, Surfaces: piece.drawn, Particles: c.placer.Particles,
				ToView: *toView, Offset: c.origin, SpriteSize: [2]float32{width, width * c.aspect},
			})
		}
	}
	return swarms
}

// largestScale gives the length of the longest of a matrix's three axes.
func largestScale(rows *[12]float32) float32 {
	var largest float32
	for axis := range 3 {
		x, y, z := rows[axis], rows[4+axis], rows[8+axis]
		largest = max(largest, float32(x*x)+float32(y*y)+float32(z*z))
	}
	return float32(math.Sqrt(float64(largest)))
}

// placeParticles comes before a frame's steps. A fault goes to the frame's errors.
func (f *Frame) placeParticles(ctx context.Context, r *raster.Rasterizer) error {
	for _, placer := range f.placers {
		err := placer.Place(ctx, r)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		f.keep(err)
	}
	return nil
}
