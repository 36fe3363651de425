package bindings

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine/palette"
)

type rgb = palette.RGB

func TestALoneCubeIsLit(t *testing.T) {
	picture := play(t, `cube{}`).picture(0)
	near, far := meanAt(picture, 270, 190), meanAt(picture, 370, 290)
	if colorAt(picture, 0, 0) != black || far[0] < 100 || near[0] <= far[0] {
		t.Errorf("the face runs from %v to %v", near, far)
	}
}

func TestLights(t *testing.T) {
	const flat = `wall{ color = "#fff", shade = "flat" } `
	wantSights(t, []sight{
		{"directional", flat + `sun(1, 3, -4, 0)`, middle(grey(0.8))},
		{"they add to the ambient", flat + `scene{ ambient = 0.1 } sun(0.2) sun(0.3)`, middle(grey(0.6))},
		{"point_angle", flat + `light{ intensity = 0.5 }:pos(40, -30, 0)`, middle(grey(0.3))},
		{"point", flat + `light{ kind = "point", half_distance = 5 }:pos(3, -4, 0)`, middle(grey(0.4))},
		{"point_distance", flat + `light{ kind = "point_distance", half_distance = 10 }:pos(3, 4, 0)`, middle(grey(0.875))},
		{"lamp", flat + `light{ kind = "lamp" }:pos(6, -8, 0)`, middle(grey(0.4))},
		{"an intensity of t", flat + `sun(function(t) return t / 4 end)`, middle(grey(0.25))},
		{"disabled", flat + `sun(1):at(0.5):disable()`, middle(black)},
		{"from behind", flat + `sun(1, 0, 1, 0)`, middle(black)},
		{"backlit", `wall{ color = "#fff", backlit = true } sun(0.5, 0, 1, 0)`, middle(grey(0.5))},
		{"gouraud", `wall{ color = "#fff" } light{ kind = "point_distance", half_distance = 20 }:pos(-10, 0, 10)`, []spot{{25, 25, grey(0.75)}, {75, 75, grey(0.25)}}},
		{"fade_distance", `wall{ color = "#fff", fade_distance = 40 } sun(0)`, middle(grey(0.75))},
		{"a material's own ambient", `wall{ color = "#fff", ambient = 0.4 } sun(0)`, middle(grey(0.4))},
		{"static light", `sun(0) object{ color = "#fff", shade = "gouraud", mesh = mesh{
			points = {{-10, 0, -10}, {10, 0, -10}, {10, 0, 10}, {-10, 0, 10}}, faces = {{1, 2, 3, 4, light = {0, 1, 1, 0}}} } }`,
			corners(grey(0.25), grey(0.75), grey(0.25), grey(0.75))},
	})
}

func TestMaterials(t *testing.T) {
	k := math.Sin(0.5 * math.Pi / 2)
	const behind = `wall{ color = "#00f", shade = "none" }:pos(0, 1, 0) `
	wantSights(t, []sight{
		{"unlit", `wall{ color = "#f80", shade = "none" }`, middle(rgb{255, 136, 0})},
		{"plush's ramp", `wall{ ambient = {0, 0, 40}, diffuse = {200, 0, 0}, specular = {0, 200, 0}, shininess = 2 } sun(0.5)`,
			middle(rgb{uint8(200 * k), uint8(200 * k * k), 40})},
		{"plush's defaults", `wall{ diffuse = 0.5 } sun(0.5)`, middle(grey(0.5*k + 0.5*k*k*k*k))},
		{"unlit shows the ambient", `wall{ ambient = "#804", shade = "none" }`, middle(rgb{136, 0, 68})},
		{"an ambient colour glows", `wall{ color = "#f00", ambient = "#00f" } sun(0.5)`, middle(rgb{128, 0, 255})},
		{"gradients", `wall{ color = "#fff", gradients = 3, shade = "flat" } sun(0.9)`, middle(grey(0.5))},
		{"a ramp", `wall{ ramp = ramp(33, "#f00", "#0f0", "#00f") } sun(0.5)`, middle(green)},
		{"slots", `palette:setpali(10, 10, "#000", "#f00") wall{ slots = {10, 9} } sun(0.5)`, middle(rgb{102, 0, 0})},
		{"options on top of a material", `wall{ material = material{ color = "#f00", shade = "none" }, color = "#0f0" }`, middle(green)},
		{"culled", `wall{ color = "#f00", shade = "none" }:angle(-90, 0, 0)`, middle(black)},
		{"not culled", `wall{ color = "#f00", shade = "none", cull = false }:angle(-90, 0, 0)`, middle(red)},
		{"mirrored by its scale", `wall{ color = "#f00", shade = "none" }:scale(-1, 1, 1)`, middle(red)},
		{"transparent, made first", `wall{ color = "#f00", shade = "none", transparent = 3 } ` + behind, middle(blue.Mix(red, 0.25))},
		{"two transparent layers", `wall{ color = "#f00", shade = "none", transparent = 1 } wall{ color = "#00f", shade = "none", transparent = 1 }:pos(0, 1, 0)`,
			middle(rgb{128, 0, 64})},
		{"no depth test", `wall{ color = "#f00", shade = "none" } wall{ color = "#00f", shade = "none", zbuffer = false }:pos(0, 1, 0)`, middle(blue)},
		{"or", `palette:setpali(5, 1, "#0f0") wall{ slots = {4, 1}, blend = "or" } wall{ slots = {1, 1} }:pos(0, 1, 0)`, middle(green)},
		{"materials by face", `object{ color = "#f00", shade = "none", mesh = mesh{ points = {{-10, 0, -10}, {10, 0, -10}, {10, 0, 10}, {-10, 0, 10}},
			faces = {{1, 2, 3}, {1, 3, 4, material = material{ color = "#0f0", shade = "none" }}} } }`, []spot{{25, 25, green}, {75, 75, red}}},
		{"a model's own material", `model{ "ship.obj", shade = "none" }`, middle(blue)},
		{"a model repainted", `model{ "ship.obj", shade = "none", color = "#f00" }`, middle(red)},
		{"deform", `wall{ color = "#f00", shade = "none" }:deform(function(t, x, y, z) return x / 2 + 5 * t, y, z end)`, corners(black, red, black, red)},
		{"normals follow a deform", `wall{ color = "#fff" }:deform(function(t, x, y) return x, y, 0.75 * x end) sun(1)`, middle(grey(0.8))},
	})
}

func TestTextures(t *testing.T) {
	const unlit = `wall{ texture = quarters, shade = "none", `
	const half = `half = texture{ size = 1, pixel = function() return 100, 100, 100 end } `
	combined := func(mode string, want rgb) sight {
		return sight{mode, half + `wall{ environment = half, environment_mode = "` + mode + `", texture = texture{ size = 1, pixel = function() return {200, 50, 0} end } }`, middle(want)}
	}
	// A wall turned by 45 degrees runs from column 29 to the far right; its middle is at 50.
	const turned = `}:angle(90, 0, -45) `
	wantSights(t, []sight{
		{"upright", unlit + `}`, corners(red, green, blue, white)},
		{"lit", `wall{ texture = quarters } sun(0.5)`, []spot{{25, 25, rgb{128, 0, 0}}, {75, 75, grey(0.5)}}},
		{"tinted", unlit + `color = "#f0f" }`, corners(red, black, blue, rgb{255, 0, 255})},
		{"scaled", unlit + `texture_scale = {0.5, 1} }`, corners(red, red, blue, blue)},
		{"offset by t", unlit + `texture_offset = function(t) return 0, t / 2 end }`, corners(blue, white, red, green)},
		{"v runs up", unlit + `texture_scale = 0.25, texture_offset = {0.1, 0.6} }`, middle(red)},
		{"cutout", unlit + `cutout = true }`, corners(red, green, blue, black)},
		{"perspective", unlit + turned, []spot{{46, 40, red}, {54, 40, green}}},
		{"affine", unlit + `perspective = false ` + turned, []spot{{54, 70, blue}}},
		{"uvs by face", `object{ texture = quarters, shade = "none", mesh = mesh{ points = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}},
			faces = {{1, 2, 3, uvs = {{0.7, 0.7}, {0.8, 0.7}, {0.7, 0.8}}}} } }`, middle(green)},
		{"no uvs", `object{ texture = quarters, shade = "none", mesh = mesh{ points = {{-10, 0, -10}, {10, 0, -10}, {10, 0, 10}, {-10, 0, 10}}, faces = {{1, 2, 3, 4}} } }`,
			corners(red, green, blue, white)},
		{"environment", `sphere{ radius = 8, environment = quarters, shade = "none" }`, corners(red, green, blue, white)},
		{"environment_scale", `sphere{ radius = 8, environment = quarters, environment_scale = 0.5, shade = "none" }`, corners(red, red, red, red)},
		combined("add", rgb{255, 150, 100}), combined("multiply", rgb{78, 20, 0}), combined("average", rgb{150, 75, 50}),
		combined("texture_minus_environment", rgb{100, 0, 0}), combined("environment_minus_texture", rgb{0, 50, 100}),
		combined("min", rgb{100, 50, 0}), combined("max", rgb{200, 100, 100}),
		{"into a ramp that fades", `r = ramp(3, "#000", "#f00", "#fff") r:fade(1, "#000", "#0f0", "#fff")
			wall{ shade = "none", texture = texture{ size = 1, ramp = r, pixel = function() return 1 end } }`, middle(green)},
		{"light moves down the ramp", `wall{ texture = texture{ size = 1, ramp = ramp(65, "#f00", "#0f0", "#00f"), pixel = function() return 64 end } } sun(0.5)`,
			middle(rgb{4, 247, 4})},
		{"raw slots", `palette:setpali(7, 1, "#00f") wall{ texture = texture{ size = 1, pixel = function() return 7 end } }`, middle(blue)},
		{"a texel adds to slots", `palette:setpali(27, 1, "#00f") wall{ slots = {20, 1}, texture = texture{ size = 1, pixel = function() return 7 end } }`, middle(blue)},
		{"a sine plasma flows", `wall{ shade = "none", texture = sineplasma{ colors = {"#000", "#fff"}, waves = {{ speed = 30 }} } }`, middle(grey(0.75))},
		{"a missing picture", `wall{ shade = "none", texture = "gone.png" }`, []spot{{19, 19, rgb{200, 0, 200}}}},
	})
}

func TestCameras(t *testing.T) {
	const square = `wall{ size = 4, color = "#f00", shade = "none" } `
	const crossing = `wall{ color = "#f00", shade = "none" }:angle(90, 0, 20) wall{ color = "#00f", shade = "none" }:angle(90, 0, -20):pos(0, 0.1, 0) `
	left, right := func(c rgb) spot { return spot{25, 50, c} }, func(c rgb) spot { return spot{75, 50, c} }
	wantSights(t, []sight{
		{"fov is horizontal", square, []spot{{58, 50, red}, {62, 50, black}, {50, 42, red}, {50, 38, black}}},
		{"a fov of t", square + `camera{ fov = function(t) return 45 * t end }:enable()`, []spot{{72, 50, red}, {77, 50, black}}},
		{"aspect", square + `camera{ fov = 90, aspect = 2 }:enable()`, []spot{{58, 50, red}, {50, 47, red}, {50, 43, black}}},
		{"center", square + `camera{ fov = 90, center = {25, 25} }:enable()`, corners(red, black, black, black)},
		{"clip", `wall{ color = "#f00", shade = "none" } camera{ fov = 90, clip = {50, 0, 100, 50} }:enable()`, corners(black, red, black, black)},
		{"far", square + `camera{ far = 9 }:enable()`, middle(black)},
		{"near", square + `camera{ near = 11 }:enable()`, middle(black)},
		{"the first made is live", square + `camera{ far = 1 }`, middle(red)},
		{"a cut that is over", square + `camera{ far = 1 }:enable():at(0.5):disable()`, middle(red)},
		{"the last cut counts", square + `eye:at(0.6):enable() camera{ far = 1 }:at(0.5):enable()`, middle(red)},
		{"a parent's scale does not reach the lens", square + `camera{ fov = 90, parent = group{}:scale(3, 1, 1) }:enable()`, []spot{{58, 50, red}}},
		{"zbuffer", crossing, []spot{left(red), right(blue)}},
		{"none", crossing + `camera{ fov = 90, depth = "none" }:enable()`, []spot{left(blue), right(blue)}},
		{"objects", crossing + `camera{ fov = 90, depth = "objects" }:enable()`, []spot{left(red), right(red)}},
		{"front_to_back", crossing + `camera{ fov = 90, depth = "front_to_back" }:enable()`, []spot{left(red), right(blue)}},
		{"back_to_front", `wall{ color = "#f00", shade = "none" }:angle(90, 0, 20) wall{ size = 1, color = "#00f", shade = "none" }:pos(-8, -2, 0):scale(4)
			camera{ fov = 90, depth = "back_to_front" }:enable()`, []spot{{4, 50, blue}, {30, 50, red}}},
		{"a cut group", `wall{ color = "#f00", shade = "none" }:angle(90, 0, 20):setcut(4) wall{ color = "#00f", shade = "none" }:angle(90, 0, -20):pos(0, 0.1, 0):setcut(7)
			camera{ fov = 90, depth = "objects" }:enable()`, []spot{left(red), right(blue)}},
		{"two cut groups", `wall{ color = "#f00", shade = "none" }:angle(90, 0, 20):setcut(3) wall{ color = "#00f", shade = "none" }:angle(90, 0, -20):pos(0, 0.1, 0):setcut(4)
			camera{ fov = 90, depth = "objects" }:enable()`, []spot{left(red), right(red)}},
		{"a group hides its children", `wall{ color = "#f00", shade = "none", parent = group{}:disable() }`, middle(black)},
	})
}

func TestMirrors(t *testing.T) {
	// The red block is behind the camera, on the right.
	const block = `cube{ size = 6, color = "#f00", shade = "none" }:pos(12, -17, 0) `
	wantSights(t, []sight{
		{"reflects", block + `wall{ mirror = true, shade = "none", color = "#00f" }`, []spot{{75, 50, red}, {25, 50, blue}}},
		{"not what is behind it", `cube{ size = 6, color = "#f00", shade = "none" }:pos(0, 4, 0) wall{ mirror = true, shade = "none", color = "#00f" }`, middle(blue)},
		{"its own colour is lit", `wall{ mirror = true, color = "#fff" } sun(0.5)`, middle(grey(0.5))},
		{"from behind, with two sides", block + `wall{ mirror = true, shade = "none", color = "#00f", cull = false }:angle(-90, 0, 0)`, []spot{{75, 50, red}, {25, 50, blue}}},
		{"haze", block + `wall{ mirror = true, shade = "none", color = "#00f", mirror_haze = 0.5 }`, []spot{{75, 50, red.Mix(blue, 0.5)}}},
		{
			"glass in a haze", `cube{ size = 6, color = "#f00", shade = "none", transparent = 1 }:pos(12, -17, 0)
			wall{ mirror = true, shade = "none", color = "#00f", mirror_haze = 0.5 }`, []spot{{75, 50, red.Mix(blue, 0.5)}},
		},
		{
			"and in a shift", `cube{ size = 6, color = "#f00", shade = "none", transparent = 1 }:pos(12, -17, 0)
			wall{ mirror = true, shade = "none", color = "#00f", mirror_shift = 100 }`, []spot{{75, 50, red.Mix(blue, 0.5)}},
		},
		{"shift", `palette:setpali(9, 1, "#0f0") cube{ size = 6, slots = {5, 1} }:pos(12, -17, 0) wall{ mirror = true, slots = {1, 1}, mirror_shift = 4 }`, []spot{{75, 50, green}}},
		{"light is reflected too", `cube{ size = 6, color = "#fff" }:pos(0, -17, 0) sun(0.5, 0, 1, 0) wall{ mirror = true }`, middle(grey(0.5))},
		{"the sky", `sky.cube{ ft = quarters } wall{ mirror = true }`, corners(green, red, white, blue)},
		{"a block before the sky", block + `sky.cube{ ft = quarters } wall{ mirror = true }`, []spot{{75, 53, red}, {25, 53, white}}},
	})
}

func TestSkies(t *testing.T) {
	const plain = `function plain(c) return texture{ size = 1, pixel = function() return c end } end `
	side := func(name, angles string) sight {
		return sight{name, `sky.cube{ ` + name + ` = quarters } eye:pos(7, 8, 9):ypr(` + angles + `)`, corners(red, green, blue, white)}
	}
	over := func(name, pass string, want rgb) sight {
		return sight{name, plain + `sky.cube{ bk = sky.shader{ { texture = plain{200, 100, 0} }, { ` + pass + ` } } }`, middle(want)}
	}
	wantSights(t, []sight{
		side("bk", "0, 0, 0"), side("rt", "90, 0, 0"), side("ft", "180, 0, 0"), side("lf", "-90, 0, 0"), side("up", "90, 90, 0"), side("dn", "90, -90, 0"),
		{"from a file", `sky.load "night.sky"`, corners(red, green, blue, white)},
		{"behind objects", `sky.cube{ bk = quarters } wall{ size = 2000, color = "#ff0", shade = "none" }:pos(0, 500, 0)`, middle(rgb{255, 255, 0})},
		{"scroll", `sky.cube{ bk = sky.shader{ texture = quarters, scroll = {0.5, 0} } }`, corners(green, red, white, blue)},
		{"scroll adds to t", `sky.cube{ bk = sky.shader{ texture = quarters, scroll = {0, 0.25} } }`, []spot{{25, 12, blue}, {25, 37, red}}},
		{"disable", `sky.cube{ bk = quarters }:at(1):disable()`, middle(black)},
		over("blend", `texture = plain{0, 0, 255, 51}, blend = true`, rgb{160, 80, 51}),
		over("factors", `texture = plain{128, 255, 9}, blend = {"GL_DST_COLOR", "GL_ONE"}`, rgb{255, 200, 0}),
		over("alpha test fails", `texture = plain{0, 0, 255, 160}, alpha = true`, rgb{200, 100, 0}),
		over("alpha test passes", `texture = plain{0, 0, 255, 160}, alpha = {"GL_LESS", 0.7}`, blue),
		over("color alone", `texture = plain"#fff", color = "#f00"`, white),
		over("modulate", `texture = plain"#fff", color = "#f00", modulate = true`, red),
		{"depth", plain + `sky.cube{ bk = sky.shader{ texture = plain"#f00", depth = true } } sky.cube{ bk = sky.shader{ texture = plain"#00f", depth = true } }:scale(2)`, middle(red)},
		{"modifiers in order", plain + `sky.face{ shader = plain"#f00" }:rotate(90, 0, 0):translate(0, 1, 0)`, []spot{{50, 70, red}, {50, 20, black}}},
		{"modifiers the other way", plain + `sky.face{ shader = plain"#f00" }:translate(0, 1, 0):rotate(90, 0, 0)`, corners(red, red, black, black)},
		{"vertices", `sky.face{ shader = quarters, vertices = { { xyz = "0 1 0", st = "0 0" }, { xyz = {1, 1, 0}, st = {1, 0} }, { xyz = {1, 1, 1}, st = {1, 1} }, { xyz = {0, 1, 1}, st = {0, 1} } } }`,
			[]spot{{60, 10, red}, {90, 40, white}, {25, 25, black}}},
		{"gradient", `sky.gradient{ "#00f", "#f00", below = "#0f0" }`, []spot{{50, 21, red.Mix(blue, 1.0/3)}, {90, 75, green}}},
		{"dome", `sky.dome{ shader = quarters }`, corners(red, green, black, black)},
		{"a dome's range", `sky.dome{ shader = quarters, s = {0.6, 0.9}, t = {0.1, 0.4} }`, corners(white, white, black, black)},
	})
}

func TestASkyBoxHasNoSeams(t *testing.T) {
	p := play(t, stage+`scene{ background = "#f0f" } eye:rot(37, 11, 53) sky.cube{ shader = texture{ size = 1, pixel = function() return "#080" end } }`)
	for time := range 40 {
		if slices.Contains(p.picture(float64(time)/4).Pix, 0) {
			t.Fatalf("the background shows at step %d", time)
		}
	}
}

func TestTwoD(t *testing.T) {
	draw := func(name, calls string, spots []spot) sight {
		return sight{name, `wall{ color = "#444", shade = "none" } frame(function(t, screen) ` + calls + ` end)`, spots}
	}
	ground := rgb{68, 68, 68}
	wantSights(t, []sight{
		draw("rect", `screen:rect(screen.width / 2, 0, 50, 50 * t, "#f00")`, corners(ground, red, ground, ground)),
		draw("outline", `screen:rect(0, 48, 100, 50, "#fff", false)`, []spot{{50, 50, ground.Mix(white, 0.25)}, {50, 75, ground}}),
		draw("a slot", `screen:rect(0, 0, 100, 100, 0)`, middle(black)),
		draw("pixel", `for i = 0, 7 do screen:pixel(48 + i % 4, 48 + i / 4, "#fff") end`, middle(ground.Mix(white, 0.5))),
		draw("line", `screen:line(-1e9, -1e9, 1e9, 1e9, "#fff")`, middle(ground.Mix(white, 0.25))),
		draw("circle", `screen:circle(50, 50, 30, "#0f0")`, []spot{{50, 50, green}, {77, 50, green}, {75, 75, ground}}),
		draw("ring", `screen:circle(50, 50, 30, "#0f0", false)`, []spot{{50, 50, ground}, {80, 50, ground.Mix(green, 0.25)}}),
		draw("sprite", `screen:sprite(quarters, 0, 0, { scale = 50 })`, corners(red, green, blue, ground)),
		draw("project", `local x, y = screen:project(5, 0, 5) screen:circle(x, y, 4, "#00f") assert(not screen:project(0, -20, 0))`, corners(ground, blue, ground, ground)),
		draw("text", `screen:text("I", 50, -30, "#f00", { scale = 10, align = "center" }) assert(screen:text_width("é\nab", { scale = 2 }) == 32)`,
			[]spot{{47, 50, red}, {15, 50, ground}}),
		{"in the order given", `frame(function(t, s) s:rect(0, 0, 99, 99, "#f00") end) frame(function(t, s) s:rect(0, 0, 99, 99, "#00f") end)`, middle(blue)},
	})
}

func TestStarsDriftInTheirOwnSlots(t *testing.T) {
	p := play(t, `stars{}:setmaxcol(20):setspeed(0.5) torus{ color = "#f00" }:pos(0, -50, 0)`)
	first := p.picture(0)
	if top := slices.Max(first.Pix); top < 15 || top > 20 || p.frame(0).Palette[20] != white {
		t.Errorf("the brightest star has slot %d", top)
	}
	if slices.Equal(first.Pix, p.picture(1).Pix) || !slices.Equal(first.Pix, p.picture(2).Pix) {
		t.Error("at half a unit a second, the field should come round in 2 s")
	}
}

func TestCountFillsTheStarField(t *testing.T) {
	// The view is a pyramid of 0.8 by 0.556 by 0.5, which is 7.4% of the field.
	if got := len(play(t, `stars{ count = 8000 }`).frame(0).List.Dots); got < 520 || got > 670 {
		t.Errorf("%d of 8000 stars are in view", got)
	}
}

func TestTargetSCNDrawsAsThe1994Engine(t *testing.T) {
	p := play(t, `scene{ target = "scn" } camera{ fov = 20 }:pos(0, 0, 0) light{ intensity = 9 }:pos(0, 0, 0)
		palette:setpali(100, 101, "#000", "#fff") plane{ slots = {100, 101}, shade = "flat" }:angle(90, 0, 0):pos(0, 10, 0)`)
	picture := p.picture(0)
	// The square reaches 34.5 columns and 30 rows from the middle, and its level is 0.2 + 5/10.
	for point, want := range map[[2]int]uint8{{193, 129}: 170, {195, 100}: 0, {160, 130}: 0} {
		if got := picture.ColorIndexAt(point[0], point[1]); got != want && got != want-1 {
			t.Errorf("at %v: slot %d, want %d", point, got, want)
		}
	}
}

func TestABusySceneFitsThePaletteWithNoPaletteCode(t *testing.T) {
	p := play(t, stage+`
		sky.cube{ bk = texture{ size = 64, pixel = function(x, y) return lerp("#138", "#fca", y / 63) end } }
		wall{ size = 8, shade = "none", texture = texture{ size = 40, pixel = function(x, y) return 60 + 4 * x, 200 - 4 * y, 40 + 2 * x end } }
		for i = 0, 11 do wall{ size = 1.6, color = hsv(30 * i) }:pos(1.6 * i - 8.8, 0, -8) end
		sun(0.7)`)
	picture := p.picture(0)
	for i := range 40 * 40 {
		x, y := i%40, i/40
		if got, want := colorAt(picture, 30+x, 30+y), (rgb{uint8(60 + 4*x), uint8(200 - 4*y), uint8(40 + 2*x)}); gap(got, want) > 36 {
			t.Fatalf("the picture at (%d, %d): got %v, want %v", x, y, got, want)
		}
	}
	for y := 4; y < 84; y += 4 {
		if got, want := meanAt(picture, 10, y), (rgb{17, 51, 136}).Mix(rgb{255, 204, 170}, float64(y)/100); gap(got, want) > 8 {
			t.Errorf("the sky at row %d: got %v, want %v", y, got, want)
		}
	}
	for i, want := range map[int]rgb{0: red, 4: green, 8: blue} {
		if got := meanAt(picture, 6+8*i, 90); gap(got, black.Mix(want, 0.7)) > 4 {
			t.Errorf("object %d: got %v", i, got)
		}
	}
	if p.frame(0).Palette != p.frame(7).Palette {
		t.Error("the palette changed with time")
	}
}

func TestRGBTakesTheNearestWhereNoSlotIsFree(t *testing.T) {
	p := play(t, stage+"\nramp(255, '#000', '#f00')\nwall{ color = '#f01', shade = 'none' }")
	warnings := p.player.Warnings()
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "the ramp at a.lua:2 took 255") || gap(meanAt(p.picture(0), 50, 50), red) > 2 {
		t.Errorf("got %v", warnings)
	}
}

func drawing(t *testing.T, calls string) []uint8 {
	t.Helper()
	return play(t, `scene{ size = {100, 100} } frame(function(t, s) `+calls+` end)`).picture(0).Pix
}

func TestWhatShouldLookAlikeIn2DDoes(t *testing.T) {
	for calls, plain := range map[string]string{
		`s:circle(50, 50, 30, "#ff000000") s:rect(0, 0, 9, 9, "#f000") s:line(0, 0, 9, 9, {255, 0, 0, 127})`: ``,
		`s:pixel(1, 1, "#fff0") s:text("A", 0, 0, "#fff0", { shadow = "#f000" })`:                            ``,
		`s:circle(50, 50, 30, "#ff000080")`:                                                                  `s:circle(50, 50, 30, "#f00")`,
		`s:text("A", 0, 0, "#fff0", { shadow = 7 })`:                                                         `s:text("A", 1, 1, 7)`,
		`s:circle(50, 1e9 + 60, 1e9, 7)`:                                                                     `s:rect(0, 60, 100, 40, 7)`,
		`s:circle(-1e14 + 20, 50, 1e14, 7, false)`:                                                           `s:line(20, 0, 20, 99, 7)`,
		`s:rect(-1e9, 10, 1e9 + 30, 1e12, 7)`:                                                                `s:rect(0, 10, 30, 90, 7)`,
		`s:line(-2e9, -1e9, 2e9 + 2, 1e9 + 1, 7)`:                                                            `s:line(-2, -1, 200, 100, 7)`,
		`s:text("█▄", 8, 8, 7)`:                                                                              `s:rect(8, 8, 8, 16, 7) s:rect(16, 16, 8, 8, 7)`,
		`s:text("e\204\129!", 50, 8, 7, {align = "right"})`:                                                  `s:text("é!", 34, 8, 7)`,
		`s:text("日", 0, 0, 7)`:                                                                               `s:rect(1, 3, 6, 10, 7, false)`,
		`s:text("П", 0, 0, 7)`:                                                                               `s:rect(1, 3, 6, 10, 7) s:rect(3, 5, 2, 8, 0)`,
	} {
		if !slices.Equal(drawing(t, calls), drawing(t, plain)) {
			t.Errorf("%s\ndiffers from %s", calls, plain)
		}
	}
}

func TestAMeshWithMapCoordinatesLooksAsItDoesAtTheOrigin(t *testing.T) {
	const scene = `scene{ size = {100, 100} } local x, y = %d, %d
		camera{}:pos(x + 0.1, y - 0.5, 0.13)
		light{ kind = "point" }:pos(x, y - 0.2, 0.3)
		plane{ mirror = true, color = "#00f" }:pos(x, y, -0.01)
		object{ mesh = mesh{ points = {{x, y, 0}, {x + 0.21, y + 0.1, 0}, {x, y, 0.21}}, faces = {{1, 2, 3}} }, shade = "%s" }%s`
	for shade, verb := range map[string]string{"flat": "", "gouraud": `:deform(function(t, x, y, z) return x + z / 3, y, z end)`} {
		near := play(t, fmt.Sprintf(scene, 0, 0, shade, verb)).picture(0)
		far := play(t, fmt.Sprintf(scene, 4200000, 650000, shade, verb)).picture(0)
		changed, lit := 0, 0
		for i := range near.Pix {
			here, there := colorAt(near, i%100, i/100), colorAt(far, i%100, i/100)
			if gap(here, there) > 8 {
				changed++
			}
			if here[0] > 40 {
				lit++
			}
		}
		if changed > 5 || lit < 400 {
			t.Errorf("%s: %d pixels differ, of %d that show the mesh", shade, changed, lit)
		}
	}
}

func TestReflectionsPastTheLimitAreAnErrorAndThePlainMirror(t *testing.T) {
	const torus = "scene{ size = {100, 100} } plane{ mirror = true }\ntorus{ mirror = true, segments = {%d, %d}, radius = 3, color = '#f00' }:angle(60, 0, 0)"
	play(t, fmt.Sprintf(torus, 24, 12)).frame(0)
	frame := play(t, fmt.Sprintf(torus, 128, 64)).try(0)
	if len(frame.Errors) != 1 || !strings.HasPrefix(frame.Errors[0].Error(), "a.lua:2: the 8193 flat faces of the mirrors would reflect more than the limit") {
		t.Errorf("the errors are %v", frame.Errors)
	}
	if runs := frame.List.Runs; len(runs) != 1 || runs[0].Mirror != nil || len(runs[0].Batches) != 8193 {
		t.Errorf("there are %d runs", len(runs))
	}
}
