package engine

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/geometry"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/raster"
)

// An effectTrial learns the colours of a part's effects, by running them on a coarse grid at some times.
//
// What an effect makes of the picture under it depends on a palette that is not fitted yet. For such
// an effect the part is first built as a draft, with colours of every hue, and whole frames of that are drawn.
type effectTrial struct {
	times      []float64 // of the scene, at which it is still to be tried
	isOver     bool
	rasterizer *raster.Rasterizer
	picture    *image.Paletted  // with pixels only for a draft
	draft      *preparedPart    // nil if no effect reads the scene
	buffers    *bufferRehearsal // nil if none reads one
}

const effectTries = 32

// trialShare says how far into a part a try falls. The tries go forwards, for the sake of
// feedback, and unevenly, so as not to keep time with an effect.
func trialShare(try int) float64 {
	_, jitter := math.Modf(float64(try) * math.Phi)
	return (float64(try) + jitter) / effectTries
}

// trialScale leaves about 1000 pixels. It is odd, so as not to beat with a pattern of the effect's.
func trialScale(size image.Point, least int) int {
	return max(int(math.Sqrt(float64(size.X*size.Y)/1000))|1, least)
}

func (p *preparation) needsEffectTry() bool { return len(p.effects) > 0 && !p.trial.isOver }

// tryEffects does one try. An error is left for the frame that really meets it.
func (p *preparation) tryEffects(f *Frame, shapes *geometry.Cache) {
	t := &p.trial
	if t.picture == nil {
		p.beginTrial(f, shapes)
		return
	}
	p.beginTry(f, t.times[0])
	t.buffers.try(f.sceneTime, func() {
		if t.draft == nil {
			p.tryEffectsAlone(f)
			return
		}
		t.draft.history.pretend(f)
		t.draft.record(f)
		f.Draw(t.rasterizer, t.picture)
		if t.draft.history != nil {
			t.echo(f, t.draft.history)
		}
	})
	t.times = t.times[1:]
	if len(t.times) == 0 || slices.ContainsFunc(f.Errors, isTooSlow) {
		*t = effectTrial{isOver: true}
	}
}

// echo runs just the feedback some more times, since a colour may take seconds to die away.
func (t *effectTrial) echo(f *Frame, h *history) {
	const echoes = 3
	for i := 0; i < echoes && len(f.Errors) == 0; i++ {
		h.last.words, h.newest.words = h.newest.words, h.last.words
		for _, e := range h.readers {
			if e.isEnabled(f.sceneTime) {
				f.keep(e.run(context.Background(), f, t.rasterizer, t.picture))
			}
		}
		f.keep(h.draw(context.Background(), f, t.rasterizer, t.picture))
	}
}

func (p *preparation) beginTry(f *Frame, sceneTime float64) {
	f.begin(Shot{Width: p.score.Width, Height: p.score.Height, VisibleOnly: true}, sceneTime)
}

// beginTrial finds what the effects that give colours read.
func (p *preparation) beginTrial(f *Frame, shapes *geometry.Cache) {
	p.beginTry(f, p.part.clock().Start)
	times := p.trialTimes()
	var givesColors, readsScene, readsBuffers bool
	for _, e := range p.effects {
		needs := e.needsOver(f, times)
		e.givesColors = needs.Slots
		if e.givesColors {
			givesColors = true
			readsScene = readsScene || needs.Picture || needs.Last || needs.Nearness || needs.Views
			readsBuffers = readsBuffers || needs.Buffers
		}
	}
	t := &p.trial
	if !givesColors {
		t.isOver = true
		return
	}
	t.times = times
	t.rasterizer = raster.New(1)
	t.picture = &image.Paletted{Rect: image.Rect(0, 0, f.Width, f.Height)}
	if readsScene || readsBuffers {
		t.buffers = newBufferRehearsal(p.score.buffersIn(p.part), p.score.viewsIn(p.part))
	}
	if readsScene {
		t.picture = image.NewPaletted(t.picture.Rect, nil)
		t.draft = p.buildDraft(shapes)
	}
}

// needsOver returns all that the effect reads at any of the times, since the script may switch it from one way to another.
func (p *effectPass) needsOver(f *Frame, sceneTimes []float64) (all effect.Needs) {
	for _, t := range sceneTimes {
		if p.isEnabled(t) && p.bind(f, p.clock.At(t)) {
			all.Picture = all.Picture || p.needs.Picture
			all.Last = all.Last || p.needs.Last
			all.Nearness = all.Nearness || p.needs.Nearness
			all.Slots = all.Slots || p.needs.Slots
			all.Buffers = all.Buffers || p.needs.Buffers
			all.Views = all.Views || p.needs.Views
		}
	}
	return all
}

// trialTimes covers the part, and then gives each effect that is enabled only briefly some times of its own.
func (p *preparation) trialTimes() (times []float64) {
	const fewest, most = 8, 4 * effectTries
	start := p.part.clock().Start
	end := start + p.duration
	for try := range effectTries {
		times = append(times, start+float64(p.duration*trialShare(try)))
	}
	for _, e := range p.effects {
		from, to := e.FirstStretch(start - e.clock.Start)
		from, to = from+e.clock.Start, min(to+e.clock.Start, end)
		if from >= to || to-from > p.duration*fewest/effectTries {
			continue
		}
		for try := range min(fewest, most-len(times)) {
			times = append(times, from+float64((to-from)*(float64(try)+0.5)/fewest))
		}
	}
	slices.Sort(times)
	return times
}

func (p *preparation) buildDraft(shapes *geometry.Cache) *preparedPart {
	nodes := make([]int, len(p.poser.nodes))
	for i := range nodes {
		nodes[i] = p.poser.nodes[i].index
	}
	draft := newPreparation(p.score, p.part, nodes)
	draft.seen = p.seen
	draft.particles = p.particles
	for i, e := range draft.effects {
		e.trial = p.effects[i]
		e.program = e.trial.program
		e.givesColors = e.trial.givesColors
	}
	return draft.build(shapes)
}

func (p *preparation) tryEffectsAlone(f *Frame) {
	p.poser.pose(f)
	for _, e := range p.effects {
		if !e.isEnabled(f.sceneTime) || !e.bind(f, e.clock.At(f.sceneTime)) {
			continue
		}
		in := effect.Inputs{Lens: e.inputs.Lens}
		job := pixels.Job{Program: e.program, Inputs: &in, Dst: p.trial.picture, Survey: &e.seen}
		job.Scale = trialScale(job.Dst.Rect.Max, e.Scale)
		f.keep(e.painter.Paint(context.Background(), p.trial.rasterizer, job))
	}
}

func isTooSlow(err error) bool { return errors.Is(err, effect.ErrTooSlow) }
