package pod

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/source"
)

// The game's normal of a polygon is the cross product of two edges, in 16.16 numbers.
// These bounds on its length leave room for the rounding of the vertices.
const (
	maxNormal    = 32_000 // past 32,767 it overflows, and the face may turn inside out
	maxDOSNormal = 180    // past 181 its square does, which only The Force Engine avoids
)

// How many polygons cutting may add. Each 400 are another file, and another object in the level.
const (
	exportAllowance    = 200 * MaxPolygons // to meet maxNormal
	exportDOSAllowance = 100 * MaxPolygons // to meet maxDOSNormal
	objectDOSAllowance = 4 * MaxPolygons   // the same, for any one object
)

// A span is the polygons of a model that came from one object.
type span struct {
	first, end int
	native     bool // it was read from a .3do
	source     source.Pos
}

// normalAt returns the length of the cross product of the two edges at a corner.
func (p polygon) normalAt(points []mgl64.Vec3, i int) float64 {
	count := len(p.points)
	before, at, after := points[p.points[(i+count-1)%count]], points[p.points[i]], points[p.points[(i+1)%count]]
	return before.Sub(at).Cross(after.Sub(at)).Len()
}

// overflows tries every corner, since a polygon's reverse and its parts start at others.
func (p polygon) overflows(points []mgl64.Vec3, bound float64) bool {
	if p.Shading == Vertex { // dots need no normal, and cutting would make more of them
		return false
	}
	for i, point := range p.points {
		next := p.points[(i+1)%len(p.points)]
		if p.normalAt(points, i) > bound || points[next].Sub(points[point]).Len() > maxNormal {
			return true
		}
	}
	return false
}

func (m *model) overflows(polygons []polygon, bound float64) bool {
	return slices.ContainsFunc(polygons, func(p polygon) bool { return p.overflows(m.points, bound) })
}

// fewestAdded is a lower bound, by area, on the polygons that cutting adds.
func (m *model) fewestAdded(polygons []polygon, bound float64) (added float64) {
	for _, p := range polygons {
		mean := 0.0
		for i := range p.points {
			mean += p.normalAt(m.points, i) / float64(len(p.points))
		}
		added += max(mean/bound-1, 0)
	}
	return added
}

// A budget is the polygons that an export may still add to meet one bound.
type budget struct {
	bound           float64
	left, perObject int
}

// cut returns an object's polygons within the bound, if the budget can pay for that.
func (b *budget) cut(m *model, polygons []polygon) (fitting []polygon, ok bool) {
	if !m.overflows(polygons, b.bound) {
		return polygons, true
	}
	allowance := min(b.left, b.perObject)
	if allowance == 0 || m.fewestAdded(polygons, b.bound) > float64(allowance) {
		return nil, false
	}
	fitting, ok = m.subdivide(polygons, b.bound, allowance)
	if !ok {
		b.left -= allowance // a failure is paid for too, which bounds the time spent on them
		return nil, false
	}
	b.left -= len(fitting) - len(polygons)
	return fitting, true
}

// cutLargeFaces keeps a model's normals from overflowing, and names the objects where it cannot.
func (w *Writer) cutLargeFaces(m *model) {
	var polygons []polygon
	for _, s := range m.spans {
		polygons = append(polygons, w.cutObject(m, s)...)
	}
	m.polygons = polygons
}

func (w *Writer) cutObject(m *model, s span) []polygon {
	polygons := m.polygons[s.first:s.end]
	if !m.overflows(polygons, maxDOSNormal) {
		return polygons
	}
	reason := "it was read from a .3do"
	if !s.native {
		if fitting, ok := w.dosBudget.cut(m, polygons); ok {
			return fitting
		}
		reason = "that would take too many polygons"
	}
	fitting, ok := w.budget.cut(m, polygons)
	if !ok {
		w.Lose(s.source, "this object's faces may turn inside out in the game: they overflow its normals, and cutting them would pass the limit of %d added polygons", exportAllowance)
		return polygons
	}
	w.Note(s.source, "this object's large faces suit The Force Engine, but the DOS game may light them wrongly; they are not cut to %d square units, since %s", maxDOSNormal, reason)
	return fitting
}
