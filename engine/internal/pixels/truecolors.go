package pixels

import (
	"image"

	"github.com/vexlive/vexlive/engine/palette"
)

// TrueColors keeps the colours that a job asked for, beside the slots that it got. Feedback changes
// a colour a little at each step, and a draft's few slots would undo each change.
type TrueColors struct {
	words []uint32 // by lane; noColor where it gave none
	lanes image.Point
	scale int
}

const noColor = 1<<32 - 1

func (t *TrueColors) begin(lanes image.Point, scale int) {
	t.words = Resized(t.words, lanes.X*lanes.Y)
	t.lanes = lanes
	t.scale = scale
}

func (t *TrueColors) keep(column, row, count int, results [][]float32) {
	for i := range count {
		word := uint32(noColor)
		if results[1][i] >= 0 {
			word = uint32(results[0][i])
			for _, channel := range results[1:4] {
				word = word<<8 | uint32(palette.Channel(float64(channel[i])))
			}
		}
		t.words[row*t.lanes.X+column+i] = word
	}
}

// Restore puts the colours into a picture's words, wherever those still have the job's slots.
func (t *TrueColors) Restore(words []uint32, size image.Point) {
	for lane, word := range t.words {
		if word == noColor {
			continue
		}
		corner := image.Pt(lane%t.lanes.X, lane/t.lanes.X).Mul(t.scale)
		for y := corner.Y; y < min(corner.Y+t.scale, size.Y); y++ {
			row := words[y*size.X:][corner.X:min(corner.X+t.scale, size.X)]
			for x := range row {
				if row[x]>>24 == word>>24 {
					row[x] = word
				}
			}
		}
	}
	t.words = t.words[:0]
}
