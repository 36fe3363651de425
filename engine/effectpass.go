package engine

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/clock"
	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/internal/geometry"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

// An effectPass runs a function of each pixel.
type effectPass struct {
	*effect.Effect
	source   source.Pos
	clock    clock.Clock
	isBehind bool
	// givesColors is true if it did at any time that was tried.
	givesColors bool

	palette    *fitted.Palette
	history    *history // nil in a part without feedback
	seen       pixels.Survey
	trial      *effectPass       // the pass for whose sake this one is drawn coarsely; nil for a real one
	trueColors pixels.TrueColors // in a part with feedback

	*effectRoom
	program effect.Program
	needs   effect.Needs
	inputs  effect.Inputs
	painter pixels.Painter
}

// An effectRoom is what the effects of one part share.
type effectRoom struct {
	expander pixels.Expander
	picture  []uint32
	slots    []float32
}

func (p *effectPass) isEnabled(sceneTime float64) bool {
	return p.Enabled.At(p.clock.At(sceneTime), true)
}

func (p *effectPass) record(f *Frame) {
	if p.isEnabled(f.sceneTime) && p.bind(f, p.clock.At(f.sceneTime)) {
		f.steps = append(f.steps, p)
	}
}

// bind readies the program for a frame, and reports whether it can run.
func (p *effectPass) bind(f *Frame, t float64) bool {
	if p.program == nil {
		p.program = p.NewProgram()
	}
	var err error
	p.needs, err = p.program.Bind(t, image.Pt(f.Width, f.Height))
	f.keep(err)
	if p.needs.Nearness && !p.isBehind {
		f.List.Nearness = pixels.Resized(f.List.Nearness, f.Width*f.Height)
	}
	p.inputs.Lens = lensOf(f)
	return err == nil
}

func lensOf(f *Frame) effect.Lens {
	view := &f.List.View
	inWorld := func(x, y, z float32) [3]float32 {
		return geometry.Single(f.Eye.Matrix.Mul3x1(mgl64.Vec3{float64(x), float64(y), float64(z)}))
	}
	return effect.Lens{
		Eye:     geometry.Single(f.Eye.Position),
		Forward: inWorld(0, 1, 0),
		Corner:  inWorld((0.5-view.CenterX)/view.FocalX, 1, (view.CenterY-0.5)/view.FocalY),
		Right:   inWorld(1/view.FocalX, 0, 0),
		Down:    inWorld(0, 0, -1/view.FocalY),
	}
}

func (p *effectPass) draw(ctx context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error {
	return p.paint(ctx, f, r, dst, dst)
}

// paint reads one picture and writes another, or the same. A fault goes to the frame's errors.
func (p *effectPass) paint(ctx context.Context, f *Frame, r *raster.Rasterizer, picture, dst *image.Paletted) error {
	if p.needs.Picture {
		p.picture = p.expander.Expand(r, p.picture, picture, &p.palette.Now)
		p.history.restoreColors(r, p.picture)
		p.inputs.Picture = p.picture
	}
	return p.run(ctx, f, r, dst)
}

// run is paint, over the picture that was last read.
func (p *effectPass) run(ctx context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error {
	in := &p.inputs
	if p.needs.Last {
		in.Last = p.history.last.words
	}
	if !p.isBehind {
		in.Nearness = f.List.Nearness
	}
	if p.needs.Slots && in.Slots == nil { // it has come to give colours since it was tried
		p.match()
	}
	job := pixels.Job{Program: p.program, Inputs: in, Dst: dst, Scale: p.Scale}
	if p.trial != nil {
		job.Scale = trialScale(dst.Rect.Max, p.Scale)
		job.Survey = &p.trial.seen
	}
	if p.history != nil && p.needs.Slots {
		job.TrueColors = &p.trueColors
	}
	err := p.painter.Paint(ctx, r, job)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		p.trueColors.Forget()
	}
	f.keep(err)
	return nil
}

// requestColors asks for those that were seen, and for the effect's gradient.
func (p *effectPass) requestColors(request *fitted.Request) {
	p.palette = request.Palette
	for _, c := range p.Colors {
		p.seen.AddColor(palette.RGBOf(c))
	}
	p.seen.RequestColors(request, p.source)
	request.Spare = request.Spare || p.givesColors // for colours that no try has seen
	request.Then(func() {
		if p.givesColors {
			p.match()
		}
		for place, c := range p.Colors {
			p.inputs.Places[place] = float32(p.palette.Matcher.Nearest(palette.RGBOf(c)))
		}
	})
}

func (p *effectPass) match() {
	p.inputs.Slots = p.slots
	p.seen.Match(&p.inputs, p.matcher(), &p.palette.Opening)
	p.slots = p.inputs.Slots
}

// matcher also takes the ramps that stand still, since an effect may hand on what it reads of them.
func (p *effectPass) matcher() *fit.Matcher {
	var usable [palette.Size]bool
	for slot, owner := range p.palette.Owners {
		usable[slot] = p.palette.Matcher.Uses(slot) || owner != "" && !p.palette.Moves[slot]
	}
	return fit.NewMatcher(&p.palette.Opening, &usable)
}
