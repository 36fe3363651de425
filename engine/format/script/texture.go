package script

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/texture"
)

// maxRoughness is the most that Lua's plasma takes. A rougher one is written as a picture.
const maxRoughness = 1 << 15

func (e *encoder) texture(t *texture.Texture) variable {
	if e.textureOf[t] != "" {
		return e.textureOf[t]
	}
	defer e.enter(e.layout.textures[t])()
	var name variable
	var statement string
	switch p := t.Plasma; {
	case t.Sine != nil:
		name = e.declare(e.owner+"waves", "waves")
		statement = e.sineOptions(t).after(name.assign() + "sineplasma")
	case p != nil && max(p.Roughness, -p.Roughness) <= maxRoughness:
		name = e.declare(e.owner+"plasma", "plasma")
		options := table{fmt.Sprintf("seed = %d, size = %s, grid = %d, levels = %d, roughness = %d", p.Seed, sizeOf(t), 1<<p.GridBits, t.Levels(), p.Roughness)}
		statement = append(options, e.shades(t)...).after(name.assign() + "plasma")
	case t.Picture != nil:
		name = e.declare(e.pictureName(t), "picture")
		statement = name.assign() + "image " + quote(e.pictureFile(t))
	default:
		name = e.declare(e.pictureName(t), "picture")
		statement = table{quote(e.indexFile(t)), "raw = true"}.after(name.assign() + "image")
		if shades := e.shades(t); shades != nil {
			options := append(table{"size = " + sizeOf(t), fmt.Sprintf("pixel = function(x, y) return %s:get(x, y) end", name)}, shades...)
			statement += "\n" + options.after(string(name)+" = texture")
		}
	}
	e.textureOf[t] = name
	e.textures.add(statement)
	return name
}

func (e *encoder) pictureName(t *texture.Texture) string {
	if t.Name == "" {
		return e.owner + "picture"
	}
	return names.Stem(t.Name) + "_picture"
}

func sizeOf(t *texture.Texture) string {
	return sameOrEach([]float64{float64(t.Width), float64(t.Height)}, vector)
}

// shades gives what an indexed texture's values pick from.
func (e *encoder) shades(t *texture.Texture) table {
	switch {
	case t.Ramp != nil:
		return table{"ramp = " + string(e.ramp(t.Ramp))}
	case t.Colors != nil:
		return table{table(each(t.Colors, rgba)).after("colors = ")}
	}
	return nil
}

func (e *encoder) sineOptions(t *texture.Texture) table {
	waves := table(each(t.Sine.Waves, func(w texture.Wave) string {
		var wave table
		wave.number("phase", w.Phase, 0)
		wave.number("frequency", w.Frequency, 0)
		wave.number("speed", w.Speed, 0)
		wave.number("angle", w.Angle, 0)
		wave.number("turn", w.Turn, 0)
		return wave.after("")
	}))
	options := append(table{"size = " + sizeOf(t), "levels = " + strconv.Itoa(t.Sine.Levels)}, e.shades(t)...)
	return append(options, waves.rows("waves = "))
}

// pictureFile and indexFile write a texture beside the script. One that was missing
// keeps its name instead, so that it shows once it is found.
func (e *encoder) pictureFile(t *texture.Texture) string {
	if t.Missing && t.Name != "" && bytes.Equal(t.Picture.Pix, texture.Placeholder(t.Name).Picture.Pix) {
		return t.Name
	}
	var data bytes.Buffer
	e.fail(png.Encode(&data, t.Picture))
	name := e.fileName(names.Stem(t.Name), "picture", ".png")
	e.addFile(name, data.Bytes())
	if t.Missing {
		e.notef(t.Source, "%s is a placeholder for the missing %q", name, t.Name)
	}
	return name
}

func (e *encoder) indexFile(t *texture.Texture) string {
	if t.Missing && t.Name != "" {
		return t.Name
	}
	// Only the indices count; the greys are for paint programs.
	picture := &image.Paletted{Pix: t.Indices, Stride: t.Width, Rect: image.Rect(0, 0, t.Width, t.Height)}
	for index := range 256 {
		picture.Palette = append(picture.Palette, color.Gray{uint8(index)})
	}
	var data bytes.Buffer
	e.fail(tga.Encode(&data, picture))
	name := e.fileName(names.Stem(t.Name), "picture", ".tga")
	e.addFile(name, data.Bytes())
	return name
}
