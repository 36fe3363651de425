package carve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
)

// On a seam, a point has only some of its faces, so its averaged normal leans away
// from the other piece. Where that would show, the missing faces come along, hidden.
const (
	mostLean    = 1.5 * math.Pi / 180
	mostAtPoint = 16 // faces; a pole has too many to bring
)

// neighbors returns the faces that must come along with some, which are in order.
func (f *fitter) neighbors(faces []int) (others []int) {
	for _, i := range faces {
		face := &f.Faces[i]
		if !isSmooth(face) {
			continue
		}
		for _, corner := range face.Corners {
			around := f.facesAt[corner.Point]
			if len(around) > mostAtPoint {
				continue
			}
			var whole, part mgl64.Vec3
			var missing []int
			for _, other := range around {
				whole = whole.Add(f.normals[other])
				if _, inside := slices.BinarySearch(faces, other); inside {
					part = part.Add(f.normals[other])
				} else {
					missing = append(missing, other)
				}
			}
			if mesh.Unit(whole).Dot(mesh.Unit(part)) < math.Cos(mostLean) {
				others = append(others, missing...)
			}
		}
	}
	slices.Sort(others)
	return slices.Compact(others)
}

func (f *fitter) piece(shown, unseen []int) *mesh.Mesh {
	piece, renumbered := &mesh.Mesh{Normals: f.Normals, UVs: slices.Clip(f.UVs)}, map[int32]int32{mesh.None: mesh.None}
	take := func(point int32) int32 {
		if _, ok := renumbered[point]; !ok {
			renumbered[point], piece.Points = int32(len(piece.Points)), append(piece.Points, f.Points[point])
		}
		return renumbered[point]
	}
	for place, i := range slices.Concat(shown, unseen) {
		face := f.Faces[i]
		if place >= len(shown) {
			face.Material, face.Hidden, face.LightPoint = hidden.Material, true, mesh.None
		}
		face.Corners = slices.Clone(face.Corners)
		for k := range face.Corners {
			face.Corners[k].Point = take(face.Corners[k].Point)
		}
		face.LightPoint = take(face.LightPoint)
		piece.Faces = append(piece.Faces, face)
	}
	return piece
}
