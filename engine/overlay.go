package engine

import (
	"image"
	"math"

	"github.com/vexlive/vexlive/engine/canvas"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

func (p *Player) drawOverlays(t float64) {
	f := &p.frame
	screen := &f.Canvas
	screen.Reset()
	screen.Width, screen.Height = f.Width, f.Height
	for _, i := range p.labelled {
		if f.Poses[i].Visible {
			p.drawLabel(i)
		}
	}
	for _, overlay := range p.scene.Overlays {
		f.passed(overlay.Draw(t, screen))
	}
}

// drawLabel writes a node's label above its mesh.
func (p *Player) drawLabel(index int) {
	f, node := &p.frame, p.scene.Nodes[index]
	var box outline
	if o := p.objectOf[node]; o != nil {
		box = *o.outline
	}
	world := &f.Poses[index].World
	pixel, depth := f.Project(world.Apply(box.center))
	for corner := range 8 {
		point := box.center
		for k := range point {
			point[k] += box.reach[k] * float64(corner>>k&1*2-1)
		}
		at, _ := f.Project(world.Apply(point))
		pixel[1] = min(pixel[1], at[1])
	}
	if depth > 0 && math.Abs(pixel[0])+math.Abs(pixel[1]) < 1e6 {
		at := image.Pt(int(pixel[0])-canvas.TextWidth(node.Label)/2, int(pixel[1])-canvas.LetterHeight)
		f.Canvas.Text(node.Label, at.Add(image.Pt(1, 1)), 1, canvas.Color(palette.RGB{}))
		f.Canvas.Text(node.Label, at, 1, canvas.Color(white))
	}
}

// wishOverlays learns the colours of the 2D drawing by trying it at times spread
// over the scene. An error is left for the frame that really meets it.
func (f *fitter) wishOverlays() {
	if len(f.labelled) == 0 && len(f.scene.Overlays) == 0 {
		return
	}
	// Reloading must stay quick, so a costly overlay or scene gets fewer tries.
	const mostTries, mostWork, mostExact = 32, 20000, 24
	var colors []palette.RGB
	var sprites []*texture.Texture
	seenColor, seenSprite := map[palette.RGB]bool{}, map[*texture.Texture]bool{}
	duration, screen := f.scene.Duration(), &f.frame.Canvas
	for try, work := 0, 0; try < mostTries && work < mostWork; try++ {
		t := duration * fraction(float64(try)*math.Phi)
		f.aim(Shot{Time: t})
		f.drawOverlays(t)
		work += screen.Len() + 4*len(f.scene.Nodes)
		for c := range screen.Colors() {
			if !seenColor[c] {
				seenColor[c], colors = true, append(colors, c)
			}
		}
		for t := range screen.Sprites() {
			if !seenSprite[t] {
				seenSprite[t], sprites = true, append(sprites, t)
			}
		}
	}
	pos := f.scene.Source
	if len(f.scene.Overlays) > 0 {
		pos = f.scene.Overlays[0].Source
	}
	for _, c := range colors {
		if len(colors) <= mostExact {
			f.wantRamp(pos, 1, func(float64) palette.RGB { return c })
		} else {
			f.want(pos, c, 1/float64(len(colors)))
		}
	}
	for _, t := range sprites {
		if f.trueColor(t) {
			for _, c := range f.sheetColors(&sheet{source: t}, true) {
				f.want(pos, c.Color, c.Weight)
			}
		}
	}
}

// inks gives a canvas its slots, and remembers them.
type inks struct {
	player  *Player
	colors  map[palette.RGB]uint8
	sprites map[*texture.Texture]*sprite
}

type sprite struct {
	sheet
	texels []uint8
	slots  [256]int16
}

func (k *inks) Nearest(c palette.RGB) uint8 {
	const mostKept = 1 << 16
	slot, ok := k.colors[c]
	if !ok {
		if k.colors == nil || len(k.colors) >= mostKept {
			k.colors = map[palette.RGB]uint8{}
		}
		slot = k.player.matcher.Nearest(c)
		k.colors[c] = slot
	}
	return slot
}

func (k *inks) Sprite(t *texture.Texture) ([]uint8, *[256]int16) {
	s := k.sprites[t]
	if s == nil {
		s = k.newSprite(t)
	} else if s.animated() {
		s.fill(s.texels, k.player.frame.Time)
	}
	return s.texels, &s.slots
}

func (k *inks) newSprite(t *texture.Texture) *sprite {
	s := &sprite{sheet: sheet{source: t}, texels: make([]uint8, t.Width*t.Height)}
	switch {
	case k.player.trueColor(t):
		for texel, c := range k.player.sheetColors(&s.sheet, true) {
			if s.slots[texel] = int16(k.Nearest(c.Color)); c.Weight == 0 {
				s.slots[texel] = canvas.Clear
			}
		}
		s.remap = nil
	case t.Ramp != nil:
		for texel := range s.slots {
			s.slots[texel] = int16(t.Ramp.Base + stretch(t, texel, t.Ramp.Count))
		}
	default:
		for texel := range s.slots {
			s.slots[texel] = int16(texel)
		}
		s.slots[0] = canvas.Clear
	}
	s.fill(s.texels, k.player.frame.Time)
	if k.sprites == nil {
		k.sprites = map[*texture.Texture]*sprite{}
	}
	k.sprites[t] = s
	return s
}
