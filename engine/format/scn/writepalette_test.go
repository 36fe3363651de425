package scn

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/palette"
)

func colorGap(a, b palette.RGB) (largest int) {
	for k := range a {
		largest = max(largest, int(a[k])-int(b[k]), int(b[k])-int(a[k]))
	}
	return largest
}

func checkPalette(t *testing.T, scene *engine.Scene, options format.Options, limit int) export {
	t.Helper()
	x := encode(t, scene, options)
	before, after := engine.NewPlayer(scene), engine.NewPlayer(x.back)
	for time := 0.0013; time < x.back.Length; time += 0.037 {
		want, got := before.Palette(time+options.From), after.Palette(time)
		for slot := range want {
			if colorGap(want[slot], got[slot]) > limit {
				t.Fatalf("slot %d at %v s is %v, not %v, in\n%.4000s", slot, time, got[slot], want[slot], x.text())
			}
		}
	}
	return x
}

func withRamp(stops ...palette.RGB) (*engine.Scene, *palette.Ramp) {
	scene := script()
	ramp, _ := scene.Palette.AddRamp(32, stops, lua(3))
	return scene, ramp
}

func TestARampReachesItsLastColour(t *testing.T) {
	scene, ramp := withRamp(palette.RGB{16, 0, 8}, palette.RGB{255, 96, 16}, palette.RGB{255, 255, 255})
	x := checkPalette(t, scene, format.Options{}, 1)
	if last := engine.NewPlayer(x.back).Palette(0)[ramp.Base+31]; last != (palette.RGB{255, 255, 255}) || len(x.back.Palette.Commands) > 5 {
		t.Errorf("the last colour is %v, from\n%s", last, x.text())
	}
}

func TestAFadeToBlackIsOneCommand(t *testing.T) {
	scene := showcase()
	step(&scene.Palette.Tints, 8, palette.Tint{Duration: 2, Amount: 1})
	if text := checkPalette(t, scene, format.Options{}, 2).text(); strings.Count(text, "fadepali") != 1 {
		t.Errorf("not one fade in\n%s", text)
	}
}

func TestAFadeInOverSeveralRampsNeedsNoSteps(t *testing.T) {
	scene := script()
	for i := range uint8(6) {
		_, _ = scene.Palette.AddRamp(40, []palette.RGB{{}, {255, 40 * i, 0}}, lua(1))
	}
	step(&scene.Palette.Tints, 0, palette.Tint{Amount: 1})
	step(&scene.Palette.Tints, 0, palette.Tint{Duration: 2})
	for _, c := range checkPalette(t, scene, format.Options{}, 8).back.Palette.Commands {
		if c.Time != 0 && c.Time != 2 {
			t.Fatalf("a step at %v s", c.Time)
		}
	}
}

func TestMoreFadesThanTheEngineHasBecomeSteps(t *testing.T) {
	scene := script()
	for i := range 11 {
		scene.Palette.Commands = append(scene.Palette.Commands, palette.Command{Time: 1, Duration: 2, Base: 16 * i, Count: 16, To: palette.RGB{200, uint8(20 * i), 0}})
	}
	if x := checkPalette(t, scene, format.Options{}, 4); len(x.Losses) > 0 {
		t.Errorf("losses %v", x.Losses)
	}
}

func TestACycleTooLongForTheListIsThinnedAndNamed(t *testing.T) {
	scene, ramp := withRamp(palette.RGB{}, palette.RGB{200, 100, 0})
	scene.Length = 100
	step(&ramp.Cycle, 0, 30)
	x := encode(t, scene, format.Options{})
	count := len(x.back.Palette.Commands)
	if count > paletteRoom || count < paletteRoom/2 || len(x.Losses) != 1 || x.Losses[0].Pos != lua(3) {
		t.Errorf("%d commands, losses %v", count, x.Losses)
	}
}

func TestRandomPalettesKeepTheirColours(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 94))
	color := func() palette.RGB {
		return palette.RGB{uint8(random.IntN(256)), uint8(random.IntN(256)), uint8(random.IntN(256))}
	}
	time := func() float64 { return float64(random.IntN(60)) / 10 }
	duration := func() float64 { return float64(random.IntN(2)*random.IntN(20)) / 10 }
	for round := range 100 {
		scene, ramp := withRamp(color(), color())
		scene.Length, scene.Background = 8, color()
		for range random.IntN(4) {
			scene.Palette.Commands = append(scene.Palette.Commands, palette.Command{
				Time: time(), Duration: duration(), Base: 32 * random.IntN(4), Count: 32, From: color(), To: color(),
			})
		}
		for range random.IntN(3) {
			step(&ramp.Fades, time(), palette.RampFade{Duration: duration(), Stops: []palette.RGB{color(), color()}})
		}
		for range random.IntN(3) {
			step(&ramp.Cycle, time(), float64(random.IntN(13)-6))
		}
		for range random.IntN(3) {
			step(&scene.Palette.Tints, time(), palette.Tint{Duration: 1 + duration(), Color: color(), Amount: float64(random.IntN(3)) / 2})
		}
		if x := checkPalette(t, scene, format.Options{From: float64(round % 3 / 2 * 3)}, 6); len(x.Losses) > 0 {
			t.Errorf("losses %v", x.Losses)
		}
	}
}
