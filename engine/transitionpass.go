package engine

import (
	"context"
	"image"

	"github.com/vexlive/vexlive/engine/internal/transition"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// entering returns how far the part's transition has come, from 0 to 1, if it is under way.
func (p *DemoPart) entering(sceneTime float64) (progress float64, isEntering bool) {
	if p == nil || p.Enter.Duration <= 0 {
		return 0, false
	}
	t := p.clock().At(sceneTime)
	return max(t, 0) / p.Enter.Duration, t < p.Enter.Duration
}

// A transitionPass mixes the part before into the start of a part.
type transitionPass struct {
	part    *DemoPart
	leaving *entry
	shares  *effectPass // nil unless a function gives them
	*mixer
}

func newTransitionPass(entering *preparedPart, leaving *entry, m *mixer) *transitionPass {
	p := &transitionPass{part: entering.part, leaving: leaving, mixer: m}
	if shares := p.part.Enter.Shares; shares != nil {
		p.shares = &effectPass{Effect: shares, palette: entering.palette, effectRoom: &m.room}
	}
	return p
}

// A mixer is the room that a player's transitions work in.
type mixer struct {
	nodes    int
	frame    *Frame // of the part that leaves
	picture  image.Paletted
	mask     image.Paletted
	room     effectRoom
	hasMask  bool
	entering palette.Table
	progress float64
	*transition.Mixer
}

var mixedOwners = func() (owners [palette.Size]string) {
	for slot := range owners {
		owners[slot] = "fitted: both parts of the transition"
	}
	return owners
}()

func (p *transitionPass) record(f *Frame) {
	progress, isEntering := p.part.entering(f.askedTime)
	if !isEntering || f.hasNoTransition {
		return
	}
	if p.frame == nil {
		p.frame = newFrame(p.nodes)
		p.frame.hasNoTransition = true // a part that leaves has done entering
		p.Mixer = transition.NewMixer()
	}
	p.hasMask = p.shares != nil && p.shares.bind(f, progress)
	p.frame.begin(f.shot, f.askedTime)
	p.frame.buffersTime = f.buffersTime
	p.leaving.prepared.record(p.frame)
	p.progress = progress
	p.entering = f.Palette
	f.Errors = append(f.Errors, p.frame.Errors...)
	f.owners = &mixedOwners
	f.steps = append(f.steps, p)
}

func (p *transitionPass) draw(ctx context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error {
	if p.picture.Rect != dst.Rect {
		p.picture = *image.NewPaletted(dst.Rect, nil)
	}
	if p.hasMask {
		if err := p.drawMask(ctx, f, r, dst); err != nil {
			return err
		}
	}
	known := len(p.frame.Errors)
	if err := p.frame.DrawContext(ctx, r, &p.picture); err != nil {
		return err
	}
	f.Errors = append(f.Errors, p.frame.Errors[known:]...)
	leaving := transition.Picture{Slots: &p.picture, Colors: &p.frame.Palette}
	entering := transition.Picture{Slots: dst, Colors: &p.entering}
	if p.hasMask {
		f.Palette = p.Mask(leaving, entering, &p.mask)
		return nil
	}
	switch p.part.Enter.Kind {
	case Fade:
		f.Palette = p.Fade(leaving, entering, p.progress)
	case Wipe:
		f.Palette = p.Wipe(leaving, entering, p.progress)
	case Dissolve:
		f.Palette = p.Dissolve(leaving, entering, p.progress)
	}
	return nil
}

// drawMask works out the shares from the picture that enters.
func (p *transitionPass) drawMask(ctx context.Context, f *Frame, r *raster.Rasterizer, entering *image.Paletted) error {
	if p.mask.Rect != entering.Rect {
		p.mask = *image.NewPaletted(entering.Rect, nil)
	}
	clear(p.mask.Pix)
	return p.shares.paint(ctx, f, r, entering, &p.mask)
}
