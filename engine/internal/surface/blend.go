package surface

import (
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/palette"
)

func (s *Surface) isGlass() bool { return s.Stage == Translucent && !s.OR && s.veil == nil }

func (s *Surface) opacity() float64 { return 1 / (1 + s.material.Transparent) }

// RequestBlends serves glass and hazy mirrors. It comes after all that they may lie over.
func (set *Set) RequestBlends() {
	glass := slices.DeleteFunc(slices.Clone(set.surfaces), func(s *Surface) bool { return !s.isGlass() })
	behind := set.colorsBehind(glass)
	set.request.Spare = len(glass) > 0
	for _, s := range set.surfaces {
		m := s.material
		switch {
		case s.isGlass():
			set.requestGlass(s, behind)
		case s.Stage == Mirror && m.MirrorHaze > 0:
			set.requestHaze(s, behind)
		case s.Stage == Mirror && m.MirrorShift != 0:
			s.Recolor = fitted.Tabulate(func(slot int) int { return slot + m.MirrorShift })
		}
	}
}

// colorsBehind samples all that the part shows.
func (set *Set) colorsBehind(glass []*Surface) []fit.Sample {
	const most = 16
	request := set.request
	behind := fitted.Thin(request.Samples, 64)
	ramps := request.Ramps[:min(len(request.Ramps), most)]
	for _, ramp := range ramps {
		for shade := 1.0; shade > 0.15; shade -= 1.0 / 16 {
			behind = append(behind, fit.Sample{Color: ramp.Shade(shade), Weight: 0.25 / float64(len(ramps))})
		}
	}
	for _, ramp := range request.Score.Ramps {
		for _, c := range palette.Gradient(16, ramp.Stops) {
			behind = append(behind, fit.Sample{Color: c, Weight: 0.12 / float64(len(request.Score.Ramps))})
		}
	}
	glass = glass[:min(len(glass), most)]
	for _, s := range glass {
		overBackground := request.Opening[0].Mix(s.material.Lit(white, 0.9), s.opacity())
		behind = append(behind, fit.Sample{Color: overBackground, Weight: 0.5 / float64(len(glass))})
	}
	return behind
}

func (set *Set) requestHaze(s *Surface, behind []fit.Sample) {
	m := s.material
	request := set.request
	hazeUnder := func(table *palette.Table) []palette.RGB { return table[s.Ramp[len(s.Ramp)-1]:][:1] }
	for _, b := range behind {
		request.AddColor(m.Source, b.Color.Mix(m.Lit(white, 1), m.MirrorHaze), b.Weight)
	}
	later := request.Later()
	for i := range later {
		haze := m.Lit(white, 1)
		if slotsOf(m) != nil {
			haze = hazeUnder(&later[i])[0]
		}
		for _, b := range movedColors(&request.Opening, &later[i]) {
			request.AddColor(m.Source, b.Color.Mix(haze, m.MirrorHaze), b.Weight/float64(len(later)))
		}
	}
	request.Then(func() { s.Recolor = &s.blendTable(request.Palette, hazeUnder, m.MirrorHaze)[0] })
}

func (set *Set) requestGlass(s *Surface, behind []fit.Sample) {
	request := set.request
	own := set.colorsOfGlass(s, &request.Opening)
	set.requestOver(s, own, behind, &request.Opening, 1)
	later := request.Later()
	for i := range later {
		table := &later[i]
		ownLater := set.colorsOfGlass(s, table)
		under := movedColors(&request.Opening, table)
		if !slices.Equal(ownLater, own) {
			under = append(under, behind...)
		}
		set.requestOver(s, ownLater, under, table, 1/float64(len(later)))
	}
	// The blend table has a row for each slot that the glass draws or, for a plain colour, for each level.
	rowsUnder := func(table *palette.Table) []palette.RGB { return table[:] }
	if s.mainTexture() == nil && slotsOf(s.material) == nil {
		rowsUnder = func(*palette.Table) []palette.RGB { return own }
		s.KeepsSlots = true
	}
	request.Then(func() { s.Blend = s.blendTable(request.Palette, rowsUnder, s.opacity()) })
}

func (set *Set) colorsOfGlass(s *Surface, table *palette.Table) (own []palette.RGB) {
	m := s.material
	slots := slotsOf(m)
	switch {
	case s.mainTexture() != nil:
		texels := set.request.Index(s.mainTexture(), s.Cutout)
		for _, c := range fitted.Thin(set.request.Recolored(s.mainTexture().Source, texels, table), 12) {
			own = append(own, m.Lit(c.Color, 0.9), m.Lit(c.Color, 0.5))
		}
	case slots != nil:
		for _, slot := range slots {
			own = append(own, table[slot])
		}
	default:
		levels := min(s.levels(), textureLevels)
		for level := range levels {
			own = append(own, m.Lit(white, shadeOf(level, levels)))
		}
	}
	return own
}

// requestOver asks for the glass's own colours over the background, and a few of them over all that is behind.
func (set *Set) requestOver(s *Surface, own []palette.RGB, behind []fit.Sample, table *palette.Table, weight float64) {
	pos := s.material.Source
	share := weight / float64(len(own))
	for i, c := range own {
		once := table[0].Mix(c, s.opacity())
		set.request.AddColor(pos, once, share)
		if s.material.TwoSided {
			set.request.AddColor(pos, once.Mix(c, s.opacity()), share/2)
		}
		if (len(own)-1-i)%(len(own)/6+1) != 0 {
			continue
		}
		for _, b := range behind {
			set.request.AddColor(pos, b.Color.Mix(c, s.opacity()), weight*b.Weight/12)
		}
	}
}
