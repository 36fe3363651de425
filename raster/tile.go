package raster

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A painter is one thread's working memory for tiles.
type painter struct {
	*frame
	area   image.Rectangle // the tile, within the frame
	bounds image.Rectangle // the tile, within the clip rectangle

	main, reflection *kernel.Tile
	canvas           *kernel.Canvas

	// Small triangles wait in the packet until it is full or the paint changes.
	packet *kernel.Packet
	target *kernel.Tile
	paint  *kernel.Paint

	fogLater *kernel.Fog   // nil unless the run is drawn clear
	sunlit   kernel.Paint  // a paint without its shadows
	sunlitOf *kernel.Paint // which one

	occluded bool       // a solid triangle of the run covers the tile
	occluder [4]float64 // its 1/depth at the tile's corners

	queue []queued // a sorted run's triangles
	keys  []uint64
}

type queued struct {
	job   *job
	entry int32
}

func newPainter(f *frame) *painter {
	return &painter{
		frame: f, main: new(kernel.Tile), reflection: new(kernel.Tile),
		canvas: new(kernel.Canvas), packet: new(kernel.Packet),
	}
}

// reserve makes room to sort so many triangles.
func (p *painter) reserve(triangles int) {
	p.queue, p.keys = resized(p.queue, triangles), resized(p.keys, triangles)
}

// begin turns to a tile and returns its first bin.
func (p *painter) begin(index int) *bin {
	x, y := index%p.columns*kernel.TileWidth, index/p.columns*kernel.TileHeight
	p.area = image.Rect(x, y, x+kernel.TileWidth, y+kernel.TileHeight).Intersect(p.dst.Rect)
	p.bounds = p.area.Intersect(p.clip)
	p.packet.Low = [2]int32{int32(x), int32(y)}
	p.packet.High = [2]int32{int32(p.bounds.Max.X), int32(p.bounds.Max.Y)}
	return p.tiles[index]
}

// offset gives the place in a tile of a pixel of the screen.
func (p *painter) offset(x, y int) int { return (y-p.area.Min.Y)*kernel.TileStride + x - p.area.Min.X }

// copyOut writes the tile to the frame. The kernels may draw past the clip
// rectangle, so it is applied here.
func (p *painter) copyOut(slots *[kernel.TileLength]uint8) {
	if p.bounds != p.area && !p.list.Over {
		p.copyRectangle(&p.background, p.area)
	}
	p.copyRectangle(slots, p.bounds)
}

// copyIn reads the tile from the frame.
func (p *painter) copyIn(slots *[kernel.TileLength]uint8) {
	left := p.area.Min.X
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		copy(slots[p.offset(left, y):], p.dst.Pix[p.dst.PixOffset(left, y):][:p.area.Dx()])
	}
}

func (p *painter) copyRectangle(slots *[kernel.TileLength]uint8, r image.Rectangle) {
	from, to, width := p.offset(r.Min.X, r.Min.Y), p.dst.PixOffset(r.Min.X, r.Min.Y), r.Dx()
	if width == kernel.TileWidth {
		p.kernels.CopyRows(p.dst.Pix[to:][:(r.Dy()-1)*p.dst.Stride+width], p.dst.Stride, slots[from:], r.Dy())
		return
	}
	for range r.Dy() {
		copy(p.dst.Pix[to:to+width], slots[from:])
		from, to = from+kernel.TileStride, to+p.dst.Stride
	}
}

// endOfRun returns the first bin of a chain that is not of the same run and kind.
func endOfRun(b *bin) *bin {
	run, kind := b.job.run, b.job.kind
	for b != nil && b.job.run == run && b.job.kind == kind {
		b = b.next
	}
	return b
}

// drawRun draws the run, or the mirror's face, at the head of a chain, and
// returns the rest. isFirst says that the target has no depths yet.
func (p *painter) drawRun(first *bin, target *kernel.Tile, isFirst bool) *bin {
	end := endOfRun(first)
	p.target, p.occluded, p.fogLater = target, false, nil
	if isFirst {
		p.fogLater = commonFog(first, end)
	}
	switch {
	case first.job.kind == spritesJob:
		p.drawSprites(first, end)
	case first.job.sorted():
		p.drawSorted(first, end)
	default:
		if first.job.kind != faceJob { // a face must mark all that it takes
			p.lookAhead(first, end)
		}
		p.drawAsGiven(first, end)
	}
	p.flush()
	p.paint, p.sunlitOf = nil, nil
	if p.fogLater != nil {
		p.kernels.FogTile(target, p.fogLater, p.area.Dy())
	}
	return end
}

func (p *painter) drawAsGiven(first, end *bin) {
	ground := first.start
	if first.job.shadow != nil {
		ground = endOfGround(first, end)
	}
	p.drawEntries(first.job, ground, first.end)
	for b := first.next; b != end; b = b.next {
		p.drawEntries(b.job, b.start, b.end)
	}
	if ground > first.start {
		p.drawEntries(first.job, first.start, ground)
	}
}

// drawSorted sorts only the triangles in this tile, which leaves any two in the
// order that a sort of the whole run would.
func (p *painter) drawSorted(first, end *bin) {
	n := 0
	for b := first; b != end; b = b.next {
		for i := b.start; i < b.end; i++ {
			p.queue[n], p.keys[n] = queued{b.job, i}, uint64(ordinal(b.job.depths[i]))<<32|uint64(n)
			n++
		}
	}
	slices.Sort(p.keys[:n])
	for _, key := range p.keys[:n] {
		q := p.queue[uint32(key)]
		p.drawEntries(q.job, q.entry, q.entry+1)
	}
}

// ordinal orders as its argument does.
func ordinal(x float32) uint32 {
	if x < 0 {
		return ^math.Float32bits(x)
	}
	return math.Float32bits(x) | 1<<31
}

// drawMirror draws the mirror's run at the head of a chain, and returns the rest.
func (p *painter) drawMirror(b *bin) *bin {
	if b.job.kind != faceJob {
		return endOfRun(b)
	}
	run := b.job.run
	clear(p.main.Marks[:])
	b = p.drawRun(b, p.main, false)
	if b == nil || b.job.run != run {
		return b
	}
	p.reflection.Slots = p.main.Slots
	if b = p.drawLayers(b, run, p.reflection); b != nil && b.job.run == run {
		clear(p.reflection.Depth[:])
		for first := b; b != nil && b.job.run == run; { // its triangles, and then its sprites
			b = p.drawRun(b, p.reflection, b == first)
		}
	}
	for i, words := 0, binary.LittleEndian; i < kernel.TileLength; i += 8 {
		if marks := words.Uint64(p.main.Marks[i:]); marks != 0 {
			words.PutUint64(p.main.Slots[i:], words.Uint64(p.main.Slots[i:])&^marks|words.Uint64(p.reflection.Slots[i:])&marks)
		}
	}
	return b
}

func (p *painter) drawEntries(j *job, start, end int32) {
	if p.abandoned() {
		return
	}
	packet, base := p.packet, int32(j.firstVertex)
	paints := j.paints
	if p.fogLater != nil {
		paints = j.unfogged
	}
	for _, e := range j.entries[start:end] {
		if paint := &paints[e.paint()]; paint != p.paint {
			if p.paint != nil && !interchangeable(paint, p.paint) {
				p.flush()
			}
			p.paint = paint
		}
		if !e.small() {
			p.drawLarge(&j.larges[e.index()], e.level())
			continue
		}
		lane := uint(packet.Count) % kernel.Lanes
		packet.Corners[0][lane] = base + e.corner(0)
		packet.Corners[1][lane] = base + e.corner(1)
		packet.Corners[2][lane] = base + e.corner(2)
		packet.Level[lane] = e.level()
		if packet.Count++; packet.Count == kernel.Lanes {
			p.flush()
		}
	}
}

// flush draws the small triangles that wait.
func (p *painter) flush() {
	packet := p.packet
	if packet.Count == 0 {
		return
	}
	for lane := packet.Count; lane < kernel.Lanes; lane++ {
		for i := range packet.Corners {
			packet.Corners[i][lane] = packet.Corners[i][0]
		}
	}
	p.kernels.SetUp(packet, p.paint.Flags, p.vertices, p.coords)
	if p.paint.Shadow != nil {
		p.fillUnderShadows()
	} else {
		p.kernels.Fill(p.target, packet, p.paint)
	}
	packet.Count = 0
}

func (p *painter) drawLarge(l *large, level int32) {
	if p.paint.Flags&kernel.NoDepthTest == 0 && p.hides(l) {
		return
	}
	p.flush()
	if !l.cutPiece(p.packet, p.bounds, p.paint.Flags, level, true) {
		return
	}
	if p.paint.Shadow != nil {
		p.drawInPatches(l)
	} else {
		p.kernels.Fill(p.target, p.packet, p.paint)
	}
	p.packet.Count = 0
}
