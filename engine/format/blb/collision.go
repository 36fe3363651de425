package blb

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
)

const maxBoxes = 10

type box struct{ low, high mgl64.Vec3 }

func (b box) volume() float64 {
	size := b.high.Sub(b.low)
	return size[0] * size[1] * size[2]
}

func (b box) union(other box) box {
	for k := range b.low {
		b.low[k], b.high[k] = min(b.low[k], other.low[k]), max(b.high[k], other.high[k])
	}
	return b
}

// collision returns the boxes that stop a player, and whether some had to be merged
// to keep within the limit. A brick made of a few boxes has just those.
func collision(calls []brick.Call, g *grid) (boxes []box, merged bool) {
	if len(calls) <= maxBoxes && !slices.ContainsFunc(calls, func(c brick.Call) bool { return c.Generator != brick.Prim }) {
		for _, call := range calls {
			boxes = append(boxes, box{call.Points[1], call.Points[1].Add(call.Points[0])})
		}
		return boxes, false
	}
	if boxes = g.boxes(0.49); len(boxes) == 0 {
		boxes = g.boxes(tolerance)
	}
	return reduce(boxes), len(boxes) > maxBoxes
}

// boxes covers the cells that are fuller than a share, growing each box as far as it goes.
func (g *grid) boxes(share float32) (boxes []box) {
	left := grid{size: g.size, contents: slices.Clone(g.contents)}
	grows := func(low, high cell, axis int) bool {
		low[axis], high[axis] = high[axis], high[axis]+1
		for c := range cells(low, high) {
			if c[axis] >= g.size[axis] || left.at(c).filled <= share {
				return false
			}
		}
		return true
	}
	for low := range cells(cell{}, g.size) {
		if left.at(low).filled <= share {
			continue
		}
		high := cell{low[0] + 1, low[1] + 1, low[2] + 1}
		for axis := range high {
			for grows(low, high, axis) {
				high[axis]++
			}
		}
		for c := range cells(low, high) {
			left.at(c).filled = 0
		}
		boxes = append(boxes, box{low.vector(), high.vector()})
	}
	return boxes
}

// reduce merges whichever two boxes take in the least empty space, until few are left.
func reduce(boxes []box) []box {
	// That search is cubic, so a long list is first halved: its neighbours are near.
	for len(boxes) > 200 {
		var halved []box
		for pair := range slices.Chunk(boxes, 2) {
			halved = append(halved, pair[0].union(pair[len(pair)-1]))
		}
		boxes = halved
	}
	for len(boxes) > maxBoxes {
		first, second, least := 0, 0, math.Inf(1)
		for i, a := range boxes {
			for k, b := range boxes[:i] {
				if added := a.union(b).volume() - a.volume() - b.volume(); added < least {
					first, second, least = k, i, added
				}
			}
		}
		boxes[first] = boxes[first].union(boxes[second])
		boxes = slices.Delete(boxes, second, second+1)
	}
	return boxes
}
