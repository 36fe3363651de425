//go:build !purego

package fit

import "golang.org/x/sys/cpu"

func search(slots *[cellsPerBlock]int32, cells *cellBlock, entries []entry) {
	if cpu.X86.HasAVX2 {
		searchAVX2(slots, cells, entries)
		return
	}
	searchPortably(slots, cells, entries)
}

//go:noescape
func searchAVX2(slots *[cellsPerBlock]int32, cells *cellBlock, entries []entry)
