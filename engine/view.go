package engine

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// A View is a texture of the sky and the objects as a camera sees them.
type View struct {
	Camera  *Node
	Texture *texture.Texture // with a [texture.ViewFeed]
	// Words have slot<<24 | r<<16 | g<<8 | b for each pixel. They are rewritten in place.
	Words []uint32

	drawnBy *viewPass
}

func (s *Scene) viewsIn(part *DemoPart) []*View {
	if part == nil {
		return s.Views
	}
	return slices.Concat(s.Views, part.Views)
}

func (v *View) blank() {
	clear(v.Texture.Indices)
	clear(v.Words)
}

// A viewPass draws a part's views at once, since the passes after it read them.
type viewPass struct {
	views   []*View
	world   []pass
	poser   *poser
	palette *fitted.Palette
	studio  *studio

	frame    *Frame
	pictures []*image.Paletted // by view
	expander pixels.Expander
}

func (p *viewPass) record(f *Frame) {
	if p.frame == nil {
		p.frame = newFrame(len(f.Poses))
		for _, v := range p.views {
			p.pictures = append(p.pictures, image.NewPaletted(image.Rect(0, 0, v.Texture.Width, v.Texture.Height), nil))
		}
	}
	for _, v := range p.views { // or else a view of itself would depend on the frame before
		v.blank()
	}
	r := p.studio.rasterizer()
	for i, v := range p.views {
		p.frame.begin(Shot{Time: f.Time, Width: v.Texture.Width, Height: v.Texture.Height, Camera: v.Camera, VisibleOnly: true}, f.sceneTime)
		p.poser.pose(p.frame)
		for _, pass := range p.world {
			pass.record(p.frame)
		}
		p.frame.Draw(r, p.pictures[i])
		f.Errors = append(f.Errors, p.frame.Errors...)
		p.publish(r, i)
	}
}

func (p *viewPass) publish(r *raster.Rasterizer, index int) {
	v := p.views[index]
	copy(v.Texture.Indices, p.pictures[index].Pix)
	p.expander.Expand(r, v.Words, p.pictures[index], &p.palette.Now)
	v.drawnBy = p
}

// restore puts back the views that the other part of a transition has drawn in its own slots since.
func (p *viewPass) restore(r *raster.Rasterizer) {
	for i, v := range p.views {
		if v.drawnBy != p {
			p.publish(r, i)
		}
	}
}
