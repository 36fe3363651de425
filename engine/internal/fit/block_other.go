//go:build !amd64 || purego

package fit

func search(slots *[cellsPerBlock]int32, cells *cellBlock, entries []entry) {
	searchPortably(slots, cells, entries)
}
