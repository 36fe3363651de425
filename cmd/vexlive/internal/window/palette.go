package window

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/vexlive/vexlive/engine/palette"
)

const slotsInRow = 16

// A holding is the slots of one owner.
type holding struct {
	owner string
	slots []int
}

func holdings(owners *[palette.Size]string) (all []holding) {
	for slot, owner := range owners {
		owner = cmp.Or(owner, "free")
		i := slices.IndexFunc(all, func(h holding) bool { return h.owner == owner })
		if i < 0 {
			i, all = len(all), append(all, holding{owner: owner})
		}
		all[i].slots = append(all[i].slots, slot)
	}
	return all
}

func (h holding) span() string {
	low, high := h.slots[0], h.slots[len(h.slots)-1]
	switch {
	case low == high:
		return fmt.Sprint(low)
	case high-low+1 == len(h.slots):
		return fmt.Sprintf("%d–%d", low, high)
	}
	return fmt.Sprintf("(%d)", len(h.slots))
}

// drawPalette shows the 256 slots and, where there is room beside them, their owners.
// Pointing at a slot or an owner picks out all of that owner's.
func (w *window) drawPalette(free image.Rectangle) image.Rectangle {
	const spanColumns = 8
	p, all := w.painter, holdings(w.picture.Owners)
	side := min(p.cell.X*3/2, (free.Dy()-p.cell.Y-2*p.gap)/slotsInRow, (free.Dx()-2*p.gap)/slotsInRow)
	if side < 2 {
		return image.Rectangle{free.Min, free.Min}
	}
	grid := image.Rect(0, 0, side*slotsInRow, side*slotsInRow).Add(free.Min).Add(image.Pt(p.gap, p.gap))
	columns := 16
	for _, h := range all {
		columns = max(columns, spanColumns+utf8.RuneCountInString(h.owner))
	}
	columns = max(0, min(columns, (free.Max.X-grid.Max.X)/p.cell.X-2))
	box := image.Rectangle{free.Min, grid.Max.Add(image.Pt((columns+1)*p.cell.X+p.gap, p.cell.Y+p.gap))}.Intersect(free)
	p.fill(box, withAlpha(shade, 255))
	w.mouse.add(control{area: box, grab: func() drag { return drag{} }})

	caption, pointed := line{"point at a slot", dim}, -1
	if at := w.mouse.at.Sub(grid.Min).Div(side); w.mouse.at.In(grid) {
		slot := at.Y*slotsInRow + at.X
		pointed = slices.IndexFunc(all, func(h holding) bool { return slices.Contains(h.slots, slot) })
		caption = line{fmt.Sprintf("%d #%x %s", slot, w.picture.Palette[slot], all[pointed].owner), bright}
	}
	row, rows := image.Rect(grid.Max.X+p.cell.X, grid.Min.Y, box.Max.X, grid.Min.Y+p.cell.Y), grid.Dy()/p.cell.Y
	for i := 0; i < min(rows, len(all)) && columns > spanColumns+4; i, row = i+1, row.Add(image.Pt(0, p.cell.Y)) {
		if i == rows-1 && len(all) > rows {
			p.text(row.Min, fmt.Sprintf("and %d more", len(all)-i), dim)
			break
		}
		ink := bright
		if w.mouse.at.In(row) || i == pointed {
			ink, pointed = amber, i
		}
		at := p.text(row.Min, fmt.Sprintf("%*s ", spanColumns-1, all[i].span()), dim)
		p.text(at, cut(printable(all[i].owner), columns-spanColumns), ink)
	}
	for i, h := range all {
		for _, slot := range h.slots {
			cell := image.Rect(0, 0, side, side).Add(grid.Min).Add(image.Pt(slot%slotsInRow, slot/slotsInRow).Mul(side))
			if pointed >= 0 && i != pointed {
				cell = cell.Inset(side / 3)
			} else if side > 5 {
				cell.Max = cell.Max.Sub(image.Pt(1, 1))
			}
			if p.fill(cell, w.picture.Palette[slot].NRGBA()); w.picture.Owners[slot] == "" {
				p.fill(cell, withAlpha(faint, 18))
			}
		}
	}
	p.text(image.Pt(grid.Min.X, grid.Max.Y+p.gap/2), cut(printable(caption.text), (box.Dx()-2*p.gap)/p.cell.X), caption.color)
	return box
}
