package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestACentreOnAnEdgeBelongsToTheTopAndLeft(t *testing.T) {
	for _, size := range []int{1, 7, 90, 150} {
		far := float32(size) + 20.5
		expect(t, draw(t, newList(run(card(counter, 20.5, 20.5, far, far, 2)))), patches(0, patch{20, 20, 20 + size, 20 + size, 1}))
	}
}

func TestEdgesArePlacedToLessThanAHundredthOfAPixel(t *testing.T) {
	picture := draw(t, newList(run(card(plain(1), 10.508, 10.492, 20.508, 20.492, 1))))
	expect(t, picture, patches(0, patch{11, 10, 21, 20, 1}))
}

func TestOnlyFrontFacesShowUnlessTwoSided(t *testing.T) {
	for _, size := range []int{40, 150} {
		front := corners(0, 0, float32(size), float32(size), 1)
		back := slices.Clone(front)
		slices.Reverse(back)
		shown := patches(0, patch{0, 0, size, size, 1})
		expect(t, draw(t, newList(run(polygon(plain(1), front...)))), shown)
		expect(t, draw(t, newList(run(polygon(plain(1), back...)))), everywhere(0))
		expect(t, draw(t, newList(run(polygon(&Surface{Ramp: []uint8{1}, TwoSided: true}, back...)))), shown)

		mirrored := polygon(plain(1), front...)
		mirrored.ToView[0] = -1
		expect(t, draw(t, newList(run(mirrored))), patches(0, patch{screenWidth - size, 0, screenWidth, size, 1}))
	}
}

// grid is a mesh of cells by cells quads, whose vertices place gives.
func grid(cells int, place func(i, j int) Vertex) *Geometry {
	var vertices []Vertex
	var triangles []Triangle
	for j := range cells + 1 {
		for i := range cells + 1 {
			if n := len(vertices); i < cells && j < cells {
				triangles = appendQuad(triangles, n, n+cells+1, n+cells+2, n+1)
			}
			vertices = append(vertices, place(i, j))
		}
	}
	return NewGeometry(vertices, nil, triangles)
}

func TestAMeshDrawsEachPixelOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, cells := range []int{2, 4, 5, 20, 100, 260} {
		for _, onCentres := range []bool{false, cells <= 20} {
			step := 400 / float32(cells)
			mesh := grid(cells, func(i, j int) Vertex {
				x, y := (float32(i)+random.Float32()/5)*step-60, (float32(j)+random.Float32()/5)*step-60
				if onCentres {
					x, y = float32(int(x))+0.5, float32(int(y))+0.5
				}
				return at(x, y, 1+random.Float32())
			})
			expect(t, draw(t, newList(run(Batch{mesh, counter, identity}))), everywhere(1))
		}
	}
}

func TestLooseTrianglesFillTheLargestClusters(t *testing.T) {
	var vertices []Vertex
	var triangles []Triangle
	for i := range 5 * screenWidth * screenHeight {
		x, y, n := float32(i%screenWidth), float32(i/screenWidth%screenHeight), uint32(len(vertices))
		vertices = append(vertices, at(x, y, 1), at(x+0.5, y+1, 1), at(x+1, y, 1))
		triangles = append(triangles, Triangle{Vertices: [3]uint32{n, n + 1, n + 2}})
	}
	list := newList(run(Batch{NewGeometry(vertices, nil, triangles), counter, identity}))
	expect(t, drawWith(fast, screenWidth, screenHeight, list), everywhere(5))
}

func TestAClosedShapeRoundTheEyeHasNoCracksAfterClipping(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range []float32{2, 100, 1e6, 1e12} {
		box := cube(size)
		for range 12 {
			m := pose(360*random.Float64(), 360*random.Float64(), size*random.Float32()/8, 0, size*random.Float32()/8)
			expect(t, draw(t, newList(run(Batch{box, counter, m}))), everywhere(1))
		}
	}
}

func TestAFloorThroughTheNearAndFarPlanesHasNoCracks(t *testing.T) {
	for _, cells := range []int{1, 7, 60, 150} {
		floor := grid(cells, func(i, j int) Vertex {
			return point(40*float32(i)/float32(cells)-20, 20-40*float32(j)/float32(cells), 0)
		})
		for turn := 0.0; turn < 90; turn += 17 {
			list := newList(run(Batch{floor, counter, pose(0, turn, 0.3, 0.1, -1)}))
			list.View.Near, list.View.Far = 2, 8
			// Depth d is at row 100 + 128/d.
			expect(t, draw(t, list), patches(0, patch{0, 116, screenWidth, 164, 1}))
		}
	}
}

func TestATriangleThroughTheEyeIsSeenEdgeOn(t *testing.T) {
	picture := draw(t, newList(run(
		polygon(counter, point(-5, -5, 0), point(5, -5, 0), point(0, 9, 0)),
		polygon(counter, point(0, 0, 0), point(1, 4, 1), point(-1, 4, 0)),
	)))
	// Rounding may leave a sliver, but it could hold only the centres on its line.
	expect(t, picture, func(x, y int) int {
		if dx, dz := ray(x, y); math.Abs(dz-dx/2-0.125) < 1e-4 {
			return either
		}
		return 0
	})
}

func TestWhatIsNotFiniteDrawsNothing(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
		var batches []Batch
		for field := range 9 {
			v := corners(20, 20, 60, 60, 2)
			p := &v[0]
			*[]*float32{&p.Position[0], &p.Position[1], &p.Position[2], &p.Normal[0], &p.Normal[1], &p.Normal[2], &p.U, &p.V, &p.Light}[field] = bad
			batches = append(batches, polygon(counter, v...))
		}
		for cell := range identity {
			b := wall(counter, 2)
			b.ToView[cell] = bad
			batches = append(batches, b)
		}
		// Its neighbour in the same geometry still shows.
		v := append(corners(100, 100, 110, 110, 2), point(bad, 1, 1))
		batches = append(batches, polygon(counter, v...))
		expect(t, draw(t, newList(run(batches...))), patches(0, patch{100, 100, 110, 110, 1}))
	}
}

func TestOnlyTheBackgroundShowsOutsideTheClipRectangle(t *testing.T) {
	list := newList(run(wall(plain(5), 4), card(plain(6), 0, 0, 40, 40, 2)))
	list.Background, list.View.Clip = 9, image.Rect(13, 21, 261, 1000)
	list.Dots = []Dot{{X: 270, Y: 50, Size: 4, Slot: 7}}
	list.Backdrop = backdrop(flatLayer(white, 1))
	expect(t, draw(t, list), patches(9, patch{13, 21, 261, 200, 5}, patch{13, 21, 40, 40, 6}))
	list.View.Clip = image.Rectangle{}
	expect(t, draw(t, list), everywhere(9))
}

func TestFramesOfAnySizeFollowEachOther(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {8192, 3}, {127, 65}, {2, 8192}, {129, 63}, {1, 1}} {
		list := stage(size.X, size.Y, []Batch{{cube(1000), counter, pose(20, 30, 0, 0, 0)}})
		expect(t, drawWith(fast, size.X, size.Y, list), everywhere(1))
	}
}

func TestTheLargestFrameIsDrawnToItsLastPixel(t *testing.T) {
	list := newList(run(card(plain(3), maxSize-20, maxSize-20, maxSize+20, maxSize+20, 1)))
	list.View.Clip = image.Rect(0, 0, maxSize, maxSize)
	picture := drawWith(fast, maxSize, maxSize, list)
	if n := bytes.Count(picture.Pix, []byte{3}); n != 400 || picture.Pix[len(picture.Pix)-1] != 3 {
		t.Errorf("%d pixels were drawn, want the 400 in the corner", n)
	}
}

func TestPixelsBesideASubImageAreLeftAlone(t *testing.T) {
	whole := image.NewPaletted(image.Rect(0, 0, 200, 100), nil)
	fast.Draw(whole.SubImage(image.Rect(0, 0, 131, 70)).(*image.Paletted), newList(run(wall(plain(1), 1))))
	expect(t, whole, patches(0, patch{0, 0, 131, 70, 1}))
}

func TestDotsLieUnderRunsAndInOrder(t *testing.T) {
	list := newList(run(card(plain(4), 0, 0, 130, 62, 1e6)))
	list.Dots = []Dot{
		{X: -5, Y: 150, Size: math.MaxInt, Slot: 8}, {X: 125, Y: 60, Size: 10, Slot: 1}, {X: 133, Y: 68, Size: 3, Slot: 2},
		{X: 200, Y: 10, Size: 0, Slot: 3}, {X: 200, Y: 10, Size: -4, Slot: 3}, {X: math.MinInt, Y: math.MaxInt, Size: 9, Slot: 3},
	}
	expect(t, draw(t, list), patches(0,
		patch{0, 150, 300, 200, 8}, patch{125, 60, 135, 70, 1}, patch{133, 68, 136, 71, 2}, patch{0, 0, 130, 62, 4}))
}
