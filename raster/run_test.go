package raster

import (
	"fmt"
	"testing"
)

func TestTheNearerPixelWinsAndATieGoesToTheFirst(t *testing.T) {
	dear := func(slot int) *Surface { return textured(texture(1, 1, everywhere(slot))) }
	eachSize(t, func(t *testing.T, size int, v []Vertex) {
		picture := draw(t, newList(run(wall(dear(1), 9), wall(dear(2), 8), polygon(dear(3), v...), polygon(dear(4), v...), wall(dear(5), 8))))
		expect(t, picture, patches(2, patch{0, 0, size, size, 3}))
	})
}

func TestEachUseOfDepth(t *testing.T) {
	for use, want := range map[DepthUse][2]int{TestAndWrite: {1, 2}, TestOnly: {1, 3}, IgnoreDepth: {2, 3}} {
		// The surface is behind a card on the left, and before a later wall.
		s := &Surface{Ramp: []uint8{2}, Depth: use}
		picture := draw(t, newList(run(card(plain(1), 0, 0, 50, 200, 1), wall(s, 2), wall(plain(3), 3))))
		expect(t, picture, patches(want[1], patch{0, 0, 50, 200, want[0]}))
	}
}

func TestGlassThatWritesDepthKeepsWhatWasDrawnBeforeIt(t *testing.T) {
	glass := &Surface{Ramp: []uint8{10}, Blend: sum}
	expect(t, draw(t, newList(run(wall(plain(1), 9), wall(glass, 2), wall(plain(2), 5)))), everywhere(11))
}

func TestDecalsAThousandthApartDoNotFight(t *testing.T) {
	square := func(cells int, size, y float32) *Geometry {
		return grid(cells, func(i, j int) Vertex {
			return point(size*(2*float32(i)/float32(cells)-1), y, size*(1-2*float32(j)/float32(cells)))
		})
	}
	for _, near := range []float32{0.05, 0.5} {
		for _, turn := range []float64{0, 30, 60, 80} {
			for _, cells := range []int{1, 9} {
				t.Run(fmt.Sprint(near, turn, cells), func(t *testing.T) {
					m := pose(turn/3, turn, 0.37, 25, 0.11)
					ground, decal := Batch{square(1, 500, 0), plain(1), m}, Batch{square(cells, 4, -0.001), plain(2), m}
					list := stage(screenWidth, screenHeight, []Batch{decal})
					list.View.Near = near
					alone := draw(t, list)
					list.Runs[0].Batches = []Batch{ground, decal}
					expect(t, draw(t, list), func(x, y int) int { return map[bool]int{true: 2, false: either}[alone.ColorIndexAt(x, y) == 2] })
				})
			}
		}
	}
}

func TestALargeWorldIsAsSteadyAsASmallOne(t *testing.T) {
	// Every number here is exact, so the two scenes are the same to the bit.
	scene := func(far float32) *List {
		m := [12]float32{0.8125, -0.5625, 0, 0, 0.5625, 0.8125, 0, 1, 0, 0, 1, 0}
		m[3], m[7] = m[3]-(m[0]+m[1])*far, m[7]-(m[4]+m[5])*far
		mesh := grid(12, func(i, j int) Vertex {
			return point(far+float32(i*83-500)/1024, far+float32(i*j)/1024, 0.5-float32(j)/12).uv(float32(i), float32(j))
		})
		return newList(run(Batch{mesh, textured(texture(2, 2, func(x, y int) int { return 1 + x + 2*y })), m}))
	}
	small, large, moved := draw(t, scene(0)), draw(t, scene(8192)), 0
	for i := range small.Pix {
		if small.Pix[i] != large.Pix[i] {
			moved++
		}
	}
	if moved > 10 || small.ColorIndexAt(150, 100) == 0 {
		t.Errorf("%d pixels moved; the middle is slot %d", moved, small.ColorIndexAt(150, 100))
	}
}

func TestSortedRunsGoByMeanDepthAcrossBatches(t *testing.T) {
	// Each card appends a base-4 digit to the pixel.
	digits := blendTable(func(slot, pixel int) int { return pixel*4 + slot })
	eachSize(t, func(t *testing.T, size int, _ []Vertex) {
		var batches []Batch
		for digit, depth := range []float32{4, 8, 4, 2} {
			s := &Surface{Ramp: []uint8{uint8(digit)}, Blend: digits, Depth: IgnoreDepth}
			batches = append(batches, card(s, 0, 0, float32(size), float32(size), depth))
			for range jobBatches { // so that the cards fall into different jobs
				batches = append(batches, card(plain(0), 250, 0, 251, 1, 3))
			}
		}
		for order, want := range map[Order]int{AsGiven: 0b00_01_10_11, BackToFront: 0b01_00_10_11, FrontToBack: 0b11_00_10_01} {
			expect(t, draw(t, newList(Run{Batches: batches, Order: order})), patches(0, patch{0, 0, size, size, want}))
		}
	})
}

func TestClearDepthHoldsEvenWhereItsRunDrawsNothing(t *testing.T) {
	near, far := run(wall(plain(1), 1)), run(wall(plain(2), 9))
	expect(t, draw(t, newList(near, far)), everywhere(1))
	expect(t, draw(t, newList(near, Run{ClearDepth: true}, far)), everywhere(2))
}

func TestAMirrorShowsItsRunOnlyWhereItsFaceWasDrawn(t *testing.T) {
	var brighter [256]uint8
	for i := range brighter {
		brighter[i] = uint8(i + 100)
	}
	// The plane keeps x >= 0, the right half of the screen.
	mirror := &Mirror{Face: card(plain(2), 100, 50, 250, 150, 4), Plane: [4]float32{1, 0, 0, 0}, Recolor: &brighter}
	overlay := &Surface{Ramp: []uint8{5}, Depth: IgnoreDepth}
	picture := draw(t, newList(
		run(card(plain(1), 200, 0, 220, 200, 2)),
		Run{Mirror: mirror, Batches: []Batch{
			card(plain(3), 0, 0, 300, 100, 8), card(plain(4), 0, 0, 300, 120, 9), card(overlay, 0, 140, 300, 200, 9),
		}},
		run(wall(plain(6), 5), card(plain(7), 0, 60, 300, 70, 3)),
	))
	expect(t, picture, patches(6,
		patch{100, 50, 250, 150, 2}, patch{150, 50, 250, 120, 104}, patch{150, 50, 250, 100, 103}, patch{150, 140, 250, 150, 105},
		patch{0, 60, 300, 70, 7}, patch{200, 0, 220, 200, 1}))
}

func TestAMirrorThatRunsPastTheEyeIsFilledToItsEdges(t *testing.T) {
	for turn := 0.0; turn < 90; turn += 20 {
		face := polygon(plain(1), point(-2, -2, 0), point(2, -2, 0), point(2, 2, 0), point(-2, 2, 0))
		face.ToView = pose(turn/4, turn, 0.5, 1+float32(turn)/20, -1)
		alone := draw(t, newList(run(face)))
		face.Surface = plain(2)
		expectSame(t, draw(t, newList(Run{Mirror: &Mirror{Face: face}, Batches: []Batch{wall(plain(1), 50)}})), alone)
	}
}

func TestHundredsOfMirrorsKeepApart(t *testing.T) {
	var runs []Run
	for i := range 600 {
		x, y := float32(i%30*10), float32(i/30*10)
		runs = append(runs, Run{Mirror: &Mirror{Face: card(plain(0), x, y, x+10, y+10, 2)}, Batches: []Batch{wall(plain(uint8(i)), 5)}})
	}
	expect(t, draw(t, newList(runs...)), func(x, y int) int { return (y/10*30 + x/10) % 256 })
}

func TestThousandsOfBatchesKeepTheirOwnSurfaces(t *testing.T) {
	var batches []Batch
	for i := range 3750 {
		x, y, s := float32(i%75*4), float32(i/75*4), plain(uint8(i))
		if i%3 != 0 {
			s = textured(texture(1, 1, everywhere(i)))
		}
		batches = append(batches, card(s, x, y, x+4, y+4, 2))
	}
	expect(t, draw(t, newList(run(batches...))), func(x, y int) int { return (y/4*75 + x/4) % 256 })
}

func TestUpdateMovesAGeometryIntoViewWithoutAllocating(t *testing.T) {
	const cells = 50
	var vertices []Vertex
	mesh := grid(cells, func(i, j int) Vertex {
		vertices = append(vertices, at(float32(2*i), float32(2*j), 2))
		return point(0, -50, 0)
	})
	if n := testing.AllocsPerRun(3, func() { mesh.Update(vertices, nil) }); n != 0 {
		t.Errorf("Update allocates %v times", n)
	}
	expect(t, draw(t, newList(run(Batch{mesh, plain(1), identity}))), patches(0, patch{0, 0, 2 * cells, 2 * cells, 1}))
}
