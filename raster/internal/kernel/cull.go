package kernel

// MaxTriangles is the most that one call of Cull takes.
const MaxTriangles = 8192

// SmallExtent, in subpixels, is the most that a triangle may span on either axis
// for its set-up to fit in 32 bits. Any other is large.
const SmallExtent = 96 * Subpixels

// A Triangle indexes the vertices and facets of its cluster.
type Triangle struct {
	Corners [3]uint16
	Facet   uint16
}

// A Culling says which triangles can show.
type Culling struct {
	Low, High [2]int32 // the clip rectangle, in pixels; High is not included
	// Each is -1 to keep the triangles that run that way round the screen, or 0.
	Clockwise, CounterClockwise int32
}

// Large marks the index of a survivor that is large or needs clipping. Nothing
// else is known about it.
const Large = 1 << 31

// A TileRange is a rectangle of tiles, all four sides included.
type TileRange struct{ Left, Top, Right, Bottom uint8 }

// Survivors are the triangles that Cull keeps, in order.
type Survivors struct {
	Index [MaxTriangles + Lanes]uint32
	Tiles [MaxTriangles + Lanes]TileRange
}

// cull drops the triangles that face away or whose bounds hold no pixel centre,
// and counts the rest. The slice has room for a multiple of Lanes valid triangles.
func cull(c *Culling, triangles []Triangle, vertices []Vertex, out *Survivors) int {
	n := 0
	for i := range triangles {
		t := &triangles[i].Corners
		p, q, r := &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]
		minX, maxX := min(p.X, q.X, r.X), max(p.X, q.X, r.X)
		minY, maxY := min(p.Y, q.Y, r.Y), max(p.Y, q.Y, r.Y)
		if maxX == Outside || max(maxX-minX, maxY-minY) > SmallExtent {
			if minX != Outside || p.Y&q.Y&r.Y == 0 {
				out.Index[n] = uint32(i) | Large
				n++
			}
			continue
		}
		area := (q.X-p.X)*(r.Y-p.Y) - (r.X-p.X)*(q.Y-p.Y)
		if (-area&c.Clockwise)|(area&c.CounterClockwise) >= 0 {
			continue
		}
		left, right := max(FirstPixel(minX), c.Low[0]), min(FirstPixel(maxX), c.High[0])
		top, bottom := max(FirstPixel(minY), c.Low[1]), min(FirstPixel(maxY), c.High[1])
		if left < right && top < bottom {
			out.Index[n] = uint32(i)
			out.Tiles[n] = TileRange{
				uint8(left >> TileWidthBits), uint8(top >> TileHeightBits),
				uint8((right - 1) >> TileWidthBits), uint8((bottom - 1) >> TileHeightBits),
			}
			n++
		}
	}
	return n
}
