package pod

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A subdivider halves polygons until their normals fit a bound. It cuts only at the
// middles of edges, so neighbours arrive at the same points, and it goes by places
// rather than by the order of corners, so both sides of a two-sided face do too.
type subdivider struct {
	points    []mgl64.Vec3
	bound     float64
	allowance int            // the polygons that may yet be added; below 0, it has given up
	middles   map[[2]int]int // by an edge's points, so that Gouraud shading is as smooth or creased as before
	halved    map[edge]bool
}

// An edge is known by its ends' places, since faces that meet need not share points.
type edge [2]mgl64.Vec3

func comparePlaces(a, b mgl64.Vec3) int { return slices.Compare(a[:], b[:]) }

func (e edge) middle() mgl64.Vec3 { return e[0].Add(e[1]).Mul(0.5) }

func (e edge) length() float64 { return e[1].Sub(e[0]).Len() }

// subdivide cuts some of a model's polygons to fit a bound, and adds the points for
// that. Where it would take more polygons than allowed, it fails and adds none.
func (m *model) subdivide(polygons []polygon, bound float64, allowance int) (result []polygon, ok bool) {
	s := subdivider{points: m.points, bound: bound, allowance: allowance, middles: map[[2]int]int{}, halved: map[edge]bool{}}
	var fitting []polygon
	for _, p := range polygons {
		fitting = s.fit(fitting, p)
	}
	for _, p := range fitting {
		result = s.stitch(result, p)
	}
	if s.allowance < 0 {
		return nil, false
	}
	m.points = s.points
	return result, true
}

// fit appends a polygon, halved across its length as often as it takes.
func (s *subdivider) fit(list []polygon, p polygon) []polygon {
	if s.allowance < 0 || !p.overflows(s.points, s.bound) {
		return append(list, p)
	}
	p = p.startingAt(s.longestEdge(p))
	first, second := s.halve(p)
	return s.fit(s.fit(list, first), second)
}

// stitch appends a polygon, cut at each point that a neighbour has put on its edges,
// which would otherwise show as a crack. The parts are no larger, so they still fit.
func (s *subdivider) stitch(list []polygon, p polygon) []polygon {
	for i := range p.points {
		if s.allowance < 0 || !s.halved[s.edge(p, i)] {
			continue
		}
		p = p.startingAt(i)
		part := s.halve
		if len(p.points) == 4 && !s.halved[s.edge(p, 2)] {
			part = s.cutCorner
		}
		first, second := part(p)
		return s.stitch(s.stitch(list, first), second)
	}
	return append(list, p)
}

// edge returns the edge that follows a corner.
func (s *subdivider) edge(p polygon, i int) edge {
	from, to := s.points[p.points[i%len(p.points)]], s.points[p.points[(i+1)%len(p.points)]]
	if comparePlaces(from, to) > 0 {
		return edge{to, from}
	}
	return edge{from, to}
}

// longestEdge measures each edge of a quad together with the one opposite, which is cut with it.
func (s *subdivider) longestEdge(p polygon) int {
	length := func(i int) float64 {
		if len(p.points) == 4 {
			return s.edge(p, i).length() + s.edge(p, i+2).length()
		}
		return s.edge(p, i).length()
	}
	longest := 0
	for i := 1; i < len(p.points); i++ {
		if cmp.Or(cmp.Compare(length(i), length(longest)), comparePlaces(s.edge(p, i).middle(), s.edge(p, longest).middle())) > 0 {
			longest = i
		}
	}
	return longest
}

// halve cuts from the middle of the first edge to the corner, or the middle, opposite.
func (s *subdivider) halve(p polygon) (first, second polygon) {
	s.allowance--
	a, b, c := p.corner(0), p.corner(1), p.corner(2)
	ab := s.middle(a, b)
	if len(p.points) == 3 {
		return p.with(a, ab, c), p.with(ab, b, c)
	}
	d := p.corner(3)
	cd := s.middle(c, d)
	return p.with(a, ab, cd, d), p.with(ab, b, c, cd)
}

// cutCorner parts a quad into a triangle and a quad, from the middle of its first edge.
func (s *subdivider) cutCorner(p polygon) (first, second polygon) {
	s.allowance--
	a, b, c, d := p.corner(0), p.corner(1), p.corner(2), p.corner(3)
	ab := s.middle(a, b)
	return p.with(a, ab, c, d), p.with(ab, b, c)
}

func (s *subdivider) middle(a, b corner) corner {
	key := [2]int{min(a.point, b.point), max(a.point, b.point)}
	point, ok := s.middles[key]
	if !ok {
		e := s.edge(polygon{points: key[:]}, 0)
		point = len(s.points)
		s.points = append(s.points, e.middle())
		s.middles[key] = point
		s.halved[e] = e.middle() != e[0] && e.middle() != e[1] // one of no length would be stitched for ever
	}
	return corner{point: point, uv: a.uv.Add(b.uv).Mul(0.5)}
}

type corner struct {
	point int
	uv    mgl64.Vec2
}

func (p polygon) corner(i int) corner { return corner{point: p.points[i], uv: p.uvs[i]} }

// with returns a polygon that is painted like this one.
func (p polygon) with(corners ...corner) polygon {
	part := polygon{Fill: p.Fill}
	for _, c := range corners {
		part.points = append(part.points, c.point)
		part.uvs = append(part.uvs, c.uv)
	}
	return part
}

func (p polygon) startingAt(i int) polygon {
	p.points = slices.Concat(p.points[i:], p.points[:i])
	p.uvs = slices.Concat(p.uvs[i:], p.uvs[:i])
	return p
}
