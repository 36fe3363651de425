package kernel

// The size of a tile. Its rows are padded so that a column spreads over the cache.
const (
	TileWidthBits  = 7
	TileHeightBits = 6
	TileWidth      = 1 << TileWidthBits
	TileHeight     = 1 << TileHeightBits
	TileStride     = TileWidth + Lanes
	TileLength     = TileStride * TileHeight
)

// A Tile is the part of the frame that a worker is drawing.
type Tile struct {
	// Depth holds the bits of 1/depth, which order as integers do. 0 is infinitely far.
	Depth [TileLength]int32
	Slots [TileLength]uint8
	Marks [TileLength]uint8 // 0, or 255 where a pixel was written under Mark or by Composite
}

// copyRows copies whole rows of a tile's slots into a frame.
func copyRows(to []uint8, stride int, from []uint8, rows int) {
	for row := range rows {
		copy(to[row*stride:], from[row*TileStride:][:TileWidth])
	}
}
