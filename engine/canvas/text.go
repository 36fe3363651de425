package canvas

import (
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/vexlive/vexlive/engine/canvas/internal/dotfont"
)

// The size of a letter, in dots.
const (
	LetterWidth  = dotfont.Width
	LetterHeight = dotfont.Height
)

// TextWidth returns the width in dots of the longest line.
func TextWidth(s string) int {
	letters := 0
	for line := range strings.SplitSeq(norm.NFC.String(s), "\n") {
		letters = max(letters, utf8.RuneCountInString(line))
	}
	return letters * LetterWidth
}

func (b brush) text(s string, at image.Point, scale int) {
	cell := image.Pt(LetterWidth, LetterHeight).Mul(scale)
	corner := at
	for _, letter := range norm.NFC.String(s) { // a letter and its accent share a cell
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
	for _, dot := range dotfont.Of(letter) {
		at := corner.Add(dot.Mul(scale))
		b.fill(image.Rectangle{at, at.Add(image.Pt(scale, scale))})
	}
}
