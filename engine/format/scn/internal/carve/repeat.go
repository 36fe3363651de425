package carve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
)

const (
	// slack is how far a UV may pass the edge of a picture and still count as on it.
	slack = 1e-6
	// edge keeps UVs off 1, which the engine would read as the texel after the last.
	edge = 1e-4
	// maxRepeats is the most pieces that a face is cut into, each way.
	maxRepeats = 64
)

// A Mapping gives the UVs of a mesh's faces.
type Mapping struct {
	uv func(*mesh.Face, mesh.Corner) mgl64.Vec2
}

// NewMapping prepares a mesh.
func NewMapping(m *mesh.Mesh) Mapping { return Mapping{m.Mapping()} }

// UVs returns where a face's corners lie in the look's original texture, which
// repeats.
func (m Mapping) UVs(face *mesh.Face, look *Look) []mgl64.Vec2 {
	uvs := make([]mgl64.Vec2, len(face.Corners))
	for i, corner := range face.Corners {
		uv := m.uv(face, corner)
		uvs[i] = mgl64.Vec2{uv[0] * look.Scale[0], uv[1] * look.Scale[1]}.Add(look.Offset)
	}
	return uvs
}

// extent returns where the first repeat that some UVs touch begins, and how far they reach from there.
func extent(uvs []mgl64.Vec2, axis int) (first, length float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, uv := range uvs {
		low, high = min(low, uv[axis]), max(high, uv[axis])
	}
	first = math.Floor(low + slack)
	return first, high - first
}

// Repeats returns how many repeats of a picture some UVs touch, across and up.
func Repeats(uvs []mgl64.Vec2) (repeats [2]int) {
	for axis := range repeats {
		repeats[axis] = 1
		if _, length := extent(uvs, axis); length > 1+slack {
			repeats[axis] = int(min(math.Ceil(length-slack), 1<<20))
		}
	}
	return repeats
}

// unrepeat cuts convex polygons along the edges of their texture, and brings each
// piece's UVs into 0..1.
func (c *carver) unrepeat(polygons []polygon, look *Look) []polygon {
	for axis, tiles := range look.Tiles {
		var pieces []polygon
		for _, p := range polygons {
			uvs := make([]mgl64.Vec2, len(p))
			for i := range p {
				uvs[i] = p[i].uv
			}
			first, length := extent(uvs, axis)
			width := float64(max(tiles, 1))
			if !(length <= width*maxRepeats) {
				width, c.clamped = length/maxRepeats, true
			}
			for i := range p {
				p[i].uv[axis] = (p[i].uv[axis] - first) / width
			}
			for cell := 0.0; len(p) > 0 && cell < maxRepeats; cell++ {
				var piece polygon
				if piece, p = p.cut(axis, cell+1); len(piece) >= 3 {
					pieces = append(pieces, piece.into(axis, cell))
				}
			}
		}
		polygons = pieces
	}
	return polygons
}

// cut parts a convex polygon where a UV coordinate has a value.
func (p polygon) cut(axis int, at float64) (below, above polygon) {
	beyond := false
	for i, v := range p {
		next := p[(i+1)%len(p)]
		a, b := v.uv[axis]-at, next.uv[axis]-at
		if a <= slack {
			below = append(below, v)
		}
		if a >= -slack {
			above, beyond = append(above, v), beyond || a > slack
		}
		if min(a, b) < -slack && max(a, b) > slack {
			f := a / (a - b)
			crossing := vertex{mesh.None, v.position.Add(next.position.Sub(v.position).Mul(f)), v.uv.Add(next.uv.Sub(v.uv).Mul(f))}
			below, above = append(below, crossing), append(above, crossing)
		}
	}
	if !beyond {
		return below, nil
	}
	return below, above
}

func (p polygon) into(axis int, cell float64) polygon {
	// A mesh's v = 0 is a file's v = 1.
	low, high := [2]float64{0, edge}[axis], [2]float64{1 - edge, 1}[axis]
	for i := range p {
		p[i].uv[axis] = mgl64.Clamp(p[i].uv[axis]-cell, low, high)
	}
	return p
}
