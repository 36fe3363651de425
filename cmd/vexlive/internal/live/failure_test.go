package live

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestNothingStopsTheShow(t *testing.T) {
	const outOfTime = "time limit"
	for name, c := range map[string]struct{ line, message string }{
		"an endless loop":                    {`while true do end`, outOfTime},
		"an endless loop in pcall":           {`while true do pcall(function() while true do end end) end`, outOfTime},
		"an endless loop in a coroutine":     {`coroutine.wrap(function() while true do end end)()`, outOfTime},
		"an endless loop in a function of t": {`cube{}:pos(function(t) while true do end end)`, outOfTime},
		"an endless loop in 2D drawing":      {`frame(function() while true do end end)`, outOfTime},
		"an endless loop in an effect":       {`effect{ pixel = function(t, x) while x >= 0 do x = x + 1 end return x end }`, outOfTime},
		"a fault in an effect":               {`local list = {1} effect{ pixel = function(t, x) return list[x] + 1 end }`, "nil"},
		"a backtracking pattern":             {`string.rep("a", 5000):find(string.rep("a-", 12) .. "b")`, outOfTime},
		"endless recursion":                  {`local function f() return 1 + f() end f()`, "stack overflow"},
		"a string that doubles":              {`local s = "x" while true do s = s .. s end`, "memory limit"},
		"os.exit":                            {`os.exit(1)`, "exit"},
		"a torus of a million million faces": {`torus{ segments = {1e6, 1e6} }`, "torus"},
		"NaN as a position":                  {`cube{}:pos(0/0, 0, 0)`, "finite"},
		"infinity from a function of t":      {`cube{}:pos(function() return 1/0, 0, 0 end)`, "finite"},
		"a syntax error":                     {`cube{ = }`, "near '='"},
		"a misspelt option":                  {`torus{ raduis = 2 }`, "did you mean 'radius'?"},
		"a misspelt method":                  {`cube{}:smoev(1, {0, 0, 0})`, "did you mean 'smove'?"},
		"a misspelt call":                    {`shpere{}`, "did you mean 'sphere'?"},
	} {
		t.Run(name, func(t *testing.T) {
			r := playing(t, marked(1))
			limit := func(d time.Duration) {
				r.update(func(*Status) { r.config.Show.LoadLimit, r.config.Show.FrameLimit = d, d })
			}
			r.update(func(*Status) { r.config.Show.MemoryLimit = 64 << 20 })
			if c.message == outOfTime {
				limit(250 * time.Millisecond)
			}
			r.write("main.lua", marked(2)+c.line+"\n-- after")
			failure := r.fails()
			if !strings.HasPrefix(failure.Message, r.path("main.lua")+":2: ") || !strings.Contains(failure.Message[len(r.dir):], c.message) {
				t.Errorf("the message is %q, want line 2 and %q", failure.Message, c.message)
			}
			if !slices.Contains(failure.Source, SourceLine{2, c.line}) || !failure.Refused {
				t.Errorf("the banner has %+v", failure)
			}
			r.says(failure.Message)
			r.playsOn(1)
			limit(timeout)
			r.write("main.lua", marked(3))
			r.shows(3)
			if r.Status().Failure != nil || slices.Contains(r.marks, 2) {
				t.Errorf("the failure is %+v, after the scenes %v", r.Status().Failure, r.marks)
			}
		})
	}
}

// Either takes about a minute to draw at this size.
const (
	largeScene = "scene{ size = {1600, 1600}, background = {2, 0, 0} }\n"
	muchGlass  = "local g = group{} for i = 1, 30000 do cube{ parent = g, size = 9, transparent = 1, zbuffer = false } end"
	muchPaint  = "local p = plasma{ colors = {'#000', '#fff'} } for i = 1, 20 do frame(function(t, s) for k = 1, 300 do s:sprite(p, 0, 0, { scale = 99 }) end end) end"
)

func TestASceneTooSlowToDrawDoesNotTakeOver(t *testing.T) {
	lines := []string{muchGlass, muchPaint}
	if os.Getenv("VEXLIVE_TEST_EMULATOR") != "" { // there, muchPaint's Lua runs out of time before it is drawn
		lines = lines[:1]
	}
	for _, line := range lines {
		r := playing(t, marked(1), func(c *Config) { c.Show.LoadLimit = timeout })
		r.write("main.lua", largeScene+line)
		if failure := r.fails(); failure.Line != 2 || !failure.Refused || !strings.Contains(failure.Message, "drawing a frame") {
			t.Errorf("the failure is %+v", failure)
		}
		r.playsOn(1)
	}
}

func TestAFirstSceneThatIsSlowToDrawSaysSo(t *testing.T) {
	r := newRig(t)
	r.write("main.lua", largeScene+muchGlass)
	r.start("main.lua", func(c *Config) { c.Show.LoadLimit = timeout })
	r.says("main.lua:2: drawing a frame")
}

func TestTheNextSaveTakesOverFromAFrameThatIsSlowToDraw(t *testing.T) {
	r := playing(t, largeScene+muchGlass+` g:disable():at(9):enable() frame(function(t) print("at " .. t) end)`,
		paused(0), func(c *Config) { c.Show.LoadLimit, c.Show.FrameLimit = timeout, timeout })
	r.Clock.Seek(9)
	r.prints("at 9")
	r.linger(200 * time.Millisecond)
	r.write("main.lua", marked(3))
	r.shows(3)
}

func TestTheBannerShowsTheLinesOfTheFileThatFailed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("main.lua", `require "lib.part"`)
	r.write("lib/part.lua", "\ufeff-- one\r\n-- two\r\nerror 'no'\r\n-- four\r\n-- five")
	r.start("main.lua")
	want := &Failure{Message: r.path("lib/part.lua") + ":3: no", Line: 3, Source: []SourceLine{{2, "-- two"}, {3, "error 'no'"}, {4, "-- four"}}}
	if diff := cmp.Diff(want, r.fails()); diff != "" {
		t.Error(diff)
	}
}

const failsLate = `cube{}:pos(function(t) assert(t < 5, "late at " .. t) return knob("x", 0, 0, 9), 0, 0 end)`

func TestAFunctionThatFailsLateIsReportedOnceAndTheRestGoesOn(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1)+"knob('x', 0, 0, 9)\n"+failsLate+"\nsphere{}", paused(0))
	r.Clock.Seek(6)
	r.Clock.SetPaused(false)
	if failure := r.fails(); failure.Line != 3 || failure.Refused {
		t.Errorf("the failure is %+v", failure)
	}
	r.playsOn(1)
	r.Turn(r.Knobs()[0], 4)
	r.until("the knob to act in spite of the failure", func() bool { return r.picture.Program.Knobs[0].Value == 4 })
	r.playsOn(1)
	if count := strings.Count(r.stderr.String(), "late at"); count != 1 || r.picture.Objects != 2 {
		t.Errorf("%d objects, and the messages:\n%s", r.picture.Objects, &r.stderr)
	}
}

func TestALoadIsTriedAtThePresentTime(t *testing.T) {
	t.Parallel()
	script := "knob('x', 0, 0, 9)\n" + failsLate
	r := playing(t, marked(1), paused(6))
	r.write("main.lua", marked(2)+script)
	r.says("late at 6")
	if r.linger(doubtingTime); r.mark() != 1 {
		t.Fatal("a scene that fails now took over")
	}
	// In a scene of this length the present time is 2.
	r.write("main.lua", "scene{ length = 4, size = {30, 20}, background = {3, 0, 0} }\n"+script)
	r.shows(3)
}

func TestAFirstSceneWhoseFrameFailsIsBetterThanNone(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1)+"knob('x', 0, 0, 9)\n"+failsLate, paused(6))
	r.says("main.lua:3: late at 6")
}

func TestTheNextSaveTakesOverFromAFrameThatIsStuck(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1)+`cube{}:pos(function(t) if t == 99 then print "stuck" while true do end end return 0, 0, 0 end)`,
		paused(0), func(c *Config) { c.Show.FrameLimit = time.Hour })
	r.Clock.Seek(99)
	r.prints("stuck")
	r.write("main.lua", marked(2))
	r.shows(2)
	if messages := r.stderr.String(); messages != "" {
		t.Errorf("the scene that was ended said: %s", messages)
	}
}
