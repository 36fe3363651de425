package engine

import (
	"context"
	"image"
	"math"

	"github.com/vexlive/vexlive/engine/canvas"
	"github.com/vexlive/vexlive/engine/internal/clock"
	"github.com/vexlive/vexlive/engine/internal/geometry"
	"github.com/vexlive/vexlive/engine/internal/ink"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

var white = palette.RGB{255, 255, 255}

// An overlayPass draws the labels and some 2D functions that follow one another on one clock.
type overlayPass struct {
	labels   []label
	overlays []Overlay
	clock    clock.Clock
	own      *canvas.Canvas // nil for the frame's
	inks     ink.Slots
}

// A label is a node's, and stands above its bounds.
type label struct {
	*posedNode
	bounds *geometry.Bounds
}

func labelsOf(poser *poser) (labels []label) {
	for i := range poser.nodes {
		n := &poser.nodes[i]
		if n.Label == "" {
			continue
		}
		l := label{n, &geometry.Bounds{}}
		if n.Mesh != nil {
			*l.bounds = geometry.BoundsOf(n.Mesh.Points)
		}
		labels = append(labels, l)
	}
	return labels
}

// canvasIn returns the canvas that the pass draws on.
func (p *overlayPass) canvasIn(f *Frame) *canvas.Canvas {
	if p.own == nil {
		return &f.Canvas
	}
	return p.own
}

func (p *overlayPass) record(f *Frame) {
	screen := p.canvasIn(f)
	screen.Reset()
	screen.Width, screen.Height = f.Width, f.Height
	screen.Project = f.Canvas.Project
	for _, l := range p.labels {
		if f.Poses[l.index].Visible {
			l.draw(f, screen)
		}
	}
	t := p.clock.At(f.sceneTime)
	for _, overlay := range p.overlays {
		f.keep(overlay.Draw(t, screen))
	}
	f.steps = append(f.steps, p)
}

func (p *overlayPass) draw(ctx context.Context, f *Frame, _ *raster.Rasterizer, dst *image.Paletted) error {
	p.inks.Time = p.clock.At(f.sceneTime)
	return p.canvasIn(f).Paint(ctx, dst, &p.inks)
}

func (l label) draw(f *Frame, screen *canvas.Canvas) {
	world := &f.Poses[l.index].World
	pixel, depth := f.Project(world.Apply(l.bounds.Center))
	for corner := range 8 {
		point := l.bounds.Center
		for k := range point {
			point[k] += l.bounds.Reach[k] * float64(corner>>k&1*2-1)
		}
		at, _ := f.Project(world.Apply(point))
		pixel[1] = min(pixel[1], at[1])
	}
	if depth > 0 && math.Abs(pixel[0])+math.Abs(pixel[1]) < 1e6 {
		at := image.Pt(int(pixel[0])-canvas.TextWidth(l.Label)/2, int(pixel[1])-canvas.LetterHeight)
		screen.Text(l.Label, at.Add(image.Pt(1, 1)), 1, canvas.Color(palette.RGB{}))
		screen.Text(l.Label, at, 1, canvas.Color(white))
	}
}
