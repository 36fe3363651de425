package kernel

const (
	// CellSize is the side of a square of a map's texels.
	CellSize = 4
	// StrideUnit is a vector of cells. The rows of a map are a multiple of it apart.
	StrideUnit = Lanes * CellSize
)

// What a cell adds to a sum. One with two layers of casters adds both.
const (
	OneLayer  = 1
	TwoLayers = 1 << 16
)

// countLayers notes the layers in so many rows of a map's cells. A row of cells has one more than the map, as [Shadow.Sums] has.
func countLayers(heights []int16, cells []int32, stride, rows int) {
	for row := range rows {
		for column := range stride / CellSize {
			var all int16
			for y := row * CellSize; y < (row+1)*CellSize; y++ {
				for _, texel := range heights[y*stride+column*CellSize:][:CellSize] {
					all |= texel
				}
			}
			cells[row*(stride/CellSize+1)+column] = int32(min(all, 1))*OneLayer | int32(all&1)*TwoLayers
		}
	}
}

// sumCells makes a summed-area table, in place, of so many cells. A row of zeros comes first, and
// a zero starts each row. There is a multiple of Lanes across.
func sumCells(sums []int32, across, down int) {
	for y := range down {
		above, row := sums[y*(across+1)+1:][:across], sums[(y+1)*(across+1)+1:][:across]
		var inRow int32
		for x, layers := range row {
			inRow += layers
			row[x] = above[x] + inRow
		}
	}
}
