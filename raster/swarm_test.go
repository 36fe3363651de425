package raster

import (
	"math"
	"testing"
)

// particleAt lands on a place of the screen, at a depth, and is so many pixels wide.
func particleAt(column, row, depth, width float32, surface uint16) Particle {
	return Particle{at(column, row, depth).Position, width * depth / focal, surface}
}

func sprites(surfaces []*Surface, particles ...Particle) []Swarm {
	return []Swarm{{Surfaces: surfaces, Particles: particles, ToView: identity, SpriteSize: [2]float32{1, 1}}}
}

func solidPicture(slot uint8) *Surface {
	return &Surface{Ramp: []uint8{slot}, Texture: NewTexture(1, 1)}
}

func TestASpriteWithNoTextureIsADisc(t *testing.T) {
	for _, radius := range []float64{4, 32, 128} { // in four tiles, and then in more than are sorted
		picture := draw(t, newList(Run{Swarms: sprites([]*Surface{plain(7)}, particleAt(128, 64, 2, float32(2*radius), 0))}))
		expect(t, picture, func(x, y int) int {
			if math.Hypot(float64(x)+0.5-128, float64(y)+0.5-64) < radius {
				return 7
			}
			return 0
		})
	}
}

func TestASpriteShowsItsWholeTextureWithHoles(t *testing.T) {
	texel := func(x, y int) int { return (x + 4*y) % 7 }
	holed := &Surface{Ramp: []uint8{1, 10}, Texture: texture(4, 2, texel), Cutout: true}
	swarms := sprites([]*Surface{holed}, particleAt(130, 70, 2, 80, 0))
	swarms[0].SpriteSize[1] = 0.5
	picture := draw(t, newList(Run{Swarms: swarms}, run(wall(plain(99), 3))))
	expect(t, picture, func(x, y int) int {
		if x < 90 || x >= 170 || y < 50 || y >= 90 || texel((x-90)/20, (y-50)/20) == 0 {
			return 99
		}
		return 10 + texel((x-90)/20, (y-50)/20)
	})
}

func TestSpritesMeetTrianglesAndEachOtherByDepth(t *testing.T) {
	glass := solidPicture(8)
	glass.Depth, glass.Blend = TestOnly, blendTable(func(slot, pixel int) int { return 10*slot + pixel })
	picture := draw(t, newList(Run{
		Batches: []Batch{card(plain(1), 0, 0, 100, 200, 3)},
		Swarms: sprites([]*Surface{solidPicture(2), solidPicture(3), glass},
			particleAt(100, 50, 2, 20, 0), particleAt(100, 50, 4, 40, 1), particleAt(100, 150, 2, 20, 2)),
	}))
	expect(t, picture, patches(0,
		patch{80, 30, 120, 70, 3}, patch{0, 0, 100, 200, 1}, patch{90, 40, 110, 60, 2},
		patch{90, 140, 100, 160, 81}, patch{100, 140, 110, 160, 80}))
}

func TestATinySpriteIsOnePixelAndABadOneNone(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	picture := draw(t, newList(Run{Swarms: sprites([]*Surface{plain(7), nil},
		particleAt(10.9, 20.1, 2, 0.001, 0), particleAt(50, 50, 2, 9, 1), particleAt(50, 50, 0.1, 9, 0),
		particleAt(50, 50, 2, 0, 0), particleAt(50, 50, 2, -9, 0), particleAt(50, 50, 2, nan, 0), particleAt(50, 50, 2, inf, 0),
		particleAt(nan, 50, 2, 9, 0), particleAt(50, inf, 2, 9, 0), particleAt(1e30, 50, 2, 9, 0),
	)}))
	expect(t, picture, patches(0, patch{10, 20, 11, 21, 7}))
}

func TestAMirrorCutsAndRecolorsSprites(t *testing.T) {
	recolor := [256]uint8{3: 103, 4: 104}
	picture := draw(t, newList(Run{
		Mirror:  &Mirror{Face: card(plain(2), 100, 50, 250, 150, 4), Plane: [4]float32{1, 0, 0, 0}, Recolor: &recolor},
		Batches: []Batch{card(plain(4), 150, 0, 300, 100, 7)},
		Swarms:  sprites([]*Surface{solidPicture(3)}, particleAt(120, 100, 8, 20, 0), particleAt(250, 100, 8, 20, 0)),
	}))
	expect(t, picture, patches(0, patch{100, 50, 250, 150, 2}, patch{240, 90, 250, 110, 103}, patch{150, 50, 250, 100, 104}))
}

func TestCopiesOfAGeometryAreDrawnAsBatchesAre(t *testing.T) {
	shape := cube(1)
	surfaces := []*Surface{{Shading: Flat, Ramp: slots(1, 60)}, {Shading: Flat, Ramp: slots(100, 60)}}
	lights := []Light{{Kind: PointAngle, Position: [3]float32{1, 0, 3}, Intensity: 1}}
	swarm := Swarm{Geometry: shape, Surfaces: surfaces, Offset: [3]float32{0, 0, 1}, ToView: [12]float32{0, -1, 0, 0, 1, 0, 0, 9, 0, 0, 1, 0}}
	var batches []Batch
	for i := range 300 {
		x, y, size := float32(i%20)/2-5, float32(i/20)-7, float32(i%5-1)/4
		swarm.Particles = append(swarm.Particles, Particle{[3]float32{x, y, -3}, size, uint16(i % 2)})
		if size > 0 {
			batches = append(batches, Batch{shape, surfaces[i%2], [12]float32{0, -size, 0, -y, size, 0, 0, x + 9, 0, 0, size, size - 3}})
		}
	}
	expectSame(t, draw(t, newList(Run{Swarms: []Swarm{swarm}, Lights: lights})), draw(t, newList(Run{Batches: batches, Lights: lights})))
}

func (d dice) swarm() Swarm {
	b := d.batch()
	s := Swarm{ToView: b.ToView, Surfaces: []*Surface{b.Surface, d.surface(), plain(9)}, SpriteSize: [2]float32{d.number(0, 2), d.number(0, 2)}}
	count, size := d.IntN(40), []float32{0.1, 1, 9}[d.IntN(3)]
	if d.chance(4) {
		s.Geometry, count = b.Geometry, d.IntN(4)
	} else if size < 1 {
		count *= 60
	}
	for range count {
		s.Particles = append(s.Particles, Particle{d.vector(4), d.number(-0.01, size), uint16(d.IntN(3))})
	}
	return s
}
