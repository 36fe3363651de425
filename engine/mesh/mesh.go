// Package mesh holds polygon geometry and makes the stock shapes.
package mesh

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// MaxTriangles is the most triangles in one mesh.
const MaxTriangles = 1 << 24

// None is the index of a normal, a UV or a point that is not there.
const None = -1

// A Mesh is polygons. Once in a scene it does not change, and objects may share it.
type Mesh struct {
	Name    string
	Points  []mgl64.Vec3
	Normals []mgl64.Vec3 // of unit length
	UVs     []mgl64.Vec2 // v = 0 is the bottom of the picture
	Faces   []Face
	Source  source.Pos
}

// A Face is a polygon, convex or not, counter-clockwise from the front. Make one
// with [NewFace].
type Face struct {
	Corners  []Corner           // at least three
	Material *material.Material // nil for the object's
	// Pattern is an indexed texture that multiplies the light on an untextured
	// material, with 128 as 1: a brick's studs and grain.
	Pattern    *texture.Texture
	LightPoint int32 // the point at which flat shading is measured; None for the centre
	Hidden     bool  // counted, but not drawn
}

// A Corner indexes its mesh's points, normals and UVs.
type Corner struct {
	Point, Normal, UV int32
	Light             float32 // static light; flat shading takes the corners' mean
}

// NewFace returns a face over the given points, with no normals or UVs.
func NewFace(points ...int) Face {
	face := Face{Corners: make([]Corner, len(points)), LightPoint: None}
	for i, point := range points {
		face.Corners[i] = Corner{Point: int32(point), Normal: None, UV: None}
	}
	return face
}

// Triangles returns the number of triangles that the faces split into.
func (m *Mesh) Triangles() int {
	count := 0
	for i := range m.Faces {
		count += len(m.Faces[i].Corners) - 2
	}
	return count
}

// Bounds returns the box around the points; zeros where there are none.
func (m *Mesh) Bounds() (low, high mgl64.Vec3) {
	if len(m.Points) == 0 {
		return low, high
	}
	low, high = m.Points[0], m.Points[0]
	for _, p := range m.Points {
		for k, v := range p {
			low[k], high[k] = min(low[k], v), max(high[k], v)
		}
	}
	return low, high
}

// Area returns the face's normal, as long as the face's area, with its corners at
// the given points. It also serves a face that is concave or not quite flat.
func (f *Face) Area(points []mgl64.Vec3) mgl64.Vec3 {
	var sum mgl64.Vec3
	origin := points[f.Corners[0].Point]
	previous := points[f.Corners[1].Point].Sub(origin)
	for _, corner := range f.Corners[2:] {
		next := points[corner.Point].Sub(origin)
		sum, previous = sum.Add(previous.Cross(next)), next
	}
	return sum.Mul(0.5)
}

// Normal returns the face's unit normal; zero where it has no area.
func (f *Face) Normal(points []mgl64.Vec3) mgl64.Vec3 { return Unit(f.Area(points)) }

// Center returns the mean of the face's corners.
func (f *Face) Center(points []mgl64.Vec3) mgl64.Vec3 {
	var sum mgl64.Vec3
	for _, corner := range f.Corners {
		sum = sum.Add(points[corner.Point])
	}
	return sum.Mul(1 / float64(len(f.Corners)))
}

// Unit scales a vector to length 1, and leaves zero as it is.
func Unit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return v
}
