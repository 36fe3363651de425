package live

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/formats"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/sight"
)

func TestTheViewSurvivesAReloadAndStaysOutOfScreenshots(t *testing.T) {
	t.Parallel()
	const ship = `cube{ name = "ship", size = 4 }:pos(function(t) print(t) return t, 0, 0 end)`
	r := playing(t, marked(1)+ship, paused(0))
	r.Screenshot(r.picture)
	r.says("main-001.png")
	r.Look(func(view *sight.View) { view.Wireframe, view.Size = true, image.Pt(90, 60) })
	r.Click(0.5, 0.5)
	r.until("the selection", func() bool { return r.picture.Subject != nil && r.picture.HasLines })
	r.Screenshot(r.picture)
	if r.says("main-002.png"); r.read("main-001.png") != r.read("main-002.png") {
		t.Error("the overlays are in the screenshot")
	}
	if printed := r.stdout.String(); printed != "0\n" {
		t.Errorf("tracing the path printed %q", printed)
	}
	r.write("main.lua", marked(2)+"sphere{}:pos(0, 50, 0)\n"+ship)
	r.shows(2)
	if s := r.picture.Subject; s == nil || s.Name != "ship" || s.Source.Line != 3 {
		t.Errorf("the selection is %+v", s)
	}
}

func TestClosingDoesNotWaitForASlowExport(t *testing.T) {
	t.Parallel()
	r, release := newRig(t), make(chan struct{})
	defer close(release)
	host, err := Start(t.Context(), Config{
		Path: r.path("main.lua"), Stderr: &r.stderr,
		Export: func(context.Context, ExportJob) ([]string, error) {
			<-release
			return nil, nil
		},
	})
	r.must(err)
	host.Export(formats.VEX)
	if host.Close(); !strings.Contains(r.stderr.String(), "nothing was exported") {
		t.Errorf("the messages are:\n%s", &r.stderr)
	}
}

func TestTheConsoleKeepsTheLastLinesCutShort(t *testing.T) {
	var c Console
	for i := range 3 * consoleLines {
		c.add(fmt.Appendf(nil, "%d", i))
		c.add([]byte("\n"))
	}
	c.add([]byte("a\n" + strings.Repeat("x", 3*longestLine)))
	c.add([]byte("y"))
	lines := c.Lines()
	if want := []string{"299", "a", strings.Repeat("x", longestLine)}; len(lines) != consoleLines+1 || !slices.Equal(lines[len(lines)-3:], want) {
		t.Errorf("the lines are %q", lines)
	}
}
