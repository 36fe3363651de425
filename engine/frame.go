package engine

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/canvas"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// A Shot says which frame is wanted.
type Shot struct {
	Time          float64
	Width, Height int   // 0 for the scene's
	Camera        *Node // nil for the scene's live one; it need not be in the scene
}

// A Frame is a scene at one time, ready to be drawn. It is its player's, and holds
// until that player's next frame.
type Frame struct {
	Time          float64
	Width, Height int
	Poses         []Pose           // by node
	Eye           motion.Transform // the camera's pose
	Palette       palette.Table
	List          raster.List
	Canvas        canvas.Canvas
	// Errors come from the scene's functions. What one of them moves stays where it
	// last was, and the rest of the frame is whole.
	Errors []error

	toView motion.Transform
	inks   *inks
}

// A Pose is a node's state in world space.
type Pose struct {
	World   motion.Transform
	Visible bool
}

// Frame evaluates the scene.
func (p *Player) Frame(shot Shot) *Frame {
	f, t := &p.frame, shot.Time
	p.aim(shot)
	f.Palette = p.timeline.At(t)
	p.animateLooks(t)
	p.listBackdrop(t)
	p.listStars(t)
	p.listRuns(t)
	p.drawOverlays(t)
	return f
}

// aim poses the nodes and the camera.
func (p *Player) aim(shot Shot) {
	f, t := &p.frame, shot.Time
	f.Time, f.Errors = t, f.Errors[:0]
	f.Width, f.Height = shot.Width, shot.Height
	if shot.Width == 0 || shot.Height == 0 {
		f.Width, f.Height = p.scene.Width, p.scene.Height
	}
	for i, node := range p.scene.Nodes {
		if local, err := node.Motion.Local(t); f.passed(err) {
			p.held[i] = local
		}
		pose := &f.Poses[i]
		pose.World, pose.Visible = p.held[i], node.Enabled.At(t, true)
		if parent := p.parents[i]; parent >= 0 {
			pose.World, pose.Visible = f.Poses[parent].World.Mul(pose.World), pose.Visible && f.Poses[parent].Visible
		}
	}

	camera := shot.Camera
	if camera == nil {
		camera = liveCamera(p.cameras, p.scene.Viewpoint, t)
	}
	if i, ok := p.index[camera]; ok {
		f.Eye = f.Poses[i].World
	} else if pose, err := camera.Motion.World(t); f.passed(err) {
		f.Eye = pose
	}
	f.Eye.Matrix = motion.RotationOf(f.Eye.Matrix)
	f.toView = f.Eye.Inverse()
	fov, err := camera.Camera.FOV.At(t)
	f.passed(err)
	f.List.View = p.scene.lens(camera.Camera, fov, f.Width, f.Height)
	depth := camera.Camera.Depth
	if p.scene.Target == VEX {
		depth = ByObject
	}
	if depth != p.depth {
		p.setDepth(depth)
	}
}

// passed keeps an error, and reports whether there was none.
func (f *Frame) passed(err error) bool {
	if err != nil {
		f.Errors = append(f.Errors, err)
	}
	return err == nil
}

// Project gives the pixel of a world point and its depth, which is not above 0 for
// a point behind the camera.
func (f *Frame) Project(point mgl64.Vec3) (pixel mgl64.Vec2, depth float64) {
	v, view := f.toView.Apply(point), &f.List.View
	return mgl64.Vec2{
		float64(view.CenterX) + float64(view.FocalX)*v[0]/v[1],
		float64(view.CenterY) - float64(view.FocalY)*v[2]/v[1],
	}, v[1]
}

// Draw draws the frame's slots into dst, which has the frame's size. Their colours
// are in the frame's Palette; dst's own is left alone.
func (f *Frame) Draw(r *raster.Rasterizer, dst *image.Paletted) {
	_ = f.DrawContext(context.Background(), r, dst) // which never ends
}

// DrawContext is Draw, but gives up soon after the context ends, with the context's error.
func (f *Frame) DrawContext(ctx context.Context, r *raster.Rasterizer, dst *image.Paletted) error {
	if err := r.DrawContext(ctx, dst, &f.List); err != nil {
		return err
	}
	return f.Canvas.Paint(ctx, dst, f.inks)
}

// Image draws the frame into a new picture that has its palette.
func (f *Frame) Image(r *raster.Rasterizer) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, f.Width, f.Height), f.Palette.Palette())
	f.Draw(r, picture)
	return picture
}
