package raster

import (
	"image"
	"testing"
)

// In these tests a shadow takes a face from the slot sunlit to shaded.
const shaded, sunlit = 1, 2

// sunOnWall comes from behind the eye and to its right. It gives a wall that faces the eye the shade 1.
var sunOnWall = Light{Position: [3]float32{0.6, -0.8, 0}, Intensity: 1.5, CastsShadows: true}

var chalk = &Surface{Shading: Flat, Ramp: []uint8{shaded, sunlit}, CastsShadow: true}

// beforeWall puts casters in the sun, before a wall that fills the view and casts nothing itself.
func beforeWall(casters ...Batch) *List {
	screen := wall(&Surface{Shading: Flat, Ramp: chalk.Ramp}, 10)
	return newList(Run{Batches: append([]Batch{screen}, casters...), Lights: []Light{sunOnWall}})
}

// outOfSight is where a caster is not in the view, and shadows the middle of the wall.
func outOfSight(tilt, turn float64) [12]float32 { return pose(tilt, turn, 12, -6, 0) }

func countOf(picture *image.Paletted, slot uint8) (count int) {
	for _, s := range picture.Pix {
		if s == slot {
			count++
		}
	}
	return count
}

func TestAFineMeshLetsNoLightThroughItsEdges(t *testing.T) {
	for _, cells := range []int{1, 7, 90, 400} {
		sheet := grid(cells, func(i, j int) Vertex {
			return point(60*float32(i)/float32(cells)-30, 0, 30-60*float32(j)/float32(cells))
		})
		for turn := range 4 {
			list := beforeWall(Batch{sheet, chalk, pose(0, float64(3*turn), 24, -22, 0)})
			expect(t, draw(t, list), everywhere(shaded))
		}
	}
}

// The wall is inside the cube, so the faces that are turned from the light would not shadow it.
func TestAMirroredCasterIsDrawnFromTheSideOfTheLight(t *testing.T) {
	for _, flip := range []float32{1, -1} {
		round := Batch{cube(80), chalk, [12]float32{flip, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1, 0}}
		expect(t, draw(t, beforeWall(round)), everywhere(shaded))
	}
}

// The numbers of a vast caster are rounded by more than any bias.
func TestAVastCasterDoesNotShadowItself(t *testing.T) {
	for _, size := range []float32{1e2, 1e6, 3e6, 1e7} {
		for turn := range 6 {
			first := point(-size, 0, size)
			first.Normal = [3]float32{0, -1, 0}
			sheet := polygon(chalk, first, point(-size, 0, -size), point(size, 0, -size), point(size, 0, size))
			sheet.ToView = pose(float64(turn), float64(turn), 0, 6, 0)
			// With one more sheet behind it, each pixel reads the map.
			behind := Batch{sheet.Geometry, chalk, pose(float64(turn), float64(turn), 0, 7.5, 0)}
			expect(t, draw(t, newList(Run{Batches: []Batch{sheet, behind}, Lights: []Light{sunOnWall}})), everywhere(sunlit))
		}
	}
}

func TestACasterFarAboveAMapsHeightsStillShadows(t *testing.T) {
	for _, far := range []float32{20, 2e3, 2e5} {
		near := Batch{cube(1), chalk, pose(0, 0, 0, 10.6, 0)}
		roof := Batch{cube(80), chalk, pose(0, 0, 0.6*(far+100), 10-0.8*(far+100), 0)}
		expect(t, draw(t, beforeWall(near, roof)), everywhere(shaded))
	}
}

func TestASwarmCastsTheShadowsOfItsCopies(t *testing.T) {
	swarm := Swarm{Geometry: cube(1), Surfaces: []*Surface{chalk}, ToView: outOfSight(0, 0)}
	var copies []Batch
	for i := range 200 {
		x, z := float32(i%20)/2-5, float32(i/20)-5
		swarm.Particles = append(swarm.Particles, Particle{Position: [3]float32{x, 0, z}, Size: 0.25})
		copies = append(copies, Batch{swarm.Geometry, chalk, [12]float32{0.25, 0, 0, 12 + x, 0, 0.25, 0, -6, 0, 0, 0.25, z}})
	}
	list := beforeWall()
	list.Runs[0].Swarms = []Swarm{swarm}
	want := draw(t, beforeWall(copies...))
	if countOf(want, shaded) < 1000 {
		t.Fatal("the copies have no shadows")
	}
	expectSame(t, draw(t, list), want)
}

func TestBandsLeaveNoSeams(t *testing.T) {
	const times = 6
	list := beforeWall(Batch{ring, chalk, outOfSight(60, 20)}, Batch{cube(2), chalk, pose(20, 30, 9, -2, 7)}, Batch{cube(2), chalk, pose(40, 10, 3, -2, -7)})
	v := &list.View
	v.CenterX, v.CenterY, v.FocalX, v.FocalY, v.Clip.Max = times*v.CenterX, times*v.CenterY, times*focal, times*focal, v.Clip.Max.Mul(times)
	pictureOn := func(threads int) (*image.Paletted, int) {
		r := New(threads)
		defer r.Close()
		return drawWith(r, v.Clip.Dx(), v.Clip.Dy(), list), len(r.shadows.bands)
	}
	want, few := pictureOn(1)
	got, many := pictureOn(64)
	if many < 2*few || countOf(want, shaded) < 10000 {
		t.Fatalf("%d and %d bands gave %d pixels of shadow", few, many, countOf(want, shaded))
	}
	expectSame(t, got, want)
}
