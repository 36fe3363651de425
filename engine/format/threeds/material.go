package threeds

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

// The chunks of a material.
const (
	materialNameChunk  = 0xa000
	diffuseChunk       = 0xa020
	transparencyChunk  = 0xa050
	selfLitChunk       = 0xa080
	twoSidedChunk      = 0xa081
	selfLitAmountChunk = 0xa084
	shadingChunk       = 0xa100
	colorMapChunk      = 0xa200
	opacityMapChunk    = 0xa210
	reflectionMapChunk = 0xa220
)

// The chunks of a map, and those that hold a colour or a percentage.
const (
	fileNameChunk = 0xa300
	tilingChunk   = 0xa351
	uScaleChunk   = 0xa354
	vScaleChunk   = 0xa356
	uOffsetChunk  = 0xa358
	vOffsetChunk  = 0xa35a
	angleChunk    = 0xa35c

	floatColor       = 0x0010
	byteColor        = 0x0011
	linearByteColor  = 0x0012
	linearFloatColor = 0x0013
	wordPercent      = 0x0030
	floatPercent     = 0x0031
)

var undrawnMaps = map[uint16]string{
	0xa204: "specular", 0xa230: "bump", 0xa33a: "second colour", 0xa33c: "shininess", 0xa33d: "self-illumination",
}

// A definition is a material's chunk. It is read only if a face uses it.
type definition struct {
	chunk chunk
	built *material.Material
}

func (d *decoder) define(c *chunk) {
	for child := range new(*c).children() {
		if child.id == materialNameChunk {
			name := child.name()
			d.materials[name] = cmp.Or(d.materials[name], &definition{chunk: *c})
		}
	}
}

func (d *decoder) material(name string) *material.Material {
	def := d.materials[name]
	if def == nil {
		d.warnOnce("material "+name, "the file does not define the material %q; its faces get the object's", name)
		return nil
	}
	if def.built == nil {
		def.built = d.build(name, &def.chunk)
	}
	return def.built
}

func (d *decoder) build(name string, c *chunk) *material.Material {
	const flatShading = 1
	m := material.New()
	m.Name, m.Source = name, d.pos
	var colors, opacity, reflection mapping
	for child := range c.children() {
		switch child.id {
		case diffuseChunk:
			m.Color = color(child)
		case transparencyChunk:
			m.Transparent = 1/max(1-percentage(child), 0.01) - 1
		case twoSidedChunk:
			m.TwoSided, m.Backlit = true, true
		case selfLitChunk, selfLitAmountChunk:
			if child.id == selfLitChunk || percentage(child) > 0.5 {
				m.Shade = material.Unlit
			}
		case shadingChunk:
			if child.word() == flatShading && m.Shade != material.Unlit {
				m.Shade = material.Flat
			}
		case colorMapChunk:
			colors = d.mapping(child)
		case opacityMapChunk:
			opacity = d.mapping(child)
		case reflectionMapChunk:
			reflection = d.mapping(child)
		default:
			if kind, isMap := undrawnMaps[child.id]; isMap {
				d.warnOnce(kind, "%s maps, such as that of material %q, are left out", kind, name)
			}
		}
	}
	if m.Texture, m.Cutout = d.pictures.Masked(d.load(colors), d.load(opacity)); m.Texture != nil {
		placed := cmp.Or(colors, opacity)
		m.TextureScale, m.TextureOffset.Value = placed.scale, placed.offset
	}
	if m.Cutout {
		m.Transparent = 0 // an opacity map takes the place of the amount
	}
	// A map takes the place of the diffuse colour by its amount.
	if colors.file != "" && m.Color != nil {
		m.Color = new(m.Color.Mix(palette.RGB{255, 255, 255}, colors.amount))
	}
	// A reflection map cannot be blended by an amount, so it serves only for chrome.
	if reflection.file != "" && m.Texture == nil && reflection.amount >= 0.5 {
		m.Environment, m.Color = d.load(reflection), nil
	} else if reflection.file != "" {
		d.warnOnce("reflection", "reflection maps that are faint or lie over a texture, such as that of material %q, are left out", name)
	}
	return m
}

// color prefers the colour as the author saw it to the linear one beside it.
func color(c *chunk) *palette.RGB {
	var shown, linear *palette.RGB
	for child := range c.children() {
		var value palette.RGB
		switch child.id {
		case byteColor, linearByteColor:
			value = palette.RGB(child.take(3))
		case floatColor, linearFloatColor:
			for i := range value {
				value[i] = palette.Channel(255 * child.float())
			}
		default:
			continue
		}
		if child.id == byteColor || child.id == floatColor {
			shown = &value
		} else {
			linear = &value
		}
	}
	return cmp.Or(shown, linear)
}

// percentage returns the amount among c's children, from 0 to 1.
func percentage(c *chunk) float64 {
	for child := range c.children() {
		switch child.id {
		case wordPercent:
			return mgl64.Clamp(float64(int16(child.word()))/100, 0, 1)
		case floatPercent: // some exporters write a fraction, and some a percentage
			amount := child.float()
			if amount > 1 {
				amount /= 100
			}
			return mgl64.Clamp(amount, 0, 1)
		}
	}
	return 0
}

// A mapping is one of a material's maps; the zero value where it has none.
type mapping struct {
	file          string
	amount        float64
	scale, offset mgl64.Vec2
}

func (d *decoder) mapping(c *chunk) mapping {
	const mirrored = 0x2
	m := mapping{amount: cmp.Or(percentage(new(*c)), 1), scale: mgl64.Vec2{1, 1}}
	turned := false
	for child := range c.children() {
		switch child.id {
		case fileNameChunk:
			m.file = child.name()
		case uScaleChunk:
			m.scale[0] = cmp.Or(child.float(), 1)
		case vScaleChunk:
			m.scale[1] = cmp.Or(child.float(), 1)
		case uOffsetChunk:
			m.offset[0] = -child.float()
		case vOffsetChunk:
			m.offset[1] = child.float()
		case angleChunk:
			turned = child.float() != 0 || turned
		case tilingChunk:
			turned = child.word()&mirrored != 0 || turned
		}
	}
	if m.file == "" {
		return mapping{}
	}
	if turned {
		d.warnOnce("turned", "maps are not rotated or mirrored, as %q asks to be", m.file)
	}
	return m
}

func (d *decoder) load(m mapping) *texture.Texture {
	if m.file == "" || d.err != nil {
		return nil
	}
	loaded, err := d.pictures.Load(d.pos, d.longName(m.file))
	d.err = err
	return loaded
}

// longName undoes the cut to DOS's eight letters that exporters make in a picture's
// name, where just one file beside the model fits.
func (d *decoder) longName(short string) string {
	extension := strings.ToLower(path.Ext(short))
	stem := strings.TrimSuffix(strings.ToLower(short), extension)
	if len(stem) != 8 {
		return short
	}
	entries, _ := fs.ReadDir(d.pictures.FS, path.Dir(d.pos.File)) // a folder that cannot be listed holds no match
	var fitting []string
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); strings.HasPrefix(name, stem) && strings.HasPrefix(path.Ext(name), extension) {
			fitting = append(fitting, entry.Name())
		}
	}
	if len(fitting) != 1 || strings.EqualFold(fitting[0], short) {
		return short
	}
	return fitting[0]
}
