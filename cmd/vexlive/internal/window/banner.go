package window

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/live"
)

// drawBanner shows a failure along the top, with the line that failed.
func (w *window) drawBanner(free image.Rectangle, failure *live.Failure) image.Rectangle {
	p := w.painter
	columns, rows := p.room(free)
	message := wrap(failure.Message, columns, max(2, rows/4))
	box := free
	box.Max.Y = box.Min.Y + len(message)*p.cell.Y + p.gap
	p.fill(box, alarm)
	for i, text := range message {
		p.text(box.Min.Add(image.Pt(p.gap, p.gap/2+i*p.cell.Y)), text, bright)
	}
	if note := "the last good scene plays on"; failure.Refused && len(message) == 1 && p.width(message[0]+"    "+note) < columns*p.cell.X {
		p.text(image.Pt(box.Max.X-p.gap-p.width(note), box.Min.Y+p.gap/2), note, withAlpha(bright, 160))
	}
	digits := len(fmt.Sprint(failure.Line + 1))
	for _, source := range failure.Source {
		failing := source.Number == failure.Line
		if !failing && (rows < 20 || strings.TrimSpace(source.Text) == "") {
			continue
		}
		row, mark, ink := image.Rect(box.Min.X, box.Max.Y, box.Max.X, box.Max.Y+p.cell.Y+p.hair), " ", dim
		if p.fill(row, alarmDark); failing {
			mark, ink = ">", amber
		}
		p.text(row.Min.Add(image.Pt(p.gap, 0)), cut(fmt.Sprintf("%s %*d  %s", mark, digits, source.Number, printable(source.Text)), columns), ink)
		box.Max.Y = row.Max.Y
	}
	w.mouse.add(control{area: box})
	return box
}

func readingTime(notice *live.Notice) time.Duration {
	return min(12*time.Second, 2*time.Second+time.Duration(len(strings.Join(notice.Lines, "")))*40*time.Millisecond)
}

func (w *window) drawNotice(free image.Rectangle, notice *live.Notice) image.Rectangle {
	columns, rows := w.painter.room(free)
	rows = min(max(rows/4, 2), 4)
	var lines []line
	for i, message := range notice.Lines {
		if len(lines) >= rows {
			lines = append(lines, line{fmt.Sprintf("and %d more, in the terminal", len(notice.Lines)-i), dim})
			break
		}
		for _, text := range wrap(message, columns, rows) {
			lines = append(lines, line{text, amber})
		}
	}
	return w.painter.panel(free, image.Pt(middle, last), lines)
}
