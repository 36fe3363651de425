package brick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
)

// tolerance is how far apart, in grid units, two places may be and still count as
// one. It allows for a third typed as 0.333.
const tolerance = 1e-3

// A quad is four corners. Edge i runs from corner i to the next.
type quad = [4]mgl64.Vec3

var quadFace = mesh.NewFace(0, 1, 2, 3)

// An outline is a quad whose edges can be moved inwards, for a bevel or a rim.
type outline struct {
	corners quad
	normal  mgl64.Vec3
	along   quad // each edge's direction; zero where a corner repeats
	inward  quad // at right angles to that, in the face
	// mitre is how far each corner moves as the edges move in by 1.
	mitre quad
	// closes is how far each edge moves in before it has shrunk to a point.
	closes [4]float64
	first  int // the edge that does so soonest
}

func newOutline(corners quad) *outline {
	o := &outline{corners: corners, normal: quadFace.Normal(corners[:])}
	var edges []int // those that have a length
	for i := range corners {
		if edge := o.edge(i); edge.Len() > 1e-9 {
			o.along[i] = mesh.Unit(edge)
			o.inward[i] = mesh.Unit(o.normal.Cross(edge))
			edges = append(edges, i)
		}
	}
	if len(edges) < 3 || o.normal == (mgl64.Vec3{}) {
		return o
	}
	if !quadFace.Convex(corners[:]) || !o.bisect(edges) {
		o.shrink(edges)
	}
	o.first = edges[0]
	for _, i := range edges {
		if o.closes[i] < o.closes[o.first] {
			o.first = i
		}
	}
	return o
}

func (o *outline) edge(i int) mgl64.Vec3 { return o.corners[(i+1)%4].Sub(o.corners[i]) }

// bisect moves each corner of a convex face along the line that halves its angle.
// It fails where a corner is as sharp as a needle.
func (o *outline) bisect(edges []int) bool {
	for k, leaving := range edges {
		entering := edges[(k+len(edges)-1)%len(edges)]
		spread := 1 + o.inward[entering].Dot(o.inward[leaving])
		if spread < 1e-9 {
			return false
		}
		for corner := entering; corner != leaving; {
			corner = (corner + 1) % 4
			o.mitre[corner] = o.inward[entering].Add(o.inward[leaving]).Mul(1 / spread)
		}
	}
	for _, i := range edges {
		o.closes[i] = o.edge(i).Len() / max(o.mitre[i].Sub(o.mitre[(i+1)%4]).Dot(o.along[i]), 1e-9)
	}
	return true
}

// shrink moves the corners towards a point that sees them all: the middle of the
// diagonal that lies inside the face.
func (o *outline) shrink(edges []int) {
	triangle := quadFace.Triangulate(nil, o.corners[:])[0]
	from := (6 - triangle[0] - triangle[1] - triangle[2] + 1) % 4 // beside the corner left out
	middle := o.corners[from].Add(o.corners[(from+2)%4]).Mul(0.5)
	reach := math.Inf(1)
	for _, i := range edges {
		reach = min(reach, max(o.depthOf(middle, i), 1e-9))
	}
	for i, corner := range o.corners {
		o.mitre[i], o.closes[i] = middle.Sub(corner).Mul(1/reach), reach
	}
}

// depthOf is how far inside edge i a point lies.
func (o *outline) depthOf(p mgl64.Vec3, i int) float64 { return p.Sub(o.corners[i]).Dot(o.inward[i]) }

// room is how far the edges can move in.
func (o *outline) room() float64 { return o.closes[o.first] }

// inset returns the corners with the edges moved in by a depth of at most room.
func (o *outline) inset(depth float64) quad {
	inner := o.corners
	for i := range inner {
		inner[i] = inner[i].Add(o.mitre[i].Mul(depth))
	}
	return inner
}

// ridge returns the corners with the edges moved in until nothing is left between
// them, as the faces of a hipped roof meet.
func (o *outline) ridge() quad {
	var inner quad
	for _, i := range [2]int{o.first, (o.first + 2) % 4} {
		depth := min(o.closes[i], max(o.width(), o.room())) // on a bent face, an edge may never close
		if o.along[i] == (mgl64.Vec3{}) {
			depth = o.room()
		}
		inner[i] = o.corners[i].Add(o.mitre[i].Mul(depth))
		inner[(i+1)%4] = inner[i]
	}
	return inner
}

// width is the least distance across the face.
func (o *outline) width() float64 {
	width := math.Inf(1)
	for i := range o.corners {
		if o.along[i] != (mgl64.Vec3{}) {
			width = min(width, max(o.depthOf(o.corners[(i+2)%4], i), o.depthOf(o.corners[(i+3)%4], i)))
		}
	}
	return width
}

// narrow reports whether a bottom's rims meet, leaving no quad in the middle.
func (o *outline) narrow() bool { return o.room() == 0 || o.width() <= 2*rimWidth+tolerance }

// wholeStuds reports whether the face is a rectangle with sides of whole studs.
func (o *outline) wholeStuds() bool {
	for i := range o.corners {
		length := o.edge(i).Len()
		if length < 0.5 || math.Abs(length-math.Round(length)) > tolerance || math.Abs(o.along[i].Dot(o.along[(i+1)%4])) > tolerance {
			return false
		}
	}
	return true
}
