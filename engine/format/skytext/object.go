package skytext

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/sky"
)

var operationNames = []string{sky.Scale: "scale", sky.Translate: "translate", sky.Rotate: "rotate"}

var keysOf = []string{sky.Cube: "side", sky.Face: "shader, vertex", sky.Dome: "shader, polys, s, t"}

func (p *parser) object(start token, kind sky.Kind) {
	object, owner, uses := sky.NewObject(kind), "a "+start.text, len(p.uses)
	object.Source = start.pos
	for range p.block(owner) {
		switch key := p.key(); {
		case slices.Contains(operationNames, key.text):
			p.modifier(key, object)
		case kind != sky.Cube && key.text == "shader":
			p.uses = append(p.uses, use{p.value(key), &object.Shader})
		case kind == sky.Cube && key.text == "side":
			p.side(object)
		case kind == sky.Face && key.text == "vertex":
			p.vertex(key, object)
		case kind == sky.Dome && key.text == "polys":
			p.polys(key, object)
		case kind == sky.Dome && key.text == "s":
			p.pair(key, &object.S)
		case kind == sky.Dome && key.text == "t":
			p.pair(key, &object.T)
		default:
			p.unknown(key, owner, keysOf[kind]+", scale, translate and rotate")
		}
	}
	if kind == sky.Dome {
		p.polygons += object.Rings * object.Sectors
	}
	switch count := len(object.Vertices); {
	case len(p.uses) == uses && kind == sky.Cube:
		p.failf(start.pos, `the cube has no side; add one, such as side ft{ shader="name"; }`)
	case len(p.uses) == uses:
		p.failf(start.pos, `the %s has no shader="name"`, start.text)
	case count == 1 || count == 2:
		p.failf(start.pos, "a face needs at least 3 vertices, and this has %d", count)
	case p.polygons > maxPolygons:
		p.failf(start.pos, "the sky's domes have more than the limit of %d polygons", maxPolygons)
	case count > 3 && !flatAndConvex(object.Vertices):
		p.warnf(start.pos, "the face is not flat and convex, so it may be drawn wrongly; split it")
	}
	p.objects = append(p.objects, object)
}

func (p *parser) modifier(key token, object *sky.Object) {
	operation, counts := sky.Operation(slices.Index(operationNames, key.text)), []int{3}
	if operation == sky.Scale {
		counts = []int{1, 3}
	}
	if by := p.numbers(key, counts...); by != nil {
		object.Modifiers = append(object.Modifiers, sky.Modifier{Operation: operation, By: mgl64.Vec3(slices.Repeat(by, 3/len(by)))})
	}
}

func (p *parser) side(cube *sky.Object) {
	name, side := p.key(), sky.Front
	for side <= sky.Down && side.String() != name.text {
		side++
	}
	if side > sky.Down {
		p.failf(name.pos, "a cube has no side %s; it has ft, bk, lf, rt, up and dn", name)
		return
	}
	if cube.Sides[side] != nil {
		p.warnf(name.pos, "side %s is given again, which replaces the first", side)
	}
	cube.Sides[side] = &sky.Shader{} // until it is linked
	uses := len(p.uses)
	for range p.block("a side") {
		if key := p.key(); key.text == "shader" {
			p.uses = append(p.uses, use{p.value(key), &cube.Sides[side]})
		} else {
			p.unknown(key, "a side", "only shader")
		}
	}
	if len(p.uses) == uses {
		p.failf(name.pos, `side %s has no shader="name"`, side)
	}
}

func (p *parser) vertex(start token, face *sky.Object) {
	var vertex sky.Vertex
	placed := false
	for range p.block("a vertex") {
		switch key := p.key(); key.text {
		case "xyz":
			placed = true
			copy(vertex.XYZ[:], p.numbers(key, 3))
		case "st":
			p.pair(key, &vertex.ST)
		default:
			p.unknown(key, "a vertex", "xyz and st")
		}
	}
	if !placed {
		p.failf(start.pos, "the vertex has no xyz='x y z'")
	}
	if face.Vertices = append(face.Vertices, vertex); len(face.Vertices) > maxVertices {
		p.failf(start.pos, "the face has more than the limit of %d vertices", maxVertices)
	}
}

func (p *parser) polys(key token, dome *sky.Object) {
	n := mgl64.Vec2{float64(dome.Rings), float64(dome.Sectors)}
	p.pair(key, &n)
	if n[0] != math.Trunc(n[0]) || n[1] != math.Trunc(n[1]) || n[0] < 1 || n[1] < 3 || max(n[0], n[1]) > sky.MaxDomeSlices {
		p.failf(key.pos, "polys needs whole numbers: 1 to %d rings and 3 to %[1]d sectors, not %v and %v", sky.MaxDomeSlices, n[0], n[1])
		return
	}
	dome.Rings, dome.Sectors = int(n[0]), int(n[1])
}

// flatAndConvex allows for coordinates that were rounded as they were typed.
func flatAndConvex(vertices []sky.Vertex) bool {
	points, corners := make([]mgl64.Vec3, len(vertices)), make([]int, len(vertices))
	for i, vertex := range vertices {
		points[i], corners[i] = vertex.XYZ, i
	}
	face := mesh.NewFace(corners...)
	normal, center := face.Normal(points), face.Center(points)
	var radius, height float64
	for _, point := range points {
		offset := point.Sub(center)
		radius, height = max(radius, offset.Len()), max(height, math.Abs(offset.Dot(normal)))
	}
	return normal != mgl64.Vec3{} && height <= radius/100 && face.Convex(points)
}
