package bindings

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// drawn returns a frame's picture, and the errors of both evaluating and drawing it.
func (p *playing) drawn(shot engine.Shot) (*image.Paletted, error) {
	rasterizer := raster.New(2)
	defer rasterizer.Close()
	frame := p.Frame(p.t.Context(), p.player, shot)
	picture := frame.Image(rasterizer)
	return picture, errors.Join(frame.Errors...)
}

func (p *playing) wantSlots(shot engine.Shot, want func(x, y int) int) {
	p.t.Helper()
	picture, err := p.drawn(shot)
	if err != nil {
		p.t.Fatal(err)
	}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if got := int(picture.ColorIndexAt(x, y)); got != want(x, y) {
				p.t.Fatalf("at %g s the slot at (%d, %d) is %d, want %d", shot.Time, x, y, got, want(x, y))
			}
		}
	}
}

func allOf(slot int) func(x, y int) int { return func(int, int) int { return slot } }

func either(first bool, a, b int) int {
	if first {
		return a
	}
	return b
}

// effectOf gives the Lua for an effect with some options, each followed by a comma.
func effectOf(options, body string) string {
	return "effect{ " + options + " pixel = function(t, x, y, screen) " + body + " end } "
}

func TestAnEffectsNumbersBecomeSlots(t *testing.T) {
	const ramp = `ramp = ramp(16, "#000", "#fff"),`
	fill := func(slot int) string {
		return fmt.Sprintf("frame(function(t, s) s:rect(0, 0, 999, 999, %d) end) ", slot)
	}
	for name, c := range map[string]struct {
		script string
		want   func(x, y int) int
	}{
		"raw, modulo 256":    {effectOf("", "return x - 20.5 + 100 * y"), func(x, y int) int { return (x - 21 + 100*y) & 255 }},
		"held within a ramp": {effectOf(ramp, "return x / 2 - 3"), func(x, _ int) int { return 240 + min(max(x/2-3, 0), 15) }},
		"NaN in a ramp":      {effectOf(ramp, "return (x - x) / (y - y)"), allOf(240)},
		"nothing":            {fill(9) + effectOf("", "if x < y then return 1 end"), func(x, y int) int { return either(x < y, 1, 9) }},
		"the size and time":  {effectOf("", "return screen.width - 600 + screen.height + t"), allOf(70 + 11 + 1)},
		"scaled":             {effectOf("scale = 3,", "return x + y"), func(x, y int) int { return (x/3*3 + y/3*3) & 255 }},
		"scaled, with holes": {fill(9) + effectOf("scale = 4,", "if x < y then return 1 end"), func(x, y int) int { return either(x/4 < y/4, 1, 9) }},
		"before":             {"local n " + effectOf("before = function(t) n = #tostring(t * 100) end,", "return n"), allOf(3)},
		"in order with 2D":   {fill(9) + effectOf("", "return screen:slot(x, y) + 1") + "frame(function(t, s) s:rect(0, 0, 2, 99, 5) end)", func(x, _ int) int { return either(x < 2, 5, 10) }},
		"reading what was":   {effectOf("", "return x") + effectOf("", "return screen:slot(x - 1.5, y - 99)"), func(x, _ int) int { return max(x-2, 0) & 255 }},
		"disabled":           {effectOf("", "return 1") + effectOf("", "return 2") + ":at(0.5):disable()", allOf(1)},
		"enabled later":      {effectOf("", "return 2") + ":disable():at(1):enable()", allOf(2)},
		"a texture wraps": {"local p = texture{ size = {5, 3}, pixel = function(x, y) return x + 10 * y end } " + effectOf("", "return p:get(x - 5.5, y)"),
			func(x, y int) int { return (x+4)%5 + y%3*10 }},
		"a part's, and then the scene's": {effectOf("", "return screen:slot(x, y) * 2 + t") +
			"part{ length = 1 } part{ length = 1, build = function() " + effectOf("", "return 10 + t") + "end }", allOf(21)},
		"not for the 1994 engine": {`scene{ target = "scn" } ` + effectOf("", "return 1"), allOf(0)},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, c.script).wantSlots(engine.Shot{Time: 1, Width: 670, Height: 11}, c.want)
		})
	}
}

func TestDitherSpreadsAFraction(t *testing.T) {
	picture := play(t, "scene{ size = {16, 16} } "+effectOf("dither = true, scale = 2,", "return 7.25")).picture(0)
	if lower, upper := bytes.Count(picture.Pix, []byte{7}), bytes.Count(picture.Pix, []byte{8}); lower != 192 || upper != 64 {
		t.Errorf("%d pixels have slot 7 and %d have slot 8", lower, upper)
	}
}

func TestEffectsInColor(t *testing.T) {
	const redWall = `wall{ color = "#f00", shade = "none" } `
	const card = `wall{ size = 8, color = "#f00", shade = "none" } `
	behind := []spot{{50, 50, red}, {10, 10, blue}}
	wantSights(t, []sight{
		{"three numbers", effectOf("", "return 2.55 * x, 300, -5"), []spot{{20, 9, palette.RGB{50, 255, 0}}, {80, 9, palette.RGB{203, 255, 0}}}},
		{"strings and vecs", effectOf("", `if x < 50 then return "#00f" end return hsv(120)`), corners(blue, green, blue, green)},
		{"alpha", redWall + effectOf("", "return 0, 0, 255, 127.5"), middle(red.Mix(blue, 0.5))},
		{"colors", effectOf(`colors = { "#f00", "#00f" },`, "return 51"), middle(red.Mix(blue, 0.2))},
		{"colors with alpha", redWall + effectOf(`colors = { "#00f0", "#00ff" },`, "return 51"), middle(red.Mix(blue, 0.2))},
		{"the screen's colours", redWall + effectOf("", "local r, g, b = screen:get(x, y) return b, r, g"), middle(green)},
		{"a ramp's colours, handed on", `wall{ shade = "none", ramp = ramp(255, "#000", "#0f0") } ` + effectOf("", "return screen:get(x, y)"), middle(green)},
		{"a picture", effectOf("", "local r, g, b = quarters:get(x / 50, y / 50) return r, g, b"), corners(red, green, blue, white)},
		{"a sample", effectOf("", "return quarters:sample(0.5, 0.25)"), middle(red.Mix(green, 0.5))},
		{"a colour that comes late", effectOf("", "if t < 0.5 then return 0, 0, 0 end return 200, 90, 30"), middle(palette.RGB{200, 90, 30})},
		{"a brief effect", "scene{ length = 900 } " + effectOf("", "return 200, 90, 30") + ":disable():at(0.99):enable():at(1.01):disable()",
			middle(palette.RGB{200, 90, 30})},
		{"behind", card + effectOf("behind = true,", `return "#00f"`), behind},
		{"2D behind", card + `frame{ behind = true, draw = function(t, s) s:rect(0, 0, 100, 100, "#00f") end }`, behind},
		{"over the sky", `sky.gradient{ "#f00", "#f00" } ` + effectOf("behind = true,", `if x < 50 then return "#00f" end`), corners(blue, red, blue, red)},
	})
}

func TestAMovingGradientNeitherFlickersNorBands(t *testing.T) {
	p := play(t, "scene{ size = {100, 100}, length = 4 } "+effectOf("", "return 2.5 * x, 128 + 120 * math.sin(t + y / 30), 40"))
	opening := p.frame(0).Palette
	for _, at := range []float64{0.37, 1.9, 3.3} {
		picture := p.picture(at)
		if p.frame(at).Palette != opening {
			t.Errorf("the palette has changed at %g s", at)
		}
		total := 0.0
		for i := range 81 {
			x, y := 10+i%9*10, 10+i/9*10
			total += gap(meanAt(picture, x, y), palette.RGB{palette.Channel(2.5 * (float64(x) - 0.5)), palette.Channel(128 + 120*math.Sin(at+(float64(y)-0.5)/30)), 40})
		}
		if mean := total / 81; mean > 4 {
			t.Errorf("at %g s the colours are off by %.1f on average", at, mean)
		}
	}
}

func TestDepthAndRaysMeetAtTheSurface(t *testing.T) {
	p := play(t, stage+`eye:pos(1, -10, 3):look_at(0, 0, 0) wall{ size = 6 }:pos(0, 2, 0) `+effectOf("", `
		local depth = screen:depth(x, y)
		local from, way = screen:ray(x, y)
		local hit = from + way * ((2 - from.y) / way.y)
		local outside = math.max(math.abs(hit.x), math.abs(hit.z)) - 3
		if math.abs(outside) < 0.05 then return 1 end
		if outside > 0 then return depth == math.huge and 1 or 2 end
		return math.abs((hit - from):dot(screen:forward()) - depth) + math.abs(way:length() - 1) < 0.01 and 1 or 3`))
	p.wantSlots(engine.Shot{Width: 300, Height: 200}, allOf(1))
}

// Each expression is worked out in plain Lua as the script loads, and again in compiled code.
func TestCompiledMathsAgreesWithPlainLua(t *testing.T) {
	expressions := []string{
		"lerp(2, u, u)", "lerp(vec(1, 2, u), list, u).z", `lerp("#f00", "#08f", u).y / 255`,
		"clamp(u)", "clamp(u, -1, 0.5)", "clamp(u, 0.25)", "smoothstep(-1, 1, u)", "smoothstep(1, 0, u)", "smoothstep(0.5, 0.5, u)",
		"hash(u)", "hash(u, 7, x)", "noise(u)", "noise(u, x / 8)", "noise(3 * u, -u, 0.5)",
		"hsv(x * 15 - 405):dot(1, 2, 4) / 255", "hsv(x * 15, 0.5, 0.8):dot(1, 2, 4) / 255",
		"vec(u, 2, 3):length()", "vec(u, 0, 0):unit().x", "vec(list):cross(vec(3, u, 1)):dot(list)", "select(2, vec(1, u, 3):unpack())",
		"quarters:get(u, -u) / 255", "select(4, quarters:sample(u, u / 2)) / 255",
	}
	for _, name := range easeNames {
		expressions = append(expressions, "ease("+strconv.Quote(name)+", x / 64)")
	}
	for _, expression := range expressions {
		t.Run(expression, func(t *testing.T) {
			play(t, `quarters, list = image "logo.png", {4, 5, 6} local function f(x) local u = (x - 32) / 16 return (`+expression+`) end
				local plain = {} for x = 0, 64 do plain[x + 1] = f(x) end `+
				effectOf("", "return math.abs(f(x) - plain[x + 1]) < 1e-4 and 1 or 2")).wantSlots(engine.Shot{Width: 65, Height: 1}, allOf(1))
		})
	}
}

func TestWhatDoesNotDependOnThePixelMayUseOurCalls(t *testing.T) {
	play(t, `local node, rise, shades = group{}:move(10, 0, 0), curve{ 5, 5 }, ramp(7, "#000") `+
		effectOf("", `return x + node:position(t) + rise(t) + shades.count + math.floor(hash("a") + 1)`)).
		wantSlots(engine.Shot{Time: 2, Width: 9, Height: 2}, func(x, _ int) int { return x + 20 + 5 + 7 + 1 })
}

func TestBadPixelFunctionsAreRefusedAtLoad(t *testing.T) {
	const other = "local b part{ length = 1, build = function() b = buffer{ pixel = function() return 1 end } end }\n"
	for script, want := range map[string]string{
		"\neffect{}":                      "needs a function for pixel",
		"\n" + effectOf("scale = 0,", ""): "from 1 to 256",
		"\n" + effectOf(`ramp = ramp(2, "#000"), colors = {},`, ""):           "not both",
		effectOf("", "\nreturn x, y"):                                         "returns a number, a colour",
		effectOf("", "\nreturn #{x, y}"):                                      "table",
		effectOf("", "\nreturn screen.last:get(x, y)"):                        "feedback = true",
		effectOf("", "\nreturn ease('in_qaud', x)"):                           "no such easing",
		"local p = sineplasma{} " + effectOf("", "\nreturn p:get(x, y)"):      "sine plasma",
		effectOf("", "\nreturn clamp(vec(x, y, 0))"):                          "'clamp' was given an argument of the wrong type",
		effectOf("", "\nreturn screen.get(x, y)"):                             "'screen.get' is a method; call it with a colon",
		effectOf("", "\nscreen:pixel(x, y, '#fff')"):                          "to draw, return a colour",
		"\nframe{ behnid = true }":                                            "did you mean 'behind'?",
		"\npart{ length = 1, enter = { function(u, x) return u, x end, 1 } }": "one number",
		"\nbuffer{ pixel = function(t, x) return x, x, x, x, x end }":         "at most four",
		"\nbuffer{ pixel = function() return 1 end }:get(0, 0)":               "as the script loads",
		"\nfor i = 1, 65 do view{ camera = camera{}, size = 1 } end":          "at most 64",
		"\nview{ camera = cube{} }":                                           "made by camera{}",
		other + "cube{ texture = b }":                                         "belongs to part",
		other + effectOf("", "return b:get(x, y)"):                            "another part",
	} {
		_, err := tryLoad(t, script, Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "a.lua:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", script, err, want)
		} else if !strings.Contains(script, "return x, y") && !strings.HasPrefix(err.Error(), "a.lua:2: ") {
			t.Errorf("%q: got %v, want line 2", script, err)
		}
	}
}

func TestAFaultInDrawingIsAmongTheFramesErrors(t *testing.T) {
	const faulty = "local list = {1, 2} local function f(t, x)\nreturn list[1 + x % 2 + math.floor(t)] + 1 end\n"
	for name, use := range map[string]string{
		"effect":           "effect{ pixel = f }",
		"buffer":           "buffer{ size = 4, pixel = f }",
		"transition":       "part{ length = 2, enter = { function(u, x) return f(2 * u, x) end, 2 } }",
		"part that leaves": "part{ length = 1, build = function() effect{ pixel = f } end } part{ length = 1, enter = { 'fade', 1 } }",
	} {
		p := play(t, "scene{ size = {8, 8} } "+faulty+use)
		if _, err := p.drawn(engine.Shot{Time: 1.5}); err == nil || !strings.HasPrefix(err.Error(), "a.lua:2: ") {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := p.drawn(engine.Shot{Time: 0.5}); err != nil {
			t.Errorf("%s, at a good time: %v", name, err)
		}
	}
}

func TestAnEndlessEffectIsStoppedAndNotRunAgain(t *testing.T) {
	wantStoppedOnce(t, effectOf("", "\nwhile x >= 0 do x = x + 1 end return x"))
}

// wantStoppedOnce takes a script whose compiled code loops for ever on line 2.
func wantStoppedOnce(t *testing.T, script string) {
	t.Helper()
	p, err := tryLoad(t, script, Options{FrameLimit: 50 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.drawn(engine.Shot{}); !errors.Is(err, effect.ErrTooSlow) || !strings.HasPrefix(err.Error(), "a.lua:2: ") {
		t.Errorf("got %v", err)
	}
	if failures := p.try(1).Errors; len(failures) != 1 {
		t.Errorf("before the next frame is drawn, its errors are %v", failures)
	}
}

func TestAFunctionGivesATransitionsShares(t *testing.T) {
	picture := play(t, `scene{ size = {100, 100} } part{ length = 1, background = "#f00" }
		part{ length = 4, background = "#00f", enter = { function(u, x, y, screen)
			local _, _, b = screen:get(x, y)
			if y < 50 then return x < 50 and -1 or b end
			if x < 50 then return u end
		end, 4 } }`).picture(2)
	for _, s := range corners(red, blue, red.Mix(blue, 0.25), red) {
		if got := meanAt(picture, s.x, s.y); gap(got, s.want) > 1 {
			t.Errorf("at (%d, %d): got %v, want %v", s.x, s.y, got, s.want)
		}
	}
}

func TestASteadyFrameOfEffectsAllocatesNothing(t *testing.T) {
	p := play(t, `scene{ size = {64, 32} } cube{}
		local b = buffer{ size = 8, pixel = function(t, x, y, last) return last:get(x, y) + noise(x, t) end } `+
		effectOf("behind = true, scale = 2,", "return b:get(x, y)")+
		effectOf("feedback = true,", "local _, way = screen:ray(x, y) return screen.last:get(x, y), screen:depth(x, y), 99 * way.x + t, 99"))
	rasterizer := raster.New(2)
	defer rasterizer.Close()
	picture := image.NewPaletted(image.Rect(0, 0, 64, 32), nil)
	step := 0
	got := testing.AllocsPerRun(20, func() {
		frame := p.Frame(t.Context(), p.player, engine.Shot{Time: float64(step) / 60})
		frame.Draw(rasterizer, picture)
		if len(frame.Errors) > 0 {
			t.Fatal(frame.Errors[0])
		}
		step++
	})
	if got > 0 {
		t.Errorf("a frame allocates %g times", got)
	}
}

func TestColoursThatComeLateOrByARoundaboutWayAreFitted(t *testing.T) {
	const grey = `wall{ color = "#808080", shade = "none" }:pos(0, -20, 0):angle(-90, 0, 0) `
	wantSights(t, []sight{
		{"switched on", `local on = false ` + effectOf(`before = function(t) on = t > 0.5 end,`, `if on then return 255, 0, 0 end`), middle(red)},
		{"a list that fills", `local list = {} ` + effectOf(`before = function(t) list = { t > 0.5 and "#0f0" or nil } end,`,
			`for _, c in ipairs(list) do if x > 0 then return c end end`), middle(green)},
		{"a vec of a texel with alpha", effectOf("", `return vec(quarters:get(0, 0))`), middle(red)},
		{"a buffer of a view", grey + `local v = view{ camera = camera{}:pos(0, -15, 0):look_at(0, -20, 0), size = 8 }
			wall{ shade = "none", texture = buffer{ size = 8, pixel = function(t, x, y) return v:get(x, y) end } }`, middle(palette.RGB{128, 128, 128})},
	})
}
