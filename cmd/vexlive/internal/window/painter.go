package window

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomono"
)

var (
	shade     = color.NRGBA{14, 15, 22, 232}
	bright    = color.NRGBA{240, 241, 246, 255}
	dim       = color.NRGBA{158, 163, 180, 255}
	faint     = color.NRGBA{255, 255, 255, 46}
	accent    = color.NRGBA{110, 210, 255, 255}
	amber     = color.NRGBA{255, 184, 64, 255}
	alarm     = color.NRGBA{122, 18, 28, 255}
	alarmDark = color.NRGBA{40, 10, 16, 240}
)

func withAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// A painter draws on a grid of characters. A cell is a whole number of the screen's
// pixels, so that every glyph and edge falls on them alike.
type painter struct {
	screen *ebiten.Image
	face   text.GoTextFace
	cell   image.Point
	gap    int // between panels, and inside their edges
	hair   int // the thinnest line
}

func newPainter() (*painter, error) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(gomono.TTF))
	return &painter{face: text.GoTextFace{Source: source}}, err
}

// begin sizes the text for a screen: a little smaller in a small window, and larger on a projector.
func (p *painter) begin(screen *ebiten.Image, density float64) {
	p.screen = screen
	p.fitTo(screen.Bounds().Size(), density)
}

func (p *painter) fitTo(size image.Point, density float64) {
	usual := min(8*density, max(6*density, float64(size.X)/80))
	p.setCell(int(math.Round(max(usual, min(float64(size.X)/140, float64(size.Y)/100)))))
}

func (p *painter) setCell(width int) {
	const advance = 1229.0 / 2048 // Go Mono's, in ems
	p.face.Size, p.cell = float64(width)/advance, image.Pt(width, width*22/10)
	p.gap, p.hair = width*3/4, max(1, width/7)
}

func (p *painter) fill(r image.Rectangle, c color.Color) {
	if !r.Empty() {
		vector.FillRect(p.screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
	}
}

func (p *painter) outline(r image.Rectangle, c color.Color) {
	in := r.Inset(p.hair)
	p.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), c)
	p.fill(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), c)
	p.fill(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), c)
	p.fill(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), c)
}

// text draws one line from a cell's top left corner, and returns where it ends.
func (p *painter) text(at image.Point, s string, c color.Color) image.Point {
	metrics := p.face.Metrics()
	baseline := math.Round((float64(p.cell.Y) + metrics.HAscent - metrics.HDescent) / 2)
	options := &text.DrawOptions{}
	options.GeoM.Translate(float64(at.X), float64(at.Y)+baseline-metrics.HAscent+1e-3) // glyphs snap down to a row
	options.ColorScale.ScaleWithColor(c)
	// One by one: the shaper rounds the font's size up, which would drift off the grid.
	for _, character := range s {
		if character != ' ' {
			text.Draw(p.screen, string(character), &p.face, options)
		}
		options.GeoM.Translate(float64(p.cell.X), 0)
	}
	return at.Add(image.Pt(p.width(s), 0))
}

func (p *painter) width(s string) int { return utf8.RuneCountInString(s) * p.cell.X }

// room returns how many columns and rows a panel within a rectangle can hold.
func (p *painter) room(free image.Rectangle) (columns, rows int) {
	return max(0, (free.Dx()-2*p.gap)/p.cell.X), max(0, (free.Dy()-p.gap)/p.cell.Y)
}

// The places of a panel along each side of its room.
const (
	first = iota
	middle
	last
)

func place(free image.Rectangle, anchor, size image.Point) image.Rectangle {
	slack := free.Size().Sub(size)
	return image.Rectangle{Max: size}.Add(free.Min).Add(image.Pt(slack.X*anchor.X/last, slack.Y*anchor.Y/last))
}

type line struct {
	text  string
	color color.NRGBA
}

// panel draws as much of the lines as fits, and returns where.
func (p *painter) panel(free image.Rectangle, anchor image.Point, lines []line) image.Rectangle {
	columns, rows := p.room(free)
	if columns < 4 || rows == 0 {
		return place(free, anchor, image.Point{})
	}
	lines = lines[:min(len(lines), rows)]
	width := 0
	for i := range lines {
		lines[i].text = cut(printable(lines[i].text), columns)
		width = max(width, p.width(lines[i].text))
	}
	box := place(free, anchor, image.Pt(width+2*p.gap, len(lines)*p.cell.Y+p.gap))
	p.fill(box, shade)
	for i, l := range lines {
		p.text(box.Min.Add(image.Pt(p.gap, p.gap/2+i*p.cell.Y)), l.text, l.color)
	}
	return box
}

// printable gives text in which each character takes one cell.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(s, "\t", "  "))
}

func cut(s string, columns int) string {
	if runes := []rune(s); len(runes) > columns {
		return string(runes[:max(0, columns-1)]) + "…"
	}
	return s
}

// wrap breaks text at spaces where it can, into no more than so many rows.
func wrap(s string, columns, rows int) (lines []string) {
	for paragraph := range strings.Lines(s) {
		rest := []rune(strings.TrimRight(printable(paragraph), " "))
		for len(rest) > 0 && columns > 0 && rows > 0 {
			if len(lines) == rows {
				lines[rows-1] = cut(lines[rows-1]+" …", columns)
				return lines
			}
			end := min(len(rest), columns)
			for i := end; end < len(rest) && i > columns/2; i-- {
				if rest[i] == ' ' {
					end = i
					break
				}
			}
			lines = append(lines, string(rest[:end]))
			for rest = rest[end:]; len(rest) > 0 && rest[0] == ' '; {
				rest = rest[1:]
			}
		}
	}
	return lines
}
