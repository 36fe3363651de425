package raster

// This file is the pipeline, top to bottom. A frame has two parallel phases:
//
//	plan     cut the list, in order, into jobs                        plan.go
//	  jobs   transform, light, cull and clip; sort into tiles' bins   batch.go, clip.go, bin.go
//	link     chain each tile's bins in the order of the jobs          bin.go
//	  tiles  draw a tile's bins in cache, and copy it out             tile.go, overdraw.go
//
// A light that casts shadows has its maps drawn beside the jobs: shadows.go, shadowmap.go, bands.go.
//
// No job and no tile depends on another, and neither is cut by the number of
// threads, so the pixels are the same whoever does which. The inner loops are in
// internal/kernel.

import (
	"context"
	"image"
	"runtime"

	"github.com/vexlive/vexlive/raster/internal/crew"
	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// maxSize is the most pixels a side in a frame or a texture.
const maxSize = 8192

// A Rasterizer draws lists. It keeps its working memory from frame to frame, so
// a frame allocates only where it needs more than any before it. Its methods
// must not be called at the same time.
type Rasterizer struct {
	frame
	crew     *crew.Crew
	binners  []*binner  // one a thread
	painters []*painter // likewise
	mappers  []*mapper  // likewise, once a list has had shadows
	// Method values allocate, so these are made once.
	binTask, tileTask func(thread, index int)
}

// A frame is what the threads share during one Draw.
type frame struct {
	kernels kernel.Set
	dst     *image.Paletted
	list    *List
	done    <-chan struct{} // closed when the frame is no longer wanted
	clip    image.Rectangle // within dst
	columns int             // of tiles

	jobs     []job
	lights   []kernel.Light
	copies   []Batch // the swarms' geometries, one for each particle
	stamps   []kernel.Stamp
	vertices []kernel.Vertex // each job has its own stretch
	coords   []kernel.Coords // beside vertices, if anything is textured
	tiles    []*bin          // the first of each tile's chain

	background [kernel.TileLength]uint8
	quantizer  kernel.Quantizer
	shadows    shadows
}

// New returns a rasterizer that draws on so many threads, the caller's among
// them. With 0 it takes GOMAXPROCS.
func New(threads int) *Rasterizer {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	r := &Rasterizer{crew: crew.New(threads)}
	r.kernels = kernel.Fastest()
	for range threads {
		r.binners = append(r.binners, newBinner(&r.frame))
		r.painters = append(r.painters, newPainter(&r.frame))
	}
	r.shadows.floors = map[*Geometry]bool{}
	r.tileTask = func(thread, index int) { r.painters[thread].drawTile(index) }
	r.binTask = func(thread, index int) {
		r.drawBands(thread) // first, for they are the longest tasks
		if index < len(r.jobs) {
			r.binners[thread].bin(&r.jobs[index])
		}
	}
	return r
}

// Close ends the rasterizer's goroutines. Draw must not be called after it.
func (r *Rasterizer) Close() { r.crew.Close() }

// Threads returns how many threads it draws on.
func (r *Rasterizer) Threads() int { return len(r.painters) }

// Share lends the threads to other work. It calls task once for each index below count, and
// returns when all have returned. Calls with the same thread number never overlap.
func (r *Rasterizer) Share(count int, task func(thread, index int)) { r.crew.Run(count, task) }

// Draw replaces every pixel of dst by the list's picture, and ignores its palette.
// The bounds of dst start at 0, 0 and have at most 8192 pixels a side; they may
// change from call to call. Nothing that the list refers to may change meanwhile.
func (r *Rasterizer) Draw(dst *image.Paletted, list *List) {
	_ = r.DrawContext(context.Background(), dst, list) // which never ends
}

// DrawContext is Draw, but gives up soon after the context ends. It then returns the
// context's error, and dst holds no whole picture.
func (r *Rasterizer) DrawContext(ctx context.Context, dst *image.Paletted, list *List) error {
	if dst.Rect.Min != (image.Point{}) || max(dst.Rect.Dx(), dst.Rect.Dy()) > maxSize {
		panic("raster: a frame starts at 0, 0 and has at most 8192 pixels a side")
	}
	r.done = ctx.Done()
	r.planShadows(list, dst.Rect.Max)
	r.plan(dst, list)
	r.crew.Run(max(len(r.jobs), len(r.shadows.bands)), r.binTask)
	if r.abandoned() {
		return ctx.Err()
	}
	longestSorted := r.link()
	for _, p := range r.painters {
		p.reserve(longestSorted)
	}
	r.crew.Run(len(r.tiles), r.tileTask)
	return ctx.Err()
}

func (f *frame) abandoned() bool {
	if f.done == nil {
		return false
	}
	select {
	case <-f.done:
		return true
	default:
		return false
	}
}

// bin does one job: it finds which of the job's shapes touch which tiles.
func (b *binner) bin(j *job) {
	if b.abandoned() {
		return
	}
	b.begin(j)
	switch j.kind {
	case layerJob:
		b.addLayer()
	case dotsJob:
		b.addDots()
	case faceJob, batchesJob:
		b.addBatches()
		j.noteFog()
	case spritesJob:
		b.binSprites()
		return
	}
	b.sortIntoBins()
}

// drawTile draws everything that touches one tile, in the list's order.
func (p *painter) drawTile(index int) {
	next := p.begin(index)
	p.clearNearness()
	if next == nil || p.abandoned() {
		if !p.list.Over {
			p.copyOut(&p.background)
		}
		return
	}
	if p.list.Over {
		p.copyIn(&p.main.Slots)
	} else {
		p.main.Slots = p.background
	}
	next = p.drawLayers(next, nil, p.main)
	next = p.drawDots(next)
	for isFirst := true; next != nil && !p.abandoned(); isFirst = false {
		next = p.drawEpoch(next)
		p.copyNearness(isFirst)
	}
	p.copyOut(&p.main.Slots)
}

// drawEpoch draws the runs at the head of a chain that share a depth buffer, and returns the rest.
func (p *painter) drawEpoch(next *bin) *bin {
	clear(p.main.Depth[:])
	for first := next; next != nil && next.job.epoch == first.job.epoch && !p.abandoned(); {
		if next.job.run.Mirror != nil {
			next = p.drawMirror(next)
		} else {
			next = p.drawRun(next, p.main, next == first)
		}
	}
	return next
}
