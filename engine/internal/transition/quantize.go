package transition

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/vexlive/vexlive/engine/palette"
)

// The cube of colours is halved again and again, always in the cell with the greatest error.
// The cuts lie at fixed places, and not at the data's median, so a small change in the picture
// changes few cells, and the palette does not flicker.
//
// With a colour's bits interleaved, each such cell is one stretch of the sorted colours.

// A point is a true colour that occurs.
type point struct {
	color
	code   uint32 // the bits of green, red and blue in turn, from the highest
	bin    uint16
	weight uint16
}

// A cell is the points that get one slot.
type cell struct {
	start, end int
	err        float64 // weighted and squared; below 0 if it cannot be halved
	mean       palette.RGB
}

// moments are sums over points, each by its weight.
type moments struct{ weight, r, g, b, squares int64 }

type quantizer struct {
	points, spare []point
	before        []moments // of all the points before each
	cells         []cell
}

var spread = func() (table [256]uint32) {
	for value := range table {
		for bit := range 8 {
			table[value] |= uint32(value) >> bit & 1 << (3 * bit)
		}
	}
	return table
}()

// setPoints weighs by the root of the pixels, so that a small bright detail is not lost to a large dull ground.
func (q *quantizer) setPoints(bins []bin) {
	q.points = q.points[:0]
	for i, b := range bins {
		c := color{float32(b.r), float32(b.g), float32(b.b)}.times(1 / float32(256*b.pixels))
		near := c.rounded()
		code := spread[near[1]]<<2 | spread[near[0]]<<1 | spread[near[2]]
		q.points = append(q.points, point{c, code, uint16(i), uint16(4 * math.Sqrt(float64(b.pixels)))})
	}
}

// quantize sorts the points, gives them cells, and returns the cells' colours, from dark to bright.
func (q *quantizer) quantize() (table palette.Table) {
	q.sort()
	q.sum()
	q.cells = append(q.cells[:0], q.cellOf(0, len(q.points)))
	for len(q.cells) < palette.Size {
		worst := 0
		for i := range q.cells {
			if q.cells[i].err > q.cells[worst].err {
				worst = i
			}
		}
		whole := q.cells[worst]
		if whole.err < 0 {
			break
		}
		middle := q.middleOf(whole)
		q.cells[worst] = q.cellOf(whole.start, middle)
		q.cells = append(q.cells, q.cellOf(middle, whole.end))
	}
	for i, c := range q.cells {
		m := q.momentsOf(c.start, c.end)
		mean := func(sum int64) uint8 { return uint8((sum + m.weight/2) / m.weight) }
		q.cells[i].mean = palette.RGB{mean(m.r), mean(m.g), mean(m.b)}
	}
	slices.SortFunc(q.cells, func(a, b cell) int { return brightness(a.mean) - brightness(b.mean) })
	for slot, c := range q.cells {
		table[slot] = c.mean
	}
	return table
}

func brightness(c palette.RGB) int { return int(c[0]) + int(c[1]) + int(c[2]) }

// sort is a radix sort, in two rounds of 12 bits.
func (q *quantizer) sort() {
	const digitBits = 12
	q.spare = slices.Grow(q.spare[:0], len(q.points))[:len(q.points)]
	for shift := 0; shift < 24; shift += digitBits {
		var places [1 << digitBits]int32
		for i := range q.points {
			places[q.points[i].code>>shift%(1<<digitBits)]++
		}
		next := int32(0)
		for digit, count := range &places {
			places[digit] = next
			next += count
		}
		for i := range q.points {
			place := &places[q.points[i].code>>shift%(1<<digitBits)]
			q.spare[*place] = q.points[i]
			*place++
		}
		q.points, q.spare = q.spare, q.points
	}
}

func (q *quantizer) sum() {
	q.before = slices.Grow(q.before[:0], len(q.points)+1)[:len(q.points)+1]
	var weight, red, green, blue, squares int64
	for i := range q.points {
		p := &q.points[i]
		w := int64(p.weight)
		r, g, b := int64(p.r+0.5), int64(p.g+0.5), int64(p.b+0.5)
		weight += w
		red += w * r
		green += w * g
		blue += w * b
		squares += w * (r*r + g*g + b*b)
		q.before[i+1] = moments{weight, red, green, blue, squares}
	}
}

func (q *quantizer) momentsOf(start, end int) moments {
	a, b := &q.before[start], &q.before[end]
	return moments{b.weight - a.weight, b.r - a.r, b.g - a.g, b.b - a.b, b.squares - a.squares}
}

func (q *quantizer) cellOf(start, end int) cell {
	if q.points[start].code == q.points[end-1].code {
		return cell{start: start, end: end, err: -1}
	}
	m := q.momentsOf(start, end)
	squared := func(v int64) float64 { return float64(float64(v) * float64(v)) }
	err := float64(m.squares) - (squared(m.r)+squared(m.g)+squared(m.b))/float64(m.weight)
	return cell{start: start, end: end, err: max(err, 0)}
}

// middleOf finds the cut: where the highest bit in which a cell's codes differ turns to 1.
func (q *quantizer) middleOf(c cell) int {
	points := q.points[c.start:c.end]
	bit := uint32(1) << (bits.Len32(points[0].code^points[len(points)-1].code) - 1)
	return c.start + sort.Search(len(points), func(i int) bool { return points[i].code&bit != 0 })
}
