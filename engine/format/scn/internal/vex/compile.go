package vex

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/source"
)

// Tolerance is how near two vectors are to be one, and a corner to lie in a plane, for MAKEOBJ.
const Tolerance = 0.00001

// A Mesh is a compiled .dat.
type Mesh struct {
	Room
	Unsplit Room // before any face was split
	// Flaws are what MAKEOBJ would get wrong, one of each kind. Their subjects are not set.
	Flaws []Fault
	// Stuck is the first list in which every face's plane is straddled, as the faces'
	// numbers in the file. It is nil if no face has to be split.
	Stuck []int

	points, normals table
	planes          []plane // in the order in which they were finished
	radius          float64 // of the sphere about the origin that holds every point
}

// A plane is a face, or a piece of one.
type plane struct {
	*face
	number     int // of the face
	corners    []int
	normal     mgl64.Vec3
	lightPoint int // by which the engine culls and orders it
}

type table []mgl64.Vec3

// add reuses the first entry that is near, or else appends one.
func (t *table) add(v mgl64.Vec3) int {
	for i, entry := range *t {
		if math.Abs(entry[0]-v[0]) <= Tolerance && math.Abs(entry[1]-v[1]) <= Tolerance && math.Abs(entry[2]-v[2]) <= Tolerance {
			return i
		}
	}
	*t = append(*t, v)
	return len(*t) - 1
}

// hopeless is a size at which compiling stops. Its work grows with the cube of the faces.
const hopeless = 4 * MaxTable

// Compile does what MAKEOBJ does, as if its tables had no end.
func Compile(model *Model) *Mesh {
	m := &Mesh{points: append(table(nil), model.points...), normals: append(table(nil), model.normals...)}
	if max(len(model.points), len(model.normals), len(model.faces)) > hopeless {
		m.Room = Room{len(model.points), len(model.normals), len(model.faces)}
		m.flawf(model.Pos, "its mesh has %d points and %d faces, and MAKEOBJ has room for %d of each; use a coarser mesh", m.Points, m.Planes, MaxTable)
		return m
	}
	list := make([]plane, len(model.faces))
	for i := range model.faces {
		list[i] = m.addFace(&model.faces[i], i)
	}
	m.addSmoothNormals(list)
	m.Unsplit = Room{len(m.points), len(m.normals), len(list)}
	(&partition{Mesh: m}).run(list)

	m.Room = Room{len(m.points), len(m.normals), len(m.planes)}
	if max(m.Points, m.Normals, m.Planes) > MaxTable {
		m.flawf(model.Pos, "its mesh compiles to %d points, %d normals and %d planes, and MAKEOBJ has room for %d of each; use a coarser mesh",
			m.Points, m.Normals, m.Planes, MaxTable)
	}
	for _, p := range m.points {
		m.radius = max(m.radius, p.Len())
	}
	if m.radius >= MaxNumber {
		m.flawf(model.Pos, "its mesh has a point %.0f units from its origin, and the engine's numbers end at %d; make it smaller", m.radius, MaxNumber)
	}
	return m
}

func (m *Mesh) flawf(pos source.Pos, text string, args ...any) {
	for _, flaw := range m.Flaws {
		if flaw.Kind == Kind(text) {
			return
		}
	}
	m.Flaws = append(m.Flaws, Fault{Pos: pos, Kind: Kind(text), Text: fmt.Sprintf(text, args...)})
}

// addNormal reports false for one that has no length, which MAKEOBJ would divide by.
func (m *Mesh) addNormal(v mgl64.Vec3) (normal mgl64.Vec3, hasLength bool) {
	const rounding = 1e-14
	if hasLength = v.Len() > rounding; hasLength {
		normal = v.Normalize()
	}
	return m.normals[m.normals.add(normal)], hasLength
}

func (m *Mesh) pointOf(c corner) int {
	if c.number < 0 {
		return m.points.add(c.place)
	}
	return c.number
}

func (m *Mesh) addFace(f *face, number int) plane {
	p := plane{face: f, number: number, lightPoint: -1}
	if f.lightPoint != nil {
		p.lightPoint = m.pointOf(*f.lightPoint)
	}
	var mean, area mgl64.Vec3
	for _, c := range f.corners[:min(len(f.corners), hopeless)] {
		p.corners = append(p.corners, m.pointOf(c))
	}
	first := m.points[p.corners[0]]
	for i, point := range p.corners {
		next := m.points[p.corners[(i+1)%len(p.corners)]]
		mean = mean.Add(m.points[point].Mul(1 / float64(len(p.corners))))
		area = area.Add(m.points[point].Sub(first).Cross(next.Sub(first)))
	}
	var hasNormal bool
	p.normal, hasNormal = m.addNormal(m.points[p.corners[1]].Sub(first).Cross(m.points[p.corners[2]].Sub(first)))
	switch {
	case p.lightPoint < 0 && f.kind.isLitOnce() && f.numcol > 0:
		p.lightPoint = m.points.add(mean)
	case p.lightPoint < 0:
		p.lightPoint = p.corners[0]
	}

	const mostLean = 10 * math.Pi / 180
	switch {
	case !hasNormal:
		m.flawf(f.pos, "the first three corners of a face are in line, so MAKEOBJ divides by zero; begin the face at another corner")
	case f.visible && p.normal.Dot(area) < math.Cos(mostLean)*area.Len():
		m.flawf(f.pos, "the first three corners of a face give it a wrong normal; keep it flat and convex, and begin it at a true corner")
	}
	m.checkFace(&p, math.Sqrt(area.Len()))
	return p
}

func (m *Mesh) checkFace(p *plane, size float64) {
	m.checkCorners(p)
	if !p.visible {
		return
	}
	if p.face.lightPoint != nil && math.Abs(m.distance(p, p.lightPoint)) > size/20 {
		m.flawf(p.pos, "a face's light point is not in its plane, so the engine culls and orders it wrongly; move the point into the plane")
	}
	if p.kind.isLitAtCorners() && p.numcol == 0 {
		m.flawf(p.pos, "a face of type %d with a numcol of 0 is drawn in slot 0; give it type 0", p.kind)
	}
	if p.wraps {
		m.flawf(p.pos, "a face has a u or a v outside 0 to 1, which wraps; cut it at the texture's edges")
	}
}

func (m *Mesh) checkCorners(p *plane) {
	if len(p.corners) > MaxCorners {
		m.flawf(p.pos, "a face comes to %d corners, and MAKEOBJ has room for %d; cut it in two", len(p.corners), MaxCorners)
	}
}

func (m *Mesh) addSmoothNormals(faces []plane) {
	sums := make([]mgl64.Vec3, len(m.points))
	for _, p := range faces {
		for _, point := range p.corners {
			sums[point] = sums[point].Add(p.normal)
		}
	}
	for _, p := range faces {
		if p.kind != smoothFace {
			continue
		}
		for _, point := range p.corners {
			if _, hasLength := m.addNormal(sums[point]); !hasLength {
				m.flawf(p.pos, "the faces at a corner of a smooth face cancel out, as two back to back do, so MAKEOBJ divides by zero; give one its own points")
			}
		}
	}
}

// distance is positive ahead of a plane.
func (m *Mesh) distance(p *plane, point int) float64 {
	a, b, n := &m.points[point], &m.points[p.corners[0]], &p.normal
	return (a[0]-b[0])*n[0] + (a[1]-b[1])*n[1] + (a[2]-b[2])*n[2]
}
