// Package pixels runs an effect's program over a picture, and fits the colours that it gives.
package pixels

import (
	"bytes"
	"context"
	"image"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/raster"
)

// A Job is one run of a program that has been bound.
type Job struct {
	Program effect.Program
	Inputs  *effect.Inputs
	Dst     *image.Paletted // with no Pix, it gives just the size
	Scale   int
	// Planes, if any, get the results after the slot. They are for a Scale of 1.
	Planes [][]float32
	// Survey, if set, gets the colours. It is for a rasterizer of one thread.
	Survey     *Survey
	TrueColors *TrueColors // if set, keeps them for feedback
}

// A Painter shares a job's rows among a rasterizer's threads. A steady frame allocates nothing.
type Painter struct {
	Job
	lanes   image.Point // how many pixels are worked out
	scratch []scratch   // one a thread
	bands   *Tasks
}

// bandRows is how many rows make one task.
const bandRows = 4

// A scratch has a span's slots twice: over zeros and over 255s. They differ where a pixel is left alone.
type scratch struct{ overZeros, overOnes [effect.Span]uint8 }

var allOnes = [effect.Span]uint8(bytes.Repeat([]byte{255}, effect.Span))

// Paint does a job. Of its faults it returns the topmost.
func (p *Painter) Paint(ctx context.Context, r *raster.Rasterizer, job Job) error {
	if len(p.scratch) < r.Threads() {
		p.scratch = make([]scratch, r.Threads())
		p.bands = NewTasks(p.paintBand)
	}
	p.Job = job
	p.lanes = job.Dst.Rect.Max.Add(image.Pt(job.Scale-1, job.Scale-1)).Div(job.Scale)
	if job.TrueColors != nil {
		job.TrueColors.begin(p.lanes, job.Scale)
	}
	job.Program.Start(ctx, job.Inputs, job.Scale, r.Threads())
	return p.bands.Run(ctx, r, (p.lanes.Y+bandRows-1)/bandRows)
}

func (p *Painter) paintBand(thread, band int) error {
	for row := band * bandRows; row < min((band+1)*bandRows, p.lanes.Y); row++ {
		for column := 0; column < p.lanes.X; column += effect.Span {
			if err := p.paintSpan(thread, column, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Painter) paintSpan(thread, column, row int) error {
	count := min(effect.Span, p.lanes.X-column)
	results, err := p.Program.Run(thread, column, row, count)
	if err != nil {
		return err
	}
	if p.Survey != nil {
		p.Survey.add(results[1][:count])
	}
	if p.TrueColors != nil {
		p.TrueColors.keep(column, row, results[0][:count], results[1][:count])
	}
	for i, plane := range p.Planes {
		copy(plane[row*p.lanes.X+column:], results[1+i][:count])
	}
	slots := results[0][:count]
	if p.Dst.Pix == nil {
		return nil
	}
	if p.Scale == 1 {
		p.Program.Store(p.Dst.Pix[row*p.Dst.Stride+column:][:count], slots)
		return nil
	}
	blocks := image.Rect(column, row, column+count, row+1)
	area := image.Rectangle{blocks.Min.Mul(p.Scale), blocks.Max.Mul(p.Scale)}
	p.enlarge(&p.scratch[thread], slots, area.Intersect(p.Dst.Rect))
	return nil
}

// enlarge fills an area with a block for each slot.
func (p *Painter) enlarge(s *scratch, slots []float32, area image.Rectangle) {
	*s = scratch{overOnes: allOnes}
	overZeros, overOnes := s.overZeros[:len(slots)], s.overOnes[:len(slots)]
	p.Program.Store(overZeros, slots)
	p.Program.Store(overOnes, slots)
	isSolid := bytes.Equal(overZeros, overOnes)

	rowAt := func(y int) []uint8 { return p.Dst.Pix[p.Dst.PixOffset(area.Min.X, y):][:area.Dx()] }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if isSolid && y > area.Min.Y {
			copy(rowAt(y), rowAt(area.Min.Y))
		} else {
			widen(rowAt(y), overZeros, overOnes, p.Scale)
		}
	}
}

func widen(row, overZeros, overOnes []uint8, scale int) {
	overOnes = overOnes[:len(overZeros)]
	for offset := range scale {
		for i, x := 0, offset; x < len(row); i, x = i+1, x+scale {
			row[x] = row[x]&overOnes[i] | overZeros[i]
		}
	}
}
