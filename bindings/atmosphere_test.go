package bindings

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"
)

// The stage's wall is 10 from the camera.
func TestFogMixesByDepth(t *testing.T) {
	const redWall = ` wall{ color = "#f00", shade = "none" }`
	wantSights(t, []sight{
		{"before it", `scene{ fog = { "#00f", 11, 20 } }` + redWall, middle(red)},
		{"a quarter in", `scene{ fog = { "#00f", 5, 25 } }` + redWall, middle(red.Mix(blue, 0.25))},
		{"past it", `scene{ fog = { "#00f", 1, 9 } }` + redWall, middle(blue)},
		{"after the light", `scene{ fog = { "#00f", 0, 20 } } wall{ color = "#f00" } sun(0.5)`, middle(rgb{64, 0, 128})},
		{"fog = false", `scene{ fog = { "#00f", 1, 9 } } wall{ color = "#f00", shade = "none", fog = false }`, middle(red)},
		{"a part's own", `part{ length = 2, fog = { "#00f", 0, 20 }, build = function()` + redWall + ` end }`, middle(red.Mix(blue, 0.5))},
		{"added light fades to nothing", `scene{ fog = { "#00f", 0, 20 } } wall{ color = "#f00", shade = "none", blend = "add" }`, middle(rgb{128, 0, 0})},
	})
}

func TestOpacityAndAddedLight(t *testing.T) {
	over := func(options string) string {
		return `wall{ color = {0, 100, 200}, shade = "none" }:pos(0, 1, 0) wall{ color = {200, 100, 100}, shade = "none", ` + options + ` }`
	}
	wantSights(t, []sight{
		{"opacity", over(`opacity = 0.25`), middle(rgb{50, 100, 175})},
		{"none", over(`opacity = 0`), middle(rgb{0, 100, 200})},
		{"a function", over(`opacity = function(t) return 0.6 * t end`), middle(rgb{120, 100, 140})},
		{"with transparent", over(`opacity = 0.5, transparent = 1`), middle(rgb{50, 100, 175})},
		{"add", over(`blend = "add"`), middle(rgb{200, 200, 255})},
		{"add with an opacity", over(`blend = "add", opacity = 0.25`), middle(rgb{50, 125, 225})},
		{"add twice", strings.Repeat(`wall{ color = {100, 40, 0}, shade = "none", blend = "add" } `, 2), middle(rgb{200, 80, 0})},
		{"three lights", `for _, c in ipairs{ "#f00", "#0f0", "#00f" } do wall{ color = c, shade = "none", blend = "add" } end cube{}:pos(0, 0, 99)`, middle(white)},
		{"dots", `particles{ count = 2, color = {100, 40, 0}, blend = "add", size = 8, place = function() return 0, 0, 0 end }`, middle(rgb{200, 80, 0})},
	})
}

func TestShadows(t *testing.T) {
	// N·L is 0.6, so what is 3 before the wall at x = 4 shadows its middle.
	const (
		sunlight = `scene{ ambient = 0.2 } light{ shadows = true }:pos(4, -3, 0) `
		lit      = sunlight + `wall{ color = "#fff" } `
		place    = `:pos(4, -3, 0) `
		caster   = `cube{}` + place
	)
	shadow, none := []spot{{50, 50, grey(0.2)}, {25, 50, grey(0.8)}}, middle(grey(0.8))
	wantSights(t, []sight{
		{"take the light away", lit + caster, shadow},
		{"and no other", lit + caster + `sun(0.2)`, middle(grey(0.4))},
		{"of the first such light alone", lit + caster + `light{ shadows = true, intensity = 0.5 }:pos(4, -3, 0)`, middle(grey(0.5))},
		{"on a flat face", sunlight + `wall{ color = "#fff", shade = "flat" }` + caster, shadow},
		{"on a texture", sunlight + `wall{ texture = texture{ size = 1, pixel = function() return "#fff" end }, mipmap = true }` + caster, shadow},
		{"on none that is unlit", sunlight + `wall{ color = "#fff", shade = "none" }` + caster, middle(white)},
		{"under fog", lit + caster + `scene{ fog = { "#00f", 0, 20 } }`, middle(grey(0.2).Mix(blue, 0.5))},
		{"in a part", `part{ length = 2, ambient = 0.2, build = function() light{ shadows = true }:pos(4, -3, 0) wall{ color = "#fff" }` + caster + `end }`, shadow},
		{"from outside the picture", lit + `cube{}:pos(20, -15, 0)`, shadow},
		{"of what moves", lit + `cube{}:pos(4, -3, 9):move(0, 0, -9)`, shadow},
		{"of a light that moves", `scene{ ambient = 0.2 } light{ shadows = true }:pos(4, -3, 9):move(0, 0, -9) wall{ color = "#fff" }` + caster, shadow},
		{"of a sheet's back", lit + `plane{}:angle(-90, 0, 0)` + place, shadow},
		{"of a mirror's back", lit + `plane{ mirror = true }:angle(-90, 0, 0)` + place, shadow},
		{"of a brick", lit + `object{ mesh = brick("b", function() genPrimBrick(2, 2, 6) end) }:pos(3, -4, -1)`, shadow},
		{"of copies", lit + `particles{ count = 1, mesh = cube{}:disable().mesh, place = function() return 4, -3, 0 end }`, shadow},
		{"of what is half there", lit + `cube{ opacity = 0.5 }` + place, shadow},
		{"not of what is fainter", lit + `cube{ opacity = 0.4 }` + place, none},
		{"not of added light", lit + `cube{ blend = "add" }` + place, none},
		{"not of what is disabled", lit + `cube{}:disable()` + place, none},
		{"with holes", lit + `wall{ size = 4, texture = quarters, cutout = true }` + place, []spot{{45, 45, grey(0.2)}, {55, 55, grey(0.8)}}},
		{"in a mirror", `scene{ ambient = 0.2 } light{ shadows = true }:pos(4, 3, 0) wall{ mirror = true, size = 6 }
			wall{ color = "#fff", size = 40 }:angle(-90, 0, 0):pos(0, -12, 0) cube{ size = 4 }:pos(8, -6, 0)`, []spot{{50, 50, grey(0.2)}, {60, 60, grey(0.8)}}},
		{"in a view", lit + caster + `eye:pos(0, -10, 90) wall{ shade = "none", texture = view{ camera = camera{ fov = 90 }:disable(), size = 100 } }:pos(0, 0, 90)`, shadow},
	})
}

func TestOnlyADirectionalLightCastsShadows(t *testing.T) {
	_, err := tryLoad(t, "\nlight{ kind = \"point\", shadows = true }", Options{})
	if err == nil || !strings.Contains(err.Error(), "a.lua:2") || !strings.Contains(err.Error(), `"directional"`) {
		t.Errorf("got %v", err)
	}
}

// differing counts the pixels of b that are unlike those of a, so much further right.
func differing(a, b *image.Paletted, shift int) (count int) {
	const unlike = 12
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() - shift {
			if gap(colorAt(a, x+shift, y), colorAt(b, x, y)) > unlike {
				count++
			}
		}
	}
	return count
}

func TestAConvexShapeHasNoAcne(t *testing.T) {
	for _, shape := range []string{`sphere{ radius = 3 }`, `sphere{ radius = 3, shade = "flat" }`, `cylinder{ radius = 2, height = 4 }`, `cube{ size = 4 }`} {
		script := func(shadows bool) *playing {
			return play(t, fmt.Sprintf(`scene{ size = {320, 240} } light{ kind = "directional", shadows = %t }:pos(5, -1, 3) %s:rot(31, 17, 43)`, shadows, shape))
		}
		with, without := script(true), script(false)
		for time := range 8 {
			if count := differing(with.picture(float64(time)), without.picture(float64(time)), 0); count > 0 {
				t.Errorf("%s shadows %d of its own pixels at %d s", shape, count, time)
			}
		}
	}
}

// The sun is a little steeper than the steepest of the waves, and so strong that the least speck shows.
func TestGrazedHollowsHaveAlmostNoAcne(t *testing.T) {
	picture := func(shadows bool) *image.Paletted {
		return play(t, fmt.Sprintf(`scene{ size = {320, 240} } camera{}:pos(3, -9, 8):look_at(0, 0, 0)
			light{ kind = "directional", shadows = %t, intensity = 4 }:pos(-10, 0, 4.9)
			plane{ size = 30, segments = 24, shade = "flat" }:deform(function(t, x, y) return x, y, 0.4 * math.sin(x) * math.cos(y) end)`, shadows)).picture(0)
	}
	if count := differing(picture(true), picture(false), 0); count > 320*240/5000 {
		t.Errorf("the waves shadow %d of their own pixels", count)
	}
}

// Smooth shading lights the foot of a slope that is turned from the sun, and the ridge before it must take that away.
func TestAValleyBehindARidgeIsDark(t *testing.T) {
	picture := play(t, `scene{ size = {320, 240}, ambient = 0 } camera{}:pos(0, -0.1, 20):look_at(0, 0, 0)
		light{ shadows = true, intensity = 3 }:pos(-10, 0, 3)
		plane{ size = 40, segments = 30, color = "#fff" }:deform(function(t, x, y) return x, y, -1.5 * math.cos(x / 1.5) end)`).picture(0)
	for x := 130; x < 180; x++ {
		if got := colorAt(picture, x, 120); gap(got, grey(0)) > 2 {
			t.Errorf("column %d is %v", x, got)
		}
	}
}

// The poles leave hardly a texel in the maps, so the roof is the only layer there.
func TestWhatIsThinnerThanATexelStillShowsAShadow(t *testing.T) {
	picture := func(shadows bool) *image.Paletted {
		return play(t, fmt.Sprintf(`scene{ size = {320, 240}, background = "#000", ambient = 0 } camera{}:pos(0, -12, 0):look_at(0, 0, 0)
			light{ kind = "directional", shadows = %t }:pos(0, -1, 2)
			cube{ size = {40, 40, 1} }:pos(0, 0, 30)
			for i = 0, 59 do cube{ size = {0.02, 0.02, 0.5} }:pos(0.61 * (i %% 12 - 6), 0, math.floor(i / 12) - 2) end`, shadows)).picture(0)
	}
	black := play(t, `scene{ size = {320, 240}, background = "#000" }`).picture(0)
	if count := differing(picture(false), black, 0); count < 100 {
		t.Fatalf("only %d pixels show the poles", count)
	}
	if count := differing(picture(true), black, 0); count > 0 {
		t.Errorf("%d pixels under the roof are lit", count)
	}
}

// In a second the camera moves the wall by 4 pixels, which is no whole number of a map's texels.
func TestAShadowsEdgeDoesNotCrawlAsTheCameraMoves(t *testing.T) {
	p := play(t, stage+`light{ shadows = true }:pos(4, -3, 1) wall{ color = "#fff", size = 40 } torus{ radius = 4 }:pos(20, -15, 5):angle(70, 0, 20)
		eye:move(0.8, 0, 0)`)
	first := p.picture(0)
	if count := differing(first, p.picture(1), 0); count < 100 {
		t.Fatalf("only %d pixels show that the shadow moved", count)
	}
	for time := 1; time < 4; time++ {
		if count := differing(first, p.picture(float64(time)), 4*time); count > 0 {
			t.Errorf("after %d s, %d pixels of the wall have changed", time, count)
		}
	}
}

func TestAFarMipmappedTextureShowsItsMeanColour(t *testing.T) {
	far := func(texture string) string {
		return `function checks(a, b) return function(x, y) return (x + y) % 2 == 0 and a or b end end
			wall{ shade = "none", mipmap = true, texture_scale = 77, texture = ` + texture + ` }`
	}
	purple := middle(red.Mix(blue, 0.5))
	wantSights(t, []sight{
		{"a picture", far(`texture{ size = 8, pixel = checks("#f00", "#00f") }`), purple},
		{"of an odd size", far(`texture{ size = {14, 6}, pixel = checks("#f00", "#00f") }`), purple},
		{"a gradient", far(`texture{ size = 8, colors = {"#f00", "#0f0", "#00f"}, pixel = checks(0, 255) }`), purple},
		{"a ramp, by index", far(`texture{ size = 8, ramp = ramp(33, "#f00", "#0f0", "#00f"), pixel = checks(0, 32) }`), middle(green)},
		{"which follows its fade", far(`texture{ size = 8, ramp = ramp(33, "#000", "#0f0"):fade(1, "#f00", "#00f"), pixel = checks(0, 32) }`), purple},
		{"raw slots", `palette:setpali(10, 1, "#f00"):setpali(11, 1, "#00f"):setpali(90, 1, "#800080") ` + far(`texture{ size = 8, pixel = checks(10, 11) }`), purple},
		{"a buffer", far(`buffer{ size = 8, colors = {"#f00", "#00f"}, pixel = function(t, x, y) return (x + y) % 2 * 255 * t end }`), purple},
		{"holes add no colour", far(`texture{ size = 8, pixel = function(x) return x % 4 == 0 and "#00f0" or "#f00" end }, cutout = true`), middle(red)},
		{"near, it is itself", `wall{ shade = "none", mipmap = true, texture = quarters }`, corners(red, green, blue, white)},
	})
}

func TestMipmapsKeepAFarFloorFromShimmering(t *testing.T) {
	shimmer := func(mipmap bool) (sum float64) {
		p := play(t, stage+fmt.Sprintf(`eye:move(0.3, 1, 0) plane{ size = 400, shade = "none", mipmap = %t, texture_scale = 100,
			texture = texture{ size = 16, pixel = function(x, y) return hash(x, y) < 0.5 and "#000" or "#fff" end } }:pos(0, 0, -2)`, mipmap))
		before, after := p.picture(0), p.picture(0.1)
		for i := range 100 * 8 {
			sum += math.Abs(float64(colorAt(before, i%100, 51+i/100)[0]) - float64(colorAt(after, i%100, 51+i/100)[0]))
		}
		return sum / 800
	}
	if with, without := shimmer(true), shimmer(false); with > without/10 {
		t.Errorf("a far pixel changes by %.1f with mipmaps, and %.1f without", with, without)
	}
}

func TestASkyKeepsItsColoursBesideFogAndAGlow(t *testing.T) {
	const sky = `scene{ size = {160, 360} } sky.gradient{ "#2a3a70", "#8a6a90", "#d9a98c" } camera{}:look_at(0, 10, 5)`
	const behindTheCamera = ` scene{ fog = { "#d9a98c", 8, 60 } }
		for _, c in ipairs{ "#c9a880", "#e8d8c0", "#b06040", "#e04020", "#30a0b0" } do sphere{ color = c }:pos(0, -50, 0) end
		sphere{ color = "#f83", blend = "add" }:pos(0, -50, 0)`
	alone, crowded := play(t, sky).picture(0), play(t, sky+behindTheCamera).picture(0)
	sum, count := 0.0, 0.0
	for y := 8; y < 352; y += 4 {
		sum += gap(meanAt(alone, 80, y), meanAt(crowded, 80, y))
		count++
	}
	if mean := sum / count; mean > 2.5 {
		t.Errorf("the sky is off by %.2f on average", mean)
	}
}
