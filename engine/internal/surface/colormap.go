package surface

import (
	"cmp"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// Colormaps is the style in which a table gives the slot for each texel under each level of light.
type Colormaps struct{}

func (Colormaps) lightsBacks() bool  { return true }
func (Colormaps) roundsShades() bool { return true }

// onRamp lets light move a texel down the ramp.
func (Colormaps) onRamp(s *Surface, slots []uint8, places *[256]uint8) {
	s.setColormap(256, func(shade float64, texel int) uint8 { return slots[int(shade*float64(places[texel])+0.5)] })
}

func (Colormaps) inColor(set *Set, s *Surface) {
	m := s.material
	request := set.request
	colors := request.Index(s.mainTexture(), s.Cutout)
	levels := s.levels()
	darkest := 0
	if m.FadeDistance == 0 {
		darkest = min(int(float64(s.Ambient)*float64(levels-1)), levels-1)
	}
	stride := min(1+len(colors)*levels/2048, max(levels/6, 1))
	for level := levels - 1; level >= max(darkest, 0); level -= stride {
		shade := shadeOf(level, levels)
		for _, c := range colors {
			request.AddColor(m.Source, m.Lit(c.Color, shade), c.Weight*(0.5+shade)*float64(stride)/float64(levels))
		}
	}
	request.Then(func() {
		s.setColormap(len(colors), func(shade float64, texel int) uint8 {
			return request.Matcher.Nearest(m.Lit(colors[texel].Color, shade))
		})
	})
}

func (s *Surface) levels() int {
	if s.Shading == raster.Unlit {
		return 1
	}
	return cmp.Or(s.material.Gradients, textureLevels)
}

func (s *Surface) setColormap(texels int, slotOf func(shade float64, texel int) uint8) {
	levels := s.levels()
	s.Ramp = run(0, levels)
	s.Colormap = make([]uint8, levels*256)
	for level := range levels {
		for texel := range texels {
			s.Colormap[level*256+texel] = slotOf(shadeOf(level, levels), texel)
		}
	}
}

// requestMix serves a texture under an environment map, which takes the place of light.
func (set *Set) requestMix(s *Surface) {
	m := s.material
	request := set.request
	texels := request.Index(s.texture, s.Cutout)
	reflections := request.Index(s.environment, false)
	set.requestMixed(m, texels, reflections, 1)
	s.Ramp = []uint8{0}
	s.Shading = raster.Unlit
	request.Then(func() {
		s.Mix = new([256][256]uint8)
		s.fillMix(texels, reflections, request.Matcher.Nearest)
	})
	if !request.Recolors(s.texture.Source) && !request.Recolors(s.environment.Source) {
		return
	}
	later := request.Later()
	for i := range later {
		table := &later[i]
		set.requestMixed(m, request.Recolored(s.texture.Source, texels, table), request.Recolored(s.environment.Source, reflections, table), 1/float64(len(later)))
	}
	request.Then(func() { s.followMix(request.Palette, texels, reflections) })
}

func (set *Set) requestMixed(m *material.Material, texels, reflections []fit.Sample, weight float64) {
	reflections = fitted.Thin(reflections, 32)
	for _, texel := range fitted.Thin(texels, 48) {
		for _, reflection := range reflections {
			set.request.AddColor(m.Source, mix(m, texel.Color, reflection.Color), texel.Weight*reflection.Weight*weight)
		}
	}
}

func (s *Surface) fillMix(texels, reflections []fit.Sample, slotOf func(palette.RGB) uint8) {
	for i, texel := range texels {
		for k, reflection := range reflections {
			s.Mix[i][k] = slotOf(mix(s.material, texel.Color, reflection.Color))
		}
	}
}

func mix(m *material.Material, texel, reflection palette.RGB) (c palette.RGB) {
	for k, tint := range m.BaseColor() {
		c[k] = m.Combine.Apply(uint8(int(texel[k])*int(tint)/255), reflection[k])
	}
	return c
}
