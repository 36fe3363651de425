// Package carve turns any mesh into ones that a .dat can hold: convex, one-sided
// faces of few corners, textures that do not repeat, and files that MAKEOBJ compiles whole.
package carve

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
)

// A Look is how some faces are drawn.
type Look struct {
	Material *material.Material // as the .dat has it
	Smooth   bool               // Gouraud shading goes by averaged normals
	TwoSided bool

	Scale, Offset mgl64.Vec2 // applied to the mesh's UVs
	Tiles         [2]int     // how often Material's texture holds the original; 0 is 1
}

func (l *Look) averaged() bool { return l.Smooth && l.Material.Shade == material.Gouraud }

// A Shape is a mesh as one object shows it.
type Shape struct {
	Mesh     *mesh.Mesh
	Points   []mgl64.Vec3 // in place of the mesh's
	Mirrored bool         // they have been turned inside out
	Looks    []*Look      // by face; nil for a hidden one
}

// A vertex is a corner of a polygon being carved.
type vertex struct {
	point    int32 // mesh.None where a cut made it
	position mgl64.Vec3
	uv       mgl64.Vec2
}

type polygon []vertex

type carver struct {
	*Shape
	out     *mesh.Mesh
	mapping Mapping
	corners int
	// With averaged normals, every face at a point has a say in its shading, so the
	// faces that carving adds must keep to points of their own.
	averaged bool
	backs    map[int32]int32
	made     map[mgl64.Vec3]int32
	clamped  bool
}

var hidden = &Look{Material: &material.Material{Slots: &material.Slots{Count: 1}}}

// Carve returns the shape with no face of more than the given corners. It reports
// whether a texture repeated too often to follow.
func (s *Shape) Carve(corners int) (carved *mesh.Mesh, clamped bool) {
	c := carver{
		Shape: s, out: &mesh.Mesh{Points: slices.Clone(s.Points)}, mapping: NewMapping(s.Mesh), corners: corners,
		averaged: slices.ContainsFunc(s.Looks, func(l *Look) bool { return l != nil && l.averaged() }),
		backs:    map[int32]int32{}, made: map[mgl64.Vec3]int32{},
	}
	for i, look := range s.Looks {
		if look == nil {
			look = hidden
		}
		// The engine would divide by the area to find the normal.
		if face := &s.Mesh.Faces[i]; face.Area(s.Points).Len() > 1e-12 {
			c.face(face, look)
		}
	}
	return c.out, c.clamped
}

func (c *carver) face(face *mesh.Face, look *Look) {
	whole := make(polygon, len(face.Corners))
	for i, corner := range face.Corners {
		whole[i] = vertex{point: corner.Point, position: c.Points[corner.Point]}
	}
	textured := look.Material.Texture != nil
	if textured {
		for i, uv := range c.mapping.UVs(face, look) {
			whole[i].uv = uv
		}
	}
	pieces := []polygon{whole}
	if !face.Convex(c.Points) {
		pieces = whole.pick(face.Triangulate(nil, c.Points))
	}
	if textured {
		pieces = c.unrepeat(pieces, look)
	}
	pieces = limitCorners(pieces, c.corners)

	// Pieces that are lit once are lit where the whole face was.
	lightPoint := face.LightPoint
	if m := look.Material; len(pieces) > 1 && lightPoint == mesh.None && m.Shade == material.Flat && m.Slots.Count > 1 {
		lightPoint = c.pointAt(face.Center(c.Points))
	}
	used := map[int32]bool{}
	for _, piece := range pieces {
		front := mesh.Face{Material: look.Material, LightPoint: lightPoint, Hidden: look == hidden}
		for _, v := range piece {
			corner := mesh.Corner{Point: v.point, Normal: mesh.None, UV: mesh.None}
			if v.point == mesh.None || c.averaged && !look.averaged() && used[v.point] {
				corner.Point = c.pointAt(v.position)
			}
			used[v.point] = true
			if textured {
				corner.UV, c.out.UVs = int32(len(c.out.UVs)), append(c.out.UVs, v.uv)
			}
			front.Corners = append(front.Corners, corner)
		}
		if c.Mirrored {
			turnOver(front.Corners)
		}
		c.add(front, look)
		if look.TwoSided {
			c.add(c.backOf(front), look)
		}
	}
}

// turnOver keeps the first corner first, so that a face falls into the same triangles.
func turnOver(corners []mesh.Corner) { slices.Reverse(corners[1:]) }

func (c *carver) backOf(face mesh.Face) mesh.Face {
	face.Corners = slices.Clone(face.Corners)
	turnOver(face.Corners)
	if !c.averaged {
		return face
	}
	for i, corner := range face.Corners {
		if _, ok := c.backs[corner.Point]; !ok {
			c.backs[corner.Point], c.out.Points = int32(len(c.out.Points)), append(c.out.Points, c.out.Points[corner.Point])
		}
		face.Corners[i].Point = c.backs[corner.Point]
	}
	return face
}

func (c *carver) add(face mesh.Face, look *Look) {
	if look.Material.Shade == material.Gouraud && !look.Smooth {
		for i := range face.Corners {
			face.Corners[i].Normal = int32(len(c.out.Normals))
		}
		c.out.Normals = append(c.out.Normals, face.Normal(c.out.Points))
	}
	c.out.Faces = append(c.out.Faces, face)
}

// pointAt returns a point that is not one of the mesh's own.
func (c *carver) pointAt(position mgl64.Vec3) int32 {
	for k := range position {
		position[k] = mgl64.Round(position[k], 7) // so that both sides of a cut find it
	}
	if _, ok := c.made[position]; !ok {
		c.made[position], c.out.Points = int32(len(c.out.Points)), append(c.out.Points, position)
	}
	return c.made[position]
}

// pick returns those of the triangles that have an area.
func (p polygon) pick(triangles [][3]int) (pieces []polygon) {
	for _, t := range triangles {
		if piece := (polygon{p[t[0]], p[t[1]], p[t[2]]}); !piece.empty() {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func (p polygon) empty() bool {
	var area mgl64.Vec3
	for i := 2; i < len(p); i++ {
		area = area.Add(p[i-1].position.Sub(p[0].position).Cross(p[i].position.Sub(p[0].position)))
	}
	return area.Len() < 1e-12
}

// limitCorners cuts convex polygons into fans about their first corner.
func limitCorners(polygons []polygon, most int) (pieces []polygon) {
	for _, p := range polygons {
		for start := 1; start < len(p)-1; start += most - 2 {
			if piece := append(polygon{p[0]}, p[start:min(start+most-1, len(p))]...); !piece.empty() {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}
