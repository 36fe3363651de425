package raster

import (
	"iter"
	"math"
	"slices"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

const (
	// A job whose sprites touch more tiles than this, in the mean, does not sort them:
	// each of its bins has them all. That bounds its memory.
	tilesPerSprite = 2
	// mostReach is that of the largest sprite, in pixels from its centre to a side.
	mostReach = 1 << 20
)

// planSprites cuts a swarm into jobs like o.
func (f *frame) planSprites(o order, swarm *Swarm) {
	first := len(f.stamps)
	f.stamps = slices.Grow(f.stamps, len(swarm.Surfaces))[:first+len(swarm.Surfaces)]
	o.kind, o.swarm, o.stamps = spritesJob, swarm, f.stamps[first:]
	for i, s := range swarm.Surfaces {
		s.fillStamp(&o.stamps[i], o.run.Mirror)
	}
	for particles := range slices.Chunk(swarm.Particles, jobSprites) {
		o.particles = particles
		f.addJob(o)
	}
}

func (s *Surface) fillStamp(stamp *kernel.Stamp, mirror *Mirror) {
	if s == nil || !s.complete() {
		*stamp = kernel.Stamp{Flags: kernel.Textured | kernel.Cutout, Texture: oneHole.sampler()}
		return
	}
	paint := s.paint()
	stamp.Flags = paint.Flags &^ (kernel.Gouraud | kernel.Perspective | kernel.Mipmapped | kernel.Environment)
	stamp.Texture, stamp.Blend = paint.Texture, paint.Blend
	stamp.Fog, stamp.DitheredBlend = paint.Fog, paint.DitheredBlend
	slots, level := stamp.Slots[:], len(s.Ramp)-1
	if s.Texture == nil {
		slots = slots[:1]
	}
	for texel := range slots {
		slot := s.Ramp[level] + uint8(texel)
		if s.Colormap != nil {
			slot = s.Colormap[level*256+texel]
		}
		if mirror.recolors(s) && s.Blend == nil { // a row of that need not be a slot
			slot = mirror.Recolor[slot]
		}
		slots[texel] = slot
	}
}

var oneHole = NewTexture(1, 1)

// binSprites is a counting sort by tile, as [binner.sortIntoBins] is. It moves the sprites
// themselves, so that a tile reads its own in a row.
func (b *binner) binSprites() {
	j := b.job
	j.sprites = resized(j.sprites, tilesPerSprite*len(j.particles))
	j.bins = slices.Grow(j.bins[:0], min(len(b.tiles), len(j.particles)))
	if !b.aim(b.list.View, j.run.Mirror) || !finite(j.swarm.SpriteSize[:]...) {
		return
	}
	sprites := b.project()
	total := 0
	for i := range sprites {
		for tile := range b.tilesUnder(&sprites[i]) {
			if b.tallies[tile] == 0 {
				b.touched = append(b.touched, int32(tile))
			}
			b.tallies[tile]++
			total++
		}
	}
	if total > len(j.sprites) {
		copy(j.sprites, sprites)
		for _, tile := range b.touched {
			j.bins = append(j.bins, bin{job: j, tile: tile, end: int32(len(sprites))})
		}
	} else {
		b.addBins()
		for i := range sprites {
			for tile := range b.tilesUnder(&sprites[i]) {
				j.sprites[b.tallies[tile]] = sprites[i]
				b.tallies[tile]++
			}
		}
	}
	b.clearTallies()
}

func (b *binner) tilesUnder(s *kernel.Sprite) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := s.Low[1] >> kernel.TileHeightBits; row<<kernel.TileHeightBits < s.High[1]; row++ {
			for column := s.Low[0] >> kernel.TileWidthBits; column<<kernel.TileWidthBits < s.High[0]; column++ {
				if !yield(int(row)*b.columns + int(column)) {
					return
				}
			}
		}
	}
}

// project returns the job's particles that show. Each of its tests fails for NaN.
func (b *binner) project() []kernel.Sprite {
	swarm, view, lens := b.job.swarm, &b.list.View, &b.placement.Lens
	low, high := b.culling.Low, b.culling.High
	right, forward, up := (*[4]float32)(swarm.ToView[0:]), (*[4]float32)(swarm.ToView[4:]), (*[4]float32)(swarm.ToView[8:])
	halfWidth := abs(view.FocalX*swarm.SpriteSize[0]) / 2
	halfHeight := abs(view.FocalY*swarm.SpriteSize[1]) / 2
	count := 0
	for i := range b.job.particles {
		particle := &b.job.particles[i]
		at := &particle.Position
		inView := [3]float32{along(right, at), along(forward, at), along(up, at)}
		isInDepth := inView[1] >= lens.Near && inView[1] <= lens.Far && along(&lens.Mirror, &inView) >= 0
		hasSize := particle.Size > 0 && particle.Size <= math.MaxFloat32
		if !isInDepth || !hasSize {
			continue
		}
		near := 1 / inView[1]
		x := view.CenterX + float32(view.FocalX*inView[0]*near)
		y := view.CenterY - float32(view.FocalY*inView[2]*near)
		reachX := heldReach(particle.Size * near * halfWidth)
		reachY := heldReach(particle.Size * near * halfHeight)

		s := &b.sprites[count]
		s.Low[0], s.High[0] = pixelsAbout(x, reachX, low[0], high[0])
		s.Low[1], s.High[1] = pixelsAbout(y, reachY, low[1], high[1])
		s.Center[0], s.Center[1] = x-0.5, y-0.5
		s.Scale[0], s.Scale[1] = 1/reachX, 1/reachY
		stamp := &b.job.stamps[particle.Surface]
		if stamp.Flags&kernel.Textured == 0 && (reachX < leastRound || reachY < leastRound) {
			s.Scale = [2]float32{}
		}
		s.Near = int32(math.Float32bits(near))
		s.Stamp, s.Turn = particle.Surface, uint8(i)%kernel.Phases
		if stamp.Flags&kernel.Fogged != 0 {
			s.FogRow = uint8(stamp.Fog.RowAt(inView[1]) + 0.5)
		}
		if s.Low[0] < s.High[0] && s.Low[1] < s.High[1] {
			count++
		}
	}
	return b.sprites[:count]
}

// A disc with less reach might miss every pixel's centre, so it is drawn square.
const leastRound = 0.75

// heldReach goes by the bits, which order as the numbers do, so as not to branch.
func heldReach(reach float32) float32 {
	return math.Float32frombits(min(max(math.Float32bits(reach), math.Float32bits(0.5)), math.Float32bits(mostReach)))
}

// pixelsAbout gives the pixels from low up to high whose centres lie within a reach of a place.
func pixelsAbout(center, reach float32, low, high int32) (first, end int16) {
	if abs(center) < 2*mostReach {
		middle, half := int32(center*kernel.Subpixels), int32(reach*kernel.Subpixels)
		return int16(min(max(kernel.FirstPixel(middle-half), low), high)), int16(max(min(kernel.FirstPixel(middle+half), high), low))
	}
	return 0, 0
}

// drawSprites draws the sprites from the first bin up to the end.
func (p *painter) drawSprites(first, end *bin) {
	for b := first; b != end && !p.abandoned(); b = b.next {
		p.kernels.DrawSprites(p.target, &p.packet.Low, b.job.sprites[b.start:b.end], b.job.stamps)
	}
}
