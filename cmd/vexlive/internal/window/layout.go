package window

import (
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

// layoutIsLatin is false while the keyboard types Cyrillic, Greek, Hebrew or the like.
// The keys of the home row's middle hold letters in every layout.
func layoutIsLatin() bool {
	letter, _ := utf8.DecodeRuneInString(ebiten.KeyName(ebiten.KeyD))
	return !unicode.IsLetter(letter) || unicode.Is(unicode.Latin, letter)
}

// letterOn returns the Latin letter or the bracket that is printed on a key, or 0. Keyboards for
// other scripts carry those of the US layout beside their own.
func letterOn(key ebiten.Key) rune {
	name := ebiten.KeyName(key)
	if name == "" || !layoutIsLatin() {
		name = key.String()
	}
	switch {
	case name == ebiten.KeyBracketLeft.String():
		return '['
	case name == ebiten.KeyBracketRight.String():
		return ']'
	case len(name) != 1:
		return 0
	}
	return unicode.ToLower(rune(name[0]))
}
