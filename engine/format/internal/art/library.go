// Package art finds the pictures that a model or a sky names.
package art

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/picture"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// Past this many, missing pictures share one placeholder.
const maxPlaceholders = 256

// A Library loads the pictures that one model or sky names, each once. Such files travel
// without their pictures, so one that is missing, or of a kind that we do not read, gets
// a placeholder and a warning. Set FS before use.
type Library struct {
	FS fs.FS
	// Extensions, such as ".tga", are tried in order after a name that is not found as it is.
	Extensions []string
	Warnings   []*source.Problem

	byName       map[string]*texture.Texture // as written, after the folder
	byFile       map[string]*texture.Texture
	masked       map[[2]*texture.Texture]*texture.Texture
	placeholders []*texture.Texture
}

// Load returns the picture that is named at pos. A path is often one on the author's
// machine, so its last parts are also tried beside pos's file, and in the folders
// "textures" and "maps" there. The error is that of a damaged or oversized picture.
func (l *Library) Load(pos source.Pos, name string) (*texture.Texture, error) {
	if l.byName == nil {
		l.byName, l.byFile = map[string]*texture.Texture{}, map[string]*texture.Texture{}
	}
	dir := path.Dir(pos.File)
	key := dir + "\x00" + name
	if known, ok := l.byName[key]; ok {
		return known, nil
	}
	found, err := l.find(dir, name)
	loaded := l.byFile[found]
	switch {
	case errors.Is(err, fs.ErrNotExist):
		loaded = l.standIn(name, source.Problemf(pos, "the picture '%s' is missing%s; a placeholder is shown", name, format.EncodingHint(name)))
	case err != nil:
		loaded = l.standIn(name, source.Problemf(pos, "the picture '%s' cannot be opened (%w); a placeholder is shown", name, err))
	case loaded == nil:
		loaded, err = picture.Load(l.FS, ".", found)
		if errors.Is(err, errors.ErrUnsupported) {
			loaded = l.standIn(name, source.Problemf(pos, "a placeholder is shown for %w", err))
		} else if err != nil {
			return nil, err
		}
		loaded.Name, l.byFile[found] = name, loaded
	}
	l.byName[key] = loaded
	return loaded, nil
}

func (l *Library) find(dir, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	parts := strings.Split(name, "/")
	places := []string{name}
	for kept := min(len(parts)-1, 3); kept > 0; kept-- {
		places = append(places, path.Join(parts[len(parts)-kept:]...))
	}
	places = append(places, "textures/"+path.Base(name), "maps/"+path.Base(name))
	var refusal error
	for _, place := range places {
		for _, extension := range slices.Concat([]string{""}, l.Extensions) {
			found, err := format.Find(l.FS, dir, place+extension)
			if err == nil {
				if info, err := fs.Stat(l.FS, found); err == nil && !info.IsDir() {
					return found, nil
				}
			} else if !errors.Is(err, fs.ErrNotExist) {
				refusal = cmp.Or(refusal, err)
			}
		}
	}
	return "", cmp.Or(refusal, fs.ErrNotExist)
}

func (l *Library) standIn(name string, warning *source.Problem) *texture.Texture {
	l.Warnings = append(l.Warnings, warning)
	if len(l.placeholders) == maxPlaceholders {
		shared := *l.placeholders[maxPlaceholders-1]
		shared.Name, shared.Source = name, warning.Pos
		return &shared
	}
	placeholder := texture.Placeholder(name)
	placeholder.Source = warning.Pos
	l.placeholders = append(l.placeholders, placeholder)
	return placeholder
}

// Masked gives a model's colour map the alpha of its opacity map, and reports whether
// the result has holes. Either map may be nil. An opacity map counts by its alpha or,
// where it has none, by its brightness.
//
// With no opacity map, the colour map's own alpha often holds gloss instead, so it
// makes holes only if it runs the whole way from clear to solid.
func (l *Library) Masked(colors, opacity *texture.Texture) (_ *texture.Texture, holes bool) {
	switch {
	case opacity == nil || opacity.Missing:
		return colors, colors != nil && spansAlpha(colors.Picture)
	case opacity == colors:
		return colors, !colors.Picture.Opaque()
	}
	pair := [2]*texture.Texture{colors, opacity}
	if l.masked[pair] == nil {
		if l.masked == nil {
			l.masked = map[[2]*texture.Texture]*texture.Texture{}
		}
		l.masked[pair] = mask(colors, opacity)
	}
	return l.masked[pair], true
}

func spansAlpha(pixels *image.NRGBA) bool {
	var seen [256]bool
	for i := 3; i < len(pixels.Pix); i += 4 {
		seen[pixels.Pix[i]] = true
	}
	return seen[0] && seen[255]
}

func mask(colors, opacity *texture.Texture) *texture.Texture {
	named := cmp.Or(colors, opacity)
	width, height := max(named.Width, opacity.Width), max(named.Height, opacity.Height)
	texel := func(t *texture.Texture, x, y int) []uint8 {
		return t.Picture.Pix[t.Picture.PixOffset(x*t.Width/width, y*t.Height/height):][:4]
	}
	byBrightness := opacity.Picture.Opaque()
	result := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixel, cover := result.Pix[result.PixOffset(x, y):][:4], texel(opacity, x, y)
			pixel[0], pixel[1], pixel[2], pixel[3] = 255, 255, 255, cover[3]
			if colors != nil {
				copy(pixel[:3], texel(colors, x, y))
			}
			if byBrightness {
				pixel[3] = uint8((int(cover[0]) + int(cover[1]) + int(cover[2])) / 3)
			}
		}
	}
	masked := texture.FromImage(named.Name, result)
	masked.Source, masked.Missing = named.Source, named.Missing
	return masked
}
