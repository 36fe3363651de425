package raster

import (
	"bytes"
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// dress readies the binner for a surface, and adds its paint to the job.
func (b *binner) dress(s *Surface, mirror *Mirror, isFloor bool) look {
	l := look{surface: s, isFloor: isFloor, levels: everySlot[:]}
	if s == nil || !s.complete() {
		return l
	}
	paint := s.paint()
	if mirror.recolors(s) {
		paint.Flags, paint.Recolor = paint.Flags|kernel.Recolored, mirror.Recolor
	}
	if b.job.kind == faceJob {
		paint.Flags |= kernel.Mark
	}

	isShadowed := b.job.shadow != nil && s.Shading != Unlit
	if isShadowed {
		paint.Flags, paint.Shadow = paint.Flags|kernel.Shadowed, b.job.shadow
		paint.Bias, paint.Casters = biasOf(isFloor), kernel.AnyCasters
		// It is in the maps itself. The lit back of a closed shape is not.
		if s.CastsShadow && !s.Backlit && !isFloor {
			paint.Casters = kernel.OverlappingCasters
		}
	}

	// Where it can, the ramp is read before the pixels: a level is then a slot.
	p := &b.placement
	p.Base, p.Steps = 0, float32(len(s.Ramp)-1)
	switch {
	case s.Colormap != nil:
		paint.Flags, paint.Table = paint.Flags|kernel.Colormapped, s.Colormap
	case s.Shading != Gouraud && (!isShadowed || climbsBySlots(s.Ramp)):
		l.levels = s.Ramp
	case bytes.HasPrefix(everySlot[s.Ramp[0]:], s.Ramp):
		p.Base = float32(s.Ramp[0])
	default:
		paint.Flags, paint.Table = paint.Flags|kernel.Ramped, s.Ramp
	}

	p.Ambient, p.FadeDistance, p.Backlight = s.Ambient, s.FadeDistance, 0
	if s.Backlit {
		p.Backlight = -1
	}
	p.Lights, l.lighting = b.job.lights, s.lighting()
	if isShadowed {
		last := len(p.Lights) - 1
		p.Lights, p.Sun = p.Lights[:last], p.Lights[last]
		l.lighting |= kernel.BothWays
	}
	l.stages = kernel.Project
	if s.Shading == Gouraud {
		l.stages |= l.lighting
	}
	if s.Texture != nil || s.Environment != nil {
		l.stages |= kernel.MapTextures
		p.Scale, p.HalfEnvironment = s.Scale, s.EnvironmentScale/2
		p.Offset = [2]float32{s.startOfTexture(0), s.startOfTexture(1)}
	}

	j := b.job
	if len(j.paints) == 0 || !interchangeable(&j.paints[len(j.paints)-1], &paint) {
		j.paints = append(j.paints, paint)
		j.blendsIntoDepth = j.blendsIntoDepth || paint.Flags&seeThrough != 0 && paint.Flags&kernel.NoDepthWrite == 0
		j.isSolid = j.isSolid && paint.Flags&(notSolid&^kernel.Cutout) == 0
	}
	l.valid, l.flags, l.paint = true, paint.Flags, uint8(len(j.paints)-1)
	return l
}

// recolors is false for no mirror.
func (m *Mirror) recolors(s *Surface) bool {
	return m != nil && m.Recolor != nil && s.DitheredBlend == nil && !s.KeepsSlots
}

// startOfTexture is the offset without its whole repeats.
func (s *Surface) startOfTexture(axis int) float32 {
	return s.Offset[axis] - float32(math.Floor(float64(s.Offset[axis])))
}

var everySlot = func() (slots [256]uint8) {
	for i := range slots {
		slots[i] = uint8(i)
	}
	return slots
}()

// climbsBySlots reports whether a ramp has every slot between any two of its own, in order.
func climbsBySlots(ramp []uint8) bool {
	for i := 1; i < len(ramp); i++ {
		if step := int(ramp[i]) - int(ramp[i-1]); step != 0 && step != 1 {
			return false
		}
	}
	return true
}

// complete reports whether the surface has every table that it will read.
func (s *Surface) complete() bool {
	return len(s.Ramp) >= 1 && len(s.Ramp) <= 256 &&
		(s.Colormap == nil || len(s.Colormap) >= 256*len(s.Ramp)) &&
		(s.Texture == nil || len(s.Texture.texels) > 0) &&
		(s.Environment == nil || len(s.Environment.texels) > 0 && (s.Texture == nil || s.Mix != nil))
}

func (s *Surface) lighting() kernel.Stages {
	if s.FadeDistance != 0 {
		return kernel.Illuminate | kernel.Fade
	}
	return kernel.Illuminate
}

// paint gives the surface's paint, but for its ramp.
func (s *Surface) paint() (p kernel.Paint) {
	if s.Shading == Gouraud {
		p.Flags |= kernel.Gouraud
	}
	if s.Texture != nil {
		p.Flags, p.Texture = p.Flags|kernel.Textured, s.Texture.sampler()
		if s.Perspective {
			p.Flags |= kernel.Perspective
		}
		if s.Texture.mipmaps != nil {
			p.Flags, p.Mipmaps = p.Flags|kernel.Mipmapped, s.Texture.mipmaps
		}
		if s.Cutout {
			p.Flags |= kernel.Cutout
		}
	}
	if s.Environment != nil {
		p.Flags, p.Environment, p.Mix = p.Flags|kernel.Environment, s.Environment.sampler(), s.Mix
	}
	if s.Fog != nil {
		p.Flags, p.Fog = p.Flags|kernel.Fogged, s.Fog.terms()
	}
	switch {
	case s.OR:
		p.Flags |= kernel.ORed
	case s.Blend != nil:
		p.Flags, p.Blend = p.Flags|kernel.Blended, s.Blend
	case s.DitheredBlend != nil:
		p.Flags, p.DitheredBlend = p.Flags|kernel.DitherBlended, s.DitheredBlend
	}
	switch s.Depth {
	case TestOnly:
		p.Flags |= kernel.NoDepthWrite
	case IgnoreDepth:
		p.Flags |= kernel.NoDepthTest | kernel.NoDepthWrite
	}
	return p
}

// interchangeable reports whether triangles of two paints can share a packet.
// Those of all plain colours can.
func interchangeable(a, b *kernel.Paint) bool {
	return a.Flags == b.Flags && a.Mix == b.Mix && a.Blend == b.Blend && a.Recolor == b.Recolor &&
		a.Fog.Slots == b.Fog.Slots && a.DitheredBlend == b.DitheredBlend &&
		a.Casters == b.Casters && a.Bias == b.Bias &&
		sameTable(a.Table, b.Table) && sameTable(a.Texture.Texels, b.Texture.Texels) &&
		sameTable(a.Environment.Texels, b.Environment.Texels)
}

func sameTable(a, b []uint8) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (l Light) terms() kernel.Light {
	k := kernel.Light{Position: l.Position, Intensity: l.Intensity, Falloff: 0.5 / (l.HalfDistance * l.HalfDistance)}
	switch l.Kind {
	case Point:
		k.Terms = kernel.Positional | kernel.Falloff
	case PointAngle:
		k.Terms = kernel.Positional
	case PointDistance:
		k.Terms = kernel.Positional | kernel.Falloff | kernel.NoAngle
	case Lamp:
		k.Terms, k.Intensity = kernel.Positional|kernel.InverseDistance, 5*l.Intensity
	}
	return k
}
