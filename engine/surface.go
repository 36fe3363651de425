package engine

import (
	"cmp"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

const (
	colorSlots     = 64 // the most for a plain colour
	phongGradients = 32
	textureLevels  = 32 // of light on a texture
	neutralPattern = 128
)

var white = palette.RGB{255, 255, 255}

// wishSurface settles how a look's light and texels lead to slots.
func (f *fitter) wishSurface(l *look) {
	m, s := l.material, l.sheet()
	slots := slotsOf(m)
	switch {
	case s == nil && slots != nil:
		l.setRamp(slots, false)
	case s == nil:
		f.wishColor(l)
	case l.texture != nil && l.environment != nil:
		f.wishMix(l)
	case s.source.Ramp != nil:
		f.rampTexture(l, run(s.source.Ramp.Base, s.source.Ramp.Count))
	case m.Slots != nil && s.source.Picture == nil && s.source.Colors == nil:
		l.surface.Ramp = slots
	case slots != nil:
		f.rampTexture(l, slots)
	case !f.trueColor(s.source):
		l.surface.Ramp = []uint8{0}
	case f.scene.Target == VEX && s.source.Levels() > 0 && !m.Cutout:
		// A ramp of its own lets a generator stay one.
		colors := f.colorsOf(s.source, &f.opening)
		ramp := f.wantRamp(m.Source, s.source.Levels(), func(shade float64) palette.RGB {
			return m.Lit(palette.RGBOf(colors[int(shade*float64(s.source.Levels()-1)+0.5)]), 1)
		})
		f.then(func() { f.rampTexture(l, ramp.Slots) })
	default:
		f.wishPicture(l)
	}
}

// slotsOf returns the slots that a material names; nil if it is RGB.
func slotsOf(m *material.Material) []uint8 {
	switch {
	case m.Slots != nil:
		return run(m.Slots.Base, m.Slots.Count)
	case m.Ramp != nil:
		return run(m.Ramp.Base, m.Ramp.Count)
	}
	return nil
}

func run(base, count int) []uint8 {
	return tabulate(func(i int) int { return base + i })[:count]
}

// levelOf is the shade of one of count levels; a single level is the brightest.
func levelOf(level, count int) float64 {
	return 1 - float64(count-1-level)/float64(max(count-1, 1))
}

func (f *fitter) wishColor(l *look) {
	m, key := l.material, colorKeyOf(l.material, l.surface.Shading)
	most := cmp.Or(m.Gradients, colorSlots)
	if key.unlit {
		most = 1
	} else if key.isPhong {
		most = cmp.Or(m.Gradients, phongGradients)
	}
	if f.blends(l) {
		// The blend table is indexed by level, so the colour itself needs no slots.
		l.setRamp(run(0, min(most, textureLevels)), false)
		return
	}
	ramp := f.rampOf[key]
	if ramp == nil {
		ramp = f.wantRamp(m.Source, most, func(shade float64) palette.RGB { return m.Lit(white, shade) })
		f.rampOf[key] = ramp
	}
	f.then(func() { l.setRamp(ramp.Slots, !key.isPhong && m.Gradients == 0 && f.scene.Target != VEX) })
}

// setRamp gives an untextured look its slots. The rasterizer rounds a flat shade
// down, which darkens a short ramp; with round, a longer ramp makes up for that.
func (l *look) setRamp(slots []uint8, round bool) {
	s, top := &l.surface, len(slots)-1
	if s.Shading == raster.Unlit {
		slots, top = slots[top:], 0
	}
	s.Ramp = slots
	if round && s.Shading == raster.Flat {
		levels := min(4*top+1, 256)
		s.Ramp = make([]uint8, levels)
		for level := range s.Ramp {
			s.Ramp[level] = slots[int(levelOf(level, levels)*float64(top)+0.5)]
		}
	}
	if l.pattern != nil {
		s.Scale, s.Offset, s.Perspective = [2]float32{1, -1}, [2]float32{0, 1}, true
		l.setColormap(l.levels(), 256, func(shade float64, texel int) uint8 {
			return slots[min(int(shade*float64(top*texel)/neutralPattern+0.5), top)]
		})
	}
}

func (l *look) levels() int {
	if l.surface.Shading == raster.Unlit {
		return 1
	}
	return cmp.Or(l.material.Gradients, textureLevels)
}

func (l *look) setColormap(levels, texels int, slot func(shade float64, texel int) uint8) {
	s := &l.surface
	s.Ramp, s.Colormap = run(0, levels), make([]uint8, levels*256)
	for level := range levels {
		for texel := range texels {
			s.Colormap[level*256+texel] = slot(levelOf(level, levels), texel)
		}
	}
}

// rampTexture draws a texture in a ramp's slots alone, so that it follows the ramp's
// fades: light moves a texel down the ramp. A picture goes by its brightness.
func (f *fitter) rampTexture(l *look, slots []uint8) {
	s, top := l.sheet(), len(slots)-1
	place := tabulate(func(texel int) int { return stretch(s.source, texel, len(slots)) })
	if s.source.Picture != nil {
		for texel, sample := range f.sheetColors(s, l.surface.Cutout) {
			c := sample.Color
			place[texel] = uint8((299*int(c[0]) + 587*int(c[1]) + 114*int(c[2])) * top / 255000)
		}
	}
	if f.scene.Target != VEX {
		l.setColormap(l.levels(), 256, func(shade float64, texel int) uint8 { return slots[int(shade*float64(place[texel])+0.5)] })
		return
	}
	l.surface.Ramp, l.surface.Shading = slots[:1], raster.Unlit
	if levels := s.source.Levels(); s.source.Picture != nil || levels > 0 && levels != len(slots) {
		s.remap = place
		for texel := 1; texel < 256 && l.surface.Cutout; texel++ {
			place[texel] = max(place[texel], 1)
		}
	}
}

func (f *fitter) wishPicture(l *look) {
	m, s := l.material, l.sheet()
	colors := f.sheetColors(s, l.surface.Cutout)
	if f.scene.Target == VEX {
		l.surface.Shading = raster.Unlit
	}
	levels := l.levels()
	darkest := 0
	if m.FadeDistance == 0 {
		darkest = min(int(float64(l.surface.Ambient)*float64(levels-1)), levels-1)
	}
	stride := min(1+len(colors)*levels/2048, max(levels/6, 1))
	for level := levels - 1; level >= max(darkest, 0); level -= stride {
		shade := levelOf(level, levels)
		for _, c := range colors {
			f.want(m.Source, m.Lit(c.Color, shade), c.Weight*(0.5+shade)*float64(stride)/float64(levels))
		}
	}
	f.then(func() {
		l.setColormap(levels, len(colors), func(shade float64, texel int) uint8 {
			return f.matcher.Nearest(m.Lit(colors[texel].Color, shade))
		})
		if f.scene.Target == VEX {
			// A .dat has no colour map, so the slots go into the texels.
			holes, slots := s.remap, l.surface.Colormap
			s.remap = tabulate(func(texel int) int {
				if l.surface.Cutout && (texel == 0 || holes != nil && holes[texel] == 0) {
					return 0
				}
				return int(slots[texel])
			})
			l.surface.Colormap = nil
		}
	})
}

// wishMix serves a texture under an environment map, which takes the place of light.
func (f *fitter) wishMix(l *look) {
	m := l.material
	under, over := f.sheetColors(l.texture, l.surface.Cutout), f.sheetColors(l.environment, false)
	mix := func(texel, environment palette.RGB) (c palette.RGB) {
		for k, tint := range m.BaseColor() {
			c[k] = m.Combine.Apply(uint8(int(texel[k])*int(tint)/255), environment[k])
		}
		return c
	}
	reflections := thin(over, 32)
	for _, a := range thin(under, 48) {
		for _, b := range reflections {
			f.want(m.Source, mix(a.Color, b.Color), a.Weight*b.Weight)
		}
	}
	l.surface.Ramp, l.surface.Shading = []uint8{0}, raster.Unlit
	f.then(func() {
		l.surface.Mix = new([256][256]uint8)
		for i, a := range under {
			for k, b := range over {
				l.surface.Mix[i][k] = f.matcher.Nearest(mix(a.Color, b.Color))
			}
		}
	})
}

func (p *Player) blends(l *look) bool { return l.pass == clearPass && !l.surface.OR }

// wishBlends serves transparent faces and hazy mirrors. It comes after what they may lie over.
func (f *fitter) wishBlends() {
	behind := thin(f.request.Samples, 64)
	for _, ramp := range f.request.Ramps[:min(len(f.request.Ramps), 16)] {
		for shade := 1.0; shade > 0.15; shade -= 1.0 / 16 {
			behind = append(behind, fit.Sample{Color: ramp.Shade(shade), Weight: 0.25 / float64(min(len(f.request.Ramps), 16))})
		}
	}
	for _, ramp := range f.scene.Palette.Ramps {
		for _, c := range palette.Gradient(16, ramp.Stops) {
			behind = append(behind, fit.Sample{Color: c, Weight: 0.12 / float64(len(f.scene.Palette.Ramps))})
		}
	}
	glass := slices.DeleteFunc(slices.Clone(f.looks), func(l *look) bool { return !f.blends(l) })
	for _, l := range glass[:min(len(glass), 16)] {
		once := f.opening[0].Mix(l.material.Lit(white, 0.9), 1/(1+l.material.Transparent))
		behind = append(behind, fit.Sample{Color: once, Weight: 0.5 / float64(min(len(glass), 16))})
	}
	f.request.Spare = len(glass) > 0
	for _, l := range f.looks {
		switch m := l.material; {
		case f.blends(l):
			f.wishTransparent(l, behind)
		case l.pass == mirrorPass && m.MirrorHaze > 0 && f.scene.Target != VEX:
			for _, b := range behind {
				f.want(m.Source, b.Color.Mix(m.Lit(white, 1), m.MirrorHaze), b.Weight)
			}
			f.then(func() {
				l.recolor = &f.matcher.Blend([]palette.RGB{f.opening[l.surface.Ramp[len(l.surface.Ramp)-1]]}, m.MirrorHaze)[0]
			})
		case l.pass == mirrorPass && m.MirrorShift != 0:
			l.recolor = tabulate(func(slot int) int { return slot + m.MirrorShift })
		}
	}
}

func (f *fitter) wishTransparent(l *look, behind []fit.Sample) {
	m := l.material
	share := 1 / (1 + m.Transparent)
	var own []palette.RGB
	slots, over := slotsOf(m), f.opening[:]
	switch {
	case l.sheet() != nil:
		for _, c := range thin(f.sheetColors(l.sheet(), l.surface.Cutout), 12) {
			own = append(own, m.Lit(c.Color, 0.9), m.Lit(c.Color, 0.5))
		}
	case slots != nil:
		for _, slot := range slots {
			own = append(own, f.opening[slot])
		}
	default:
		levels := min(l.levels(), textureLevels)
		for level := range levels {
			own = append(own, m.Lit(white, levelOf(level, levels)))
		}
		over = own
	}
	for i, c := range own {
		weight := 1 / float64(len(own))
		once := f.opening[0].Mix(c, share)
		f.want(m.Source, once, weight)
		if m.TwoSided {
			f.want(m.Source, once.Mix(c, share), weight/2)
		}
		if (len(own)-1-i)%(len(own)/6+1) == 0 {
			for _, b := range behind {
				f.want(m.Source, b.Color.Mix(c, share), b.Weight/12)
			}
		}
	}
	f.then(func() { l.surface.Blend = f.matcher.Blend(over, share) })
}
