package surface

import (
	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// DAT is the style of a .dat's faces. Each is lit by its own normal, picks from consecutive
// slots, and can only add a texel to one. So the slots go into the texels, which are not lit.
type DAT struct{}

func (DAT) lightsBacks() bool  { return false }
func (DAT) roundsShades() bool { return false }

func (DAT) onRamp(s *Surface, slots []uint8, places *[256]uint8) {
	s.Ramp = slots[:1]
	s.Shading = raster.Unlit
	t := s.texture
	levels := t.Source.Levels()
	if t.Source.Picture == nil && (levels == 0 || levels == len(slots)) {
		return
	}
	t.Remap = places
	if s.Cutout {
		for texel := 1; texel < len(places); texel++ {
			places[texel] = max(places[texel], 1)
		}
	}
}

func (DAT) inColor(set *Set, s *Surface) {
	if s.texture.Source.Levels() > 0 && !s.Cutout {
		requestOwnRamp(set, s)
		return
	}
	s.Shading = raster.Unlit
	Colormaps{}.inColor(set, s)
	set.request.Then(s.moveColormapIntoTexels)
}

// requestOwnRamp lets a generator stay one.
func requestOwnRamp(set *Set, s *Surface) {
	generator := s.texture.Source
	colors := set.request.ColorsOf(generator, &set.request.Opening)
	ramp := set.request.AddRamp(s.material.Source, generator.Levels(), func(shade float64) palette.RGB {
		return s.material.Lit(palette.RGBOf(colors[int(shade*float64(generator.Levels()-1)+0.5)]), 1)
	})
	set.request.Then(func() { set.putOnRamp(s, ramp.Slots) })
}

func (s *Surface) moveColormapIntoTexels() {
	holes := s.texture.Remap
	s.texture.Remap = fitted.Tabulate(func(texel int) int {
		if s.Cutout && (texel == 0 || holes != nil && holes[texel] == 0) {
			return 0
		}
		return int(s.Colormap[texel])
	})
	s.Colormap = nil
}
