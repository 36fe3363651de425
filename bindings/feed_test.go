package bindings

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
)

const tiny = "scene{ size = {8, 4} } "

// counter gives the Lua for a buffer named b that holds n + 1 at step n.
func counter(options string) string {
	return "local b = buffer{ size = 4, " + options + " pixel = function(t, x, y, last) return last:get(x + 1, y) + 1 end } "
}

var (
	showsBuffer     = effectOf("", "return b:get(x, y)")
	countsByScreens = effectOf("feedback = true,", "return screen.last:slot(x, y) + 1")
)

func TestATimeShowsTheLastStepAtOrBeforeIt(t *testing.T) {
	inSecondPart := func(script string) string {
		return "part{ length = 0.7 } part{ length = 9, build = function() " + script + " end }"
	}
	for name, c := range map[string]struct {
		script      string
		start, rate float64
	}{
		"a buffer":           {counter("") + showsBuffer, 0, 60},
		"a slow buffer":      {counter("rate = 7,") + showsBuffer, 0, 7},
		"a part's buffer":    {inSecondPart(counter("") + showsBuffer), 0.7, 60},
		"read by plain Lua":  {counter("") + "frame(function(t, s) s:rect(0, 0, 8, 4, b:get(0, 0)) end)", 0, 60},
		"with no memory":     {"local b = buffer{ size = 2, rate = 8, pixel = function(t) return 8 * t + 1 end } " + showsBuffer, 0, 8},
		"feedback":           {countsByScreens, 0, 60},
		"a part's feedback":  {inSecondPart(countsByScreens), 0.7, 60},
		"the time in a step": {effectOf("feedback = true,", "return 60 * t + 1.5"), 0, 60},
	} {
		t.Run(name, func(t *testing.T) {
			p := play(t, tiny+c.script)
			for _, steps := range []float64{31, 0, 0.9, 1, 2, 2, 3.5, 4, 123, 7, 8.99} {
				p.wantSlots(engine.Shot{Time: c.start + steps/c.rate}, allOf(int(steps)+1))
			}
		})
	}
}

func TestStepsThatReadOneAnotherDoNotDependOnTheFramesBefore(t *testing.T) {
	const script = `scene{ size = {24, 16} }
		local slow, fast
		slow = buffer{ size = 4, rate = 25, pixel = function(t, x, y, last) return (last:get(x, y) + fast:get(x, y) + x) % 200 end }
		fast = buffer{ size = 4, rate = 90, pixel = function(t, x, y, last) return (last:get(x, y + 1) + slow:get(x, y) + y) % 200 end }
		local function build()
			cube{ size = 6, texture = fast }:rot(50, 0, 200)
			local seen = view{ camera = camera{}, size = 8 }
			local trail = buffer{ size = 8, rate = 20, pixel = function(t, x, y, last) return (last:get(x, y) + seen:slot(x, y)) % 99 end }
			effect{ feedback = true, pixel = function(t, x, y, screen)
				return screen.last:slot(x + 1, y) + screen:slot(x, y) + slow:get(x, y) + trail:get(x, y)
			end }:at(0.2):disable():at(0.3):enable()
		end
		part{ length = 0.5, build = build }
		part{ length = 1, build = build, enter = { "wipe", 0.4 } }`
	wandering := play(t, script)
	for _, at := range []float64{0.1, 0.25, 0.41, 0.6, 0.62, 0.88, 1.2, 0.7, 0.15, 0.45} {
		got, err := wandering.drawn(engine.Shot{Time: at})
		want, _ := play(t, script).drawn(engine.Shot{Time: at})
		if err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("at %g s the picture is not that of a fresh load (%v)", at, err)
		}
	}
}

func TestABufferKeepsEachOfItsNumbersUnrounded(t *testing.T) {
	play(t, tiny+`local b = buffer{ size = 2, pixel = function(t, x, y, last)
			local place, speed = last:get(x, y)
			if x == 1 then return end
			return place + speed, speed + 0.25
		end } `+effectOf("", "local place, speed, none = b:get(x, y) return none or 4 * place + 40 * speed")).
		wantSlots(engine.Shot{Time: 4.0 / 60}, func(x, _ int) int { return either(x%2 == 0, 10+50, 0) })
}

func TestFeedbackInColorNeitherSticksNorRunsAway(t *testing.T) {
	picture := play(t, "scene{ size = {100, 100}, length = 2 } "+effectOf("feedback = true,", `
		if t == 0 then return 2.5 * x, 200, 2.5 * y end
		local r, g, b = screen.last:get(x, y)
		return r, g - 2, b`)).picture(1)
	for _, at := range []image.Point{{20, 20}, {50, 80}, {80, 40}} {
		want := palette.RGB{uint8(at.X * 5 / 2), 80, uint8(at.Y * 5 / 2)}
		if got := meanAt(picture, at.X, at.Y); gap(got, want) > 16 {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestASlowFadeReachesBlack(t *testing.T) {
	picture := play(t, tiny+effectOf("feedback = true,", "if t == 0 then return 255, 0, 0 end return 0.97 * screen.last:get(x, y), 0, 0")).picture(5)
	if got := meanAt(picture, 4, 2); gap(got, black) > 3 {
		t.Errorf("got %v", got)
	}
}

func TestALiveShowGoesOnFromWhatItHolds(t *testing.T) {
	for name, script := range map[string]string{"buffer": counter("") + showsBuffer, "feedback": countsByScreens} {
		t.Run(name, func(t *testing.T) {
			var memory engine.Memory
			p := play(t, tiny+script)
			for i, at := range []float64{1000, 1000 + 1.0/60, 5, 9000} {
				p.wantSlots(engine.Shot{Time: at, Memory: &memory}, allOf(i+1))
			}
			p.wantSlots(engine.Shot{Time: 9000, Memory: &memory}, allOf(4))
			memory.Remember(p.player)
			play(t, tiny+script).wantSlots(engine.Shot{Time: 9000, Memory: &memory}, allOf(5))
		})
	}
}

func TestATimeTooManyStepsAwayIsRefused(t *testing.T) {
	for _, script := range []string{counter(""), countsByScreens} {
		_, err := play(t, tiny+"\n"+script).drawn(engine.Shot{Time: 1e9})
		if err == nil || !strings.HasPrefix(err.Error(), "a.lua:2: this would take more than the limit") {
			t.Errorf("got %v", err)
		}
	}
}

func TestBuffersAndViewsAreTextures(t *testing.T) {
	const halves = `pixel = function(t, x) return x * t * 255 end }`
	const elsewhere = `wall{ size = 50, color = "#0f0", shade = "none" }:pos(500, 0, 0) ` +
		`local seen = view{ size = 16, camera = camera{}:pos(500, -10, 0) } `
	wantSights(t, []sight{
		{"colors", `wall{ shade = "none", texture = buffer{ size = 2, colors = { "#f00", "#00f" }, ` + halves + ` }`, corners(red, blue, red, blue)},
		{"a ramp", `wall{ shade = "none", texture = buffer{ size = 2, ramp = ramp(9, "#f00", "#00f"), ` + halves + ` }`, corners(red, blue, red, blue)},
		{"r, g, b, under light", `sun(0.5) wall{ texture = buffer{ size = 2, pixel = function(t, x) return 255 * x, 255 - 255 * x, 0 end } }`,
			[]spot{{25, 25, black.Mix(green, 0.5)}, {75, 25, black.Mix(red, 0.5)}}},
		{"a sprite", `local b = buffer{ size = 2, colors = { "#f00", "#00f" }, ` + halves + ` frame(function(t, s) s:sprite(b, 0, 0, { scale = 50 }) end)`,
			corners(red, blue, red, blue)},
		{"a sky", `sky.cube{ shader = buffer{ size = 2, colors = { "#f00", "#00f" }, pixel = function(t) return 255 * t end } }`, middle(blue)},
		{"a view", elsewhere + `wall{ texture = seen }`, middle(green)},
		{"a view in an effect", elsewhere + effectOf("", "local r, g, b = seen:get(x, y) return g, r, b"), middle(red)},
	})
}
