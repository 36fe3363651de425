package raster

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A Vertex is a corner that triangles may share.
type Vertex struct {
	Position [3]float32
	Normal   [3]float32 // of unit length; for Gouraud shading and environment maps
	U, V     float32
	Light    float32 // static light, under Gouraud shading
}

// A Facet is where flat shading is measured, for all the triangles of a polygon.
type Facet struct {
	Position [3]float32
	Normal   [3]float32 // of unit length
	Light    float32    // static light
}

// A Triangle indexes three vertices, counter-clockwise from the front, and a facet.
type Triangle struct {
	Vertices [3]uint32
	Facet    uint32
}

// A Geometry is a set of triangles, arranged for drawing.
type Geometry struct {
	clusters         []cluster
	vertices, facets int // as given
	triangles        int
	bounds           bounds
	closure          atomic.Int32 // worked out when it first casts a shadow
}

// clusterSize gives the most triangles, and the most vertices, in a cluster of a
// geometry. Small clusters share out evenly; large ones copy fewer vertices twice.
func clusterSize(triangles int) int { return min(max(triangles/32, 1024), kernel.MaxTriangles) }

// A cluster is consecutive triangles with their own copy of what they use, so
// that it can be drawn without the others.
type cluster struct {
	triangles        []kernel.Triangle // its capacity is a multiple of kernel.Lanes
	vertices, facets points
	center, extent   [3]float32 // the box around the vertices
}

// points are vertices or facets, eight to a block.
type points struct {
	blocks  []kernel.Block
	sources []uint32 // the caller's index of each
}

// NewGeometry copies what it needs from its arguments. A geometry that is never
// drawn with [Flat] shading needs no facets: a flat batch without any is skipped.
// It panics on an index out of range.
func NewGeometry(vertices []Vertex, facets []Facet, triangles []Triangle) *Geometry {
	g := &Geometry{vertices: len(vertices), facets: len(facets), triangles: len(triangles)}
	usedVertices, usedFacets := newRenumbering(len(vertices)), newRenumbering(len(facets))
	size := clusterSize(len(triangles))
	local := make([]kernel.Triangle, 0, min(len(triangles), size))
	for i, t := range triangles {
		var renumbered kernel.Triangle
		for corner, vertex := range t.Vertices {
			renumbered.Corners[corner] = usedVertices.add(vertex)
		}
		if len(facets) > 0 {
			renumbered.Facet = usedFacets.add(t.Facet)
		}
		local = append(local, renumbered)
		if i == len(triangles)-1 || len(local) == size || len(usedVertices.sources)+3 > size {
			padded := make([]kernel.Triangle, 0, blocksFor(len(local))*kernel.Lanes)
			g.clusters = append(g.clusters, cluster{
				triangles: append(padded, local...),
				vertices:  usedVertices.take(),
				facets:    usedFacets.take(),
			})
			local = local[:0]
		}
	}
	g.Update(vertices, facets)
	return g
}

// Update replaces the vertices and facets by as many others, between draws and
// without allocating.
func (g *Geometry) Update(vertices []Vertex, facets []Facet) {
	if len(vertices) != g.vertices || len(facets) != g.facets {
		panic("raster: Update needs as many vertices and facets as NewGeometry was given")
	}
	sides, farthest := [3]interval{nowhere, nowhere, nowhere}, float32(0)
	for i := range g.clusters {
		c := &g.clusters[i]
		farthest = max(farthest, c.updateVertices(vertices))
		for axis, extent := range c.extent {
			sides[axis] = sides[axis].union(interval{-float64(extent), float64(extent)}.shifted(float64(c.center[axis])))
		}
		for j, source := range c.facets.sources {
			f := &facets[source]
			c.facets.set(j, &Vertex{Position: f.Position, Normal: f.Normal, Light: f.Light})
		}
	}
	g.bounds = boundsOf(sides, math.Sqrt(float64(farthest)))
}

// updateVertices returns the square of the greatest distance from the origin.
func (c *cluster) updateVertices(vertices []Vertex) (farthest float32) {
	const most = math.MaxFloat32
	low, high := [3]float32{most, most, most}, [3]float32{-most, -most, -most}
	for i, source := range c.vertices.sources {
		v := &vertices[source]
		if !finite(v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2], v.U, v.V, v.Light) {
			nan := float32(math.NaN())
			c.vertices.set(i, &Vertex{Position: [3]float32{nan, nan, nan}})
			continue
		}
		c.vertices.set(i, v)
		p := &v.Position
		if squared := float32(p[0]*p[0]) + float32(p[1]*p[1]) + float32(p[2]*p[2]); squared > farthest {
			farthest = squared
		}
		for axis, x := range &v.Position {
			if x < low[axis] {
				low[axis] = x
			}
			if x > high[axis] {
				high[axis] = x
			}
		}
	}
	for axis := range low {
		l, h := float32(low[axis]/2), float32(high[axis]/2)
		c.center[axis], c.extent[axis] = h+l, h-l
	}
	return farthest
}

func (p *points) set(i int, v *Vertex) {
	b, lane := &p.blocks[i/kernel.Lanes], uint(i)%kernel.Lanes
	b.Position[0][lane], b.Position[1][lane], b.Position[2][lane] = v.Position[0], v.Position[1], v.Position[2]
	b.Normal[0][lane], b.Normal[1][lane], b.Normal[2][lane] = v.Normal[0], v.Normal[1], v.Normal[2]
	b.Light[lane], b.U[lane], b.V[lane] = v.Light, v.U, v.V
}

func blocksFor(count int) int { return (count + kernel.Lanes - 1) / kernel.Lanes }

func finite(values ...float32) bool {
	const exponent = 0xff << 23
	var highest uint32
	for _, v := range values {
		highest = max(highest, math.Float32bits(v)&exponent)
	}
	return highest != exponent
}

// A renumbering gives the points that one cluster uses consecutive indices.
type renumbering struct {
	local   []uint16 // by the caller's index: one more than the cluster's, or 0
	sources []uint32
}

func newRenumbering(count int) *renumbering { return &renumbering{local: make([]uint16, count)} }

func (r *renumbering) add(source uint32) uint16 {
	if r.local[source] == 0 {
		r.sources = append(r.sources, source)
		r.local[source] = uint16(len(r.sources))
	}
	return r.local[source] - 1
}

// take makes room for the points added so far, and starts afresh.
func (r *renumbering) take() points {
	p := points{make([]kernel.Block, blocksFor(len(r.sources))), slices.Clone(r.sources)}
	for _, source := range r.sources {
		r.local[source] = 0
	}
	r.sources = r.sources[:0]
	return p
}
