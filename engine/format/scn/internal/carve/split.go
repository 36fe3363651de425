package carve

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
)

// On a seam, a point has only some of its faces, so its averaged normal leans away
// from the other piece. Where that would show, the missing faces come along, hidden.
const (
	mostLean    = 6 * math.Pi / 180
	mostAtPoint = 16 // faces; a pole has too many to bring
	leastFaces  = 16 // a piece is not halved beyond this to make room for hidden faces
)

type splitter struct {
	*mesh.Mesh
	mostPoints, mostFaces int
	centers, normals      []mgl64.Vec3 // by face
	facesAt               [][]int      // by point
	pieces                []*mesh.Mesh
}

// Split cuts a mesh into compact ones of at most the given points and faces. A mesh
// that is small enough is kept as it is, and one with no faces gives none.
func Split(m *mesh.Mesh, points, faces int) []*mesh.Mesh {
	if len(m.Faces) == 0 {
		return nil
	}
	if len(m.Points) <= points && len(m.Faces) <= faces {
		return []*mesh.Mesh{m}
	}
	s := splitter{Mesh: m, mostPoints: points, mostFaces: faces, facesAt: make([][]int, len(m.Points))}
	all := make([]int, len(m.Faces))
	for i := range m.Faces {
		face := &m.Faces[i]
		all[i], s.centers, s.normals = i, append(s.centers, face.Center(m.Points)), append(s.normals, face.Normal(m.Points))
		for _, corner := range face.Corners {
			s.facesAt[corner.Point] = append(s.facesAt[corner.Point], i)
		}
	}
	s.split(all)
	return s.pieces
}

// split takes some faces as one piece, or parts them across their longest side.
func (s *splitter) split(faces []int) {
	if len(faces) <= s.mostFaces {
		slices.Sort(faces)
		piece := s.piece(faces, s.neighbors(faces))
		if !s.fits(piece) && len(faces) <= leastFaces {
			piece = s.piece(faces, nil)
		}
		if s.fits(piece) {
			s.pieces = append(s.pieces, piece)
			return
		}
	}
	var centers mesh.Mesh
	for _, i := range faces {
		centers.Points = append(centers.Points, s.centers[i])
	}
	low, high := centers.Bounds()
	sides := high.Sub(low)
	axis := slices.Index(sides[:], slices.Max(sides[:]))
	slices.SortStableFunc(faces, func(a, b int) int { return cmp.Compare(s.centers[a][axis], s.centers[b][axis]) })
	// Pieces are planned three quarters full, which leaves room for their seams.
	count := max((4*len(faces)+3*s.mostFaces-1)/(3*s.mostFaces), 2)
	middle := len(faces) * (count / 2) / count
	s.split(faces[:middle])
	s.split(faces[middle:])
}

func (s *splitter) fits(piece *mesh.Mesh) bool {
	return len(piece.Points) <= s.mostPoints && len(piece.Faces) <= s.mostFaces
}

// neighbors returns the faces that must come along with some, which are in order.
func (s *splitter) neighbors(faces []int) (others []int) {
	for _, i := range faces {
		face := &s.Faces[i]
		if face.Material.Shade != material.Gouraud || face.Corners[0].Normal != mesh.None {
			continue
		}
		for _, corner := range face.Corners {
			around := s.facesAt[corner.Point]
			if len(around) > mostAtPoint {
				continue
			}
			var whole, part mgl64.Vec3
			var missing []int
			for _, other := range around {
				whole = whole.Add(s.normals[other])
				if _, inside := slices.BinarySearch(faces, other); inside {
					part = part.Add(s.normals[other])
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

func (s *splitter) piece(shown, unseen []int) *mesh.Mesh {
	piece, renumbered := &mesh.Mesh{Normals: s.Normals, UVs: s.UVs}, map[int32]int32{mesh.None: mesh.None}
	take := func(point int32) int32 {
		if _, ok := renumbered[point]; !ok {
			renumbered[point], piece.Points = int32(len(piece.Points)), append(piece.Points, s.Points[point])
		}
		return renumbered[point]
	}
	for place, i := range slices.Concat(shown, unseen) {
		face := s.Faces[i]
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
