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

// An overlayPass draws the labels and the 2D functions that go by one clock.
type overlayPass struct {
	labels   []label
	overlays []Overlay
	clock    clock.Clock
	canvasIn func(*Frame) *canvas.Canvas
	inks     ink.Slots
}

// A label is a node's, and stands above its bounds.
type label struct {
	*posedNode
	bounds *geometry.Bounds
}

// overlayPassesOf gives the part's own 2D, and then the scene's.
func overlayPassesOf(scene *Scene, part *DemoPart, poser *poser) []*overlayPass {
	own := &overlayPass{overlays: scene.Overlays, canvasIn: func(f *Frame) *canvas.Canvas { return &f.Canvas }}
	for i := range poser.nodes {
		n := &poser.nodes[i]
		if n.Label == "" {
			continue
		}
		l := label{n, &geometry.Bounds{}}
		if n.Mesh != nil {
			*l.bounds = geometry.BoundsOf(n.Mesh.Points)
		}
		own.labels = append(own.labels, l)
	}
	if part == nil {
		return []*overlayPass{own}
	}
	own.overlays, own.clock = part.Overlays, part.clock()
	shared := &overlayPass{overlays: scene.Overlays, canvasIn: func(f *Frame) *canvas.Canvas { return &f.sharedCanvas }}
	return []*overlayPass{own, shared}
}

func (p *overlayPass) record(f *Frame) {
	screen := p.canvasIn(f)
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
