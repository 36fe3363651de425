package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestShapesAreClosedAndFaceOutwards(t *testing.T) {
	for _, c := range []struct {
		mesh   *Mesh
		volume float64
	}{
		{Cube(mgl64.Vec3{1, 2, 3}), 6},
		{Sphere(2, 128, 64), 32 * math.Pi / 3},
		{Torus(3, 1, 128, 128), 6 * math.Pi * math.Pi},
		{Cylinder(2, 3, 128, 2, true), 12 * math.Pi},
		{Cone(2, 3, 128, 3, true), 4 * math.Pi},
	} {
		m, volume, edges := c.mesh, 0.0, map[[2]int32]int{}
		for _, face := range m.Faces {
			volume += face.Area(m.Points).Dot(face.Center(m.Points)) / 3
			for i, corner := range face.Corners {
				edges[[2]int32{corner.Point, face.Corners[(i+1)%len(face.Corners)].Point}]++
				if m.Normals[corner.Normal].Dot(face.Normal(m.Points)) < 0.99 {
					t.Fatalf("%s: a corner's normal is not its face's", m.Name)
				}
			}
		}
		if math.Abs(volume/c.volume-1) > 0.002 {
			t.Errorf("%s: volume %g, want %g", m.Name, volume, c.volume)
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]int32{edge[1], edge[0]}] != 1 {
				t.Fatalf("%s: open at %v", m.Name, edge)
			}
		}
	}
}

func TestTrianglesCoverAConcaveFaceOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		turn := mgl64.Rotate3DX(7 * random.Float64()).Mul3(mgl64.Rotate3DY(7 * random.Float64()))
		var points []mgl64.Vec3
		var indices []int
		for i, count := 0, 4+random.IntN(30); i < count; i++ {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			points, indices = append(points, turn.Mul3x1(mgl64.Vec3{cos, sin, 0}.Mul(0.1+random.Float64()))), append(indices, i)
			if random.IntN(10) == 0 {
				indices = append(indices, i)
			}
		}
		face, covered := NewFace(indices...), 0.0
		triangles := face.Triangulate(nil, points)
		for _, corners := range triangles {
			part := NewFace(indices[corners[0]], indices[corners[1]], indices[corners[2]])
			covered += part.Area(points).Len()
		}
		if want := face.Area(points).Len(); len(triangles) != len(indices)-2 || math.Abs(covered-want) > 1e-9 {
			t.Fatalf("%d corners: %d triangles cover %g of %g", len(indices), len(triangles), covered, want)
		}
	}
}
