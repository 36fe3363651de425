package engine

import (
	"image"
	"image/color"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A sheet is a texture as one look uses it.
type sheet struct {
	source  *texture.Texture
	indexed *fit.Indexed // a picture's texels
	remap   *[256]uint8  // applied to the texels; nil for none
	store   *store
}

// A store is the rasterizer's copy of some texels, shared by the sheets that have the same.
type store struct {
	texels *raster.Texture
	tick   int // the frame that a sine plasma was last filled for
}

type storeKey struct {
	source   *texture.Texture
	indexed  *fit.Indexed
	remap    [256]uint8
	remapped bool
}

func (s *sheet) animated() bool { return s != nil && s.source.Sine != nil }

func (s *sheet) fill(texels []uint8, t float64) {
	if s.indexed != nil {
		copy(texels, s.indexed.Texels)
	} else {
		s.source.Fill(texels, t)
	}
	if s.remap != nil {
		for i, texel := range texels {
			texels[i] = s.remap[texel]
		}
	}
}

// upload returns the rasterizer's texture for a finished sheet; nil for no sheet.
func (s *sheet) upload(stores map[storeKey]*store) *raster.Texture {
	if s == nil {
		return nil
	}
	key := storeKey{source: s.source, indexed: s.indexed}
	if s.remap != nil {
		key.remap, key.remapped = *s.remap, true
	}
	if s.store = stores[key]; s.store == nil {
		s.store = &store{texels: raster.NewTexture(s.source.Width, s.source.Height)}
		s.fill(s.store.texels.Texels(), 0)
		stores[key] = s.store
	}
	return s.store.texels
}

// trueColor reports whether a texture stands for colours and not for slots. A bare
// generator means raw slots only in a scene whose commands give those a colour.
func (p *Player) trueColor(t *texture.Texture) bool {
	if t.Ramp != nil {
		return false
	}
	bare := t.Levels() > 0 && !slices.ContainsFunc(p.scene.Palette.Commands, func(c palette.Command) bool {
		return c.Base < t.Levels() && c.Base+c.Count > 1
	})
	return t.Picture != nil || t.Colors != nil || bare
}

// stretch gives the place in a ramp of count slots for a texture's index.
func stretch(t *texture.Texture, index, count int) int {
	if levels := t.Levels(); levels > 1 {
		index = (index*(count-1) + (levels-1)/2) / (levels - 1)
	}
	return min(index, count-1)
}

// colorsOf gives the colour of each index of an indexed texture.
func (p *Player) colorsOf(t *texture.Texture, table *palette.Table) (colors [256]color.NRGBA) {
	grey := p.trueColor(t)
	for i := range colors {
		switch {
		case t.Ramp != nil:
			colors[i] = table[t.Ramp.Base+stretch(t, i, t.Ramp.Count)].NRGBA()
		case t.Colors != nil:
			colors[i] = t.Colors[min(i, len(t.Colors)-1)]
		case grey:
			level := uint8(stretch(t, i, 256))
			colors[i] = color.NRGBA{level, level, level, 255}
		default:
			colors[i] = table[i].NRGBA()
		}
	}
	return colors
}

// expand writes an indexed texture at t in true colour, using indices as scratch.
func expand(picture *image.NRGBA, t *texture.Texture, colors [256]color.NRGBA, indices []uint8, time float64) {
	t.Fill(indices, time)
	for i, index := range indices {
		c, pixel := colors[index], picture.Pix[4*i:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
	}
}

// sheetColors indexes a sheet in true colour and returns its colours by texel, weighted by use.
// With holes, texel 0 is one.
func (p *Player) sheetColors(s *sheet, holes bool) []fit.Sample {
	t := s.source
	if t.Picture != nil {
		s.indexed = fit.Index(t.Picture, holes)
		return s.indexed.Colors
	}
	colors := p.colorsOf(t, &p.opening)
	count := t.Levels() + 1 // a sine plasma can just reach its Levels
	if t.Levels() == 0 {
		count = int(slices.Max(t.Indices)) + 1
	}
	samples := make([]fit.Sample, min(count, 256))
	for i := range samples {
		samples[i] = fit.Sample{Color: palette.RGBOf(colors[i]), Weight: 1 / float64(len(samples))}
		if holes && colors[i].A < 128 {
			if s.remap == nil {
				s.remap = tabulate(func(texel int) int { return texel })
			}
			s.remap[i], samples[i].Weight = 0, 0
		}
	}
	return samples
}

func tabulate(f func(int) int) *[256]uint8 {
	var table [256]uint8
	for i := range table {
		table[i] = uint8(f(i))
	}
	return &table
}
