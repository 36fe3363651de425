package fit

import (
	"math"
	"sync"

	"github.com/vexlive/vexlive/engine/palette"
)

// The colour cube is an octree, whose leaves are blocks of 4x4x4 cells. On the way down, each
// region drops the slots that another slot beats throughout it. Few are left for a block.
const (
	cellBits, blockBits = 6, 2
	depth               = cellBits - blockBits
	cellsPerBlock       = 1 << (3 * blockBits)

	// tieMargin is more than the rounding error of a squared distance.
	tieMargin = 2e-6
)

// A region is the bounds of some cells in Oklab, as a ball and as a box about one centre.
type region struct {
	center, extent lab
	radius         float32
}

type octree struct {
	// Region i has the children 8i to 8i+7 on the next level. The last level is the blocks.
	levels [depth + 1][]region
	blocks [1 << (3 * depth)]cellBlock
}

// cornerOf returns the index, in an inverse table, of a block's first cell.
func cornerOf(block int) (index int) {
	for level := range depth {
		for axis := range 3 {
			index |= block >> (3*level + axis) & 1 << (axis*cellBits + blockBits + level)
		}
	}
	return index
}

// blockOf returns the block that has a colour.
func blockOf(c palette.RGB) (block int) {
	for level := range depth {
		for axis := range 3 {
			block |= int(c[2-axis]) >> (8 - depth + level) & 1 << (3*level + axis)
		}
	}
	return block
}

// offsetOf returns how far a block's cell lies from its first, in an inverse table.
func offsetOf(cell int) int {
	const mask = 1<<blockBits - 1
	return cell&mask | cell>>blockBits&mask<<cellBits | cell>>(2*blockBits)<<(2*cellBits)
}

var colorCube = sync.OnceValue(func() *octree {
	tree := &octree{}
	cells := make([]lab, 0, 1<<(3*cellBits))
	widen := func(v int) uint8 { return uint8(v&63<<2 | v&63>>4) }
	for block := range tree.blocks {
		corner := cornerOf(block)
		for cell := range cellsPerBlock {
			index := corner + offsetOf(cell)
			c := labOf(palette.RGB{widen(index >> 12), widen(index >> 6), widen(index)})
			cells = append(cells, c)
			for k, v := range c {
				tree.blocks[block][k][cell] = v
			}
		}
	}
	for level := range tree.levels {
		size := len(cells) >> (3 * level)
		for first := 0; first < len(cells); first += size {
			tree.levels[level] = append(tree.levels[level], regionOf(cells[first:][:size]))
		}
	}
	return tree
})

func regionOf(cells []lab) (r region) {
	share := 1 / float32(len(cells)) // exact, for a power of two
	for _, c := range cells {
		for k, v := range c {
			r.center[k] += float32(v * share)
		}
	}
	var farthest float32
	for _, c := range cells {
		if d := c.distance(r.center); d > farthest {
			farthest = d
		}
		for k, v := range c {
			if offset := abs(v - r.center[k]); offset > r.extent[k] {
				r.extent[k] = offset
			}
		}
	}
	r.radius = root(farthest)
	return r
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// contenders appends to kept the entries that may be nearest, or nearly so, to some colour of the region.
func (r *region) contenders(kept, entries []entry) []entry {
	var distances [palette.Size]float32
	best := 0
	for i := range entries {
		distances[i] = entries[i].color.distance(r.center)
		if distances[i] < distances[best] {
			best = i
		}
	}
	leader := entries[best].color
	for i := range entries {
		// The difference of two squared distances is linear in the colour, so it is easily bounded.
		c := &entries[i].color
		lead := (distances[i] - distances[best] - 2*tieMargin) / 2
		inBox := abs(c[0]-leader[0])*r.extent[0] + abs(c[1]-leader[1])*r.extent[1] + abs(c[2]-leader[2])*r.extent[2]
		if lead <= inBox && (lead <= 0 || lead*lead <= c.distance(leader)*r.radius*r.radius) {
			kept = append(kept, entries[i])
		}
	}
	return kept
}

// An inverter fills an inverse table.
type inverter struct {
	*octree
	inverse *[1 << 18]uint8
	entries []entry
	room    [depth + 1][palette.Size]entry // for each level's contenders
}

func (v *inverter) fill(level, index int, entries []entry) {
	entries = v.levels[level][index].contenders(v.room[level][:0], entries)
	if level == depth {
		v.fillBlock(index, entries)
		return
	}
	for child := range 8 {
		v.fill(level+1, 8*index+child, entries)
	}
}

func (v *inverter) fillBlock(block int, contenders []entry) {
	slots := v.inverse[cornerOf(block):]
	bounds := &v.levels[depth][block]
	contenders = bounds.withinReach(contenders[:0], contenders)
	if len(contenders) == 1 {
		for cell := range cellsPerBlock {
			slots[offsetOf(cell)] = contenders[0].slot
		}
		return
	}
	var found [cellsPerBlock]int32
	search(&found, &v.blocks[block], contenders)
	var within []entry
	for cell, slot := range &found {
		if slot == tied {
			if within == nil {
				within = bounds.withinReach(nil, v.entries)
			}
			slot = int32(nearest(within, v.blocks[block].at(cell)))
		}
		slots[offsetOf(cell)] = uint8(slot)
	}
}

// withinReach is a looser test than contenders, and gives the entries among which a tie is settled.
// Which of two equally near slots [nearest] finds depends on the others, so a tighter one would change pictures.
func (r *region) withinReach(kept, entries []entry) []entry {
	var distances [palette.Size]float32
	closest := float32(math.MaxFloat32)
	for i := range entries {
		distances[i] = entries[i].color.distance(r.center)
		if distances[i] < closest {
			closest = distances[i]
		}
	}
	reach := root(closest) + 2*r.radius
	for i, e := range entries {
		if distances[i] <= reach*reach {
			kept = append(kept, e)
		}
	}
	return kept
}

var inverses cache[matcherKey, *[1 << 18]uint8]

// Inverse returns the nearest slot for every colour of 6 bits a channel, as a
// raster.Backdrop wants it.
func (m *Matcher) Inverse() *[1 << 18]uint8 {
	return inverses.get(m.key, func() *[1 << 18]uint8 {
		v := inverter{octree: colorCube(), inverse: new([1 << 18]uint8), entries: m.entries}
		v.fill(0, 0, m.entries)
		return v.inverse
	})
}

// CellOf returns a colour's index in an inverse table.
func CellOf(c palette.RGB) int { return int(c[0]>>2)<<12 | int(c[1]>>2)<<6 | int(c[2]>>2) }

// FillInverse fills just so much of an inverse table as lies within a reach of some colours, in each channel.
func (m *Matcher) FillInverse(inverse *[1 << 18]uint8, colors []palette.RGB, reach int) {
	v := inverter{octree: colorCube(), inverse: inverse, entries: m.entries}
	var isFilled [1 << (3 * depth)]bool
	for _, c := range colors {
		for corner := range 8 {
			var moved palette.RGB
			for k, channel := range c {
				moved[k] = uint8(min(max(int(channel)+reach*(corner>>k&1*2-1), 0), 255))
			}
			if block := blockOf(moved); !isFilled[block] {
				isFilled[block] = true
				v.fill(depth, block, m.entries)
			}
		}
	}
}
