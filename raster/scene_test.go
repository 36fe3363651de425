package raster

import (
	"bytes"
	"image"
	"testing"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// The test screen is several tiles each way, and ends within one.
const (
	screenWidth, screenHeight = 300, 200
	focal                     = 128
)

var identity = [12]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}

func newList(runs ...Run) *List {
	return &List{Runs: runs, View: View{
		CenterX: screenWidth / 2, CenterY: screenHeight / 2, FocalX: focal, FocalY: focal,
		Near: 0.25, Clip: image.Rect(0, 0, screenWidth, screenHeight),
	}}
}

func run(batches ...Batch) Run { return Run{Batches: batches} }

// at is the vertex that lands on a place of the screen, at a depth, facing the eye.
func at(column, row, depth float32) Vertex {
	return Vertex{
		Position: [3]float32{(column - screenWidth/2) / focal * depth, depth, (screenHeight/2 - row) / focal * depth},
		Normal:   [3]float32{0, -1, 0},
	}
}

func point(x, y, z float32) Vertex { return Vertex{Position: [3]float32{x, y, z}} }

func (v Vertex) uv(u, w float32) Vertex { v.U, v.V = u, w; return v }

// polygon is a fan whose one facet is like its first vertex.
func polygon(s *Surface, vertices ...Vertex) Batch {
	var triangles []Triangle
	for i := uint32(2); int(i) < len(vertices); i++ {
		triangles = append(triangles, Triangle{Vertices: [3]uint32{0, i - 1, i}})
	}
	facets := []Facet{{vertices[0].Position, vertices[0].Normal, vertices[0].Light}}
	return Batch{NewGeometry(vertices, facets, triangles), s, identity}
}

// corners are those of a rectangle of the screen, with u and v from 0 at the top left to 1.
func corners(left, top, right, bottom, depth float32) []Vertex {
	return []Vertex{
		at(left, top, depth), at(left, bottom, depth).uv(0, 1), at(right, bottom, depth).uv(1, 1), at(right, top, depth).uv(1, 0),
	}
}

func card(s *Surface, left, top, right, bottom, depth float32) Batch {
	return polygon(s, corners(left, top, right, bottom, depth)...)
}

func wall(s *Surface, depth float32) Batch { return card(s, -500, -500, 800, 700, depth) }

func plain(slot uint8) *Surface { return &Surface{Ramp: []uint8{slot}} }

func blendTable(f func(slot, pixel int) int) *[256][256]uint8 {
	var table [256][256]uint8
	for i := range 1 << 16 {
		table[i>>8][i&255] = uint8(f(i>>8, i&255))
	}
	return &table
}

var sum = blendTable(func(slot, pixel int) int { return slot + pixel })

// counter adds one to a pixel each time that it is drawn.
var counter = &Surface{Ramp: []uint8{1}, Blend: sum, Depth: IgnoreDepth, TwoSided: true}

func texture(width, height int, texel func(x, y int) int) *Texture {
	t := NewTexture(width, height)
	for i := range t.Texels() {
		t.Texels()[i] = uint8(texel(i%width, i/width))
	}
	return t
}

func textured(t *Texture) *Surface {
	return &Surface{Ramp: []uint8{0}, Texture: t, Scale: [2]float32{1, 1}, Perspective: true}
}

// Two rasterizers serve all the tests, so each list also meets what others left behind.
var fast, portable = New(3), withKernels(1, kernel.Portable)

func withKernels(threads int, kernels kernel.Set) *Rasterizer {
	r := New(threads)
	r.kernels = kernels
	return r
}

func drawWith(r *Rasterizer, width, height int, list *List) *image.Paletted {
	dst := image.NewPaletted(image.Rect(0, 0, width, height), nil)
	fill(dst.Pix, 0xee)
	r.Draw(dst, list)
	return dst
}

// draw draws the test screen with both sets of kernels, which must agree.
func draw(t testing.TB, list *List) *image.Paletted {
	t.Helper()
	picture := drawWith(fast, screenWidth, screenHeight, list)
	expectSame(t, picture, drawWith(portable, screenWidth, screenHeight, list))
	return picture
}

func expectSame(t testing.TB, got, want *image.Paletted) {
	t.Helper()
	if !bytes.Equal(got.Pix, want.Pix) {
		expect(t, got, func(x, y int) int { return int(want.ColorIndexAt(x, y)) })
	}
}

// either, as an expected slot, accepts any.
const either = -1

func expect(t testing.TB, picture *image.Paletted, want func(x, y int) int) {
	t.Helper()
	checked := 0
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if slot, got := want(x, y), int(picture.Pix[y*picture.Stride+x]); slot != either {
				if checked++; got != slot {
					t.Fatalf("pixel %d, %d is %d, want %d", x, y, got, slot)
				}
			}
		}
	}
	if checked == 0 {
		t.Fatal("no pixel was checked")
	}
}

func everywhere(slot int) func(x, y int) int { return func(int, int) int { return slot } }

// A patch is a rectangle of one slot.
type patch struct{ left, top, right, bottom, slot int }

// patches lie each over the one before, on a background.
func patches(background int, all ...patch) func(x, y int) int {
	return func(x, y int) int {
		slot := background
		for _, p := range all {
			if x >= p.left && x < p.right && y >= p.top && y < p.bottom {
				slot = p.slot
			}
		}
		return slot
	}
}

// ray gives x and z, at depth 1, of a pixel's centre.
func ray(x, y int) (float64, float64) {
	return (float64(x) + 0.5 - screenWidth/2) / focal, (screenHeight/2 - 0.5 - float64(y)) / focal
}
