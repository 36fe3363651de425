package pixels

import (
	"image"

	"github.com/vexlive/vexlive/raster"
)

// TrueColors keeps the colours that a job asked for, beside the slots that it got. Feedback changes a
// colour a little at each step. Going by the slots would undo that change, and would add up the dither.
type TrueColors struct {
	slots, colors []float32 // by lane
	lanes         image.Point
	scale         int

	// These are of the picture that is being restored.
	words []uint32
	size  image.Point
	task  func(thread, band int)
}

// Forget makes [TrueColors.Restore] do nothing until the next job.
func (t *TrueColors) Forget() { t.lanes = image.Point{} }

func (t *TrueColors) begin(lanes image.Point, scale int) {
	t.slots = Resized(t.slots, lanes.X*lanes.Y)
	t.colors = Resized(t.colors, lanes.X*lanes.Y)
	t.lanes = lanes
	t.scale = scale
}

func (t *TrueColors) keep(column, row int, slots, colors []float32) {
	copy(t.slots[row*t.lanes.X+column:], slots)
	copy(t.colors[row*t.lanes.X+column:], colors)
}

// Restore puts the colours into a picture's words, wherever those still have the job's slots.
func (t *TrueColors) Restore(r *raster.Rasterizer, words []uint32, size image.Point) {
	if t.task == nil {
		t.task = t.restoreBand
	}
	t.words = words
	t.size = size
	r.Share((t.lanes.Y+bandRows-1)/bandRows, t.task)
}

func (t *TrueColors) restoreBand(_, band int) {
	for y := band * bandRows * t.scale; y < min((band+1)*bandRows*t.scale, t.size.Y); y++ {
		words := t.words[y*t.size.X:][:t.size.X]
		first := y / t.scale * t.lanes.X
		slots, colors := t.slots[first:][:t.lanes.X], t.colors[first:][:t.lanes.X]
		for offset := range t.scale {
			restoreRow(words[min(offset, len(words)):], slots, colors, t.scale)
		}
	}
}

// restoreRow does one word in every step.
func restoreRow(words []uint32, slots, colors []float32, step int) {
	for lane, x := 0, 0; x < len(words); lane, x = lane+1, x+step {
		slot, color := int32(slots[lane]), int32(colors[lane])
		if color >= 0 && words[x]>>24 == uint32(slot) {
			words[x] = uint32(slot)<<24 | uint32(color)
		}
	}
}
