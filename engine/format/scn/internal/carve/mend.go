package carve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/mesh"
)

// flatness is how far a corner may lie off a plane that it is meant to be in.
const flatness = vex.Tolerance / 4

// mend returns a copy of a mesh whose faces are flat, begin at a true corner, and have normals to average.
func mend(m *mesh.Mesh) *mesh.Mesh {
	mended := &mesh.Mesh{Points: slices.Clone(m.Points), Normals: m.Normals, UVs: m.UVs}
	for _, face := range m.Faces {
		for _, flat := range flatten(face, m.Points) {
			// The 1994 engine cannot draw what is this small, and its normal would be noise.
			if flat.Area(m.Points).Len() > 1e-10 {
				mended.Faces = append(mended.Faces, beginAtCorner(flat, m.Points))
			}
		}
	}
	separateBacks(mended)
	return mended
}

// HasBentFaces reports whether a face that is lit once is so far from flat that its triangles will be lit visibly apart.
func HasBentFaces(m *mesh.Mesh) bool {
	const visibleBend = 3 * math.Pi / 180
	return slices.ContainsFunc(m.Faces, func(face mesh.Face) bool {
		return isLitOnce(&face) && slices.ContainsFunc(flatten(face, m.Points), func(part mesh.Face) bool {
			return part.Normal(m.Points).Dot(face.Normal(m.Points)) < math.Cos(visibleBend)
		})
	})
}

// flatten cuts a face that is not flat into the triangles that we draw it as.
func flatten(face mesh.Face, points []mgl64.Vec3) (flats []mesh.Face) {
	plane := planeOf(&face, points)
	isOff := func(point int32) bool { return math.Abs(plane.distance(points[point])) > flatness }
	if face.LightPoint != mesh.None && math.Abs(plane.distance(points[face.LightPoint])) > math.Sqrt(face.Area(points).Len())/20 {
		face.LightPoint = mesh.None
	}
	if !slices.ContainsFunc(face.Corners, func(c mesh.Corner) bool { return isOff(c.Point) }) {
		return []mesh.Face{face}
	}
	for _, t := range face.Triangulate(nil, points) {
		triangle := face
		triangle.Corners = []mesh.Corner{face.Corners[t[0]], face.Corners[t[1]], face.Corners[t[2]]}
		triangle.LightPoint = mesh.None
		flats = append(flats, triangle)
	}
	return flats
}

// beginAtCorner sees that the first three corners, from which MAKEOBJ takes the normal, are far from in line.
func beginAtCorner(face mesh.Face, points []mgl64.Vec3) mesh.Face {
	count := len(face.Corners)
	spanFrom := func(first int) float64 {
		at := func(i int) mgl64.Vec3 { return points[face.Corners[(first+i)%count].Point] }
		return at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Len()
	}
	best := 0
	for first := range count {
		if spanFrom(first) > 4*spanFrom(best) {
			best = first
		}
	}
	face.Corners = slices.Concat(face.Corners[best:], face.Corners[:best])
	return face
}

// separateBacks gives faces points of their own where their normals cancel out.
func separateBacks(m *mesh.Mesh) {
	sums, isAveraged := make([]mgl64.Vec3, len(m.Points)), make([]bool, len(m.Points))
	for i := range m.Faces {
		face := &m.Faces[i]
		normal := face.Normal(m.Points)
		for _, corner := range face.Corners {
			sums[corner.Point] = sums[corner.Point].Add(normal)
			isAveraged[corner.Point] = isAveraged[corner.Point] || isSmooth(face)
		}
	}
	for _, face := range m.Faces {
		for k, corner := range face.Corners {
			if isAveraged[corner.Point] && sums[corner.Point].Len() < 1e-3 {
				face.Corners[k].Point = addPoint(m, m.Points[corner.Point])
			}
		}
	}
}

func addPoint(m *mesh.Mesh, point mgl64.Vec3) int32 {
	m.Points = append(m.Points, point)
	return int32(len(m.Points) - 1)
}
