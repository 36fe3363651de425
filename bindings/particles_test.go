package bindings

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// particlesOf gives the Lua for particles with some options, each followed by a comma.
func particlesOf(options, body string) string {
	return "particles{ " + options + " place = function(t, i) " + body + " end }"
}

// inCorners gives four particles, from the top left to the bottom right, with more results after their places.
func inCorners(options, more string) string {
	return particlesOf("count = 4, "+options, "return (i - 1) % 2 * 10 - 5, 0, i > 2 and -5 or 5"+more)
}

// particleStage shows 20 units each way at y = 0, in 100 pixels.
const particleStage = `scene{ size = {100, 100} } camera{ fov = 90 } local box = cube{}:disable().mesh `

func TestWhatParticlesShow(t *testing.T) {
	const byColor = `, 4, i == 1 and 255 or 0, i == 2 and 255 or 0, i == 3 and 255 or 0`
	const greys = `ramp = ramp(4, "#000", "#fff"),`
	halfRed := black.Mix(red, 0.5)
	one := func(options, results string) string { return particlesOf("count = 1, "+options, "return "+results) }
	for name, c := range map[string]struct {
		script string
		spots  []spot
	}{
		"the material's colour": {inCorners(`size = 4, color = "#f00",`, ""), append(corners(red, red, red, red), middle(black)...)},
		"r, g, b":               {inCorners("", byColor), corners(red, green, blue, black)},
		"a colour":              {`local list = { hsv(0), hsv(120), hsv(240), vec(0, 0, 0) } ` + inCorners("", `, 4, list[i]`), corners(red, green, blue, black)},
		"a colour's name":       {one("", `vec(0, 0, 0), 4, "#0f0"`), middle(green)},
		"an index, held":        {inCorners(greys, ", 4, 2 * i - 3"), corners(black, grey(1.0/3), white, white)},
		"a place along colors":  {inCorners(`colors = { "#f00", "#00f" },`, ", 4, i % 2 * 999"), corners(blue, red, blue, red)},
		"spread along colors":   {inCorners(`size = 4, colors = { "#000", "#fff" },`, ""), corners(grey(0.125), grey(0.375), grey(0.625), grey(0.875))},
		"hidden ones":           {particlesOf(`count = 2, size = 4, color = "#f00",`, "if i == 2 then return 5, 0, 5 end"), append(corners(black, red, black, black), middle(black)...)},
		"lit meshes":            {`light{ intensity = 0 } ` + inCorners("mesh = box, ambient = 0.5,", strings.Replace(byColor, "4", "1.5", 1)), corners(halfRed, black.Mix(green, 0.5), black.Mix(blue, 0.5), black)},
		"a mesh up a ramp":      {inCorners("mesh = box, ambient = 1, "+greys, ", 1.5, i - 1"), corners(black, grey(1.0/3), grey(2.0/3), white)},
		"a sprite with a hole": {
			`local picture = texture{ size = 2, pixel = function(x, y) return 255, 255 * x, 255 * y, x + y < 2 and 255 or 0 end }
			cube{ size = {90, 1, 90}, color = "#00f", shade = "none" }:pos(0, 3, 0) ` + one("sprite = picture,", "0, 0, 0, 20"),
			corners(red, palette.RGB{255, 255, 0}, palette.RGB{255, 0, 255}, blue),
		},
		"a tinted sprite": {one(`sprite = texture{ size = 2, pixel = function() return 255, 255, 0 end },`, "0, 0, 0, 4, 0, 255, 255"), middle(green)},
		"behind an object": {
			`cube{ size = {9, 0.1, 20}, color = "#00f", shade = "none" }:pos(-5, -1, 0) ` + inCorners(`size = 4, color = "#f00",`, ""),
			corners(blue, red, blue, red),
		},
		"smaller when far":  {particlesOf(`count = 2, size = 8, color = "#f00",`, "return (2 * i - 3) * 5 * i, 10 * i - 10, 0"), []spot{{25, 35, red}, {75, 50, red}, {75, 35, black}}},
		"see-through":       {one(`color = "#f00", transparent = 1,`, "0, 0, 0, 4"), middle(halfRed)},
		"moved and scaled":  {one(`color = "#f00", parent = group{}:move(5, 0, 0),`, "0, 0, 0.5, 0.4") + ":scale(10)", corners(black, red, black, black)},
		"disabled":          {one("", "0, 0, 0, 4") + ":at(0.5):disable()", middle(black)},
		"before":            {"local x " + one(`color = "#f00", before = function(t) x = 5 * t end,`, "x, 0, 5, 4"), corners(black, red, black, black)},
		"on a part's clock": {"part{ length = 0.5 } part{ length = 1, build = function() " + one("", "10 * t, 0, 5, 4, 255, 0, 0") + " end }", corners(black, red, black, black)},
		"in a mirror":       {"plane{ size = 60, mirror = true }:angle(90, 0, 0) " + one("", "0, -15, 0, 9, 0, 255, 0"), middle(green)},
		"a mesh in a mirror": {
			"plane{ size = 60, mirror = true }:angle(90, 0, 0) " + one("mesh = box, ambient = 1,", "0, -15, 0, 4, 0, 255, 0"), middle(green),
		},
		"see-through in a hazy mirror": {
			`plane{ size = 60, mirror = true, color = "#000", mirror_haze = 0.02 }:angle(90, 0, 0) ` + one(`color = "#f00", transparent = 1,`, "0, -15, 0, 9"), middle(halfRed),
		},
		"in a view": {
			`local seen = view{ size = 16, camera = camera{}:pos(0, -40, 0) } ` + one("", "0, -30, 0, 4, 0, 255, 0") +
				effectOf("", "return seen:get(8, 8)"), middle(green),
		},
		"in both parts of a fade": {
			one("", "0, 0, 0, 4, 255, 0, 0") + ` part{ length = 0.5 } part{ length = 1, enter = { "fade", 1 } }`, middle(red),
		},
		"under an effect":     {one("", "0, 0, 0, 4, 255, 0, 0") + effectOf("", "local r, g, b = screen:get(x, y) return g, r, b"), middle(green)},
		"not for a .scn":      {`scene{ target = "scn", size = {100, 100} } ` + one("", "0, 5, 0, 40"), middle(black)},
		"absurd numbers":      {particlesOf("count = 9, mesh = box,", "local big = 10 ^ (9 * i) return big, big - big, -big, big, big - big, big, -big"), middle(black)},
		"a colour seen late":  {one("", "0, 0, 0, 4, t < 0.5 and 255 or 0, 0, t < 0.5 and 0 or 255"), middle(blue)},
		"a colour of but one": {particlesOf("count = 5000,", "return i - 3333, 0, 0, i == 3333 and 4 or 0.01, 0, i == 3333 and 255 or 0, 0"), middle(green)},
		"none":                {particlesOf("count = 0,", "return 0, 0, 0, 4"), middle(black)},
	} {
		t.Run(name, func(t *testing.T) {
			picture, err := play(t, particleStage+c.script).drawn(engine.Shot{Time: 1})
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range c.spots {
				if got := meanAt(picture, s.x, s.y); gap(got, s.want) > 7 {
					t.Errorf("at (%d, %d): got %v, want %v", s.x, s.y, got, s.want)
				}
			}
		})
	}
}

func TestParticlesKeepTheirPaletteAndTheirClock(t *testing.T) {
	p := play(t, particleStage+"part{ length = 1 } part{ length = 9, build = function() "+
		particlesOf("count = 700,", "return 9 * math.sin(i + t), 0, i / 40 - 9, 1, hsv(i + 40 * t)")+" end }")
	early, late := p.picture(2), p.picture(7)
	if bytes.Equal(early.Pix, late.Pix) || !slices.Equal(early.Palette, late.Palette) {
		t.Error("the pixels should change, and the palette not")
	}
	p.player = engine.NewPlayer(p.Scene.OnOneClock())
	if again := p.picture(7); !bytes.Equal(again.Pix, late.Pix) {
		t.Error("the scene on one clock has another picture")
	}
}

func TestBadParticlesAreRefusedAtLoad(t *testing.T) {
	const good = "return i, 0, 0"
	bad := func(options string) string { return "\n" + particlesOf(options, good) }
	for script, want := range map[string]string{
		"\nparticles{ count = 1 }":               "needs a function for place",
		bad(""):                                  "count",
		bad("count = 1e9,"):                      "from 0 to 1000000",
		bad("count = 1e6, mesh = torus{}.mesh,"): "limit of 50000000 triangles",
		bad("count = 4e4, mesh = torus{}.mesh,"): "--memory-limit",
		bad(`count = 1, mesh = cube{}.mesh, sprite = "logo.png",`):           "not both",
		bad(`count = 1, texture = "logo.png",`):                              "sprite =",
		bad(`count = 1, color = "#fff", colors = { "#fff" },`):               "just one of",
		bad("count = 1, material = material{ mirror = true },"):              "cannot be mirrors",
		bad("count = 1,") + ":deform(function() end)":                        "not by particles{}",
		"\nfor i = 1, 99 do " + particlesOf("count = 1e6,", good) + " end":   "limit",
		"\n" + particlesOf("count = 1,", "return i, i"):                      "place returns x, y, z",
		"\n" + particlesOf("count = 1,", "return i, i, i, 1, i"):             "needs ramp, colors or slots",
		"\n" + particlesOf("count = 1,", "return i, i, i, 1, i, i"):          "place returns x, y, z",
		"local n = 0 " + particlesOf("count = 1,", "\nn = i return i, i, i"): "'n'",
		particlesOf("count = 1,", "\nreturn #{ i }, 0, 0") + ":disable()":    "table",
	} {
		_, err := tryLoad(t, script, Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "a.lua:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q on line 2", script, err, want)
		}
	}
}

func TestAFaultInPlaceIsAmongTheFramesErrors(t *testing.T) {
	p := play(t, particleStage+"local list = {1, 2} "+particlesOf(`count = 2000, color = "#f00",`, "\nreturn 0, 0, 0, list[1 + i % 2 + math.floor(t)] + 4"))
	for _, at := range []float64{0.5, 1.5, 0.5} {
		picture, err := p.drawn(engine.Shot{Time: at})
		isFaulty := err != nil && strings.HasPrefix(err.Error(), "a.lua:2: ")
		if isShown := colorAt(picture, 50, 50) == red; isFaulty != (at > 1) || isShown == isFaulty {
			t.Errorf("at %g s: the error is %v, and shown is %t", at, err, isShown)
		}
	}
}

func TestAnEndlessPlaceIsStoppedAndNotRunAgain(t *testing.T) {
	wantStoppedOnce(t, particlesOf("count = 5000,", "\nwhile i >= 0 do i = i + 1 end return i, 0, 0"))
}

func TestASteadyFrameOfParticlesAllocatesNothing(t *testing.T) {
	const body = "return 9 * math.sin(i + t), 0, 9 * hash(i), 0.3, hsv(i)"
	p := play(t, particleStage+particlesOf("count = 3000,", body)+particlesOf("count = 300, mesh = box,", body))
	rasterizer := raster.New(2)
	defer rasterizer.Close()
	picture := image.NewPaletted(image.Rect(0, 0, 100, 100), nil)
	step := 0
	got := testing.AllocsPerRun(20, func() {
		frame := p.frame(float64(step) / 60)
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
