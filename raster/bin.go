package raster

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// An entry is one shape in a bin. Its indices count from the start of its job.
// A small triangle has three different vertices. A large one, or a dot, has its
// index split over the first two and noVertex as the third.
type entry struct {
	corners [3]uint16
	level   uint8 // without Gouraud shading
	paint   uint8
}

const noVertex = 1<<16 - 1

func indexed(index int, level, paint uint8) entry {
	return entry{[3]uint16{uint16(index), uint16(index >> 16), noVertex}, level, paint}
}

func (e *entry) small() bool { return e.corners[2] != noVertex }
func (e *entry) index() int  { return int(e.corners[0]) | int(e.corners[1])<<16 }

// A bin is the entries of one job that touch one tile, in the order given.
type bin struct {
	job        *job
	next       *bin // in the same tile
	tile       int32
	start, end int32 // in the job's entries
}

func (b *bin) entries() []entry { return b.job.entries[b.start:b.end] }

// An output is what a job leaves for the tiles.
type output struct {
	bins    []bin
	entries []entry   // bin after bin
	depths  []float32 // beside entries, in a sorted run
	larges  []large
	paints  []kernel.Paint
	pass    kernel.Pass

	blendsIntoDepth bool // a paint is see-through, yet writes depth
}

// A shape is an entry on its way to its bins.
type shape struct {
	entry entry
	tiles kernel.TileRange
	depth float32
}

// A binner is one thread's working memory for jobs.
type binner struct {
	*frame
	job *job

	placement kernel.Placement
	culling   kernel.Culling
	clipper   clipper
	survivors kernel.Survivors
	facets    [kernel.MaxTriangles]kernel.Vertex

	nextVertex int
	shapes     []shape
	tallies    [maxTiles]int32 // the job's entries in each tile; all zero between jobs
	touched    []int32         // the tiles whose tallies are not
}

const maxTiles = (maxSize / kernel.TileWidth) * (maxSize / kernel.TileHeight)

func newBinner(f *frame) *binner {
	// Room for every shape from the start: which job a thread gets is chance, and
	// must not decide whether a frame allocates.
	const shapes = 2 * (jobTriangles + kernel.MaxTriangles)
	return &binner{frame: f, shapes: make([]shape, 0, shapes), touched: make([]int32, 0, maxTiles)}
}

func (b *binner) begin(j *job) {
	b.job, b.nextVertex = j, j.firstVertex
	b.shapes, b.touched = b.shapes[:0], b.touched[:0]
	clear(j.paints)
	j.larges, j.paints, j.blendsIntoDepth = j.larges[:0], j.paints[:0], false
}

// tilesOf gives the tiles that some pixels, at least one, lie in.
func tilesOf(r image.Rectangle) kernel.TileRange {
	return kernel.TileRange{
		Left: uint8(r.Min.X / kernel.TileWidth), Right: uint8((r.Max.X - 1) / kernel.TileWidth),
		Top: uint8(r.Min.Y / kernel.TileHeight), Bottom: uint8((r.Max.Y - 1) / kernel.TileHeight),
	}
}

// tilesInRow gives the tiles of one row that a shape touches: from first, up to end.
func (b *binner) tilesInRow(s *shape, row int) (first, end int) {
	first, end = int(s.tiles.Left), int(s.tiles.Right)+1
	if end-first > 1 && !s.entry.small() && b.job.kind != dotsJob {
		l := &b.job.larges[s.entry.index()]
		rows := l.bounds.Intersect(image.Rect(0, row*kernel.TileHeight, maxSize, (row+1)*kernel.TileHeight))
		left, right := l.columns(rows)
		if left >= right {
			return 0, 0
		}
		first, end = left/kernel.TileWidth, (right-1)/kernel.TileWidth+1
	}
	return row*b.columns + first, row*b.columns + end
}

func (b *binner) count(tile int) {
	t := &b.tallies[tile]
	if *t == 0 {
		b.touched = append(b.touched, int32(tile))
	}
	*t++
}

// sortIntoBins is a counting sort of the shapes by tile.
func (b *binner) sortIntoBins() {
	j := b.job
	for i := range b.shapes {
		s := &b.shapes[i]
		if t := s.tiles; t.Left == t.Right && t.Top == t.Bottom {
			b.count(int(t.Top)*b.columns + int(t.Left))
			continue
		}
		for row := int(s.tiles.Top); row <= int(s.tiles.Bottom); row++ {
			for tile, end := b.tilesInRow(s, row); tile < end; tile++ {
				b.count(tile)
			}
		}
	}

	// From here on a tally counts where its tile's next entry goes.
	j.bins = slices.Grow(j.bins[:0], len(b.touched))
	total := int32(0)
	for _, tile := range b.touched {
		t := &b.tallies[tile]
		j.bins = append(j.bins, bin{job: j, tile: tile, start: total, end: total + *t})
		*t, total = total, total+*t
	}
	// Room for all the triangles, so that an object can turn without allocating.
	room, sorted := max(int(total), j.triangles), j.sorted()
	j.entries = resized(j.entries, room)
	if sorted {
		j.depths = resized(j.depths, room)
	}

	place := func(s *shape, tile int) {
		t := &b.tallies[tile]
		j.entries[*t] = s.entry
		if sorted {
			j.depths[*t] = s.depth
		}
		*t++
	}
	for i := range b.shapes {
		s := &b.shapes[i]
		if t := s.tiles; t.Left == t.Right && t.Top == t.Bottom {
			place(s, int(t.Top)*b.columns+int(t.Left))
			continue
		}
		for row := int(s.tiles.Top); row <= int(s.tiles.Bottom); row++ {
			for tile, end := b.tilesInRow(s, row); tile < end; tile++ {
				place(s, tile)
			}
		}
	}
	for _, tile := range b.touched {
		b.tallies[tile] = 0
	}
}

func (j *job) sorted() bool { return j.kind == batchesJob && j.run.Order != AsGiven }

// link chains each tile's bins, and returns the most entries of sorted runs that
// any tile has.
func (f *frame) link() (longestSorted int) {
	clear(f.tiles)
	anySorted := false
	for i := len(f.jobs) - 1; i >= 0; i-- {
		j := &f.jobs[i]
		anySorted = anySorted || j.sorted()
		for k := range j.bins {
			b := &j.bins[k]
			b.next, f.tiles[b.tile] = f.tiles[b.tile], b
		}
	}
	if !anySorted {
		return 0
	}
	for _, b := range f.tiles {
		length := 0
		for ; b != nil; b = b.next {
			if b.job.sorted() {
				length += int(b.end - b.start)
			}
		}
		longestSorted = max(longestSorted, length)
	}
	return longestSorted
}
