package vex

import "slices"

// drawGroup partitions the faces of a cut group anew, as the engine does in each frame.
func (p *player) drawGroup(v *view, u unit, clips []halfSpace, held Room) {
	for _, m := range u.members {
		held = held.plus(Room{Points: m.mesh.Points, Normals: m.mesh.Normals})
	}
	if !p.take(v, u, held) {
		return
	}
	var faces []polygon
	for _, m := range u.members {
		for face := range p.facesOf(v, m) {
			if clipped, cuts, shows := clip(face, clips); shows {
				faces = append(faces, clipped)
				held = held.plus(cuts).plus(Room{Planes: 1})
			}
		}
	}
	p.drawFaces(v, u, faces, held)
}

// drawFaces takes the first face as the knife. What its splits take is held until both sides are drawn.
func (p *player) drawFaces(v *view, u unit, faces []polygon, held Room) {
	if len(faces) == 0 {
		return
	}
	knife := faces[0].facing
	var front, coplanar []polygon
	back := faces[:0]
	for i, face := range faces {
		switch behind, ahead := face.sides(knife); {
		case i == 0 || !behind && !ahead:
			coplanar = append(coplanar, face)
		case !ahead:
			back = append(back, face)
		case !behind:
			front = append(front, face)
		default:
			back = append(back, face.part(knife, -1))
			front = append(front, face.part(knife, 1))
			held = held.plus(face.cutRoom()).plus(Room{Planes: 1})
		}
	}
	if !p.take(v, u, held) {
		return
	}
	p.drawFaces(v, u, back, held)
	for i := range coplanar {
		p.paint(v, &coplanar[i], held, true)
	}
	p.drawFaces(v, u, front, held)
}

// checkSphere finds where judging a group by its first member alone goes wrong at the near plane.
func (p *player) checkSphere(u unit, isDropped, isClipped bool) {
	if isClipped {
		return
	}
	for _, m := range u.members[1:] {
		place := p.poseOf(m)
		isMisjudged := func(point int) bool {
			isAhead := nearPlane.distance(place.Apply(m.mesh.points[point])) > 0
			return isAhead == isDropped
		}
		if clips, dropped := p.judge(mainView, m); len(clips) == 0 && dropped == isDropped {
			continue
		}
		if slices.ContainsFunc(m.mesh.planes, func(face plane) bool { return face.visible && slices.ContainsFunc(face.corners, isMisjudged) }) {
			first := u.members[0]
			p.current().SpoilsGroup = true
			p.faultOfKind(GroupSphere, first.pos, first.Subject, "at %.4g s the camera passes between this object and another of its cut group, which the engine "+
				"drops or clips by this one alone; give the lowest cut number to a member that encloses the rest", p.time)
			return
		}
	}
}
