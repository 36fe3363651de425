package carve

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
)

// MostFaces is more than the engine's memory holds. A larger mesh is only cut to size.
const MostFaces = 3400

// Quarters is the fewest pieces of a hollow shape that are painted in a sound order from any side.
const Quarters = 4

// A Piece is one .dat of a mesh, and one object of the scene.
type Piece struct {
	*mesh.Mesh
	// Origin is where the object stands within the whole; its points are measured from there.
	Origin mgl64.Vec3
}

// A Compiler says what MAKEOBJ makes of a mesh.
type Compiler func(*mesh.Mesh) *vex.Mesh

type fitter struct {
	*mesh.Mesh
	compile          Compiler
	centers, normals []mgl64.Vec3 // by face
	facesAt          [][]int      // by point
	pieces           []Piece
}

// Fit turns a carved mesh into pieces that MAKEOBJ compiles without a flaw, wherever that
// can be done. A mesh that it takes as it is stays so, and one with no faces gives none.
//
// Pieces are painted one over another. Each half of a hollow shape, such as a ring, lies both
// before and behind the other; so where objects are to spare, such a shape is quartered.
func Fit(m *mesh.Mesh, compile Compiler, hasObjectsToSpare bool) []Piece {
	if len(m.Faces) == 0 {
		return nil
	}
	if max(len(m.Points), len(m.Faces)) <= vex.MaxTable && len(compile(m).Flaws) == 0 {
		return []Piece{{Mesh: m}}
	}
	if len(m.Faces) > MostFaces {
		compile = nil
	}
	m = mend(m)
	f := fitter{Mesh: m, compile: compile, facesAt: make([][]int, len(m.Points))}
	all := make([]int, len(m.Faces))
	for i := range m.Faces {
		face := &m.Faces[i]
		all[i] = i
		f.centers = append(f.centers, face.Center(m.Points))
		f.normals = append(f.normals, face.Normal(m.Points))
		for _, corner := range face.Corners {
			f.facesAt[corner.Point] = append(f.facesAt[corner.Point], i)
		}
	}
	f.fit(all, 1)
	if count := len(f.pieces); count > 1 && count < Quarters && hasObjectsToSpare && !isConvex(m) {
		f.pieces = nil
		f.fit(all, Quarters)
	}
	if compile != nil && len(f.pieces) > 1 {
		placeOrigins(f.pieces)
	}
	return f.pieces
}

func isConvex(m *mesh.Mesh) bool {
	return !slices.ContainsFunc(m.Faces, func(face mesh.Face) bool {
		plane := planeOf(&face, m.Points)
		return slices.ContainsFunc(m.Points, func(point mgl64.Vec3) bool { return plane.side(point) > 0 })
	})
}

// fit takes some faces as one piece, or parts them across their longest side.
func (f *fitter) fit(faces []int, leastPieces int) {
	if len(faces) == 0 {
		return
	}
	if len(faces) <= vex.MaxTable && leastPieces <= 1 {
		slices.Sort(faces)
		piece, fits := f.tryPiece(faces)
		if fits || len(faces) == 1 {
			f.pieces = append(f.pieces, Piece{Mesh: piece})
			return
		}
	}
	var centers mesh.Mesh
	for _, i := range faces {
		centers.Points = append(centers.Points, f.centers[i])
	}
	low, high := centers.Bounds()
	sides := high.Sub(low)
	axis := slices.Index(sides[:], slices.Max(sides[:]))
	slices.SortStableFunc(faces, func(a, b int) int { return cmp.Compare(f.centers[a][axis], f.centers[b][axis]) })
	count := max(f.piecesFor(faces), leastPieces, 2)
	middle := len(faces) * (count / 2) / count
	f.fit(faces[:middle], leastPieces/2)
	f.fit(faces[middle:], leastPieces/2)
}

// piecesFor plans pieces three quarters full, which leaves room for their seams and knives.
func (f *fitter) piecesFor(faces []int) int {
	entries := len(faces)
	if f.compile != nil {
		entries = 0
		for _, i := range faces {
			entries += entriesOf(&f.Faces[i])
		}
	}
	return min(int(math.Ceil(float64(entries)/(0.75*vex.MaxTable))), len(faces))
}

// entriesOf is about what a face adds to the fullest table: a mesh has a point a face, and
// a face that is lit once adds its centre. A smooth one has a normal, and one for its point.
func entriesOf(face *mesh.Face) int {
	if isSmooth(face) || isLitOnce(face) {
		return 2
	}
	return 1
}

func isSmooth(face *mesh.Face) bool {
	return face.Material.Shade == material.Gouraud && face.Corners[0].Normal == mesh.None
}

func isLitOnce(face *mesh.Face) bool {
	return face.Material.Shade == material.Flat && face.Material.Slots.Count > 1
}

func (f *fitter) tryPiece(faces []int) (_ *mesh.Mesh, fits bool) {
	const leastFaces = 16 // a piece is not halved beyond this to make room for its seams
	piece := f.piece(faces, f.neighbors(faces))
	if fits = f.sort(piece); !fits && len(faces) <= leastFaces {
		piece = f.piece(faces, nil)
		fits = f.sort(piece)
	}
	return piece, fits
}

// sort adds knives to a piece until MAKEOBJ need split nothing that it would spoil.
// It reports false where a smaller piece would do better.
func (f *fitter) sort(piece *mesh.Mesh) (fits bool) {
	const mostKnives = 48
	for range mostKnives {
		if max(len(piece.Points), len(piece.Faces)) > vex.MaxTable {
			return false
		}
		if f.compile == nil {
			return true
		}
		compiled := f.compile(piece)
		switch unsplit := compiled.Unsplit; {
		case max(unsplit.Points, unsplit.Normals) > vex.MaxTable:
			return false
		case len(compiled.Flaws) == 0 || compiled.Stuck == nil:
			return true
		case !addKnife(piece, compiled.Stuck):
			return false
		}
	}
	return false
}

// placeOrigins gives each piece an origin a hair towards its own middle. The engine paints
// by the origins' depth, so the pieces go far to near, and stay together among other objects.
func placeOrigins(pieces []Piece) {
	const hair = 1.0 / 256 // which is still 256 of the engine's steps
	middles := make([]mgl64.Vec3, len(pieces))
	var mean mgl64.Vec3
	for i, piece := range pieces {
		shown := slices.DeleteFunc(slices.Clone(piece.Faces), func(face mesh.Face) bool { return face.Hidden })
		for _, face := range shown {
			middles[i] = middles[i].Add(face.Center(piece.Points).Mul(1 / float64(len(shown))))
		}
		mean = mean.Add(middles[i].Mul(1 / float64(len(pieces))))
	}
	farthest := 1e-9
	for _, middle := range middles {
		farthest = max(farthest, middle.Sub(mean).Len())
	}
	for i := range pieces {
		piece := &pieces[i]
		for k, v := range middles[i].Sub(mean) {
			piece.Origin[k] = mgl64.Round(v*hair/farthest, 6) // so that the points' decimals stay as they are
		}
		for k := range piece.Points {
			piece.Points[k] = piece.Points[k].Sub(piece.Origin)
		}
	}
}
