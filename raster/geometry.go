package raster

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
	vertices  []Vertex
	facets    []Facet
	triangles []Triangle
}

// NewGeometry copies what it needs from its arguments. A geometry that is never
// drawn with [Flat] shading needs no facets. It panics on an index out of range.
func NewGeometry(vertices []Vertex, facets []Facet, triangles []Triangle) *Geometry {
	return &Geometry{
		vertices:  append([]Vertex(nil), vertices...),
		facets:    append([]Facet(nil), facets...),
		triangles: append([]Triangle(nil), triangles...),
	}
}

// Update replaces the vertices and facets by as many others, between draws and
// without allocating.
func (g *Geometry) Update(vertices []Vertex, facets []Facet) {
	copy(g.vertices, vertices)
	copy(g.facets, facets)
}
