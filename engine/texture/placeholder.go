package texture

import (
	"image"
	"image/color"
	"path"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

const placeholderSide = 64

// Placeholder stands in for a missing picture: its name on magenta checks.
func Placeholder(name string) *Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, placeholderSide, placeholderSide))
	for i, ink := range IndexedPlaceholder(name).Indices {
		x, y := i%placeholderSide, i/placeholderSide
		c := color.NRGBA{255, 255, 255, 255}
		if ink == 0 {
			c = [2]color.NRGBA{{200, 0, 200, 255}, {90, 0, 90, 255}}[(x/8+y/8)%2]
		}
		picture.SetNRGBA(x, y, c)
	}
	t := FromImage(name, picture)
	t.Missing = true
	return t
}

// IndexedPlaceholder stands in for a missing indexed picture: its name in a frame,
// in index 1 on 0. A face adds its own slots to those, so they stay in its colours.
func IndexedPlaceholder(name string) *Texture {
	const letter, line, margin = 8, 16, 3
	const perLine = (placeholderSide - 2*margin - 2) / letter
	mask := image.NewAlpha(image.Rect(0, 0, placeholderSide, placeholderSide))
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	text := []rune(strings.ToUpper(strings.TrimSuffix(base, path.Ext(base))))
	lines := min((len(text)+perLine-1)/perLine, 3)
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: inconsolata.Bold8x16}
	for i := range lines {
		part := text[i*perLine : min((i+1)*perLine, len(text))]
		pen.Dot = fixed.P((placeholderSide-letter*len(part))/2, (placeholderSide-line*lines)/2+line*i+13)
		pen.DrawString(string(part))
	}
	frame := mask.Rect.Inset(margin - 1)
	for i, coverage := range mask.Pix {
		p := image.Pt(i%placeholderSide, i/placeholderSide)
		mask.Pix[i] = coverage >> 7
		if p.In(frame) && !p.In(frame.Inset(2)) {
			mask.Pix[i] = 1
		}
	}
	return &Texture{Name: name, Width: placeholderSide, Height: placeholderSide, Indices: mask.Pix, Missing: true}
}
