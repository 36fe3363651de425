// Package swarm works out where a node's particles are, and which of some tints each one has.
package swarm

import (
	"context"
	"image"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/raster"
)

// The results of a program, in order.
const (
	resultX = iota
	resultY
	resultZ
	resultSize
	resultIndex
	resultColor
)

// rowsOf gives the rows that so many particles fill, a span to each.
func rowsOf(count int) int { return (count + effect.Span - 1) / effect.Span }

// Bind readies a program that places so many particles for a time.
func Bind(program effect.Program, count int, t float64) error {
	_, err := program.Bind(t, image.Pt(effect.Span, max(rowsOf(count), 1)))
	return err
}

func runRow(program effect.Program, thread, row, count int) (results [][]float32, length int, err error) {
	length = min(effect.Span, count-row*effect.Span)
	results, err = program.Run(thread, 0, row, length)
	return results, length, err
}

// A Placer shares a program's run among a rasterizer's threads. A steady frame allocates nothing.
type Placer struct {
	// Particles are as the last run left them. Their surfaces count among the tints.
	Particles []raster.Particle

	program effect.Program
	tints   *Tints
	inputs  effect.Inputs // always empty: no picture is drawn yet
	rows    *pixels.Tasks
}

// NewPlacer returns a placer of so many particles, of which none shows yet.
func NewPlacer(program effect.Program, count int, tints *Tints) *Placer {
	p := &Placer{Particles: make([]raster.Particle, count), program: program, tints: tints}
	p.rows = pixels.NewTasks(p.placeRow)
	return p
}

// Bind calls the scene's functions, for a time on the node's clock.
func (p *Placer) Bind(t float64) error { return Bind(p.program, len(p.Particles), t) }

// Place runs the last Bind. After a fault no particle shows. Of several faults it returns the first particle's.
func (p *Placer) Place(ctx context.Context, r *raster.Rasterizer) error {
	p.program.Start(ctx, &p.inputs, 1, r.Threads())
	err := p.rows.Run(ctx, r, rowsOf(len(p.Particles)))
	if err != nil {
		clear(p.Particles)
	}
	return err
}

func (p *Placer) placeRow(thread, row int) error {
	results, length, err := runRow(p.program, thread, row, len(p.Particles))
	if err != nil {
		return err
	}
	x, y, z := results[resultX][:length], results[resultY][:length], results[resultZ][:length]
	sizes, indices, colors := results[resultSize][:length], results[resultIndex][:length], results[resultColor][:length]
	particles := p.Particles[row*effect.Span:][:length]
	for i := range particles {
		particle := &particles[i]
		particle.Position[0], particle.Position[1], particle.Position[2] = x[i], y[i], z[i]
		particle.Size = sizes[i]
		particle.Surface = p.tints.choose(indices[i], colors[i])
	}
	return nil
}
