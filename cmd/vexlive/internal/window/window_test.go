package window

import (
	"image"
	"slices"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/live"
)

var (
	vga = &live.Program{Width: 640, Height: 480, PixelAspect: 1}
	vex = &live.Program{Width: 320, Height: 200, PixelAspect: 1.2}
)

func TestThePictureKeepsItsShapeInTheWindow(t *testing.T) {
	for _, c := range []struct {
		program *live.Program
		window  image.Point
		bar     int
		want    image.Rectangle
	}{
		{vga, image.Pt(1920, 1080), 0, image.Rect(240, 0, 1680, 1080)},
		{vga, image.Pt(320, 400), 0, image.Rect(0, 80, 320, 320)},
		{vga, image.Pt(640, 520), 40, image.Rect(0, 0, 640, 480)},
		{vga, image.Pt(640, 490), 40, image.Rect(0, 0, 640, 480)},
		{vga, image.Pt(640, 540), 40, image.Rect(0, 10, 640, 490)},
		{vex, image.Pt(1920, 1200), 0, image.Rect(160, 0, 1760, 1200)},
	} {
		if got := fitted(c.program, c.window, c.bar); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}

func TestTheWindowOpensAtAWholeMultipleThatFits(t *testing.T) {
	for _, c := range []struct {
		program       *live.Program
		monitor, want image.Point
	}{
		{vga, image.Pt(1920, 1080), image.Pt(1280, 960)},
		{vga, image.Pt(1366, 768), image.Pt(640, 480)},
		{vex, image.Pt(1366, 768), image.Pt(640, 480)},
		{nil, image.Pt(1366, 768), image.Pt(640, 480)},
		{&live.Program{Width: 3840, Height: 2160, PixelAspect: 1}, image.Pt(1920, 1080), image.Pt(1728, 972)},
	} {
		if got := openingSize(c.program, c.monitor); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}

func TestLongMessagesWrapAndThenEndInAnEllipsis(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":             {"one two", "three"},
		"a\n\tb":                    {"a", "  b"},
		"ééééééééééééé":             {"éééééééééé", "ééé"},
		"one two three four five 6": {"one two", "three fou…"},
	} {
		if got := wrap(text, 10, 2); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestLoopKeysMarkASpanFromAnyState(t *testing.T) {
	span := func(start, end float64) live.Span { return live.Span{Start: start, End: end} }
	for _, c := range []struct {
		key        rune
		loop, want live.Span
	}{
		{'i', span(0, 0), span(5, 10)}, {'i', span(1, 7), span(5, 7)}, {'i', span(1, 2), span(5, 10)},
		{'o', span(0, 0), span(0, 5)}, {'o', span(1, 7), span(1, 5)}, {'o', span(6, 7), span(0, 5)},
		{'l', span(0, 0), span(4, 6)}, {'l', span(1, 7), span(0, 0)},
	} {
		if got := markedLoop(c.key, c.loop, 5, 2, span(0, 10)); got != c.want {
			t.Errorf("%c on %v gives %v, want %v", c.key, c.loop, got, c.want)
		}
	}
}

func TestTheClockTextCarries(t *testing.T) {
	for seconds, want := range map[float64]string{0: "0:00.00", 59.999: "1:00.00", 188.25: "3:08.25", -1.5: "-0:01.50"} {
		if got := clockText(seconds); got != want {
			t.Errorf("%v gives %s", seconds, got)
		}
	}
}
