package engine

import (
	"context"
	"image"

	"github.com/vexlive/vexlive/raster"
)

// A pass adds one layer of a part to a frame that has its poses. A part's passes are a list:
//
//	views, sky, stars, what is behind, objects, the part's effects and 2D, the scene's, feedback, transition
//
// A pass runs on the scene's goroutine, and may call the scene's functions. It draws nothing, but leaves steps.
type pass interface {
	record(f *Frame)
}

// A step draws over what the steps before it have left in dst. It calls none of the scene's functions.
type step interface {
	draw(ctx context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error
}

// listStep draws the frame's list, and replaces every pixel.
type listStep struct{}

func (listStep) draw(ctx context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error {
	return r.DrawContext(ctx, dst, &f.List)
}

// list returns the frame's list, for a pass to add to. Such passes share one step, since the
// rasterizer is quickest when it finishes each tile in one go.
func (f *Frame) list() *raster.List {
	if len(f.steps) == 0 {
		f.steps = append(f.steps, listStep{})
	}
	return &f.List
}
