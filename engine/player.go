package engine

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fit"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A Player turns a scene and a time into a frame. It calls the scene's functions,
// so a scene and all its players serve one goroutine at a time.
type Player struct {
	scene    *Scene
	warnings []*source.Problem

	parents                 []int // by node; -1 for none
	index                   map[*Node]int
	held                    []motion.Transform // each node's last good local pose
	cameras                 []*Node
	lights, stars, labelled []int // indices of nodes
	objects                 []*object
	objectOf                map[*Node]*object

	claimed  [palette.Size]bool
	opening  palette.Table        // the colours that fitting goes by
	fitted   [palette.Size]string // who has each unclaimed slot
	timeline *palette.Timeline
	matcher  *fit.Matcher

	looks     []*look
	lookOf    map[lookKey]*look
	moving    []*look // those that change with time
	depth     Depth   // what the looks' surfaces are set for
	tick      int     // counts frames
	backdrop  []skyPatch
	movingSky []skyPicture
	inks      inks

	frame   Frame
	scratch scratch
}

// NewPlayer prepares a scene: it builds the geometry and fits the palette. To learn
// their colours it runs the scene's overlays at a few times.
func NewPlayer(scene *Scene) *Player {
	p := &Player{
		scene:    scene,
		index:    make(map[*Node]int, len(scene.Nodes)),
		objectOf: make(map[*Node]*object, len(scene.Nodes)),
		lookOf:   map[lookKey]*look{},
		claimed:  scene.Palette.Claimed(),
	}
	p.inks.player, p.frame.inks = p, &p.inks
	p.frame.Canvas.Project = p.frame.Project
	shapes := newShapes(scene.Target)
	for i, node := range scene.Nodes {
		p.index[node] = i
		parent, ok := p.index[node.Parent]
		if !ok {
			parent = -1
		}
		p.parents = append(p.parents, parent)
		p.held = append(p.held, motion.Transform{Matrix: motion.Identity().Matrix, Position: node.Motion.Rest})
		if node.Label != "" {
			p.labelled = append(p.labelled, i)
		}
		switch {
		case node.Kind == LightNode:
			p.lights = append(p.lights, i)
		case node.Kind == StarsNode:
			p.stars = append(p.stars, i)
		case node.Kind == CameraNode:
			p.cameras = append(p.cameras, node)
		case node.Kind == ObjectNode && node.Mesh != nil:
			p.objectOf[node] = p.newObject(i, shapes)
			p.objects = append(p.objects, p.objectOf[node])
		}
	}
	p.frame.Poses = make([]Pose, len(scene.Nodes))
	p.fitPalette()
	p.setDepth(ZBuffer)
	return p
}

// Warnings returns the scene's warnings, and those that came of preparing it.
func (p *Player) Warnings() []*source.Problem { return slices.Concat(p.scene.Warnings, p.warnings) }

// Palette returns the slots' colours at t, the fitted ones included.
func (p *Player) Palette(t float64) palette.Table { return p.timeline.At(t) }

// Picture returns a texture's true colours at t. The result must not be modified.
func (p *Player) Picture(tex *texture.Texture, t float64) *image.NRGBA {
	if tex.Picture != nil {
		return tex.Picture
	}
	picture, table := image.NewNRGBA(image.Rect(0, 0, tex.Width, tex.Height)), p.timeline.Untinted(t)
	expand(picture, tex, p.colorsOf(tex, &table), make([]uint8, tex.Width*tex.Height), t)
	return picture
}

// A Part is the faces of an object that are drawn alike.
//
// Under the target [VEX] every part is one that a .dat can hold: the surface's Ramp
// is consecutive slots (modulo 256), it has no Colormap, Environment or Blend, and
// a texel is added to the lit slot. Gouraud shading then goes by the face's own
// normal where Smooth is false, and by averaged normals where it is true.
type Part struct {
	Faces    []int // indices into the mesh's, hidden ones left out
	Material *material.Material
	Surface  *raster.Surface
	Smooth   bool
	// Texels are those of the surface's texture, top row first; at time 0 for a sine plasma.
	Texels []uint8
	// Remapped says that Texels are not the material's texture's own indices.
	Remapped bool
}

// Parts returns how an object is drawn. Nothing in the result may be modified.
func (p *Player) Parts(node *Node) []Part {
	object := p.objectOf[node]
	if object == nil {
		return nil
	}
	var parts []Part
	for _, piece := range object.pieces {
		if piece.back {
			continue
		}
		l := piece.look
		part := Part{Faces: piece.shape.faces, Material: l.material, Surface: &l.surface, Smooth: piece.shape.smooth}
		if s := l.texture; s != nil {
			part.Texels, part.Remapped = make([]uint8, s.source.Width*s.source.Height), s.remap != nil || s.source.Picture != nil
			s.fill(part.Texels, 0)
		}
		parts = append(parts, part)
	}
	return parts
}
