package engine

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/raster"
)

// An object is a node's mesh, ready to be drawn.
type object struct {
	node    *Node
	index   int
	pieces  []piece
	outline *outline
	origin  mgl64.Vec3   // the point of the mesh from which its geometry is measured
	moved   *deformation // nil if the node has no Deform

	mirrors        int // how many of the pieces are
	reflectionCost int // of showing it in one mirror; see maxReflected

	toView [12]float32 // in this frame
	depth  float64
}

// A piece is a batch without its place.
type piece struct {
	shape *shape
	look  *look
	back  bool // a second copy, turned round
}

// A deformation is the room in which one object's points move.
type deformation struct {
	points  []mgl64.Vec3
	normals []mgl64.Vec3
	outline outline
}

func (p *Player) newObject(index int, shapes *shapes) *object {
	node := p.scene.Nodes[index]
	split := shapes.split(node.Mesh)
	o := &object{node: node, index: index, outline: &split.outline, origin: split.origin}
	if node.Deform != nil && p.scene.Target != VEX {
		count := len(node.Mesh.Points)
		o.moved = &deformation{points: make([]mgl64.Vec3, count), normals: make([]mgl64.Vec3, count), outline: split.outline}
		o.outline = &o.moved.outline
	}
	for i, g := range split.groups {
		m := g.material
		if m == nil {
			m = node.Material
		}
		l := p.look(m, g.pattern, p.shading(m, g))
		for _, s := range shapes.of(split, g, l.needs(), o.moved != nil) {
			o.pieces = append(o.pieces, piece{shape: s, look: l})
		}
		if m.TwoSided && !l.surface.TwoSided {
			if split.reversed == nil {
				split.reversed = node.Mesh.Reversed()
			}
			back := shapes.split(split.reversed)
			for _, s := range shapes.of(back, back.groups[i], l.needs(), false) {
				o.pieces = append(o.pieces, piece{shape: s, look: l, back: true})
			}
		}
	}
	for _, piece := range o.pieces {
		o.reflectionCost += max(piece.shape.triangles, batchCost)
		if piece.look.pass == mirrorPass {
			o.mirrors++
		}
	}
	return o
}

func (p *Player) shading(m *material.Material, g *group) raster.Shading {
	switch {
	case m.Shade == material.Unlit || m.Mirror && p.scene.Target == VEX:
		return raster.Unlit
	case m.Shade == material.Flat || m.Shade == material.Auto && (g.normals == noNormals || m.Mirror):
		return raster.Flat
	case p.scene.Target == VEX && (m.Texture != nil || m.OR):
		return raster.Flat
	}
	return raster.Gouraud
}

func (o *object) deform(t float64) error {
	d, m := o.moved, o.node.Mesh
	if err := o.node.Deform(t, m.Points, d.points); err != nil {
		return err
	}
	d.outline = outlineOf(d.points)
	o.origin = d.outline.origin()
	m.AverageNormals(d.normals, d.points)
	for _, piece := range o.pieces {
		piece.shape.move(m, d.points, d.normals, o.origin)
	}
	return nil
}
