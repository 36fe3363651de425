package vex

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A partition sorts a mesh's faces into a tree of planes, in MAKEOBJ's own order.
type partition struct {
	*Mesh
	waiting [][]plane // front lists, the newest last
	splits  int
}

func (s *partition) run(list []plane) {
	for len(list) > 0 || len(s.waiting) > 0 {
		if len(list) == 0 {
			last := len(s.waiting) - 1
			list, s.waiting = s.waiting[last], s.waiting[:last]
			continue
		}
		chosen := s.chooseKnife(list)
		list[0], list[chosen] = list[chosen], list[0]
		s.planes = append(s.planes, list[0])
		back, front := s.part(&list[0], list[1:])
		if len(front) > 0 {
			s.waiting = append(s.waiting, front)
		}
		list = back
	}
}

func (s *partition) sides(knife, p *plane) (behind, ahead bool) {
	for _, point := range p.corners {
		distance := s.distance(knife, point)
		behind = behind || distance < -Tolerance
		ahead = ahead || distance > Tolerance
	}
	return behind, ahead
}

func (s *partition) straddles(knife, p *plane) bool {
	behind, ahead := s.sides(knife, p)
	return behind && ahead
}

func (s *partition) chooseKnife(list []plane) int {
	culprit := 0 // what straddles one face's plane is likely to straddle the next one's
	for i := range list {
		if s.straddles(&list[i], &list[culprit]) {
			continue
		}
		found := slices.IndexFunc(list, func(p plane) bool { return s.straddles(&list[i], &p) })
		if found < 0 {
			return i
		}
		culprit = found
	}
	if s.Stuck == nil {
		for _, p := range list {
			s.Stuck = append(s.Stuck, p.number)
		}
	}
	return 0
}

func (s *partition) part(knife *plane, rest []plane) (back, front []plane) {
	rest = slices.Clone(rest)
	for i := 0; i < len(rest); i++ {
		p := rest[i]
		behind, ahead := s.sides(knife, &p)
		if ahead && !behind {
			front = append(front, p)
			continue
		}
		if ahead && s.splits < hopeless {
			var piece plane
			p, piece = s.split(knife, p)
			rest = append(rest, piece)
		}
		back = append(back, p)
		if len(front) > 0 {
			front = append(front[1:], front[0])
		}
	}
	return back, front
}

func (s *partition) split(knife *plane, p plane) (back, front plane) {
	s.splits++
	count := len(p.corners)
	at := func(i int) int { return p.corners[i%count] }
	isBehind := func(i int) bool { return s.distance(knife, at(i)) < -Tolerance }
	enter := 0
	for isBehind(enter) || !isBehind(enter+1) {
		enter++
	}
	leave := enter + 1
	for isBehind(leave + 1) {
		leave++
	}
	first := s.cut(knife, &p, at(enter), at(enter+1))
	second := s.cut(knife, &p, at(leave), at(leave+1))

	back, front = p, p
	back.corners, front.corners = nil, nil
	for i := enter + 1; i <= leave; i++ {
		back.corners = append(back.corners, at(i))
	}
	for i := leave + 1; i <= enter+count; i++ {
		front.corners = append(front.corners, at(i))
	}
	back.corners = append(back.corners, second, first)
	front.corners = append(front.corners, first, second)
	s.checkCorners(&back)
	s.checkCorners(&front)
	s.shiftWaiting(&p)
	return back, front
}

// cut adds the point where an edge meets the knife.
func (s *partition) cut(knife, p *plane, from, to int) int {
	near, far := s.distance(knife, from), s.distance(knife, to)
	share := near / (near - far)
	blend := func(a, b mgl64.Vec3) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(share)) }
	point := s.points.add(blend(s.points[from], s.points[to]))
	if !p.kind.isLitAtCorners() {
		return point
	}
	// MAKEOBJ looks the two normals up by the corners' point numbers.
	entry := func(number int) (normal mgl64.Vec3) {
		if number < len(s.normals) {
			return s.normals[number]
		}
		return normal
	}
	if _, hasLength := s.addNormal(blend(entry(from), entry(to))); !hasLength {
		s.flawf(p.pos, "MAKEOBJ divides by zero as it splits a shaded face; make the mesh convex, or shade it flat")
	} else if p.visible {
		s.flawf(p.pos, "MAKEOBJ splits a shaded face, and gives its pieces wrong normals; make the mesh convex, or shade it flat")
	}
	return point
}

// shiftWaiting does what a split does to the waiting lists: laid end to end, the
// newest first, their first face goes to the very end.
func (s *partition) shiftWaiting(cause *plane) {
	if len(s.waiting) == 0 {
		return
	}
	if len(s.waiting) > 1 {
		s.flawf(cause.pos, "MAKEOBJ splits a face while others wait, and so paints some out of order; part the mesh into convex pieces with hidden faces")
	}
	moving := s.waiting[len(s.waiting)-1][0]
	for i, list := range s.waiting {
		s.waiting[i] = append(slices.Clone(list[1:]), moving)
		moving = list[0]
	}
}
