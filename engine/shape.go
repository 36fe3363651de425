package engine

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A mesh is split into groups of faces that are drawn alike, and a group becomes a
// shape: triangles whose vertices carry just what the look needs, so that as many
// as possible are shared. Objects with the same mesh and needs share the shape.

type normalKind uint8

const (
	noNormals     normalKind = iota
	faceNormals              // every corner has the face's own
	smoothNormals            // given, and not the face's own
)

type groupKey struct {
	material *material.Material
	pattern  *texture.Texture
	normals  normalKind
}

type group struct {
	groupKey
	faces  []int
	shapes map[needs][]*shape
}

// needs are what a look reads from its geometry.
type needs struct{ normals, uvs, facets, planes bool }

// An outline is a sphere around some points.
type outline struct {
	center mgl64.Vec3
	radius float64
	reach  mgl64.Vec3 // from the centre to a corner of their box
}

type splitMesh struct {
	mesh     *mesh.Mesh
	groups   []*group
	outline  outline
	origin   mgl64.Vec3
	mapping  func(*mesh.Face, mesh.Corner) mgl64.Vec2
	averaged []mgl64.Vec3 // made when first needed
	reversed *mesh.Mesh   // likewise
}

type shapes struct {
	target Target
	splits map[*mesh.Mesh]*splitMesh

	// Room for building one shape, used again for the next.
	weld      welder
	triangles []raster.Triangle
	vertices  []raster.Vertex
	facets    []raster.Facet
}

type shape struct {
	geometry  *raster.Geometry
	triangles int
	faces     []int
	smooth    bool

	// For a mirror, whose faces lie in one plane.
	outline outline
	normal  mgl64.Vec3

	// For a shape that deforms.
	vertices []raster.Vertex
	facets   []raster.Facet
	origins  []vertexKey
	needs    needs
}

// A vertexKey is all that makes one vertex differ from another.
type vertexKey struct {
	mesh.Corner
	face int32 // set where the vertex takes something from its face
}

func newShapes(target Target) *shapes {
	return &shapes{target: target, splits: map[*mesh.Mesh]*splitMesh{}}
}

func (s *shapes) split(m *mesh.Mesh) *splitMesh {
	if split := s.splits[m]; split != nil {
		return split
	}
	split := &splitMesh{mesh: m, outline: outlineOf(m.Points), mapping: m.Mapping()}
	split.origin = split.outline.origin()
	groups := map[groupKey]*group{}
	var current *group
	for i := range m.Faces {
		face := &m.Faces[i]
		if face.Hidden {
			continue
		}
		key := groupKey{face.Material, face.Pattern, normalsOf(m, face)}
		if s.target == VEX {
			key.pattern = nil
		}
		if current == nil || current.groupKey != key {
			if current = groups[key]; current == nil {
				current = &group{groupKey: key, shapes: map[needs][]*shape{}}
				if len(groups) == 0 { // most meshes have just one
					current.faces = make([]int, 0, len(m.Faces))
				}
				groups[key], split.groups = current, append(split.groups, current)
			}
		}
		current.faces = append(current.faces, i)
	}
	s.splits[m] = split
	return split
}

func normalsOf(m *mesh.Mesh, face *mesh.Face) normalKind {
	first, same := face.Corners[0].Normal, true
	for _, corner := range face.Corners {
		if corner.Normal == mesh.None {
			return noNormals
		}
		same = same && m.Normals[corner.Normal] == m.Normals[first]
	}
	if same && m.Normals[first].Dot(face.Normal(m.Points)) > 0.9999 {
		return faceNormals
	}
	return smoothNormals
}

func outlineOf(points []mgl64.Vec3) outline {
	low, high := (&mesh.Mesh{Points: points}).Bounds()
	return outline{low.Add(high).Mul(0.5), high.Sub(low).Len() / 2, high.Sub(low).Mul(0.5)}
}

// origin returns the point from which to measure what lies in the outline. The rasterizer's
// 32-bit numbers step by half a unit at a map's coordinates, so a far mesh gets its centre.
func (o outline) origin() mgl64.Vec3 {
	const farInRadii, farInUnits = 1 << 10, 1 << 15
	if distance := o.center.Len(); distance > farInRadii*o.radius || distance > max(farInUnits, o.radius) {
		return o.center
	}
	return mgl64.Vec3{}
}

// of returns a group's shape; for a mirror, one for each plane. One that deforms is not shared.
func (s *shapes) of(split *splitMesh, g *group, n needs, deforms bool) []*shape {
	if made, ok := g.shapes[n]; ok && !deforms {
		return made
	}
	// A huge group becomes several shapes, so that building it takes little memory beside it.
	const mostFaces = 1 << 15
	sets := slices.Collect(slices.Chunk(g.faces, mostFaces))
	if n.planes {
		sets = byPlane(split, g.faces, deforms)
	}
	var made []*shape
	for _, faces := range sets {
		made = append(made, s.build(split, g.normals, faces, n, deforms))
	}
	if !deforms {
		g.shapes[n] = made
	}
	return made
}

// byPlane gathers the faces that lie in one plane, so that they reflect the scene once.
func byPlane(split *splitMesh, faces []int, deforms bool) (sets [][]int) {
	const grain = 1e5
	m, places := split.mesh, map[[4]float64]int{}
	for _, i := range faces {
		normal := m.Faces[i].Normal(m.Points)
		key := normal.Vec4(normal.Dot(m.Faces[i].Center(m.Points).Sub(split.origin)) / max(split.outline.radius, 1e-9))
		for k := range key {
			key[k] = math.Round(key[k] * grain)
		}
		place, ok := places[key]
		if !ok || deforms {
			place, places[key], sets = len(sets), len(sets), append(sets, nil)
		}
		sets[place] = append(sets[place], i)
	}
	return sets
}

func (s *shapes) build(split *splitMesh, normals normalKind, faces []int, n needs, deforms bool) *shape {
	m := split.mesh
	// A deformed plane is meant to curve, where a deformed cube keeps its edges.
	// Given normals no longer fit either, nor can a .dat hold them.
	averaged := normals == noNormals || normals == smoothNormals && (deforms || s.target == VEX) || deforms && len(m.Normals) == 1
	ownNormal := n.normals && !averaged && deforms
	if n.normals && averaged && split.averaged == nil {
		split.averaged = make([]mgl64.Vec3, len(m.Points))
		m.AverageNormals(split.averaged, m.Points)
	}
	result := &shape{faces: faces, smooth: averaged || normals == smoothNormals, needs: n}

	weld, triangles, facets := &s.weld, s.triangles[:0], s.facets[:0]
	weld.reset(len(m.Points))
	var indices []uint32
	var fan [][3]int
	for _, i := range faces {
		face := &m.Faces[i]
		indices = indices[:0]
		for _, corner := range face.Corners {
			key := vertexKey{corner, mesh.None}
			if !n.normals || averaged {
				key.Normal = mesh.None
			}
			if !n.uvs {
				key.UV = mesh.None
			}
			if n.facets || s.target == VEX {
				key.Light = 0
			}
			if ownNormal || n.uvs && key.UV == mesh.None {
				key.face = int32(i)
			}
			indices = append(indices, weld.index(key))
		}
		fan = face.Triangulate(fan[:0], m.Points)
		for _, t := range fan {
			triangles = append(triangles, raster.Triangle{
				Vertices: [3]uint32{indices[t[0]], indices[t[1]], indices[t[2]]}, Facet: uint32(len(facets)),
			})
		}
		if n.facets {
			facets = append(facets, facetOf(face, m.Points, split.origin))
			if s.target == VEX {
				facets[len(facets)-1].Light = 0
			}
		}
	}

	vertices := slices.Grow(s.vertices[:0], len(weld.keys))[:len(weld.keys)]
	clear(vertices)
	for i, key := range weld.keys {
		v := &vertices[i]
		v.Position, v.Light = single(m.Points[key.Point].Sub(split.origin)), key.Light
		if key.Normal != mesh.None {
			v.Normal = single(m.Normals[key.Normal])
		} else if n.normals {
			v.Normal = single(split.averaged[key.Point])
		}
		if n.uvs {
			uv := split.mapping(&m.Faces[max(key.face, 0)], key.Corner)
			v.U, v.V = float32(uv[0]), float32(uv[1])
		}
	}
	result.geometry = raster.NewGeometry(vertices, facets, triangles)
	result.triangles = len(triangles)
	s.vertices, s.facets, s.triangles = vertices, facets, triangles
	if n.planes {
		result.placeMirror(m, m.Points)
	}
	if deforms {
		result.vertices, result.facets, result.origins = slices.Clone(vertices), slices.Clone(facets), slices.Clone(weld.keys)
	}
	return result
}

func facetOf(face *mesh.Face, points []mgl64.Vec3, origin mgl64.Vec3) raster.Facet {
	facet := raster.Facet{Position: single(face.Center(points).Sub(origin)), Normal: single(face.Normal(points))}
	if face.LightPoint != mesh.None {
		facet.Position = single(points[face.LightPoint].Sub(origin))
	}
	for _, corner := range face.Corners {
		facet.Light += corner.Light / float32(len(face.Corners))
	}
	return facet
}

func (s *shape) placeMirror(m *mesh.Mesh, points []mgl64.Vec3) {
	first := &m.Faces[s.faces[0]]
	s.normal, s.outline = first.Normal(points), outline{center: first.Center(points)}
	for _, i := range s.faces {
		for _, corner := range m.Faces[i].Corners {
			s.outline.radius = max(s.outline.radius, points[corner.Point].Sub(s.outline.center).Len())
		}
	}
}

// move follows a deformation, given its points and their averaged normals.
func (s *shape) move(m *mesh.Mesh, points, normals []mgl64.Vec3, origin mgl64.Vec3) {
	for i, key := range s.origins {
		v := &s.vertices[i]
		v.Position, v.Normal = single(points[key.Point].Sub(origin)), single(normals[key.Point])
		if key.Normal != mesh.None {
			v.Normal = single(m.Faces[key.face].Normal(points))
		}
	}
	for i := range s.facets {
		light := s.facets[i].Light
		s.facets[i] = facetOf(&m.Faces[s.faces[i]], points, origin)
		s.facets[i].Light = light
	}
	s.geometry.Update(s.vertices, s.facets)
	if s.needs.planes {
		s.placeMirror(m, points)
	}
}

func single(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
