package sky

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

// A Patch is the convex polygons of an object that share a shader.
type Patch struct {
	Shader   *Shader
	Polygons [][]Vertex
}

// Patches returns the object's shape in world space, modifiers applied.
func (o *Object) Patches() []Patch {
	var patches []Patch
	switch {
	case o.Kind == Cube:
		for side, shader := range o.Sides {
			if shader != nil {
				patches = append(patches, Patch{shader, [][]Vertex{Side(side).square()}})
			}
		}
	case o.Kind == Dome:
		patches = []Patch{{o.Shader, o.dome()}}
	case len(o.Vertices) > 0:
		patches = []Patch{{o.Shader, [][]Vertex{slices.Clone(o.Vertices)}}}
	default:
		patches = []Patch{{o.Shader, [][]Vertex{Down.square()}}}
	}
	transform := o.transform()
	for _, patch := range patches {
		for _, polygon := range patch.Polygons {
			for i := range polygon {
				polygon[i].XYZ = transform.Apply(polygon[i].XYZ)
			}
		}
	}
	return patches
}

// square places a side's picture as Quake 2 does.
func (s Side) square() []Vertex {
	square := make([]Vertex, 4)
	for i, st := range [4]mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		a, b := 2*st[0]-1, 2*st[1]-1
		square[i] = Vertex{ST: st, XYZ: [...]mgl64.Vec3{
			Right: {1, -a, b}, Left: {-1, a, b},
			Back: {a, 1, b}, Front: {-a, -1, b},
			Up: {-b, -a, 1}, Down: {b, -a, -1},
		}[s]}
	}
	return square
}

func (o *Object) dome() [][]Vertex {
	at := func(ring, sector int) Vertex {
		radius, z := math.Sincos(math.Pi / 2 * float64(ring) / float64(o.Rings))
		sin, cos := math.Sincos(2 * math.Pi * float64(sector%o.Sectors) / float64(o.Sectors))
		x, y := radius*cos, radius*sin
		return Vertex{
			XYZ: mgl64.Vec3{x, y, z},
			ST:  mgl64.Vec2{o.S[0] + (o.S[1]-o.S[0])*(x+1)/2, o.T[0] + (o.T[1]-o.T[0])*(y+1)/2},
		}
	}
	var polygons [][]Vertex
	for ring := range o.Rings {
		for sector := range o.Sectors {
			polygon := []Vertex{at(ring, sector), at(ring+1, sector), at(ring+1, sector+1)}
			if ring > 0 {
				polygon = append(polygon, at(ring, sector+1))
			}
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}

func (o *Object) transform() motion.Transform {
	total := motion.Identity()
	for _, modifier := range o.Modifiers {
		step := motion.Identity()
		switch modifier.Operation {
		case Scale:
			step.Matrix = mgl64.Diag3(modifier.By)
		case Translate:
			step.Position = modifier.By
		case Rotate:
			step.Matrix = motion.Angle(modifier.By).Matrix()
		}
		total = step.Mul(total)
	}
	return total
}
