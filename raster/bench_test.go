package raster

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"
)

// A workload makes a list for a frame size, and a function that moves it to a frame.
type workload struct {
	name string
	make func(width, height int) (*List, func(frame int))
}

var workloads = []workload{
	{"torus", spinning(64, 32, &Surface{Shading: Gouraud, Ambient: 0.15, Ramp: slots(1, 64)})},
	{"dense", spinning(512, 256, &Surface{Shading: Gouraud, Ambient: 0.15, Ramp: slots(1, 64)})},
	{"fill", walls},
	{"swarm", swarm(2000, AsGiven)},
	{"textured", spinning(64, 32, checkered())},
	{"sorted", swarm(2000, BackToFront)},
	{"mirrors", mirrors},
	{"sky", sky},
}

// BenchmarkDraw also reports the fastest frame, which other programs disturb least.
// Set the threads with GOMAXPROCS.
func BenchmarkDraw(b *testing.B) {
	for _, w := range workloads {
		for _, size := range []image.Point{{640, 480}, {1920, 1080}} {
			b.Run(fmt.Sprintf("%s/%dx%d", w.name, size.X, size.Y), func(b *testing.B) { benchmark(b, w, size) })
		}
	}
}

// BenchmarkGrowth shows the cost of ten times the triangles, batches and runs.
func BenchmarkGrowth(b *testing.B) {
	plain := &Surface{Shading: Gouraud, Ambient: 0.15, Ramp: slots(1, 64)}
	for _, w := range []workload{
		{"triangles=100000", spinning(500, 100, plain)},
		{"triangles=1000000", spinning(1000, 500, plain)},
		{"batches=2000", swarm(2000, AsGiven)},
		{"batches=20000", swarm(20000, AsGiven)},
		{"runs=200", separateRuns(200)},
		{"runs=2000", separateRuns(2000)},
	} {
		b.Run(w.name, func(b *testing.B) { benchmark(b, w, image.Pt(640, 480)) })
	}
}

func benchmark(b *testing.B, w workload, size image.Point) {
	list, move := w.make(size.X, size.Y)
	r, dst := New(0), image.NewPaletted(image.Rectangle{Max: size}, nil)
	defer r.Close()
	r.Draw(dst, list)
	var times []time.Duration
	for frame := 0; b.Loop(); frame++ {
		move(frame % 180)
		start := time.Now()
		r.Draw(dst, list)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[0].Seconds()*1000, "least-ms")
}

func slots(first, count int) []uint8 { return everySlot[first : first+count] }

// stage is a list with a 60 degree lens and one directional light.
func stage(width, height int, batches []Batch) *List {
	lens := float32(float64(width) / 2 / math.Tan(math.Pi/6))
	return &List{
		View: View{
			CenterX: float32(width) / 2, CenterY: float32(height) / 2, FocalX: lens, FocalY: lens,
			Near: 0.1, Clip: image.Rect(0, 0, width, height),
		},
		Runs: []Run{{Batches: batches, Lights: []Light{{Position: [3]float32{-0.36, -0.8, 0.48}, Intensity: 0.85}}}},
	}
}

// pose turns about X, then Z, in degrees, and then moves.
func pose(aboutX, aboutZ float64, x, y, z float32) [12]float32 {
	sx, cx := math.Sincos(aboutX * math.Pi / 180)
	sz, cz := math.Sincos(aboutZ * math.Pi / 180)
	return [12]float32{
		float32(cz), float32(-sz * cx), float32(sz * sx), x,
		float32(sz), float32(cz * cx), float32(-cz * sx), y,
		0, float32(sx), float32(cx), z,
	}
}

func appendQuad(triangles []Triangle, a, b, c, d int) []Triangle {
	facet := uint32(len(triangles) / 2)
	return append(triangles,
		Triangle{[3]uint32{uint32(a), uint32(b), uint32(c)}, facet}, Triangle{[3]uint32{uint32(a), uint32(c), uint32(d)}, facet})
}

func torus(around, across int) *Geometry {
	var vertices []Vertex
	var facets []Facet
	var triangles []Triangle
	for i := range around {
		for j := range across {
			u, v := float64(i)/float64(around), float64(j)/float64(across)
			sa, ca := math.Sincos(2 * math.Pi * u)
			sb, cb := math.Sincos(2 * math.Pi * v)
			vertex := Vertex{
				Position: [3]float32{float32((2.5 + cb) * ca), float32((2.5 + cb) * sa), float32(sb)},
				Normal:   [3]float32{float32(cb * ca), float32(cb * sa), float32(sb)},
				U:        float32(2 * math.Abs(2*u-1)), V: float32(math.Abs(2*v - 1)),
			}
			vertices, facets = append(vertices, vertex), append(facets, Facet{Position: vertex.Position, Normal: vertex.Normal})
			next, up := (i+1)%around, (j+1)%across
			triangles = appendQuad(triangles, i*across+j, next*across+j, next*across+up, i*across+up)
		}
	}
	return NewGeometry(vertices, facets, triangles)
}

// cubeFaces index corners whose bits 0, 1 and 2 are x, y and z: -X, +X, -Y, +Y, -Z, +Z.
var cubeFaces = [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}

func cube(size float32) *Geometry {
	vertices, facets := make([]Vertex, 8), make([]Facet, 6)
	for i := range vertices {
		for axis := range 3 {
			side := float32(i>>axis&1*2 - 1)
			vertices[i].Position[axis], vertices[i].Normal[axis] = side*size/2, side/float32(math.Sqrt(3))
		}
	}
	var triangles []Triangle
	for i, f := range cubeFaces {
		side := float32(i%2*2 - 1)
		facets[i].Position[i/2], facets[i].Normal[i/2] = side*size/2, side
		triangles = appendQuad(triangles, f[0], f[1], f[2], f[3])
	}
	return NewGeometry(vertices, facets, triangles)
}

func spinning(around, across int, s *Surface) func(int, int) (*List, func(int)) {
	return func(width, height int) (*List, func(int)) {
		batches := []Batch{{Geometry: torus(around, across), Surface: s}}
		return stage(width, height, batches), func(frame int) {
			batches[0].ToView = pose(float64(frame), float64(2*frame), 0, 10, 0)
		}
	}
}

func checkered() *Surface {
	s := &Surface{
		Shading: Gouraud, Ambient: 0.15, Ramp: slots(0, 32), Colormap: make([]uint8, 32*256),
		Texture: NewTexture(256, 256), Scale: [2]float32{1, 1}, Perspective: true,
	}
	for i := range s.Texture.Texels() {
		x, y := i%256, i/256
		s.Texture.Texels()[i] = uint8(x/32+3*(y/32)+(x/8+y/8)%2) % 8
	}
	for i := range s.Colormap {
		s.Colormap[i] = uint8(i%8*32 + i/256)
	}
	return s
}

func walls(width, height int) (*List, func(int)) {
	var vertices []Vertex
	for _, c := range [][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		const unit = 0.92057
		vertices = append(vertices, Vertex{
			Position: [3]float32{11 * c[0], 0, 11 * c[1]}, Normal: [3]float32{0.3 * unit * c[0], -unit, 0.3 * unit * c[1]},
			U: 2 + 2*c[0], V: 2 + 2*c[1],
		})
	}
	wall, surface := NewGeometry(vertices, nil, appendQuad(nil, 0, 1, 2, 3)), checkered()
	var batches []Batch
	for i := range 8 {
		batches = append(batches, Batch{wall, surface, pose(0, 20, 0, 13.5-float32(i), 0)})
	}
	return stage(width, height, batches), func(int) {}
}

func swarm(count int, order Order) func(int, int) (*List, func(int)) {
	return func(width, height int) (*List, func(int)) {
		batches := make([]Batch, count)
		for i := range batches {
			batches[i] = Batch{Geometry: cube(0.15), Surface: &Surface{Shading: Flat, Ambient: 0.15, Ramp: slots(1, 64)}}
		}
		list := stage(width, height, batches)
		list.Runs[0].Order = order
		return list, func(frame int) {
			for i := range batches {
				x, y, z := float32(i%20)-9.5, 4.5-float32(i/200%10), float32(i/20%10)-4.5
				batches[i].ToView = pose(float64(frame+7*i), float64(2*frame+13*i), 0.35*x, 10+0.35*y, 0.35*z)
			}
		}
	}
}

// separateRuns is a swarm in which each cube clears depth.
func separateRuns(count int) func(int, int) (*List, func(int)) {
	return func(width, height int) (*List, func(int)) {
		list, move := swarm(count, AsGiven)(width, height)
		all := list.Runs[0]
		list.Runs = nil
		for i := range all.Batches {
			list.Runs = append(list.Runs, Run{Batches: all.Batches[i : i+1], Lights: all.Lights, ClearDepth: true})
		}
		return list, move
	}
}

// mirrors is 200 small mirrors, each with the same torus behind it.
func mirrors(width, height int) (*List, func(int)) {
	list, move := separateRuns(200)(width, height)
	behind := []Batch{{torus(16, 8), &Surface{Shading: Gouraud, Ambient: 0.15, Ramp: slots(65, 64)}, pose(60, 0, 0, 14, 0)}}
	for i := range list.Runs {
		list.Runs[i].Mirror = &Mirror{Face: list.Runs[i].Batches[0]}
	}
	cubes := slices.Clone(list.Runs)
	for i := range list.Runs {
		list.Runs[i].Batches, list.Runs[i].ClearDepth = behind, false
	}
	return list, func(frame int) {
		move(frame)
		for i := range cubes {
			list.Runs[i].Mirror.Face = cubes[i].Batches[0]
		}
	}
}

// skyCube gives the faces of a cube round the eye, turned by m.
func skyCube(m [12]float32) [][]LayerVertex {
	polygons := make([][]LayerVertex, 6)
	for i, face := range cubeFaces {
		for k, c := range face {
			v := LayerVertex{U: float32((k + 1) / 2 % 2), V: float32(k / 2)}
			for axis := range 3 {
				v.Position[axis] = m[4*axis]*float32(c&1*2-1) + m[4*axis+1]*float32(c&2-1) + m[4*axis+2]*float32(c&4/2-1)
			}
			polygons[i] = append(polygons[i], v)
		}
	}
	return polygons
}

// colorCube maps a colour to three bits of red, three of green and two of blue.
var colorCube = func() *[1 << 18]uint8 {
	var inverse [1 << 18]uint8
	for i := range inverse {
		inverse[i] = uint8(i>>15<<5 | i>>9&7<<2 | i>>4&3)
	}
	return &inverse
}()

var white = color.NRGBA{255, 255, 255, 255}

func sky(width, height int) (*List, func(int)) {
	clouds := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range clouds.Pix {
		x, y, channel := float64(i/4%256), float64(i/1024), float64(i%4)
		clouds.Pix[i] = uint8(128 + 60*math.Sin(x*math.Pi/64+channel) + 60*math.Sin(y*math.Pi/32+2*channel))
	}
	polygons := skyCube(pose(25, 30, 0, 0, 0))
	list := stage(width, height, nil)
	list.Backdrop = Backdrop{Inverse: colorCube, Dither: 32, Layers: []Layer{
		{Polygons: polygons, Picture: clouds, Tint: white, Source: One},
		{Polygons: polygons, Picture: clouds, Tint: white, Source: SourceAlpha, Destination: OneMinusSourceAlpha},
	}}
	return list, func(frame int) {
		list.Backdrop.Layers[0].Offset[0], list.Backdrop.Layers[1].Offset[1] = float32(frame)/300, float32(frame)/100
	}
}
