package vex

import (
	"io"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/source"
)

// A Model is a .dat as it is written.
type Model struct {
	Pos             source.Pos
	points, normals []mgl64.Vec3
	faces           []face
}

type face struct {
	pos        source.Pos
	visible    bool
	kind       faceKind
	numcol     int
	lightPoint *corner
	corners    []corner
	texture    int
	wraps      bool // a u or a v lies outside 0..1
}

// A corner is a point's number or, with a number of -1, a point that is written out.
type corner struct {
	number int
	place  mgl64.Vec3
}

type faceKind int

const (
	flatFace faceKind = iota
	shadedFace
	smoothFace
	mirrorFace
	orFace
	textureFace
	cutoutFace
)

func (k faceKind) isLitAtCorners() bool { return k == shadedFace || k == smoothFace }
func (k faceKind) isLitOnce() bool      { return k == flatFace || k >= orFace }
func (k faceKind) isTextured() bool     { return k >= textureFace }

// mostItems bounds a count in a file, far above what the compilers take.
const mostItems = 1 << 24

// ReadModel reads a .dat. The name is for positions.
func ReadModel(r io.Reader, name string) (*Model, error) {
	words := vextext.NewScanner(r, name)
	m := &Model{Pos: source.Pos{File: name}}
	for _, table := range []*[]mgl64.Vec3{&m.points, &m.normals} {
		for count := words.Between("a number of vectors", 0, mostItems); count > 0 && words.OK(); count-- {
			*table = append(*table, words.Vector("an x, y or z"))
		}
	}
	for count := words.Between("the number of faces", 0, mostItems); count > 0 && words.OK(); count-- {
		m.faces = append(m.faces, m.readFace(words))
	}
	return m, words.Err()
}

func (m *Model) readFace(words *vextext.Scanner) face {
	const optVisible, optLightPoint = 1, 128
	opt := words.Int("a face's opt")
	f := face{pos: words.Pos(), visible: opt&optVisible != 0}
	f.kind = faceKind(words.Int("a face's type") & 0xFF)
	words.Int("a face's basecol")
	f.numcol = words.Int("a face's numcol") & 0xFF
	if opt&optLightPoint != 0 {
		f.lightPoint = new(m.readCorner(words))
	}
	for count := words.Between("a face's number of corners", 3, mostItems); count > 0 && words.OK(); count-- {
		f.corners = append(f.corners, m.readCorner(words))
	}
	if f.kind.isTextured() {
		f.texture = words.Int("a face's texture")
		for range 2 * len(f.corners) {
			if uv := words.Number("a corner's u or v"); uv < 0 || uv > 1 {
				f.wraps = true
			}
		}
	}
	return f
}

func (m *Model) readCorner(words *vextext.Scanner) corner {
	if place, isWritten := words.Bracketed("a point's x, y or z"); isWritten {
		return corner{-1, place}
	}
	return corner{number: words.Between("a point's number", 0, len(m.points)-1)}
}

// isDOSName reports whether a file's name is 8.3, in each of its folders too.
func isDOSName(name string) bool {
	for part := range strings.SplitSeq(strings.ReplaceAll(name, `\`, "/"), "/") {
		stem, extension, _ := strings.Cut(part, ".")
		if part != ".." && (len(stem) > 8 || len(extension) > 3 || strings.Contains(extension, ".")) {
			return false
		}
	}
	return true
}
