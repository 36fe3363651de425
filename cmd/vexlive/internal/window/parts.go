package window

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/live"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/sight"
)

// partRowHeight is what the timeline grows by for a program that has parts.
func (p *painter) partRowHeight(program *live.Program) int {
	if program == nil || len(program.Parts) == 0 {
		return 0
	}
	return p.cell.Y + 2*p.hair
}

// drawParts lays the parts along a ruler, each with its name. A transition is a slope at its start.
func (w *window) drawParts(r ruler) {
	p := w.painter
	program := w.shown.status.Program
	present := program.PartAt(w.shown.time)
	for i, part := range program.Parts {
		area := image.Rect(r.column(part.Start), r.area.Min.Y, r.column(part.End)-p.hair, r.area.Max.Y)
		ground, ink := withAlpha(faint, 34), dim
		if i == present {
			ground, ink = withAlpha(accent, 70), bright
		}
		slope := min(r.column(part.Start+part.Enter), area.Max.X) - area.Min.X
		for x := range slope {
			p.fill(image.Rect(area.Min.X+x, area.Max.Y-area.Dy()*(x+1)/slope, area.Min.X+x+1, area.Max.Y), ground)
		}
		p.fill(image.Rect(area.Min.X+slope, area.Min.Y, area.Max.X, area.Max.Y), ground)

		name := printable(part.Name)
		left := max(area.Min.X+p.gap/2, min(area.Min.X+slope, area.Max.X-p.width(name)-p.gap/2))
		if columns := (area.Max.X - left) / p.cell.X; columns > 1 {
			p.text(image.Pt(left, area.Min.Y), cut(name, columns), ink)
		}
		w.mouse.add(control{area: area, grab: click(func() { w.host.Clock.StepPart(program, i-program.PartAt(w.host.Clock.Now())) })})
	}
}

// typedOnParts serves the keys that go to the previous and the next part, and loop the present one.
func (w *window) typedOnParts(character rune, program *live.Program) {
	switch {
	case len(program.Parts) == 0:
		w.host.Notify("this scene has no parts; part{ name, length, build } makes one")
	case character == '[':
		w.host.Clock.StepPart(program, -1)
	case character == ']':
		w.host.Clock.StepPart(program, 1)
	default:
		w.host.Clock.LoopPart(program)
	}
}

// playingNodes leaves out those of the other parts.
func (w *window) playingNodes(program *live.Program) []sight.NodeID {
	if len(program.Parts) == 0 {
		return program.Nodes
	}
	present := program.Parts[program.PartAt(w.host.Clock.Now())].Name
	return slices.DeleteFunc(slices.Clone(program.Nodes), func(id sight.NodeID) bool { return !id.IsIn(present) })
}
