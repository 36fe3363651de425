package engine

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A Player turns a scene and a time into a frame:
//
//	scene -> score -> a prepared part -> poses -> passes -> frame
//
// It calls the scene's functions, so a scene and all its players serve one goroutine at a time.
type Player struct {
	scene    *Scene
	score    *score
	schedule *schedule
	indexOf  map[*Node]int // of the scene's nodes, which is also that of the score's
	frame    *Frame
	stepper  stepper
}

// NewPlayer prepares a scene: it builds the geometry and fits the palettes. To learn
// their colours it runs the scene's overlays at a few times.
func NewPlayer(scene *Scene) *Player {
	p := NewLazyPlayer(scene)
	for i := range p.schedule.entries {
		p.schedule.prepare(&p.schedule.entries[i])
	}
	return p
}

// NewLazyPlayer returns a player that prepares each part only when that is needed or asked for.
func NewLazyPlayer(scene *Scene) *Player {
	p := &Player{scene: scene, score: scoreOf(scene), indexOf: make(map[*Node]int, len(scene.Nodes)), frame: newFrame(len(scene.Nodes))}
	p.score.studio = &studio{}
	p.schedule = newSchedule(p.score)
	p.stepper.schedule = p.schedule
	p.score.fitBufferColors(nil)
	for _, part := range p.score.Parts {
		p.score.fitBufferColors(part)
	}
	for i, node := range scene.Nodes {
		p.indexOf[node] = i
	}
	return p
}

// Prepare readies what a frame at t shows.
func (p *Player) Prepare(t float64) { p.schedule.at(t) }

// PrepareAhead works towards readying the parts, in the order in which they follow t. It keeps
// the caller for about the budget, and leaves the rest to another goroutine. Call it between
// frames until it reports that every part is ready.
func (p *Player) PrepareAhead(t float64, budget time.Duration) (isDone bool) {
	return p.schedule.ahead(t, budget)
}

// Step works out one of the steps of buffers and feedback that lead up to a frame, and reports
// when none is left. [Player.Frame] takes those that are, so this is for a caller that limits each.
// An error ends the steps, and is among that frame's.
func (p *Player) Step(ctx context.Context, shot Shot) (isDone bool) {
	return p.stepper.advance(ctx, p.completed(shot))
}

// Frame evaluates the scene.
func (p *Player) Frame(shot Shot) *Frame {
	shot = p.completed(shot)
	for !p.stepper.advance(context.Background(), shot) {
	}
	playing := p.schedule.at(shot.Time)
	p.frame.begin(shot, p.scene.From+shot.Time)
	p.frame.buffersTime = p.stepper.buffersTime
	p.frame.keep(p.stepper.err)
	p.stepper.err = nil
	playing.record(p.frame)
	return p.frame
}

// completed gives a shot its size, and the score's camera.
func (p *Player) completed(shot Shot) Shot {
	if shot.Width == 0 || shot.Height == 0 {
		shot.Width, shot.Height = p.scene.Width, p.scene.Height
	}
	if index, isInScene := p.indexOf[shot.Camera]; isInScene {
		shot.Camera = p.score.Nodes[index]
	}
	return shot
}

// Warnings returns the scene's warnings, and those that came of the parts that are prepared.
func (p *Player) Warnings() []*source.Problem {
	warnings := slices.Clone(p.scene.Warnings)
	for _, e := range p.schedule.entries {
		if e.prepared != nil {
			warnings = append(warnings, e.prepared.palette.Warnings...)
		}
	}
	return warnings
}

func (p *Player) paletteAt(t float64) *fitted.Palette {
	return p.schedule.prepare(&p.schedule.entries[p.schedule.indexAt(t)]).palette
}

// Owners says in words what each slot is for at time 0; "" for one that is not used.
func (p *Player) Owners() [palette.Size]string { return p.paletteAt(0).Owners }

// Palette returns the slots' colours at t, the fitted ones included. They are those of the part that is playing.
func (p *Player) Palette(t float64) palette.Table {
	slots := p.paletteAt(t)
	return slots.Tinted(slots.Untinted(p.scene.From+t), p.scene.From+t)
}

// Picture returns a texture's true colours at t. The result must not be modified.
func (p *Player) Picture(tex *texture.Texture, t float64) *image.NRGBA {
	return p.PictureAsWorn(tex, t, p.scene.PartAt(t).clock().At(p.scene.From+t))
}

// PictureAsWorn is [Player.Picture] for a wearer that may have another clock than the playing
// part. A moving texture has the pattern of the wearer's own time.
func (p *Player) PictureAsWorn(tex *texture.Texture, t, ownTime float64) *image.NRGBA {
	if tex.Picture != nil {
		return tex.Picture
	}
	if tex.Feed != texture.NoFeed {
		p.Frame(Shot{Time: t, VisibleOnly: true})
	}
	slots := p.paletteAt(t)
	table := slots.Untinted(p.scene.From + t)
	colors := slots.ColorsOf(tex, &table)
	indices := make([]uint8, tex.Width*tex.Height)
	tex.Fill(indices, ownTime)
	picture := image.NewNRGBA(image.Rect(0, 0, tex.Width, tex.Height))
	fitted.Expand(picture, indices, &colors)
	return picture
}

// A Part is the faces of an object that are drawn alike. A part of a demo is a [DemoPart].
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

// Parts returns how an object is drawn; for one of no [DemoPart], in the first. Nothing in the result may be modified.
func (p *Player) Parts(node *Node) []Part { return p.PartsIn(node.Part, node) }

// PartsIn is [Player.Parts] for the slots that an object has in one of the scene's parts.
func (p *Player) PartsIn(demoPart *DemoPart, node *Node) []Part {
	index, isInScene := p.indexOf[node]
	if !isInScene {
		return nil
	}
	within := &p.schedule.entries[p.schedule.lead+max(slices.Index(p.scene.Parts, demoPart), 0)]
	object := p.schedule.prepare(within).objectOf[index]
	if object == nil {
		return nil
	}
	var parts []Part
	for _, piece := range object.pieces {
		if piece.isBack {
			continue
		}
		part := Part{Faces: piece.shape.Faces, Surface: &piece.surface.Surface, Smooth: piece.shape.IsSmooth}
		part.Material = cmp.Or(node.Mesh.Faces[part.Faces[0]].Material, node.Material)
		part.Texels, part.Remapped = piece.surface.Texels()
		parts = append(parts, part)
	}
	return parts
}
