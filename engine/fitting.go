package engine

import (
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
)

// Fitting has two halves. First each part of the scene says which colours it wants,
// and leaves a function behind. Once the slots are coloured, those functions build
// the tables that lead from light and texels to slots.

type fitter struct {
	*Player
	request     fit.Request
	rampOf      map[colorKey]*fit.Ramp
	rampSources []source.Pos // by the request's ramps
	finish      []func()
	first       *source.Pos // of what first wanted a colour
}

func (p *Player) fitPalette() {
	var table palette.Table
	var free, steady [palette.Size]bool
	if !p.claimed[0] {
		table[0] = p.scene.Background
	}
	p.colorStars(&table, &steady)
	stars := steady
	for slot := 1; slot < palette.Size; slot++ {
		free[slot] = !p.claimed[slot] && !steady[slot]
	}
	p.opening = palette.NewTimeline(&p.scene.Palette, &table).Untinted(0)

	f := &fitter{Player: p, rampOf: map[colorKey]*fit.Ramp{}}
	f.request.Consecutive = p.scene.Target == VEX
	for _, l := range p.looks {
		f.wishSurface(l)
	}
	f.wishSky()
	f.wishBlends()
	f.wishOverlays()
	f.request.Spare = f.request.Spare || len(p.scene.Overlays) > 0
	if f.first != nil && !slices.Contains(free[:], true) {
		p.warnings = append(p.warnings, source.Problemf(*f.first,
			"no palette slot is left for RGB colours, so they take the nearest at time 0: %s", p.scene.Palette.Claims()))
		steady = free
	}

	p.matcher = fit.Fit(&p.opening, free, steady, f.request)
	f.nameFitted(&free, &stars)
	for slot := range table {
		if free[slot] {
			table[slot] = p.opening[slot]
		}
	}
	p.timeline = palette.NewTimeline(&p.scene.Palette, &table)
	for _, finish := range f.finish {
		finish()
	}
	stores := map[storeKey]*store{}
	for _, l := range p.looks {
		l.surface.Texture, l.surface.Environment = l.texture.upload(stores), l.environment.upload(stores)
		if l.pattern != nil {
			l.surface.Texture = (&sheet{source: l.pattern}).upload(stores)
		}
	}
}

func (f *fitter) then(finish func()) { f.finish = append(f.finish, finish) }

func (f *fitter) wanted(pos source.Pos) {
	if f.first == nil {
		f.first = &pos
	}
}

func (f *fitter) want(pos source.Pos, c palette.RGB, weight float64) {
	if weight > 0 {
		f.wanted(pos)
		f.request.Samples = append(f.request.Samples, fit.Sample{Color: c, Weight: weight})
	}
}

func (f *fitter) wantRamp(pos source.Pos, most int, shade func(float64) palette.RGB) *fit.Ramp {
	f.wanted(pos)
	ramp := &fit.Ramp{Shade: shade, Most: most}
	f.request.Ramps, f.rampSources = append(f.request.Ramps, ramp), append(f.rampSources, pos)
	return ramp
}

// thin returns at most count of the samples, evenly spread, with their whole weight.
func thin(samples []fit.Sample, count int) (thinned []fit.Sample) {
	total := 0.0
	for _, s := range samples {
		total += s.Weight
	}
	step := total / float64(count)
	due := step / 2
	for _, s := range samples {
		weight := 0.0
		for due -= s.Weight; due < 0; due += step {
			weight += step
		}
		if weight > 0 {
			thinned = append(thinned, fit.Sample{Color: s.Color, Weight: weight / total})
		}
	}
	return thinned
}
