package obj

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

var white = palette.RGB{255, 255, 255}

// material returns the name of a node's material, defining it if no equal one has been.
func (e *encoder) material(node *engine.Node, m *material.Material) (string, error) {
	if name, ok := e.nameOf[m]; ok {
		return name, nil
	}
	e.loseEffects(node, m)
	diffuse, file := e.diffuse(m), ""
	if m.Texture != nil {
		var err error
		if file, err = e.picture(node, m); err != nil {
			return "", err
		}
		diffuse = white
	}
	glow, specular, model := m.Glow, mgl64.Vec3{}, 1
	if m.Shade == material.Unlit {
		// Blender has no illum 0. It would add any lit colour to the emission.
		glow = mgl64.Vec3{float64(diffuse[0]), float64(diffuse[1]), float64(diffuse[2])}
		diffuse = palette.RGB{}
		model = 0
	} else if m.Phong != nil {
		specular, model = m.Phong.Specular, 2
	}
	text := appendColor(appendColor(appendColor(nil, "Kd", diffuse), "Ks", rgb(specular)), "Ke", rgb(glow))
	if model == 2 {
		text = appendNumbers(text, "Ns", m.Phong.Shininess)
	}
	text = fmt.Appendf(appendNumbers(text, "d", 1/(1+m.Transparent)), "illum %d\n", model)
	if file != "" {
		if m.Shade == material.Unlit {
			text = fmt.Appendf(text, "map_Ke %s\n", file)
		} else {
			text = fmt.Appendf(text, "map_Kd %s\n", file)
		}
		if m.Cutout {
			text = fmt.Appendf(text, "map_d %s\n", file)
		}
	}
	key := [2]string{m.Name, string(text)}
	if e.defined[key] == "" {
		e.defined[key] = e.materials.Add(m.Name, cmp.Or(node.Name, "material"), cmp.Or(m.Source, node.Source))
		e.mtl = fmt.Appendf(e.mtl, "\nnewmtl %s\n%s", e.defined[key], text)
	}
	e.nameOf[m] = e.defined[key]
	return e.nameOf[m], nil
}

// appendColor writes a colour as linear light, which is how Blender takes it.
func appendColor(text []byte, keyword string, c palette.RGB) []byte {
	r, g, b := colorful.Color{R: float64(c[0]) / 255, G: float64(c[1]) / 255, B: float64(c[2]) / 255}.LinearRgb()
	return appendNumbers(text, keyword, math.Round(r*1e6)/1e6, math.Round(g*1e6)/1e6, math.Round(b*1e6)/1e6)
}

func (e *encoder) loseEffects(node *engine.Node, m *material.Material) {
	pos := cmp.Or(m.Source, node.Source)
	if m.Texture == nil && m.Shade != material.Unlit && slotsOf(m).Count > 1 {
		e.lose(pos, "a ramp of colours", "its most vivid one is written")
	}
	if m.Phong != nil && m.Shade != material.Unlit {
		e.lose(pos, "Plush's lighting", "its diffuse and specular colours are written")
	}
	if m.Texture != nil && m.Texture.Missing {
		e.lose(cmp.Or(m.Texture.Source, m.Source), fmt.Sprintf("the missing picture %q", m.Texture.Name), "its placeholder is written")
	}
}

// slotsOf gives a Count of 0 for an RGB material.
func slotsOf(m *material.Material) material.Slots {
	switch {
	case m.Slots != nil:
		return *m.Slots
	case m.Ramp != nil:
		return material.Slots{Base: m.Ramp.Base, Count: m.Ramp.Count}
	}
	return material.Slots{}
}

// diffuse returns the one colour that stands for a material.
func (e *encoder) diffuse(m *material.Material) palette.RGB {
	slots := slotsOf(m)
	switch {
	case slots.Count > 0 && (m.Shade == material.Unlit || m.Mirror):
		return e.colors[uint8(slots.Base+slots.Count-1)]
	case slots.Count > 0:
		// Many ramps end in a white highlight, which says nothing of their hue.
		vividness := func(c palette.RGB) int { return 2*int(slices.Max(c[:])) - int(slices.Min(c[:])) }
		var best palette.RGB
		for i := range slots.Count {
			if c := e.colors[uint8(slots.Base+i)]; vividness(c) >= vividness(best) {
				best = c
			}
		}
		return best
	case m.Shade == material.Unlit:
		return m.Lit(white, 1)
	case m.Phong != nil:
		return rgb(m.Phong.Ambient.Add(m.Phong.Diffuse))
	}
	return m.BaseColor()
}

// A pictureKey is all that a written picture depends on. The tint goes into the
// picture, because Blender ignores Kd beside map_Kd.
type pictureKey struct {
	texture *texture.Texture
	slots   material.Slots
	tint    palette.RGB
	cutout  bool
}

func (e *encoder) picture(node *engine.Node, m *material.Material) (string, error) {
	t := m.Texture
	key := pictureKey{t, slotsOf(m), white, m.Cutout}
	if key.slots.Count == 0 && t.Ramp == nil {
		key.tint = e.diffuse(m)
	}
	if file, ok := e.fileOf[key]; ok {
		return file, nil
	}
	ownTime := e.moment.OwnTime(node, e.at)
	var indices []uint8
	if t.Picture == nil {
		indices = make([]uint8, t.Width*t.Height)
		t.Fill(indices, ownTime)
	}
	own := e.moment.Picture(t, e.at, ownTime)
	result := &image.NRGBA{Pix: slices.Clone(own.Pix), Stride: own.Stride, Rect: own.Rect}
	if key.slots.Count > 0 && t.Ramp == nil && m.Environment == nil {
		e.paintInSlots(result, node, m, indices)
	}
	for i := range t.Width * t.Height {
		pixel := result.Pix[4*i:][:4]
		for k, tint := range key.tint {
			pixel[k] = uint8((int(pixel[k])*int(tint) + 127) / 255)
		}
		if pixel[3] = 255; m.Cutout && (own.Pix[4*i+3] < 128 || indices != nil && indices[i] == 0) {
			pixel[3] = 0
		}
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, result); err != nil {
		return "", err
	}
	wanted := e.stem + "_" + names.File.Clean(names.Stem(t.Name), "texture")
	e.fileOf[key] = e.files.Add("", wanted, t.Source) + ".png"
	e.pictures = append(e.pictures, format.File{Name: e.fileOf[key], Data: data.Bytes()})
	return e.fileOf[key], nil
}

// paintInSlots colours a texture as the engine draws it in a material's slots, in full light.
func (e *encoder) paintInSlots(picture *image.NRGBA, node *engine.Node, m *material.Material, indices []uint8) {
	for _, part := range e.moment.Surfaces(node, e.at) {
		if part.Material.Texture != m.Texture || slotsOf(part.Material) != slotsOf(m) || part.Texels == nil {
			continue
		}
		if part.Remapped {
			indices = part.Texels
		}
		for i, texel := range indices {
			c := e.colors[brightestSlot(part.Surface, texel)]
			picture.SetNRGBA(i%m.Texture.Width, i/m.Texture.Width, color.NRGBA{c[0], c[1], c[2], 255})
		}
		return
	}
}

func brightestSlot(surface *raster.Surface, texel uint8) uint8 {
	level := surface.Ramp[len(surface.Ramp)-1]
	if surface.Colormap != nil {
		return surface.Colormap[int(level)*256+int(texel)]
	}
	return level + texel
}
