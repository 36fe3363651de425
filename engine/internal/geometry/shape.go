package geometry

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/raster"
)

// A Shape is some of a mesh's faces, as the rasterizer takes them.
type Shape struct {
	Geometry  *raster.Geometry // empty until [Cache.BuildWhile]
	Triangles int
	Faces     []int // indices into the mesh's
	IsSmooth  bool  // its normals are not the faces' own

	// Only a shape that was built for [Needs.Planes] has these.
	Bounds Bounds
	Normal mgl64.Vec3

	needs Needs
	// Only a shape that deforms keeps these.
	vertices []raster.Vertex
	facets   []raster.Facet
	keys     []vertexKey
}

// A vertexKey is all that makes one vertex differ from another.
type vertexKey struct {
	mesh.Corner
	face int32 // set where the vertex takes something from its face
}

// A keyRule drops what a shape does not read from its corners.
type keyRule struct {
	Needs
	isAveraged     bool
	followsItsFace bool // its normal is worked out anew as the face moves
}

func (r keyRule) keyOf(corner mesh.Corner, face int) vertexKey {
	key := vertexKey{corner, mesh.None}
	if !r.Normals || r.isAveraged {
		key.Normal = mesh.None
	}
	if !r.UVs {
		key.UV = mesh.None
	}
	if r.Facets {
		key.Light = 0
	}
	if r.followsItsFace || r.UVs && key.UV == mesh.None {
		key.face = int32(face)
	}
	return key
}

func (c *Cache) ruleFor(g *Group, needs Needs, deforms bool) keyRule {
	rule := keyRule{Needs: needs}
	switch {
	case g.normals == noNormals:
		rule.isAveraged = true
	case deforms && len(g.split.mesh.Normals) == 1: // a plane is meant to curve, where a cube keeps its edges
		rule.isAveraged = true
	case g.normals == smoothNormals: // a deformation outdates them
		rule.isAveraged = deforms || c.averagesNormals
	}
	rule.followsItsFace = needs.Normals && !rule.isAveraged && deforms
	return rule
}

// newShape leaves the shape's geometry to be built.
func (c *Cache) newShape(g *Group, faces []int, needs Needs, deforms bool) *Shape {
	rule := c.ruleFor(g, needs, deforms)
	shape := &Shape{Geometry: &raster.Geometry{}, Faces: faces, IsSmooth: rule.isAveraged || g.normals == smoothNormals, needs: needs}
	for _, i := range faces {
		shape.Triangles += max(len(g.split.mesh.Faces[i].Corners)-2, 0)
	}
	if needs.Planes {
		shape.findPlane(g.split.mesh, g.split.mesh.Points)
	}
	c.unbuilt = append(c.unbuilt, unbuiltShape{shape, g.split, rule, deforms})
	return shape
}

type unbuiltShape struct {
	*Shape
	split   *Split
	rule    keyRule
	deforms bool
}

// BuildWhile gives the new shapes their geometry on another goroutine, while it runs
// work, which must leave the cache alone. A panic on either goroutine reaches the caller.
func (c *Cache) BuildWhile(work func()) {
	panicked := make(chan any)
	go func() {
		defer func() { panicked <- recover() }()
		for _, shape := range c.unbuilt {
			c.build(shape)
		}
		c.unbuilt = nil
	}()
	defer func() {
		if cause := <-panicked; cause != nil {
			panic(cause)
		}
	}()
	work()
}

func (c *Cache) build(shape unbuiltShape) {
	c.triangulate(shape.split, shape.Faces, shape.rule)
	c.makeVertices(shape.split, shape.needs)
	*shape.Geometry = *raster.NewGeometry(c.vertices, c.facets, c.triangles)
	if shape.deforms {
		shape.vertices = slices.Clone(c.vertices)
		shape.facets = slices.Clone(c.facets)
		shape.keys = slices.Clone(c.welder.keys)
	}
}

// triangulate fills the cache's triangles, facets and welder.
func (c *Cache) triangulate(split *Split, faces []int, rule keyRule) {
	m := split.mesh
	c.welder.reset(len(m.Points))
	c.triangles = c.triangles[:0]
	c.facets = c.facets[:0]
	var indices []uint32
	var fan [][3]int
	for _, i := range faces {
		face := &m.Faces[i]
		indices = indices[:0]
		for _, corner := range face.Corners {
			indices = append(indices, c.welder.index(rule.keyOf(corner, i)))
		}
		fan = face.Triangulate(fan[:0], m.Points)
		for _, t := range fan {
			vertices := [3]uint32{indices[t[0]], indices[t[1]], indices[t[2]]}
			c.triangles = append(c.triangles, raster.Triangle{Vertices: vertices, Facet: uint32(len(c.facets))})
		}
		if rule.Facets {
			c.facets = append(c.facets, facetOf(face, m.Points, split.Origin))
		}
	}
}

func (c *Cache) makeVertices(split *Split, needs Needs) {
	m := split.mesh
	count := len(c.welder.keys)
	c.vertices = slices.Grow(c.vertices[:0], count)[:count]
	for i, key := range c.welder.keys {
		v := raster.Vertex{Position: Single(m.Points[key.Point].Sub(split.Origin)), Light: key.Light}
		if key.Normal != mesh.None {
			v.Normal = Single(m.Normals[key.Normal])
		} else if needs.Normals {
			v.Normal = Single(split.averagedNormals()[key.Point])
		}
		if needs.UVs {
			uv := split.mapping(&m.Faces[max(key.face, 0)], key.Corner)
			v.U, v.V = float32(uv[0]), float32(uv[1])
		}
		c.vertices[i] = v
	}
}

func facetOf(face *mesh.Face, points []mgl64.Vec3, origin mgl64.Vec3) raster.Facet {
	litAt := face.Center(points)
	if face.LightPoint != mesh.None {
		litAt = points[face.LightPoint]
	}
	facet := raster.Facet{Position: Single(litAt.Sub(origin)), Normal: Single(face.Normal(points))}
	for _, corner := range face.Corners {
		facet.Light += corner.Light / float32(len(face.Corners))
	}
	return facet
}

func (s *Shape) findPlane(m *mesh.Mesh, points []mgl64.Vec3) {
	first := &m.Faces[s.Faces[0]]
	s.Normal = first.Normal(points)
	s.Bounds = Bounds{Center: first.Center(points)}
	for _, i := range s.Faces {
		for _, corner := range m.Faces[i].Corners {
			s.Bounds.Radius = max(s.Bounds.Radius, points[corner.Point].Sub(s.Bounds.Center).Len())
		}
	}
}

// Move follows a deformation, given its points and their averaged normals.
func (s *Shape) Move(m *mesh.Mesh, points, normals []mgl64.Vec3, origin mgl64.Vec3) {
	for i, key := range s.keys {
		v := &s.vertices[i]
		v.Position = Single(points[key.Point].Sub(origin))
		v.Normal = Single(normals[key.Point])
		if key.Normal != mesh.None {
			v.Normal = Single(m.Faces[key.face].Normal(points))
		}
	}
	for i := range s.facets {
		s.facets[i] = facetOf(&m.Faces[s.Faces[i]], points, origin)
	}
	s.Geometry.Update(s.vertices, s.facets)
	if s.needs.Planes {
		s.findPlane(m, points)
	}
}
