package kernel

// Flags say what Fill does at a pixel. With none, it tests and writes depth, and
// the level is the slot.
type Flags uint32

// The flags, in the order of their steps.
const (
	Prepass Flags = 1 << iota // alone: only raise depth to just behind the triangle's
	NoDepthTest
	Gouraud
	Shadowed
	Textured
	Perspective
	Mipmapped
	Cutout
	Environment
	Ramped      // slot = Table[level] + texel; without this or the next, level + texel
	Colormapped // slot = Table[level*256 + texel]
	Recolored
	Fogged
	ORed
	Blended
	DitherBlended
	NoDepthWrite
	Mark
)

// A Sampler reads a picture at the nearest texel, repeating it.
type Sampler struct {
	Texels []uint8
	Size   [2]float32
	Last   [2]float32 // Size less one
	Stride int32      // in bytes
}

// NewSampler returns a sampler for a picture whose rows are stride bytes apart.
func NewSampler(texels []uint8, width, height, stride int) Sampler {
	w, h := float32(width), float32(height)
	return Sampler{texels, [2]float32{w, h}, [2]float32{w - 1, h - 1}, int32(stride)}
}

func (s *Sampler) wrap(axis int, u float32) int32 {
	return int32(atMost((u-floor(u))*s.Size[axis], s.Last[axis]))
}

// A Paint is all that Fill needs to know of a surface.
type Paint struct {
	Flags                Flags
	Table                []uint8
	Texture, Environment Sampler
	Mix, Blend           *[256][256]uint8
	Recolor              *[256]uint8

	Fog           Fog
	DitheredBlend *[256][Phases][256]uint8
	Shadow        *Shadow
	Mipmaps       *Mipmaps // of Texture

	Bias    Bias  // for Tilt
	Casters int32 // those that can shadow it: AnyCasters or OverlappingCasters
}

// Bayer is the order in which the pixels of a 4x4 square step up a level.
var Bayer = [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// Thresholds are added to a level before it is rounded down, by row and column.
var Thresholds = func() (t [4]Floats) {
	for y := range t {
		for x := range t[y] {
			t[y][x] = float32(2*Bayer[y][x%4]+1) / 32
		}
	}
	return t
}()

// fill draws a packet's triangles in order.
func fill(t *Tile, p *Packet, paint *Paint) {
	for lane := p.First; lane < p.Count; lane++ {
		for s := p.begin(lane); s.next(); {
			from, to := s.row*TileStride+s.left, s.row*TileStride+s.right
			switch depth, slots := t.Depth[from:to], t.Slots[from:to]; paint.Flags {
			case Prepass:
				s.prepass(depth)
			case 0:
				s.flat(depth, slots)
			case Gouraud:
				s.gouraud(depth, slots)
			default:
				s.general(depth, slots, t.Marks[from:to], paint)
			}
		}
	}
}

func (s *span) prepass(depth []int32) {
	w, _ := s.line(PlaneW)
	for i, x := 0, s.x; i < len(depth); i, x = i+1, x+1 {
		depth[i] = max(depth[i], max(depthBits(w.value(x)), 0)-1)
	}
}

func (s *span) flat(depth []int32, slots []uint8) {
	w, _ := s.line(PlaneW)
	slot, slots := uint8(s.packet.Level[s.lane]), slots[:len(depth)]
	for i, x := 0, s.x; i < len(depth); i, x = i+1, x+1 {
		if near := depthBits(w.value(x)); near > depth[i] {
			depth[i], slots[i] = near, slot
		}
	}
}

func (s *span) gouraud(depth []int32, slots []uint8) {
	w, _ := s.line(PlaneW)
	level, levels := s.line(PlaneLevel)
	thresholds, slots := &Thresholds[s.row&3], slots[:len(depth)]
	for i, x := 0, s.x; i < len(depth); i, x = i+1, x+1 {
		if near := depthBits(w.value(x)); near > depth[i] {
			depth[i], slots[i] = near, uint8(int32(levels.clamp(level.value(x))+thresholds[(s.left+i)&3]))
		}
	}
}

// general is the whole of a surface's formula.
func (s *span) general(depth []int32, slots, marks []uint8, paint *Paint) {
	w, _ := s.line(PlaneW)
	shade, shades := s.line(PlaneLevel)
	u, us := s.line(PlaneU)
	v, vs := s.line(PlaneV)
	eu, eus := s.line(PlaneEnvironmentU)
	ev, evs := s.line(PlaneEnvironmentV)
	flags, level, thresholds := paint.Flags, s.packet.Level[s.lane], &Thresholds[s.row&3]
	for i, x := 0, s.x; i < len(depth); i, x = i+1, x+1 {
		near := w.value(x)
		if depthBits(near) <= depth[i] && flags&NoDepthTest == 0 {
			continue
		}
		threshold := thresholds[(s.left+i)&3]
		switch {
		case flags&Shadowed != 0:
			lit, dark := float32(s.packet.Level[s.lane]&255), float32(s.packet.Level[s.lane]>>8)
			if flags&Gouraud != 0 {
				inShadow, limits := s.line(PlaneDark)
				lit, dark = shades.clamp(shade.value(x)), limits.clamp(inShadow.value(x))
			}
			level = int32(lit - float32(s.shadowed(paint.Shadow, x, 1/near)*(lit-dark)) + threshold)
		case flags&Gouraud != 0:
			level = int32(shades.clamp(shade.value(x)) + threshold)
		}
		var texel uint8
		if flags&Textured != 0 {
			tu, tv, t := u.value(x), v.value(x), &paint.Texture
			if flags&Perspective != 0 {
				far := 1 / near
				tu, tv = float32(tu*far), float32(tv*far)
			}
			if flags&Mipmapped != 0 {
				texel = s.mipmapped(paint, [2]float32{tu, tv}, 1/near, threshold)
			} else {
				texel = t.Texels[t.wrap(1, vs.clamp(tv))*t.Stride+t.wrap(0, us.clamp(tu))]
			}
			if texel == 0 && flags&Cutout != 0 {
				continue
			}
		}
		if flags&Environment != 0 {
			t := &paint.Environment
			reflected := t.Texels[t.wrap(1, evs.clamp(ev.value(x)))*t.Stride+t.wrap(0, eus.clamp(eu.value(x)))]
			if flags&Textured != 0 {
				reflected = paint.Mix[texel][reflected]
			}
			texel = reflected
		}
		slot := uint8(level) + texel
		if flags&Colormapped != 0 {
			slot = paint.Table[level<<8+int32(texel)]
		} else if flags&Ramped != 0 {
			slot = paint.Table[level] + texel
		}
		if flags&Recolored != 0 {
			slot = paint.Recolor[slot]
		}
		if flags&Fogged != 0 {
			slot = paint.Fog.over(slot, near, s.left+i, s.row)
		}
		switch {
		case flags&ORed != 0:
			slot |= slots[i]
		case flags&Blended != 0:
			slot = paint.Blend[slot][slots[i]]
		case flags&DitherBlended != 0:
			slot = paint.DitheredBlend[slot][PhaseAt(s.left+i, s.row)][slots[i]]
		}
		slots[i] = slot
		if flags&NoDepthWrite == 0 {
			depth[i] = depthBits(near)
		}
		if flags&Mark != 0 {
			marks[i] = 255
		}
	}
}
