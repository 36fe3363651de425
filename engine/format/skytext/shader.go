package skytext

import (
	"image/color"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
)

func (p *parser) shader(key token) {
	name := p.next()
	if name.kind != quoted && name.kind != word {
		p.failf(key.pos, `a shader needs its name here, as in shader "clouds", not %s`, name)
	}
	shader := &sky.Shader{Name: name.text, Source: key.pos}
	for pos := range p.block("shader " + name.String()) {
		if len(shader.Passes) == sky.MaxPasses && p.ahead.kind == openBrace {
			p.failf(pos, "shader %s has more than the limit of %d passes", name, sky.MaxPasses)
		}
		shader.Passes = append(shader.Passes, p.pass())
	}
	if len(shader.Passes) == 0 {
		p.failf(key.pos, `shader %s has no pass; add one, such as { texture="clouds"; }`, name)
	}
	p.shaders = append(p.shaders, shader)
}

func (p *parser) pass() (pass sky.Pass) {
	start, empty := p.ahead.pos, true
	for range p.block("a pass") {
		empty = false
		switch key := p.key(); key.text {
		case "texture":
			if name := p.value(key); p.err == nil {
				if pass.Texture, p.err = p.pictures.Load(name.pos, name.text); p.err != nil {
					p.stop()
				}
			}
		case "scroll":
			p.pair(key, &pass.Scroll)
		case "blend":
			p.blend(key, &pass)
		case "depth":
			p.depth(key, &pass)
		case "alpha":
			p.alpha(key, &pass)
		case "color":
			p.color(key, &pass)
		case "modulate":
			pass.Modulate = true
		default:
			p.unknown(key, "a pass", "texture, scroll, blend, depth, alpha, color and modulate")
		}
	}
	if empty {
		p.warnf(start, "the pass is empty; a placeholder is shown")
		pass.Texture = p.placeholder()
	}
	if pass.Texture == nil {
		p.failf(start, `the pass has no texture="file"`)
	}
	return pass
}

// named looks up one of OpenGL's constants.
func named[T any](p *parser, key token, name string, parse func(string) (T, error)) T {
	value, err := parse(name)
	if err != nil {
		p.failf(key.pos, "%w", err)
	}
	return value
}

func (p *parser) blend(key token, pass *sky.Pass) {
	if p.ahead.kind != equals {
		pass.Blend = sky.DefaultBlend()
	} else if names := p.fields(key, 2); names != nil {
		pass.Blend = &sky.Blend{Source: named(p, key, names[0], sky.ParseFactor), Destination: named(p, key, names[1], sky.ParseFactor)}
	}
}

func (p *parser) depth(key token, pass *sky.Pass) {
	if p.ahead.kind != equals {
		pass.Depth = sky.DefaultDepth()
	} else if names := p.fields(key, 1); names != nil {
		pass.Depth = new(named(p, key, names[0], sky.ParseComparison))
	}
}

func (p *parser) alpha(key token, pass *sky.Pass) {
	if p.ahead.kind != equals {
		pass.Alpha = sky.DefaultAlpha()
	} else if fields := p.fields(key, 2); fields != nil {
		pass.Alpha = &sky.AlphaTest{Comparison: named(p, key, fields[0], sky.ParseComparison), Reference: p.number(key, fields[1])}
		if reference := pass.Alpha.Reference; reference < 0 || reference > 1 {
			p.failf(key.pos, "alpha's reference runs from 0 to 1, and this is %v", reference)
		}
	}
}

// color runs from 0 to 1, as in OpenGL, unless a part can only be meant out of 255.
func (p *parser) color(key token, pass *sky.Pass) {
	parts := p.numbers(key, 3, 4)
	if parts == nil {
		return
	}
	scale, c := 255.0, [4]uint8{3: 255}
	if slices.Max(parts) >= 2 {
		scale = 1
	}
	for i, part := range parts {
		c[i] = palette.Channel(scale * part)
	}
	pass.Color = &color.NRGBA{c[0], c[1], c[2], c[3]}
}
