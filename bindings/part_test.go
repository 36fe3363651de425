package bindings

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// bareStage has no camera, so that parts can bring their own.
var bareStage = strings.Replace(stage, "eye = camera{ fov = 90 }", "", 1)

// Between them these use all that goes by a part's clock, palette or random numbers.
var builds = map[string]string{
	"keys": `local r = ramp(220, "#000", "#f80", "#fff"):cycle(9) r:at(0.5):fade(1, "#000", "#0ff")
		for i = 1, 5 do cube{ ramp = r }:pos(math.random(-4, 4), 0, math.random(-3, 3)):rot(40, 0, 30):at(1):move(1, 0, 0) end
		sphere{}:disable():at(1):enable() palette:at(1):fade(1, "#f00", 0.5)`,
	"functions": `local ball = sphere{ texture = sineplasma{ ramp = ramp(210, "#204", "#ff8") } }
			:pos(function(t) return t + math.random(), 0, 0 end)
			:deform(function(t, x, y, z) return x, y, z * (1 + t) end)
		camera{ fov = function(t) return 50 + 9 * t end }:pos(2, -8, 1):look_at(ball)
		light{ intensity = function(t) return 0.5 + t / 4 end }:pos(4, -4, 4)
		cone{}:pos(function(t) local x = ball:position(t) return -x - 2, 0, 0 end)
		frame(function(t, screen) screen:rect(20 * t, 9 * math.random(), 9, 9, "#0f0") end)`,
	"sky": `sky.dome{ shader = sky.shader{ texture = plasma{ colors = {"#028", "#fff"} }, scroll = {0.3, 0} } }:at(1.5):disable()
		stars{ count = 900 }:at(1):setspeed(1) torus{ color = "#4c4", transparent = 1 }:spline{ {0, 0, 0}, {2, 1, 1}, {0, 3, 2} }
		camera{} camera{}:pos(0, -5, 1):at(1):enable()`,
}

func rowOf(names ...string) string {
	script := bareStage
	for _, name := range names {
		script += fmt.Sprintf("\npart{ name = %q, length = 2.1, build = function() %s end }", name, builds[name])
	}
	return script
}

func colorsOf(picture *image.Paletted) (colors []palette.RGB) {
	for i := range picture.Pix {
		colors = append(colors, colorAt(picture, i%picture.Stride, i/picture.Stride))
	}
	return colors
}

func TestAPartLooksAsAScriptOfItsOwnWhereverItLies(t *testing.T) {
	for _, order := range [][]string{{"keys", "functions", "sky"}, {"sky", "keys", "functions"}, {"functions", "sky", "keys"}} {
		row := play(t, rowOf(order...))
		for i, name := range order {
			own := play(t, bareStage+"scene{ length = 2.1 } "+builds[name])
			for _, at := range []float64{0, 0.7, 1, 2} {
				if !slices.Equal(colorsOf(row.picture(2.1*float64(i)+at)), colorsOf(own.picture(at))) {
					t.Errorf("%s differs at %g s in the order %v", name, at, order)
				}
			}
		}
	}
}

func TestWhatBelongsToAPartAndWhatToAll(t *testing.T) {
	const flat = `function flat(c) return function() wall{ color = c, shade = "none" } end end `
	const lit = `build = function() wall{ color = "#fff" } `
	wantSights(t, []sight{
		{"a cut", flat + `part{ length = 1, build = flat "#f00" } part{ length = 1, build = flat "#00f" }`, middle(blue)},
		{"the last plays on", flat + `scene{ length = 5 } part{ length = 0.5, build = flat "#f00" }`, middle(red)},
		{"a background", `scene{ background = "#f00" } part{ length = 1 } part{ length = 1, background = "#0f0" }`, middle(green)},
		{"the scene's background", `scene{ background = "#f00" } part{ length = 1, background = "#0f0" } part{ length = 1 }`, middle(red)},
		{"an ambient", `sun(0) part{ length = 1 } part{ length = 1, ambient = 0.5, ` + lit + `end }`, middle(grey(0.5))},
		{"a light", `part{ length = 1, build = function() sun(1) end } part{ length = 1, ` + lit + `sun(0.25) end }`, middle(grey(0.25))},
		{"a tint", flat + `part{ length = 1, build = function() palette:fade(0, "#fff") end } part{ length = 1, build = flat "#00f" }`, middle(blue)},
		{"a shared node has the scene's clock", `wall{ color = "#0f0", shade = "none" }:disable():at(0.9):enable() part{ length = 0.5 } part{ length = 1 }`, middle(green)},
		{"so has a shared ramp", `local r = ramp(9, "#f00") r:at(0.9):fade(0, "#0f0") part{ length = 0.5 }
			part{ length = 1, build = function() wall{ ramp = r } end }`, middle(green)},
		{"a key is on the clock of its place", `local w = wall{ color = "#0f0", shade = "none" } part{ length = 0.8 }
			part{ length = 1, build = function() w:at(0.5):disable() end }`, middle(green)},
		{"a part's camera comes first", `part{ length = 1 } part{ length = 1, build = function() camera{}:pos(99, -9, 0) end }
			wall{ color = "#0f0", shade = "none" }`, middle(black)},
		{"shared 2D comes last", `function cover(c) frame(function(t, s) s:rect(0, 0, 100, 100, c) end) end
			cover "#0f0" part{ length = 2, build = function() cover "#f00" end }`, middle(green)},
	})
}

func TestTransitions(t *testing.T) {
	enter := func(kind string) string {
		return `part{ length = 0.5, background = "#f00" } part{ length = 2, background = "#00f", enter = { "` + kind + `", 1 } }`
	}
	wantSights(t, []sight{
		{"fade", enter("fade"), middle(red.Mix(blue, 0.5))},
		{"wipe", enter("wipe"), []spot{{46, 50, blue}, {54, 50, red}}},
		{"the part before plays on", `part{ length = 0.5, build = function() wall{ color = "#0f0", shade = "none" }:disable():at(0.9):enable() end }
			part{ length = 2, enter = { "fade", 1 } }`, middle(black.Mix(green, 0.5))},
		{"the first enters from the background", `scene{ background = "#f00" } part{ length = 4, background = "#00f", enter = { "fade", 4 } }`, middle(red.Mix(blue, 0.25))},
		{"the 1994 engine cuts", `scene{ target = "scn", size = {100, 100} } ` + enter("fade"), middle(blue)},
	})
	counts := map[palette.RGB]int{}
	for _, c := range colorsOf(play(t, stage+enter("dissolve")).picture(0.75)) {
		counts[c]++
	}
	if len(counts) != 2 || counts[blue] < 2300 || counts[blue] > 2700 {
		t.Errorf("a quarter of the way through a dissolve, the pixels are %v", counts)
	}
}

func TestMistakesWithPartsAreNamedWithTheirLine(t *testing.T) {
	const first = `part{ name = "a", length = 1, build = function() r = ramp(9, "#f00") m = material{ ramp = r } n = cube{} end }` + "\n"
	inSecond := func(lua string) string { return `part{ name = "b", length = 1, build = function() ` + lua + ` end }` }
	for script, want := range map[string]string{
		inSecond(`part{ length = 1 }`):                 "a part cannot be inside a part",
		`part{ name = "a", length = 1 }`:               "already a part named 'a', at a.lua:1",
		`part{ name = "b" }`:                           "part 'b' needs a length",
		`part{ length = 0 }`:                           "length",
		`part{ length = 1, enter = { "fade", 2 } }`:    "is 1 s long, so it cannot take 2 s to enter",
		`part{ length = 1, enter = { "faed", 1 } }`:    "did you mean 'fade'?",
		`part{ length = 1, enter = "fade" }`:           `as in { "fade", 2 }`,
		`part{ length = 1, build = true }`:             "this module returns none",
		`for i = 1, 999 do part{ length = 1 } end`:     "at most 256 parts",
		inSecond(`cube{ ramp = r }`):                   "ramp, from a.lua:1, belongs to part 'a', so it cannot be used in part 'b'",
		inSecond(`cube{ material = m }`):               "belongs to part 'a'",
		inSecond(`plasma{ ramp = r }`):                 "belongs to part 'a'",
		inSecond(`r:cycle(1)`):                         "belongs to part 'a'",
		inSecond(`cube{ parent = n }`):                 "belongs to part 'a'",
		inSecond(`camera{}:look_at(n)`):                "belongs to part 'a'",
		inSecond(`n:pos(1, 2, 3)`):                     "belongs to part 'a'",
		`cube{ ramp = r }`:                             "cannot be used outside it",
		inSecond(`scene{ bpm = 1 }`):                   "part",
		inSecond(`ramp(200, "#000") ramp(99, "#000")`): "took 200",
	} {
		_, err := tryLoad(t, first+script, Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "a.lua:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestOnlyTheFunctionsThatAFrameNeedsAreCalled(t *testing.T) {
	const said = `function said(name) return function() print(name) return 1, 1, 1 end end `
	for script, want := range map[string]string{
		`cube{}:pos(said "pos"):angle(said "angle"):scale(said "scale"):deform(said "deform"):at(1):disable()`: "",
		`cube{ parent = group{}:disable() }:pos(said "child")`:                                                 "",
		`light{ intensity = said "light" }:disable()`:                                                          "",
		`camera{}:look_at(cube{}:pos(said "target"):disable())`:                                                "target\n",
		`part{ length = 1, build = function() cube{}:pos(said "before") frame(said "2D") end }
		 part{ length = 9, build = function() cube{}:pos(said "playing") end }
		 part{ length = 1, build = function() camera{}:pos(said "after") end }`: "playing\n",
	} {
		p := play(t, said+script)
		p.printed.Reset()
		p.frame(5)
		if got := p.printed.String(); got != want {
			t.Errorf("%s called %q, want %q", script, got, want)
		}
	}
}

func TestPartsPreparedAheadLookAsThosePreparedAtOnce(t *testing.T) {
	script := rowOf("keys", "functions", "sky")
	eager, lazy := play(t, script), play(t, script)
	lazy.player = engine.NewLazyPlayer(lazy.Scene)
	for !lazy.player.PrepareAhead(3, time.Microsecond) {
		lazy.picture(3)
	}
	for _, at := range []float64{1, 3, 5} {
		if !slices.Equal(colorsOf(lazy.picture(at)), colorsOf(eager.picture(at))) {
			t.Errorf("the pictures at %g s differ", at)
		}
	}
}

func TestASteadyTransitionAllocatesNothing(t *testing.T) {
	p := play(t, stage+`part{ length = 1, build = function() torus{} end } part{ length = 2, enter = { "fade", 2 }, build = function() cube{} end }`)
	rasterizer := raster.New(1)
	defer rasterizer.Close()
	picture := p.picture(2)
	if allocations := testing.AllocsPerRun(5, func() { p.player.Frame(engine.Shot{Time: 2}).Draw(rasterizer, picture) }); allocations > 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}

func BenchmarkAFrameBesideAPartThatIsOff(b *testing.B) {
	for _, nodes := range []int{0, 10000} {
		b.Run(fmt.Sprint(nodes, " nodes"), func(b *testing.B) {
			p := play(b, fmt.Sprintf(`part{ length = 1, build = function() cube{}:pos(function(t) return t, 0, 0 end) end }
				part{ length = 1, build = function() for i = 1, %d do cube{}:pos(function(t) return i, t, 0 end) end end }`, nodes))
			for b.Loop() {
				p.try(0.5)
			}
		})
	}
}
