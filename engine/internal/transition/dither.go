package transition

import (
	"encoding/binary"
	"math"

	"github.com/vexlive/vexlive/engine/palette"
)

// A true colour lies a little off its cell's. Two neighbouring slots take over some of its pixels,
// in an ordered pattern, so that their mean is right. That leaves no bands.

const (
	levels    = 16 // of the pattern
	neighbors = 8  // that are tried
)

// A pattern is the slots of 4 by 4 pixels, row by row.
type pattern [levels]uint8

var bayer = [levels]int{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}

// firstPlaces has, for each count, a mask of that many of a pattern's places, in Bayer's order.
var firstPlaces = func() (masks [levels + 1][2]uint64) {
	for count := range masks {
		for place, turn := range bayer {
			if turn < count {
				masks[count][place/8] |= 255 << (place % 8 * 8)
			}
		}
	}
	return masks
}()

// cover gives a slot a share of the places.
func (p *pattern) cover(slot uint8, share float32) {
	const eachByte = 0x0101010101010101
	for half, mask := range &firstPlaces[int(float32(share*levels)+0.5)] {
		was := binary.LittleEndian.Uint64(p[8*half:])
		binary.LittleEndian.PutUint64(p[8*half:], was&^mask|uint64(slot)*eachByte&mask)
	}
}

func (d *ditherer) drawRow(high, low []uint8, binOf *[1 << 16]uint16, y int) {
	row := y & 3 * 4
	slotAt := func(x int) uint8 { return d.patterns[binOf[keyOf(high[x], low[x])]%maxPoints][row|x&3] }
	for len(low) >= 4 && len(high) >= 4 {
		low[0] = slotAt(0)
		low[1] = slotAt(1)
		low[2] = slotAt(2)
		low[3] = slotAt(3)
		high, low = high[4:], low[4:]
	}
	for x := range low {
		low[x] = slotAt(x)
	}
}

// A neighbor is another slot, as seen from one.
type neighbor struct {
	way       color // to it
	direction color // of length 1
	distance  float32
	slot      uint8
}

type ditherer struct {
	patterns   [maxPoints]pattern // by bin
	colors     [palette.Size]color
	brightness [palette.Size]float32
	near       []neighbor
}

func (d *ditherer) choosePatterns(cells []cell, points []point, table *palette.Table) {
	for slot := range cells {
		d.colors[slot] = colorOf(table[slot])
		d.brightness[slot] = float32(brightness(table[slot]))
	}
	for slot, c := range cells {
		d.near = d.near[:0]
		for _, point := range points[c.start:c.end] {
			p := &d.patterns[point.bin]
			p.cover(uint8(slot), 1)
			off := point.minus(d.colors[slot])
			if off.dot(off) < 1 {
				continue
			}
			if len(d.near) == 0 {
				d.findNeighbors(slot, len(cells))
			}
			d.makeUp(p, off)
		}
	}
}

// nearest keeps the nearest of the slots that it is offered, the nearest first.
type nearest struct {
	squares [neighbors + 1]float32 // of the distances
	slots   [neighbors + 1]uint8
	count   int
}

func (n *nearest) takes(square float32) bool {
	return n.count < neighbors || square < n.squares[neighbors-1]
}

func (n *nearest) add(slot int, square float32) {
	place := n.count
	for ; place > 0 && n.squares[place-1] > square; place-- {
		n.squares[place] = n.squares[place-1]
		n.slots[place] = n.slots[place-1]
	}
	n.squares[place] = square
	n.slots[place] = uint8(slot)
	n.count = min(n.count+1, neighbors)
}

// findNeighbors goes outwards from a slot, until brightness alone rules the rest out.
func (d *ditherer) findNeighbors(slot, count int) {
	var found nearest
	own := d.colors[slot]
	isInReach := func(other int) bool {
		if other < 0 || other >= count {
			return false
		}
		way := d.colors[other].minus(own)
		if square := way.dot(way); square > 0 && found.takes(square) {
			found.add(other, square)
		}
		gap := d.brightness[other] - d.brightness[slot]
		return found.takes(gap * gap / 3)
	}
	for step := 1; ; step++ {
		darker := isInReach(slot - step)
		brighter := isInReach(slot + step)
		if !darker && !brighter {
			break
		}
	}
	for i, other := range found.slots[:found.count] {
		way := d.colors[other].minus(own)
		distance := float32(math.Sqrt(float64(found.squares[i])))
		d.near = append(d.near, neighbor{way, way.times(1 / distance), distance, other})
	}
}

// makeUp gives some of a pattern's places to two neighbours, so that its mean moves by off.
func (d *ditherer) makeUp(p *pattern, off color) {
	if len(d.near) == 0 {
		return
	}
	first, firstShare := d.towards(off, 1)
	second, secondShare := d.towards(off.minus(first.way.times(firstShare)), 1-firstShare)
	p.cover(first.slot, firstShare+secondShare)
	p.cover(second.slot, secondShare)
}

// towards returns the neighbour that best makes up for an error, and its share, which is at most the given one.
func (d *ditherer) towards(off color, most float32) (*neighbor, float32) {
	// A far neighbour has to be much better, since its pixels stand out.
	const reluctance = 0.04
	best := 0
	bestGain := float32(0)
	for i := range d.near {
		gain := off.dot(d.near[i].direction) - float32(reluctance*d.near[i].distance)
		if gain > bestGain {
			best, bestGain = i, gain
		}
	}
	n := &d.near[best]
	if bestGain == 0 {
		return n, 0
	}
	return n, min(off.dot(n.direction)/n.distance, most)
}
