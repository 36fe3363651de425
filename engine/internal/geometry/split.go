// Package geometry turns meshes into the rasterizer's triangles.
//
// A mesh is split into groups of faces that are drawn alike. A group becomes a shape: triangles
// whose vertices carry just what the surface reads, so that as many as possible are shared.
package geometry

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A Cache lets objects with the same mesh share its shapes. It serves one goroutine at a time.
type Cache struct {
	averagesNormals bool
	splits          map[*mesh.Mesh]*Split
	unbuilt         []unbuiltShape

	// Room for building one shape, used again for the next.
	welder    welder
	triangles []raster.Triangle
	vertices  []raster.Vertex
	facets    []raster.Facet
}

// NewCache returns an empty cache. With averagesNormals, a mesh's own smooth normals give
// way to the average of the faces at each point.
func NewCache(averagesNormals bool) *Cache {
	return &Cache{averagesNormals: averagesNormals, splits: map[*mesh.Mesh]*Split{}}
}

// A Split is a mesh's visible faces, in groups.
type Split struct {
	Groups []*Group
	Bounds Bounds
	Origin mgl64.Vec3 // the point of the mesh from which its shapes are measured

	mesh     *mesh.Mesh
	mapping  func(*mesh.Face, mesh.Corner) mgl64.Vec2
	averaged []mgl64.Vec3 // made when first needed
	back     *Split       // likewise
}

// A Group is faces that are drawn alike.
type Group struct {
	GroupKey
	split  *Split
	faces  []int
	shapes map[Needs][]*Shape
}

// A GroupKey is what a group's faces have in common.
type GroupKey struct {
	Material *material.Material // nil for the object's
	Pattern  *texture.Texture
	normals  normalKind
}

// HasNormals reports whether the mesh gives the faces normals.
func (k GroupKey) HasNormals() bool { return k.normals != noNormals }

type normalKind uint8

const (
	noNormals     normalKind = iota
	faceNormals              // every corner has the face's own
	smoothNormals            // given, and not the face's own
)

// Needs are what a surface reads from its geometry.
type Needs struct {
	Normals, UVs, Facets bool
	Planes               bool // a shape for each plane, as a mirror wants
}

// Split groups a mesh's faces.
func (c *Cache) Split(m *mesh.Mesh) *Split {
	if c.splits[m] == nil {
		c.splits[m] = split(m)
	}
	return c.splits[m]
}

// Back returns the same groups as they are seen from behind.
func (s *Split) Back() *Split {
	if s.back == nil {
		s.back = split(s.mesh.Reversed())
	}
	return s.back
}

func split(m *mesh.Mesh) *Split {
	s := &Split{mesh: m, Bounds: BoundsOf(m.Points), mapping: m.Mapping()}
	s.Origin = s.Bounds.Origin()
	groups := map[GroupKey]*Group{}
	var current *Group
	for i := range m.Faces {
		face := &m.Faces[i]
		if face.Hidden {
			continue
		}
		key := GroupKey{face.Material, face.Pattern, normalsOf(m, face)}
		if current == nil || current.GroupKey != key {
			current = groups[key]
		}
		if current == nil {
			current = &Group{GroupKey: key, split: s, shapes: map[Needs][]*Shape{}}
			if len(groups) == 0 { // most meshes have just one
				current.faces = make([]int, 0, len(m.Faces))
			}
			groups[key] = current
			s.Groups = append(s.Groups, current)
		}
		current.faces = append(current.faces, i)
	}
	return s
}

func normalsOf(m *mesh.Mesh, face *mesh.Face) normalKind {
	first := face.Corners[0].Normal
	areAlike := true
	for _, corner := range face.Corners {
		if corner.Normal == mesh.None {
			return noNormals
		}
		areAlike = areAlike && m.Normals[corner.Normal] == m.Normals[first]
	}
	if areAlike && m.Normals[first].Dot(face.Normal(m.Points)) > 0.9999 {
		return faceNormals
	}
	return smoothNormals
}

func (s *Split) averagedNormals() []mgl64.Vec3 {
	if s.averaged == nil {
		s.averaged = make([]mgl64.Vec3, len(s.mesh.Points))
		s.mesh.AverageNormals(s.averaged, s.mesh.Points)
	}
	return s.averaged
}

// Shapes returns a group's shapes. Those that deform are not shared.
func (c *Cache) Shapes(g *Group, needs Needs, deforms bool) []*Shape {
	if shapes, isBuilt := g.shapes[needs]; isBuilt && !deforms {
		return shapes
	}
	// A huge group becomes several shapes, so that building it takes little memory beside it.
	const mostFaces = 1 << 15
	sets := slices.Collect(slices.Chunk(g.faces, mostFaces))
	if needs.Planes {
		sets = g.byPlane(deforms)
	}
	var shapes []*Shape
	for _, faces := range sets {
		shapes = append(shapes, c.newShape(g, faces, needs, deforms))
	}
	if !deforms {
		g.shapes[needs] = shapes
	}
	return shapes
}

// byPlane gathers the faces that lie in one plane, so that they reflect the scene once.
func (g *Group) byPlane(deforms bool) (sets [][]int) {
	const grain = 1e5
	m := g.split.mesh
	places := map[[4]float64]int{}
	for _, i := range g.faces {
		normal := m.Faces[i].Normal(m.Points)
		offset := normal.Dot(m.Faces[i].Center(m.Points).Sub(g.split.Origin))
		plane := normal.Vec4(offset / max(g.split.Bounds.Radius, 1e-9))
		for k := range plane {
			plane[k] = math.Round(plane[k] * grain)
		}
		place, isKnown := places[plane]
		if !isKnown || deforms {
			place = len(sets)
			places[plane] = place
			sets = append(sets, nil)
		}
		sets[place] = append(sets[place], i)
	}
	return sets
}
