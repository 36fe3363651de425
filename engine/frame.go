package engine

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/canvas"
	"github.com/vexlive/vexlive/engine/internal/swarm"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// A Shot says which frame is wanted.
type Shot struct {
	Time          float64
	Width, Height int   // 0 for the scene's
	Camera        *Node // nil for the scene's live one; it need not be in the scene
	// VisibleOnly spares the work of posing nodes that are disabled.
	VisibleOnly bool
	// Memory is for a live show, which never waits for buffers and feedback to catch up.
	// They go on from what they hold, or at first from what the memory does.
	Memory *Memory
}

// A Frame is a scene at one time, ready to be drawn. It is its player's, and holds
// until that player's next frame. In a transition, its fields are of the part that enters.
type Frame struct {
	Time          float64
	Width, Height int
	// Poses are by node. A node that is not visible has its World only if its part is playing,
	// the shot is not VisibleOnly, and that takes no function of the scene's.
	Poses []Pose
	Shown []int            // the indices of the nodes that are visible
	Eye   motion.Transform // the camera's pose
	// Palette has the slots' colours. A transition's come of its pixels, so drawing it sets them.
	Palette palette.Table
	List    raster.List
	Canvas  canvas.Canvas
	// Errors come from the scene's functions. What one of them moves stays where it
	// last was, and the rest of the frame is whole. Drawing adds the faults of pixel functions.
	Errors []error

	shot        Shot
	sceneTime   float64 // by the clock of what belongs to no part
	askedTime   float64 // the same, before feedback has put it back to its last step
	buffersTime float64 // that the buffers have been brought to
	toView      motion.Transform
	depth       Depth
	steps       []step
	placers     []*swarm.Placer
	owners      *[palette.Size]string
	views       *viewPass // nil for none

	hasNoTransition bool // it is of one part alone
}

func newFrame(nodes int) *Frame {
	f := &Frame{Poses: make([]Pose, nodes)}
	f.Canvas.Project = f.Project
	return f
}

// begin empties the frame for a shot that has its size.
func (f *Frame) begin(shot Shot, sceneTime float64) {
	f.shot = shot
	f.Time = shot.Time
	f.sceneTime = sceneTime
	f.askedTime = sceneTime
	f.buffersTime = sceneTime
	f.Width, f.Height = shot.Width, shot.Height
	for _, index := range f.Shown {
		f.Poses[index].Visible = false
	}
	f.Shown = f.Shown[:0]
	f.Errors = f.Errors[:0]
	f.steps = f.steps[:0]
	f.placers = f.placers[:0]
	f.views = nil
	f.List.Dots = f.List.Dots[:0]
	f.List.Runs = f.List.Runs[:0]
	f.List.Nearness = f.List.Nearness[:0]
	f.Canvas.Reset()
	f.Canvas.Width, f.Canvas.Height = f.Width, f.Height
}

// keep adds an error, if there is one, to the frame's.
func (f *Frame) keep(err error) {
	if err != nil {
		f.Errors = append(f.Errors, err)
	}
}

// Owners says in words what each slot is for; "" for one that is not used. The result never changes.
func (f *Frame) Owners() *[palette.Size]string { return f.owners }

// Project gives the pixel of a world point and its depth, which is not above 0 for
// a point behind the camera.
func (f *Frame) Project(point mgl64.Vec3) (pixel mgl64.Vec2, depth float64) {
	v := f.toView.Apply(point)
	view := &f.List.View
	return mgl64.Vec2{
		float64(view.CenterX) + float64(view.FocalX)*v[0]/v[1],
		float64(view.CenterY) - float64(view.FocalY)*v[2]/v[1],
	}, v[1]
}

// Draw draws the frame's slots into dst, which has the frame's size. Their colours
// are then in the frame's Palette; dst's own is left alone.
func (f *Frame) Draw(r *raster.Rasterizer, dst *image.Paletted) {
	_ = f.DrawContext(context.Background(), r, dst) // which never ends
}

// DrawContext is Draw, but gives up soon after the context ends, with the context's error.
func (f *Frame) DrawContext(ctx context.Context, r *raster.Rasterizer, dst *image.Paletted) error {
	if f.views != nil {
		f.views.restore(r)
	}
	if err := f.placeParticles(ctx, r); err != nil {
		return err
	}
	for _, step := range f.steps {
		if err := step.draw(ctx, f, r, dst); err != nil {
			return err
		}
	}
	return nil
}

// Image draws the frame into a new picture that has its palette.
func (f *Frame) Image(r *raster.Rasterizer) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, f.Width, f.Height), nil)
	f.Draw(r, picture)
	picture.Palette = f.Palette.Palette()
	return picture
}
