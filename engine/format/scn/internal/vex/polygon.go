package vex

import "github.com/go-gl/mathgl/mgl64"

// cutTolerance is how near a corner must be to lie in a plane, as the engine draws.
const cutTolerance = 20.0 / 65536

// A halfSpace is what lies ahead of a plane.
type halfSpace struct {
	normal mgl64.Vec3
	offset float64
}

func through(point, normal mgl64.Vec3) halfSpace { return halfSpace{normal, normal.Dot(point)} }

func (h halfSpace) distance(point mgl64.Vec3) float64 { return h.normal.Dot(point) - h.offset }

// A polygon is a plane of an object, in view space.
type polygon struct {
	*plane
	owner   *member
	outline []mgl64.Vec3
	facing  halfSpace
}

func (p *polygon) sides(h halfSpace) (behind, ahead bool) {
	for _, corner := range p.outline {
		distance := h.distance(corner)
		behind = behind || distance < -cutTolerance
		ahead = ahead || distance > cutTolerance
	}
	return behind, ahead
}

// part returns the piece that lies ahead of a plane, for a side of 1, or behind it, for -1.
func (p polygon) part(h halfSpace, side float64) polygon {
	whole := p.outline
	p.outline = make([]mgl64.Vec3, 0, len(whole)+1)
	for i, corner := range whole {
		next := whole[(i+1)%len(whole)]
		here, there := side*h.distance(corner), side*h.distance(next)
		if here >= -cutTolerance {
			p.outline = append(p.outline, corner)
		}
		if min(here, there) < -cutTolerance && max(here, there) > cutTolerance {
			p.outline = append(p.outline, corner.Add(next.Sub(corner).Mul(here/(here-there))))
		}
	}
	return p
}

// cutRoom is what one cut through the polygon takes.
func (p *polygon) cutRoom() Room {
	if p.kind.isLitAtCorners() {
		return Room{Points: 2, Normals: 2}
	}
	return Room{Points: 2}
}

func (r Room) plus(other Room) Room {
	return Room{r.Points + other.Points, r.Normals + other.Normals, r.Planes + other.Planes}
}

func (r Room) overflows() bool {
	return r.Points > roomPoints || r.Normals > roomNormals || r.Planes > roomPlanes
}
