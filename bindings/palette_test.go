package bindings

import "testing"

func TestPaletteMovesReachWhatIsMixedInTrueColour(t *testing.T) {
	// The ramp is red at first, and blue by the time of the picture.
	const turning = `r = ramp(16, "#f00") r:at(0.5):fade(0, "#00f") painted = texture{ size = 4, ramp = r, pixel = function() return 3 end } `
	const behind = `wall{ ramp = r }:pos(0, 1, 0) `
	wantSights(t, []sight{
		{"glass before a ramp", turning + behind + `wall{ color = "#0f0", shade = "none", transparent = 1 }`, middle(blue.Mix(green, 0.5))},
		{"glass of a ramp", turning + `wall{ color = "#0f0", shade = "none" }:pos(0, 1, 0) wall{ ramp = r, transparent = 1 }`, middle(blue.Mix(green, 0.5))},
		{"a sky", turning + `sky.cube{ shader = painted }`, middle(blue)},
		{"a sky's blend", turning + `sky.cube{ shader = sky.shader{ { texture = painted },
			{ texture = texture{ pixel = function() return "#00ff0080" end }, blend = true } } }`, middle(blue.Mix(green, 0.5))},
		{"a mirror's haze", turning + `wall{ ramp = r, cull = false, size = 200 }:pos(0, -11, 0) wall{ mirror = true, color = "#0f0", mirror_haze = 0.5 }`, middle(blue.Mix(green, 0.5))},
		{"an environment map", turning + `wall{ texture = painted, environment = texture{ pixel = function() return "#0f0" end }, environment_mode = "average" }`, middle(blue.Mix(green, 0.5))},
		{"halfway through a fade", `r = ramp(16, "#f00"):fade(2, "#00f") ` + behind + `wall{ color = "#000", transparent = 1 }`, middle(red.Mix(blue, 0.5).Mix(black, 0.5))},
		{"a cycle", `r = ramp(2, "#f00", "#00f"):cycle(1) sky.cube{ shader = texture{ ramp = r, pixel = function() return 0 end } }`, middle(blue)},
		{"a command", `palette:setpali(9, 1, "#f00", "#f00"):at(0.5):setpali(9, 1, "#00f", "#00f")
			wall{ slots = {9, 1} }:pos(0, 1, 0) wall{ color = "#0f0", shade = "none", transparent = 1 }`, middle(blue.Mix(green, 0.5))},
		{"in a part", `part{ length = 0.25 } part{ length = 2, build = function() ` + turning + `sky.cube{ shader = painted } end }`, middle(blue)},
	})
}

func TestAFadeTakesOverFromOneUnderWay(t *testing.T) {
	// At 0.5 s the first fade has come a quarter of the way.
	const fades = `r = ramp(4, "#000"):fade(2, "#f00") wall{ ramp = r } r:at(0.5):fade(1, "#00f") `
	wantSights(t, []sight{
		{"from the colour of the moment", fades, middle(black.Mix(red, 0.25).Mix(blue, 0.5))},
		{"and the first does not come back", `r = ramp(4, "#000"):fade(2, "#f00") wall{ ramp = r } r:at(0.5):fade(0.25, "#00f")`, middle(blue)},
	})
}
