package engine

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A look is a material as the rasterizer takes it. Equal materials share one.
type look struct {
	material *material.Material
	surface  raster.Surface
	pass     pass

	pattern              *texture.Texture
	texture, environment *sheet
	recolor              *[256]uint8 // a mirror's
}

// A lookKey is a material by value.
type lookKey struct {
	colors   colorKey
	pattern  *texture.Texture
	shading  raster.Shading
	slots    material.Slots
	ramp     *palette.Ramp
	textures [2]*texture.Texture
	mapping  [2]mgl64.Vec2
	numbers  [5]float64
	combine  material.Combine
	shift    int
	flags    [7]bool
	animated *material.Material
}

// A colorKey is all that [material.Material.Lit] and the length of a ramp depend on.
type colorKey struct {
	base           palette.RGB
	glow           mgl64.Vec3
	phong          material.Phong
	isPhong, unlit bool
	gradients      int
}

func colorKeyOf(m *material.Material, shading raster.Shading) colorKey {
	key := colorKey{base: m.BaseColor(), glow: m.Glow, unlit: shading == raster.Unlit, gradients: m.Gradients}
	if m.Phong != nil {
		key.phong, key.isPhong = *m.Phong, true
	}
	return key
}

func (p *Player) look(m *material.Material, pattern *texture.Texture, shading raster.Shading) *look {
	ambient := p.scene.Ambient
	if m.Ambient != nil {
		ambient = *m.Ambient
	}
	key := lookKey{
		colors: colorKeyOf(m, shading), pattern: pattern, shading: shading, ramp: m.Ramp,
		textures: [2]*texture.Texture{m.Texture, m.Environment},
		mapping:  [2]mgl64.Vec2{m.TextureScale, m.TextureOffset.Value},
		numbers:  [5]float64{ambient, m.FadeDistance, m.EnvironmentScale, m.Transparent, m.MirrorHaze},
		combine:  m.Combine, shift: m.MirrorShift,
		flags: [7]bool{m.Backlit, m.TwoSided, m.Affine, m.Cutout, m.OR, m.NoDepth, m.Mirror},
	}
	if m.Slots != nil {
		key.slots = *m.Slots
	}
	if m.TextureOffset.Func != nil {
		key.animated = m
	}
	if l := p.lookOf[key]; l != nil {
		return l
	}

	l := &look{material: m, pass: opaquePass, surface: raster.Surface{
		Shading: shading, Ambient: vexAmbient, OR: m.OR && !m.Mirror,
		// A .dat has a face for each side, lit by its own normal.
		TwoSided: m.TwoSided && (p.scene.Target != VEX || m.Mirror),
		// A mesh's v runs up the picture, and the rasterizer's down.
		Scale: [2]float32{float32(m.TextureScale[0]), float32(-m.TextureScale[1])},
	}}
	l.setOffset(m.TextureOffset.Value)
	native := p.scene.Target != VEX
	if native {
		s := &l.surface
		s.Ambient, s.FadeDistance, s.Backlit = float32(ambient), float32(m.FadeDistance), m.Backlit
		s.Perspective, s.EnvironmentScale = !m.Affine, float32(m.EnvironmentScale)
	}
	if m.Mirror {
		l.pass = mirrorPass
	} else {
		if m.OR || native && m.Transparent > 0 {
			l.pass = clearPass
		}
		if m.Texture != nil {
			l.texture, l.surface.Cutout = &sheet{source: m.Texture}, m.Cutout
		}
		if m.Environment != nil && native {
			l.environment = &sheet{source: m.Environment}
		}
		if l.texture == nil && l.environment == nil {
			l.pattern = pattern
		}
	}
	if native && m.TextureOffset.Func != nil || l.texture.animated() || l.environment.animated() {
		p.moving = append(p.moving, l)
	}
	p.lookOf[key], p.looks = l, append(p.looks, l)
	return l
}

// sheet returns the texture or else the environment map; nil if the look has neither.
func (l *look) sheet() *sheet { return cmp.Or(l.texture, l.environment) }

func (l *look) needs() needs {
	return needs{
		normals: l.surface.Shading == raster.Gouraud || l.environment != nil,
		uvs:     l.texture != nil || l.pattern != nil,
		facets:  l.surface.Shading == raster.Flat,
		planes:  l.pass == mirrorPass,
	}
}

func (l *look) setOffset(offset mgl64.Vec2) {
	// Whole repeats are dropped, so that an offset that grows all night stays sharp.
	l.surface.Offset = [2]float32{float32(math.Mod(offset[0], 1)), float32(1 - math.Mod(offset[1], 1))}
}

func (p *Player) animateLooks(t float64) {
	p.tick++
	for _, l := range p.moving {
		if offset, err := l.material.TextureOffset.At(t); p.frame.passed(err) && p.scene.Target != VEX {
			l.setOffset(offset)
		}
	}
}

// refresh brings a look's sine plasmas to the frame's time, once it is known to be drawn.
func (l *look) refresh(t float64, tick int) {
	for _, s := range [2]*sheet{l.texture, l.environment} {
		if s.animated() && s.store.tick != tick {
			s.store.tick = tick
			s.fill(s.store.texels.Texels(), t)
		}
	}
}

// setDepth says what each surface does with depth under a camera's mode.
func (p *Player) setDepth(mode Depth) {
	p.depth = mode
	for _, l := range p.looks {
		switch {
		case l.material.NoDepth && p.scene.Target != VEX:
			l.surface.Depth = raster.IgnoreDepth
		case l.pass == mirrorPass:
			l.surface.Depth = raster.TestAndWrite
		case l.pass == clearPass || mode == BackToFront || mode == Unsorted:
			l.surface.Depth = raster.TestOnly // against mirrors alone, where the camera paints
		default:
			l.surface.Depth = raster.TestAndWrite
		}
	}
}
