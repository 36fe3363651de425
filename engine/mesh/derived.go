package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// AverageNormals gives each point the mean normal of the faces that share it, with
// the mesh's points at the given places. It serves corners that have no normal.
func (m *Mesh) AverageNormals(normals, points []mgl64.Vec3) {
	clear(normals)
	for i := range m.Faces {
		normal := m.Faces[i].Normal(points)
		for _, corner := range m.Faces[i].Corners {
			normals[corner.Point] = normals[corner.Point].Add(normal)
		}
	}
	for i := range normals {
		normals[i] = Unit(normals[i])
	}
}

// Mapping returns a function that gives a corner's UV. Where the corner has none,
// the picture wraps round the mesh as round a box.
func (m *Mesh) Mapping() func(*Face, Corner) mgl64.Vec2 {
	low, high := m.Bounds()
	center, scale := low.Add(high).Mul(0.5), math.Sqrt(3)/max(high.Sub(low).Len(), 1e-9)
	var last *Face
	var n mgl64.Vec3
	return func(face *Face, corner Corner) mgl64.Vec2 {
		if corner.UV != None {
			return m.UVs[corner.UV]
		}
		if face != last {
			last, n = face, face.Area(m.Points)
		}
		p := m.Points[corner.Point].Sub(center).Mul(scale)
		switch x, y, z := math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2]); {
		case z >= x && z >= y:
			return mgl64.Vec2{0.5 + p[0], 0.5 + p[1]*math.Copysign(1, n[2])}
		case y >= x:
			return mgl64.Vec2{0.5 - p[0]*math.Copysign(1, n[1]), 0.5 + p[2]}
		}
		return mgl64.Vec2{0.5 + p[1]*math.Copysign(1, n[0]), 0.5 + p[2]}
	}
}

// Reversed returns the mesh as it is seen from behind. It shares the points.
func (m *Mesh) Reversed() *Mesh {
	back := *m
	back.Normals, back.Faces = slices.Clone(m.Normals), slices.Clone(m.Faces)
	for i, normal := range back.Normals {
		back.Normals[i] = normal.Mul(-1)
	}
	for i := range back.Faces {
		face := &back.Faces[i]
		face.Corners = slices.Clone(face.Corners)
		slices.Reverse(face.Corners[1:])
	}
	return &back
}
