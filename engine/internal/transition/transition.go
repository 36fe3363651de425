// Package transition mixes two 256-colour pictures in true colour, and gives the result a palette of its own.
//
// Pixels that come of the same two slots have the same colour. So the work is done once for each
// such pair, and not for each pixel:
//
//	transition.go   give each pixel a key, and each key that occurs its true colour
//	quantize.go     choose 256 colours for those
//	dither.go       give each key up to three slots, and the share of each
package transition

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/vexlive/vexlive/engine/palette"
)

// A Picture is slots, with their colours.
type Picture struct {
	Slots  *image.Paletted
	Colors *palette.Table
}

func (p Picture) row(y int) []uint8 { return p.Slots.Pix[y*p.Slots.Stride:][:p.Slots.Rect.Dx()] }

// A Mixer keeps its working memory, so that a steady frame allocates nothing.
//
// Its methods take two pictures of one size, and how far the transition has come, from 0 to 1.
// They write the result over the slots of the picture that enters, and return its colours.
type Mixer struct {
	keys     []uint16 // by pixel
	counts   [1 << 16]uint32
	patterns [1 << 16]pattern
	quantizer
	ditherer
}

// NewMixer returns a mixer, which takes about 2 MB.
func NewMixer() *Mixer { return new(Mixer) }

// Fade gives the picture that enters the same share of every pixel.
func (m *Mixer) Fade(leaving, entering Picture, progress float64) palette.Table {
	m.setKeys(entering, func(y int, keys []uint16) {
		under := leaving.row(y)
		for x, over := range entering.row(y) {
			keys[x] = uint16(under[x])<<8 | uint16(over)
		}
	})
	var faint, strong [palette.Size]color
	for slot := range faint {
		faint[slot] = colorOf(leaving.Colors[slot]).times(float32(1 - progress))
		strong[slot] = colorOf(entering.Colors[slot]).times(float32(progress))
	}
	m.points = m.points[:0]
	for key, count := range &m.counts {
		if count > 0 {
			m.add(key, faint[key>>8].plus(strong[key&255]), count)
		}
	}
	return m.finish(entering)
}

// Wipe shows the picture that enters to the left of an edge, which moves to the right.
func (m *Mixer) Wipe(leaving, entering Picture, progress float64) palette.Table {
	edge := int(math.Round(progress * float64(entering.Slots.Rect.Dx())))
	m.setKeys(entering, func(y int, keys []uint16) {
		for x, slot := range entering.row(y)[:edge] {
			keys[x] = palette.Size + uint16(slot)
		}
		for x, slot := range leaving.row(y)[edge:] {
			keys[edge+x] = uint16(slot)
		}
	})
	return m.finishUnmixed(leaving, entering)
}

// Dissolve turns the pixels over one by one, in a fixed random order.
func (m *Mixer) Dissolve(leaving, entering Picture, progress float64) palette.Table {
	turned := int(math.Round(progress * 256))
	turns := dissolveTurns()
	m.setKeys(entering, func(y int, keys []uint16) {
		under := leaving.row(y)
		rowTurns := &turns[y%len(turns)]
		for x, over := range entering.row(y) {
			// The choice is random, so a branch would be guessed wrong half the time.
			isTurned := uint16((int(rowTurns[x%len(rowTurns)]) - turned) >> 16)
			keys[x] = (palette.Size+uint16(over))&isTurned | uint16(under[x])&^isTurned
		}
	})
	return m.finishUnmixed(leaving, entering)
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

// setKeys has each row's keys filled in, and counts them.
func (m *Mixer) setKeys(size Picture, fill func(y int, keys []uint16)) {
	width, height := size.Slots.Rect.Dx(), size.Slots.Rect.Dy()
	if len(m.keys) != width*height {
		m.keys = make([]uint16, width*height)
	}
	clear(m.counts[:])
	for y := range height {
		keys := m.keys[y*width:][:width]
		fill(y, keys)
		for _, key := range keys {
			m.counts[key]++
		}
	}
}

// finishUnmixed is for keys that are a slot of the picture that leaves, or 256 more than one of the other.
func (m *Mixer) finishUnmixed(leaving, entering Picture) palette.Table {
	m.points = m.points[:0]
	for i, picture := range [...]Picture{leaving, entering} {
		for slot, c := range picture.Colors {
			key := i*palette.Size + slot
			if m.counts[key] > 0 {
				m.add(key, colorOf(c), m.counts[key])
			}
		}
	}
	return m.finish(entering)
}

func (m *Mixer) finish(dst Picture) palette.Table {
	table := m.quantize()
	m.choosePatterns(&m.patterns, m.cells, m.points, &table)
	width := dst.Slots.Rect.Dx()
	for y := range dst.Slots.Rect.Dy() {
		ditherRow(dst.row(y), m.keys[y*width:][:width], &m.patterns, y)
	}
	return table
}
