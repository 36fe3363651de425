// Package transition mixes two 256-colour pictures in true colour, and gives the result a palette of its own.
//
// Pixels that come of the same two slots have the same colour. So the work is done once for each
// such pair, and not for each pixel:
//
//	transition.go   give each pixel a key, and each key its true colour
//	mask.go         the same, where each pixel has a share of its own
//	census.go       find the keys that occur, and gather their colours into a few thousand points
//	quantize.go     choose 256 colours for the points
//	dither.go       give each point a pattern of up to three slots
package transition

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/vexlive/vexlive/engine/palette"
)

// A Picture is slots, with their colours.
type Picture struct {
	Slots  *image.Paletted
	Colors *palette.Table
}

// A pixel's key is two bytes, each from a picture of the same size.
type keys struct{ high, low *image.Paletted }

func rowOf(p *image.Paletted, y int) []uint8 { return p.Pix[y*p.Stride:][:p.Rect.Dx()] }

// A Mixer keeps its working memory, so that a steady frame allocates nothing.
//
// Its methods take two pictures of one size, and how far the transition has come, from 0 to 1.
// They write the result over the slots of the picture that enters, and return its colours.
type Mixer struct {
	sides     image.Paletted // 0 where a pixel is of the picture that leaves, and 1 where of the other
	census    census
	quantizer quantizer
	ditherer  ditherer
}

// NewMixer returns a mixer, which takes about 2 MB.
func NewMixer() *Mixer { return new(Mixer) }

// Fade gives the picture that enters the same share of every pixel. A key is the two slots.
func (m *Mixer) Fade(leaving, entering Picture, progress float64) palette.Table {
	var faint, strong [palette.Size]fixedColor
	for slot := range faint {
		faint[slot] = fixedColorOf(leaving.Colors[slot], 1-progress)
		strong[slot] = fixedColorOf(entering.Colors[slot], progress)
	}
	k := keys{leaving.Slots, entering.Slots}
	pairs := m.census.take(k)
	for i := range pairs {
		pairs[i].color = faint[pairs[i].key>>8] + strong[pairs[i].key&255]
	}
	return m.finish(k)
}

// Wipe shows the picture that enters to the left of an edge, which moves to the right.
func (m *Mixer) Wipe(leaving, entering Picture, progress float64) palette.Table {
	m.sizeSides(entering.Slots.Rect)
	edge := int(math.Round(progress * float64(m.sides.Rect.Dx())))
	top := rowOf(&m.sides, 0)
	clear(top)
	for x := range edge {
		top[x] = 1
	}
	for y := range m.sides.Rect.Dy() {
		copy(rowOf(&m.sides, y), top)
		copy(rowOf(entering.Slots, y)[edge:], rowOf(leaving.Slots, y)[edge:])
	}
	return m.finishUnmixed(leaving, entering)
}

// Dissolve turns the pixels over one by one, in a fixed random order.
func (m *Mixer) Dissolve(leaving, entering Picture, progress float64) palette.Table {
	m.sizeSides(entering.Slots.Rect)
	turned := int(math.Round(progress * 256))
	turns := dissolveTurns()
	for y := range m.sides.Rect.Dy() {
		dissolveRow(rowOf(entering.Slots, y), rowOf(leaving.Slots, y), rowOf(&m.sides, y), &turns[y%len(turns)], turned)
	}
	return m.finishUnmixed(leaving, entering)
}

func dissolveRow(over, under, sides []uint8, turns *[512]uint8, turned int) {
	under = under[:len(over)]
	sides = sides[:len(over)]
	for x := range over {
		// The choice is random, so a branch would be guessed wrong half the time.
		isTurned := uint8((int(turns[x%len(turns)]) - turned) >> 16)
		over[x] = over[x]&isTurned | under[x]&^isTurned
		sides[x] = isTurned & 1
	}
}

var dissolveTurns = sync.OnceValue(func() *[251][512]uint8 {
	var turns [251][512]uint8
	random := rand.NewPCG(1, 1)
	for y := range turns {
		for x := range turns[y] {
			turns[y][x] = uint8(random.Uint64())
		}
	}
	return &turns
})

func (m *Mixer) sizeSides(size image.Rectangle) {
	pixels := size.Dx() * size.Dy()
	m.sides = image.Paletted{Pix: slices.Grow(m.sides.Pix[:0], pixels)[:pixels], Stride: size.Dx(), Rect: size}
}

// finishUnmixed is for a key that is a side, and a slot of that side's picture.
func (m *Mixer) finishUnmixed(leaving, entering Picture) palette.Table {
	colors := [...]*palette.Table{leaving.Colors, entering.Colors}
	k := keys{&m.sides, entering.Slots}
	pairs := m.census.take(k)
	for i := range pairs {
		pairs[i].color = fixedColorOf(colors[pairs[i].key>>8][pairs[i].key&255], 1)
	}
	return m.finish(k)
}

// finish writes the slots over the keys' low bytes.
func (m *Mixer) finish(k keys) palette.Table {
	m.quantizer.setPoints(m.census.gather())
	table := m.quantizer.quantize()
	m.ditherer.choosePatterns(m.quantizer.cells, m.quantizer.points, &table)
	for y := range k.low.Rect.Dy() {
		m.ditherer.drawRow(rowOf(k.high, y), rowOf(k.low, y), &m.census.binOf, y)
	}
	return table
}
