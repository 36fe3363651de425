package vex

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

const (
	focalX, focalY = 345, 300
	// Projection overflows where x or z is this many times y.
	widestX, widestZ = 94, 108
	longestEdge      = 1 << 15 // in pixels
	farthestLamp     = 181
)

// A view is the camera's own, or that in a mirror.
type view struct {
	clips   []halfSpace
	mirror  *member // nil in the main view
	reflect motion.Transform
}

var (
	nearPlane = halfSpace{mgl64.Vec3{0, 1, 0}, 0.5}
	mainView  = &view{clips: []halfSpace{nearPlane}}
)

func (p *player) placeIn(v *view, m *member) motion.Transform {
	if v.mirror == nil {
		return *p.poseOf(m)
	}
	return v.reflect.Mul(*p.poseOf(m))
}

// judge returns the planes that cut an object's sphere, and whether one drops it.
func (p *player) judge(v *view, m *member) (clips []halfSpace, isDropped bool) {
	center := p.placeIn(v, m).Position
	for _, clip := range v.clips {
		switch distance := clip.distance(center); {
		case distance < -m.mesh.radius:
			return nil, true
		case distance < m.mesh.radius:
			clips = append(clips, clip)
		}
	}
	return clips, false
}

// drawView draws each unit in turn, on top of the room that is held.
func (p *player) drawView(v *view, held Room) {
	painted, dropped := 0, 0
	var last *member
	for _, u := range p.units {
		clips, isDropped := p.judge(v, u.members[0])
		if u.isGroup && v.mirror == nil {
			p.checkSphere(u, isDropped, len(clips) > 0)
		}
		if isDropped {
			dropped++
			continue
		}
		painted++
		if painted <= MaxPainted+1 {
			last = u.members[0]
		}
		switch {
		case painted > MaxPainted && v.mirror != nil: // the list has overflowed, and the work would be endless
		case u.isGroup:
			p.drawGroup(v, u, clips, held)
		default:
			p.drawObject(v, u.members[0], clips, held, painted <= MaxPainted)
		}
	}
	if painted > MaxPainted || painted == MaxPainted && dropped > 0 {
		p.crowdFault(last, painted, dropped)
	}
}

func (p *player) crowdFault(last *member, painted, dropped int) {
	// One word of a crowd is enough, whoever is last in it.
	if !p.isCrowded {
		p.isCrowded = true
		p.faultf(last.pos, last.Subject, "the VEX engine paints at most %d objects or cut groups at once, or %d while another is out of view, and at %.4g s there are %d "+
			"in view and %d out of it; disable some, give large meshes fewer segments, or join small ones with setcut",
			MaxPainted, MaxPainted-1, p.time, painted, dropped)
	}
}

func (p *player) drawObject(v *view, m *member, clips []halfSpace, held Room, reflects bool) {
	held = held.plus(Room{Points: m.mesh.Points, Normals: m.mesh.Normals})
	if !p.take(v, unit{members: []*member{m}}, held) {
		return
	}
	if len(clips) == 0 && p.isPlainlySafe(v, m) {
		return
	}
	for face := range p.facesOf(v, m) {
		clipped, cuts, shows := clip(face, clips)
		if cuts.Points > 0 {
			cuts.Planes = 1
		}
		if shows && p.take(v, unit{members: []*member{m}}, held.plus(cuts)) {
			p.paint(v, &clipped, held.plus(cuts), reflects)
		}
	}
}

// isPlainlySafe spares the work for an object whose whole sphere is clear of every limit.
func (p *player) isPlainlySafe(v *view, m *member) bool {
	center, radius := p.placeIn(v, m).Position, m.mesh.radius
	aside := max(math.Abs(center[0]), math.Abs(center[2])) + radius
	return aside < (center[1]-radius)*widestX/2 &&
		!slices.ContainsFunc(p.lamps, func(lamp mgl64.Vec3) bool { return lamp.Sub(center).Len()+radius > farthestLamp }) &&
		(v.mirror != nil || !m.mesh.hasMirror())
}

func (m *Mesh) hasMirror() bool {
	return slices.ContainsFunc(m.planes, func(p plane) bool { return p.kind == mirrorFace })
}

// facesOf yields an object's visible faces that are turned to the camera.
func (p *player) facesOf(v *view, m *member) iter.Seq[polygon] {
	return func(yield func(polygon) bool) {
		place, mesh := p.placeIn(v, m), m.mesh
		for i := range mesh.planes {
			face := polygon{plane: &mesh.planes[i], owner: m}
			if !face.visible {
				continue
			}
			face.facing = through(place.Apply(mesh.points[face.lightPoint]), place.Matrix.Mul3x1(face.normal))
			if face.facing.offset >= 0 {
				continue
			}
			face.outline = make([]mgl64.Vec3, len(face.corners))
			for k, point := range face.corners {
				face.outline[k] = place.Apply(mesh.points[point])
			}
			if !yield(face) {
				return
			}
		}
	}
}

func clip(face polygon, clips []halfSpace) (clipped polygon, cuts Room, shows bool) {
	for _, h := range clips {
		switch behind, ahead := face.sides(h); {
		case !ahead:
			return face, cuts, false
		case behind:
			face = face.part(h, 1)
			cuts = cuts.plus(face.cutRoom())
		}
	}
	return face, cuts, true
}

// take records the room that is in use, and reports whether there is that much.
func (p *player) take(v *view, u unit, room Room) bool {
	p.current().Peak = p.current().Peak.atLeast(room)
	if !room.overflows() {
		return true
	}
	const takes = " %d points, %d normals and %d planes, and the engine has room for %d, %d and %d; "
	args := []any{p.time, room.Points, room.Normals, room.Planes, roomPoints, roomNormals, roomPlanes}
	switch first := u.members[0]; {
	case v.mirror != nil:
		p.faultf(v.mirror.pos, v.mirror.Subject, "at %.4g s this mirror, its cut group and what it shows take at least"+takes+
			"keep the mirror out of any group, and use coarser meshes", args...)
	case u.isGroup:
		p.faultOfKind(GroupRoom, first.pos, first.Subject, "at %.4g s its cut group takes at least"+takes+"put less in the group, or use coarser meshes", args...)
	case len(first.mesh.Flaws) == 0:
		p.faultf(first.pos, first.Subject, "at %.4g s it takes"+takes+"use a coarser mesh", args...)
	}
	return false
}

// paint checks a finished face, and draws the view in a mirror.
func (p *player) paint(v *view, face *polygon, held Room, reflects bool) {
	m := face.owner
	if len(face.outline) > maxDrawnCorners {
		p.current().SpoilsGroup = true
		p.faultOfKind(CutCorners, m.pos, m.Subject, "at %.4g s cuts leave a face with %d corners, and the engine has room for %d; use faces with fewer",
			p.time, len(face.outline), maxDrawnCorners)
	}
	p.checkProjection(face)
	p.checkLamps(v, face)
	if face.kind == mirrorFace && v.mirror == nil && reflects {
		p.drawView(viewIn(face), held)
	}
}

func viewIn(glass *polygon) *view {
	normal, offset := glass.facing.normal, glass.facing.offset
	v := &view{
		mirror:  glass.owner,
		reflect: motion.Transform{Matrix: mgl64.Ident3().Sub(normal.OuterProd3(normal).Mul(2)), Position: normal.Mul(2 * offset)},
		clips:   []halfSpace{{normal.Mul(-1), -offset}},
	}
	for i, corner := range glass.outline {
		if inward := glass.outline[(i+1)%len(glass.outline)].Cross(corner); inward.Len() > 0 {
			v.clips = append(v.clips, halfSpace{normal: inward.Normalize()})
		}
	}
	v.clips = append(v.clips, nearPlane)
	return v
}

func (p *player) checkProjection(face *polygon) {
	m := face.owner
	pixel := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{focalX * v[0] / v[1], focalY * v[2] / v[1]} }
	for i, corner := range face.outline {
		next := face.outline[(i+1)%len(face.outline)]
		if min(corner[1], next[1]) <= 0 { // only in a group that is misjudged, which is a fault of its own
			return
		}
		isAside := math.Abs(corner[0]) > widestX*corner[1] || math.Abs(corner[2]) > widestZ*corner[1]
		if isAside || largest(pixel(corner).Sub(pixel(next))) >= longestEdge {
			p.faultf(m.pos, m.Subject, "at %.4g s a corner is %.3g units to the side and only %.3g ahead, which overflows the engine's projection; "+
				"keep corners within %d times their depth, by making it smaller or keeping it ahead of the camera",
				p.time, max(math.Abs(corner[0]), math.Abs(corner[2])), corner[1], widestX/2)
			return
		}
	}
}

var screenEdges = []halfSpace{
	{normal: mgl64.Vec3{focalX, 160, 0}.Normalize()}, {normal: mgl64.Vec3{-focalX, 160, 0}.Normalize()},
	{normal: mgl64.Vec3{0, 100, focalY}.Normalize()}, {normal: mgl64.Vec3{0, 100, -focalY}.Normalize()},
}

func isOnScreen(face *polygon) bool {
	_, _, shows := clip(*face, screenEdges)
	return shows
}

// checkLamps passes over a face off the screen, whose light nobody sees.
func (p *player) checkLamps(v *view, face *polygon) {
	if face.numcol == 0 || face.kind == mirrorFace {
		return
	}
	place, points := p.placeIn(v, face.owner), face.corners
	if face.kind.isLitOnce() {
		points = []int{face.lightPoint}
	}
	for i, lamp := range p.lamps {
		if face.facing.distance(lamp) <= 0 {
			continue
		}
		for _, point := range points {
			distance := lamp.Sub(place.Apply(face.owner.mesh.points[point])).Len()
			if distance > farthestLamp && isOnScreen(face) {
				light := p.lights[i]
				isNew := p.faultf(light.pos, light.Subject, "at %.4g s a lamp is %.0f units from a face that it lights, and past %d the engine's light wraps; "+
					"bring them nearer, or leave far objects unlit", p.time, distance, farthestLamp)
				if isNew {
					p.Faults[len(p.Faults)-1].Victim = face.owner.Subject
				}
				break
			}
		}
	}
}
