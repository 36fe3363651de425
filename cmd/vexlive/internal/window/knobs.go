package window

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vexlive/vexlive/bindings"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/live"
)

// drawKnobs shows a slider for each knob down the right side, and scrolls where they do not fit.
func (w *window) drawKnobs(free image.Rectangle, knobs []bindings.Knob) image.Rectangle {
	p := w.painter
	columns, _ := p.room(free)
	wanted := 22
	for _, knob := range knobs {
		wanted = max(wanted, utf8.RuneCountInString(knob.Name)+8)
	}
	columns = min(wanted, columns*2/5)
	pitch, footer := p.cell.Y+p.cell.X/4+p.hair, 0
	turned := slices.ContainsFunc(knobs, func(knob bindings.Knob) bool { return knob.Value != knob.Default })
	count := min(len(knobs), max(0, free.Dy()-2*p.gap-p.cell.Y)/pitch)
	if count == 0 {
		return image.Rectangle{free.Max, free.Max}
	}
	if turned || count < len(knobs) {
		footer = p.cell.Y
	}
	w.firstKnob = max(0, min(w.firstKnob, len(knobs)-count))
	box := place(free, image.Pt(last, first), image.Pt(columns*p.cell.X+2*p.gap, count*pitch-(pitch-p.cell.Y)+footer+2*p.gap))
	p.fill(box, shade)
	w.mouse.add(control{area: box, scroll: func(notches int) { w.firstKnob -= notches }})

	row := image.Rect(0, 0, columns*p.cell.X, p.cell.Y).Add(box.Min).Add(image.Pt(p.gap, p.gap))
	for _, knob := range knobs[w.firstKnob:][:count] {
		w.drawSlider(row, knob, count == len(knobs))
		row = row.Add(image.Pt(0, pitch))
	}
	if count < len(knobs) {
		more := fmt.Sprintf("%d–%d of %d", w.firstKnob+1, w.firstKnob+count, len(knobs))
		row.Min.X = p.text(row.Min, cut(more, columns), dim).X + p.cell.X
	}
	for _, label := range []string{"Ctrl+S write to script", "Ctrl+S write", "write"} {
		if turned && p.width(label) <= row.Dx() {
			row.Min.X = row.Max.X - p.width(label)
			p.text(row.Min, label, amber)
			w.mouse.add(control{area: row, grab: click(w.host.WriteKnobs)})
			break
		}
	}
	return box
}

func (w *window) drawSlider(area image.Rectangle, knob bindings.Knob, wheelTurns bool) {
	p := w.painter
	column := func(value float64) int {
		if knob.Max <= knob.Min {
			return area.Max.X
		}
		return area.Min.X + int(min(max((value-knob.Min)/(knob.Max-knob.Min), 0), 1)*float64(area.Dx()))
	}
	ink, end, mark := bright, column(knob.Value), min(column(knob.Default), area.Max.X-p.hair)
	p.fill(area, withAlpha(faint, 26))
	p.fill(image.Rect(area.Min.X, area.Min.Y, end, area.Max.Y), withAlpha(accent, 70))
	p.fill(image.Rect(area.Min.X, area.Max.Y-2*p.hair, end, area.Max.Y), accent)
	if knob.Value != knob.Default {
		ink = amber
		p.fill(image.Rect(mark, area.Max.Y-4*p.hair, mark+p.hair, area.Max.Y), bright)
	}
	value, margin := strconv.FormatFloat(knob.Value, 'g', 7, 64), p.cell.X/2
	p.text(image.Pt(area.Max.X-margin-p.width(value), area.Min.Y-p.hair), value, ink)
	p.text(area.Min.Add(image.Pt(margin, -p.hair)), cut(printable(knob.Name), area.Dx()/p.cell.X-len(value)-2), bright)

	slider := control{area: area, grab: func() drag {
		if w.mouse.button != ebiten.MouseButtonLeft {
			w.host.Reset(knob)
			return drag{}
		}
		return drag{move: func(at image.Point) {
			w.host.Turn(knob, knob.Min+float64(at.X-area.Min.X)/float64(area.Dx()-1)*(knob.Max-knob.Min))
		}}
	}}
	if wheelTurns {
		slider.scroll = func(notches int) { w.host.Turn(knob, knob.Value+float64(notches)*live.Notch(knob)) }
	}
	w.mouse.add(slider)
}
