package canvas

import (
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// The size of a letter, in dots.
const (
	LetterWidth  = 8
	LetterHeight = 16
	baseline     = 13
)

// TextWidth returns the width in dots of the longest line.
func TextWidth(s string) int {
	letters := 0
	for line := range strings.SplitSeq(s, "\n") {
		letters = max(letters, utf8.RuneCountInString(line))
	}
	return letters * LetterWidth
}

func (b brush) text(s string, at image.Point, scale int) {
	cell := image.Pt(LetterWidth, LetterHeight).Mul(scale)
	corner := at
	for _, letter := range s {
		if letter == '\n' {
			corner = image.Pt(at.X, corner.Y+cell.Y)
			continue
		}
		if (image.Rectangle{corner, corner.Add(cell)}).Inset(-scale).Overlaps(b.dst.Rect) {
			b.letter(letter, corner, scale)
		}
		corner.X += cell.X
	}
}

func (b brush) letter(letter rune, corner image.Point, scale int) {
	dots, mask, origin, _, _ := inconsolata.Bold8x16.Glyph(fixed.P(0, baseline), letter)
	coverage, ok := mask.(*image.Alpha)
	if !ok {
		return
	}
	for y := range dots.Dy() {
		for x := range dots.Dx() {
			if coverage.AlphaAt(origin.X+x, origin.Y+y).A >= 128 {
				dot := corner.Add(dots.Min.Add(image.Pt(x, y)).Mul(scale))
				b.fill(image.Rectangle{dot, dot.Add(image.Pt(scale, scale))})
			}
		}
	}
}
