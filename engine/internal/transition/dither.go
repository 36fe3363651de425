package transition

import (
	"math"

	"github.com/vexlive/vexlive/engine/palette"
)

// A true colour lies a little off its cell's. Two neighbouring slots take over some of its pixels,
// in an ordered pattern, so that their mean is right. That leaves no bands.

const (
	levels    = 64 // of the pattern
	neighbors = 8  // that are tried
)

// A pattern gives a slot for each threshold: the third below limits[1], the second below limits[0], else the first.
type pattern struct {
	slots  [4]uint8
	limits [2]uint8
}

// thresholds is Bayer's matrix.
var thresholds = func() (matrix [8][8]uint8) {
	for y := range matrix {
		for x := range matrix[y] {
			for bit := range 3 {
				matrix[y][x] = matrix[y][x]<<2 | uint8((x^y)>>bit&1<<1|y>>bit&1)
			}
		}
	}
	return matrix
}()

func ditherRow(dst []uint8, keys []uint16, patterns *[1 << 16]pattern, y int) {
	row := &thresholds[y&7]
	keys = keys[:len(dst)]
	for x := range dst {
		p := &patterns[keys[x]]
		threshold := row[x&7]
		// A difference below 0 has its top bit set.
		dst[x] = p.slots[((threshold-p.limits[0])>>7+(threshold-p.limits[1])>>7)&3]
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
	colors [palette.Size]color
	near   []neighbor
}

func (d *ditherer) choosePatterns(patterns *[1 << 16]pattern, cells []cell, points []point, table *palette.Table) {
	for slot := range cells {
		d.colors[slot] = colorOf(table[slot])
	}
	for slot, c := range cells {
		d.findNeighbors(slot, len(cells))
		for i := c.start; i < c.end; i++ {
			patterns[points[i].key] = d.patternFor(uint8(slot), points[i].minus(d.colors[slot]))
		}
	}
}

// findNeighbors keeps the nearest slots, the nearest first.
func (d *ditherer) findNeighbors(slot, count int) {
	var distances [neighbors + 1]float32
	var slots [neighbors + 1]uint8
	found := 0
	own := d.colors[slot]
	for other, c := range d.colors[:count] {
		way := c.minus(own)
		distance := way.dot(way)
		if found == neighbors && distance >= distances[neighbors-1] || distance == 0 {
			continue
		}
		place := found
		for ; place > 0 && distances[place-1] > distance; place-- {
			distances[place], slots[place] = distances[place-1], slots[place-1]
		}
		distances[place], slots[place] = distance, uint8(other)
		found = min(found+1, neighbors)
	}
	d.near = d.near[:0]
	for i, other := range slots[:found] {
		way := d.colors[other].minus(own)
		distance := float32(math.Sqrt(float64(distances[i])))
		d.near = append(d.near, neighbor{way, way.times(1 / distance), distance, other})
	}
}

func (d *ditherer) patternFor(slot uint8, off color) pattern {
	p := pattern{slots: [4]uint8{slot, slot, slot}}
	if off.dot(off) < 1 || len(d.near) == 0 {
		return p
	}
	first, firstShare := d.towards(off, 1)
	second, secondShare := d.towards(off.minus(first.way.times(firstShare)), 1-firstShare)
	p.slots[1], p.slots[2] = first.slot, second.slot
	p.limits[0] = uint8(float32((firstShare+secondShare)*levels) + 0.5)
	p.limits[1] = uint8(float32(secondShare*levels) + 0.5)
	return p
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
