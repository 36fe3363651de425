package live

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/bindings"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

func redKnob(preset int) string {
	return fmt.Sprintf("scene{ size = {30, 20}, background = {knob('red', %d, 0, 255, 1), 0, 0} } -- 10\r\n", preset)
}

func TestATurnedKnobActsAtOnceAndSurvivesSaves(t *testing.T) {
	t.Parallel()
	r := playing(t, redKnob(10), paused(0))
	for value := 11.0; value <= 60; value++ {
		r.Turn(r.Knobs()[0], value+0.3)
	}
	r.shows(60)
	r.write("main.lua", "(")
	r.fails()
	r.write("main.lua", marked(1))
	r.shows(1)
	r.write("main.lua", redKnob(10))
	r.shows(60)
	r.Reset(r.Knobs()[0])
	r.shows(10)
}

func TestANewlyTypedDefaultWinsOverATurnButNotOverTheCommandLine(t *testing.T) {
	t.Parallel()
	r := playing(t, redKnob(10), paused(0), func(c *Config) { c.Show.Knobs = map[string]float64{"red": 20} })
	r.write("main.lua", redKnob(11))
	r.until("the new default", func() bool { return r.picture.Program.Knobs[0].Default == 11 })
	r.shows(20)
	r.Turn(r.Knobs()[0], 30)
	r.shows(30)
	r.write("main.lua", redKnob(12))
	r.shows(12)
}

func TestKnobsAreWrittenBackThroughALinkChangingNothingElse(t *testing.T) {
	disktest.NeedLinks(t)
	t.Parallel()
	r := newRig(t)
	rest := "require 'part'\nknob('same', 1.50, 0, 2)\nknob('sum', 1 + 1, 0, 9, 1)\n"
	r.write("real/a.lua", "\ufeff"+redKnob(10)+rest)
	r.write("part.lua", `knob("tilt", -5, -10, 10)`)
	r.must(os.Symlink("real/a.lua", r.path("main.lua")))
	r.start("main.lua", paused(0))
	r.shows(10)
	knobs := r.Knobs()
	r.Turn(knobs[0], 200)
	r.Turn(knobs[1], 0.1+0.2)
	r.Turn(knobs[3], 7)
	r.WriteKnobs()
	if got, want := r.read("real/a.lua"), "\ufeff"+redKnob(200)+rest; got != want {
		t.Errorf("the script is %q, want %q", got, want)
	}
	if got, want := r.read("part.lua"), `knob("tilt", 0.3, -10, 10)`; got != want {
		t.Errorf("the module is %q, want %q", got, want)
	}
	r.says("main.lua:4: knob 'sum' = 7 is not written: its default is not a plain number")
	r.until("the written defaults", func() bool { return r.Knobs()[0].Default == 200 && r.Knobs()[1].Default == 0.3 })
	if r.shows(200); r.Knobs()[3].Value != 7 {
		t.Errorf("the knob that was not written went to %v", r.Knobs()[3].Value)
	}
}

func TestAReadOnlyScriptIsLeftAlone(t *testing.T) {
	t.Parallel()
	r := playing(t, redKnob(10), paused(0))
	r.must(os.Chmod(r.path("main.lua"), 0o444))
	r.Turn(r.Knobs()[0], 20)
	r.WriteKnobs()
	if r.says("read-only"); r.read("main.lua") != redKnob(10) {
		t.Error("the script was changed")
	}
}

func TestATurnLandsOnAShortNumberInRange(t *testing.T) {
	for _, c := range []struct {
		min, max, step, to float64
		want               string
	}{
		{0, 1, 0, 0.29999, "0.3"},
		{0, 180, 0, 77.7, "78"},
		{-1, 1, 0, -0.001, "0"},
		{-0.3, 1, 0.1, 0.01, "0"},
		{1, 8, 2, 3.9, "3"},
		{1, 8, 2, 8, "7"},
		{0, 0.001, 0, 0.000123456, "0.00012"},
		{1e6, 1e6 + 1, 0, 1e6 + 0.123, "1.00000012e+06"},
		{0, 5, 0, 99, "5"},
		{2, 2, 0, 7, "2"},
	} {
		if got := fmt.Sprint(notched(bindings.Knob{Min: c.min, Max: c.max, Step: c.step}, c.to)); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestASliderRepeatsNoWarning(t *testing.T) {
	t.Parallel()
	r := playing(t, redKnob(1)+`cube{ texture = image "gone.png" }`, paused(0))
	for mark := 2; mark < 5; mark++ {
		r.Turn(r.Knobs()[0], float64(mark))
		r.shows(mark)
	}
	if r.says("gone.png"); strings.Count(r.stderr.String(), "\n") != 1 {
		t.Errorf("the messages are:\n%s", &r.stderr)
	}
}
