package fit

import "math"

// A cellBlock holds its cells' colours axis by axis.
type cellBlock [3][cellsPerBlock]float32

func (b *cellBlock) at(cell int) lab { return lab{b[0][cell], b[1][cell], b[2][cell]} }

// tied stands for the slot of a cell to which two entries are nearest.
const tied = -1

// searchPortably finds each cell's nearest slot among one or more entries. It is the definition of searchAVX2.
func searchPortably(slots *[cellsPerBlock]int32, cells *cellBlock, entries []entry) {
	for cell := range slots {
		c := cells.at(cell)
		// Distances are not negative, so their bits are in order, and the search needs no branch.
		first, second := uint64(math.MaxUint64), uint64(math.MaxUint64)
		for i := range entries {
			ranked := uint64(math.Float32bits(entries[i].color.distance(c)))<<32 | uint64(entries[i].slot)
			first, second = min(first, ranked), min(second, max(first, ranked))
		}
		slots[cell] = int32(uint8(first))
		if first>>32 == second>>32 {
			slots[cell] = tied
		}
	}
}
