package carve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/mesh"
)

// MAKEOBJ sorts faces by their own planes. Where each plane has a face across it, it splits
// faces, and spoils them. A knife is a plane that parts such a list cleanly: we put a small
// hidden triangle in it, and split ourselves whatever still lies across.

type plane struct {
	normal mgl64.Vec3
	offset float64
}

func planeOf(face *mesh.Face, points []mgl64.Vec3) plane {
	normal := face.Normal(points)
	return plane{normal, normal.Dot(points[face.Corners[0].Point])}
}

func (p plane) distance(point mgl64.Vec3) float64 { return p.normal.Dot(point) - p.offset }

// side is -1 behind the plane, 1 ahead of it, and 0 in it.
func (p plane) side(point mgl64.Vec3) int {
	switch distance := p.distance(point); {
	case distance > vex.Tolerance/2:
		return 1
	case distance < -vex.Tolerance/2:
		return -1
	}
	return 0
}

func (p plane) sides(face *mesh.Face, points []mgl64.Vec3) (behind, ahead bool) {
	for _, corner := range face.Corners {
		side := p.side(points[corner.Point])
		behind, ahead = behind || side < 0, ahead || side > 0
	}
	return behind, ahead
}

type knife struct {
	plane
	isFace bool // it needs no hidden triangle
}

// addKnife parts some of a mesh's faces, and reports whether it found a way.
func addKnife(m *mesh.Mesh, faces []int) bool {
	best, leastCost := knife{}, math.Inf(1)
	for _, k := range candidates(m, faces) {
		if cost := k.cost(m, faces, leastCost); cost < leastCost {
			best, leastCost = k, cost
		}
	}
	if math.IsInf(leastCost, 1) {
		return false
	}
	middle, size := best.placeAmong(m, faces)
	crossings := map[[2]int32]int32{}
	for _, i := range faces {
		if behind, ahead := best.sides(&m.Faces[i], m.Points); behind && ahead {
			best.split(m, i, crossings)
		}
	}
	if !best.isFace {
		m.Faces = slices.Insert(m.Faces, 0, best.triangle(m, middle, size)) // MAKEOBJ tries faces in order
	}
	return true
}

// candidates are the planes of some faces, and those through the edges that meet at their corners.
func candidates(m *mesh.Mesh, faces []int) (knives []knife) {
	const samples, mostEdges = 12, 6
	edges := map[mgl64.Vec3][]mgl64.Vec3{}
	for _, i := range faces {
		corners := m.Faces[i].Corners
		for k, corner := range corners {
			from, to := m.Points[corner.Point], m.Points[corners[(k+1)%len(corners)].Point]
			for _, ends := range [2][2]mgl64.Vec3{{from, to}, {to, from}} {
				if known := edges[ends[0]]; len(known) < mostEdges && !slices.Contains(known, ends[1]) {
					edges[ends[0]] = append(known, ends[1])
				}
			}
		}
	}
	for sample := range min(samples, len(faces)) {
		face := &m.Faces[faces[sample*len(faces)/min(samples, len(faces))]]
		knives = append(knives, knife{planeOf(face, m.Points), true})
		point := m.Points[face.Corners[sample%len(face.Corners)].Point]
		normals := []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
		for k, first := range edges[point] {
			for _, second := range edges[point][:k] {
				normals = append(normals, mesh.Unit(first.Sub(point)).Cross(mesh.Unit(second.Sub(point))))
			}
		}
		for _, normal := range normals {
			if normal.Len() > 0.01 {
				normal = normal.Normalize()
				knives = append(knives, knife{plane: plane{normal, normal.Dot(point)}})
			}
		}
	}
	return knives
}

// cost favours few splits, and then even sides. It is infinite for a knife that parts
// nothing, and may be for one that costs more than the limit.
func (k knife) cost(m *mesh.Mesh, faces []int, limit float64) float64 {
	var behind, ahead, across float64
	for _, i := range faces {
		switch isBehind, isAhead := k.sides(&m.Faces[i], m.Points); {
		case isBehind && isAhead:
			if across++; across > limit {
				return math.Inf(1)
			}
		case isAhead:
			ahead++
		case isBehind:
			behind++
		}
	}
	// MAKEOBJ has already passed over a face's plane that looks clean to us.
	if k.isFace && across == 0 || !k.isFace && min(behind, ahead) == 0 {
		return math.Inf(1)
	}
	return across + 2*math.Abs(ahead-behind)/float64(len(faces))
}

// placeAmong returns a point of the knife that lies amid the faces, so that it goes wherever they do.
func (k knife) placeAmong(m *mesh.Mesh, faces []int) (middle mgl64.Vec3, size float64) {
	// Uneven weights keep it out of the planes in which a mesh is symmetrical.
	var sums [3]mgl64.Vec3
	var weights [3]float64
	var touched mesh.Mesh
	for _, i := range faces {
		for _, corner := range m.Faces[i].Corners {
			point := m.Points[corner.Point]
			touched.Points = append(touched.Points, point)
			weight := math.Pow(math.Mod(float64(len(touched.Points))*math.Phi, 1), 8) + 1e-6
			side := 1 + k.side(point)
			sums[side] = sums[side].Add(point.Mul(weight))
			weights[side] += weight
		}
	}
	behind, ahead := sums[0].Mul(1/weights[0]), sums[2].Mul(1/weights[2])
	share := k.distance(behind) / (k.distance(behind) - k.distance(ahead))
	low, high := touched.Bounds()
	return behind.Add(ahead.Sub(behind).Mul(share)), high.Sub(low).Len() / 1000
}

func (k knife) triangle(m *mesh.Mesh, at mgl64.Vec3, size float64) mesh.Face {
	across := mgl64.Vec3{1, 0, 0}
	if math.Abs(k.normal[0]) > 0.5 {
		across = mgl64.Vec3{0, 1, 0}
	}
	first := k.normal.Cross(across).Normalize().Mul(size)
	second := k.normal.Cross(first)
	face := mesh.NewFace(int(addPoint(m, at)), int(addPoint(m, at.Add(first))), int(addPoint(m, at.Add(second))))
	face.Material, face.Hidden = hidden.Material, true
	return face
}

// split replaces a face by its part behind the knife, and appends the other.
// Crossings has the point that was made on each edge.
func (k knife) split(m *mesh.Mesh, index int, crossings map[[2]int32]int32) {
	face := m.Faces[index]
	if isLitOnce(&face) && face.LightPoint == mesh.None {
		face.LightPoint = addPoint(m, face.Center(m.Points)) // both parts are lit as the whole was
	}
	var behind, ahead []mesh.Corner
	for i, corner := range face.Corners {
		next := face.Corners[(i+1)%len(face.Corners)]
		side := k.side(m.Points[corner.Point])
		if side <= 0 {
			behind = append(behind, corner)
		}
		if side >= 0 {
			ahead = append(ahead, corner)
		}
		if side*k.side(m.Points[next.Point]) < 0 {
			crossing := k.cross(m, corner, next, crossings)
			behind, ahead = append(behind, crossing), append(ahead, crossing)
		}
	}
	face.Corners = behind
	m.Faces[index] = beginAtCorner(face, m.Points)
	face.Corners = ahead
	m.Faces = append(m.Faces, beginAtCorner(face, m.Points))
}

func (k knife) cross(m *mesh.Mesh, from, to mesh.Corner, crossings map[[2]int32]int32) mesh.Corner {
	a, b := m.Points[from.Point], m.Points[to.Point]
	share := k.distance(a) / (k.distance(a) - k.distance(b))
	edge := [2]int32{min(from.Point, to.Point), max(from.Point, to.Point)}
	if _, isMade := crossings[edge]; !isMade {
		crossings[edge] = addPoint(m, a.Add(b.Sub(a).Mul(share)))
	}
	corner := from
	corner.Point = crossings[edge]
	if from.UV != mesh.None {
		corner.UV = int32(len(m.UVs))
		m.UVs = append(m.UVs, m.UVs[from.UV].Add(m.UVs[to.UV].Sub(m.UVs[from.UV]).Mul(share)))
	}
	return corner
}
