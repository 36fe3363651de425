package scn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/canvas"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// addPart makes the first part at line 101, the next at 102 and so on.
func addPart(scene *engine.Scene, length float64) *engine.DemoPart {
	part := scene.AddPart(fmt.Sprint("p", len(scene.Parts)+1), length)
	part.Source = lua(100 + len(scene.Parts))
	return part
}

func addTo(scene *engine.Scene, part *engine.DemoPart, kind engine.Kind, name string, verbs ...motion.Verb) *engine.Node {
	node := add(scene, kind, nil, name, verbs...)
	node.Part = part
	node.Motion.Start = part.Start
	return node
}

func countOf(scene *engine.Scene, kind engine.Kind) int {
	return len(slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *engine.Node) bool { return n.Kind != kind }))
}

// A paletteDice fills scores at random, with times in tenths so that they often meet.
type paletteDice struct{ *rand.Rand }

func (d paletteDice) color() palette.RGB {
	return palette.RGB{uint8(d.IntN(256)), uint8(d.IntN(256)), uint8(d.IntN(256))}
}

func (d paletteDice) fill(scene *engine.Scene, part *engine.DemoPart, tenths int) {
	time := func() float64 { return float64(d.IntN(tenths)) / 10 }
	duration := func() float64 { return float64(min(d.IntN(4), 1)*d.IntN(25)) / 10 }
	score := &scene.Palette
	if part != nil {
		score = &part.Palette
	}
	for range d.IntN(4) {
		score.Commands = append(score.Commands, palette.Command{Time: time(), Duration: duration(), Base: 32 * d.IntN(2), Count: 32, From: d.color(), To: d.color()})
	}
	ramp, _ := scene.AddRamp(part, 32, []palette.RGB{d.color(), d.color()}, lua(1))
	for range d.IntN(3) {
		step(&ramp.Fades, time(), palette.RampFade{Duration: duration(), Stops: []palette.RGB{d.color(), d.color()}})
	}
	if d.IntN(3) == 0 {
		step(&ramp.Cycle, time(), float64(d.IntN(13)-6))
	}
	if d.IntN(3) == 0 {
		step(&score.Tints, time(), palette.Tint{Duration: 1 + duration(), Color: d.color(), Amount: float64(d.IntN(3)) / 2})
	}
}

func TestRandomPartsKeepTheirPalettes(t *testing.T) {
	dice := paletteDice{rand.New(rand.NewPCG(19, 94))}
	for round := range 96 {
		scene := script()
		scene.Target = engine.Target(round % 2)
		dice.fill(scene, nil, 40)
		for range 3 {
			part := addPart(scene, 1+float64(dice.IntN(10))/10)
			part.Background = new(dice.color())
			dice.fill(scene, part, 15)
		}
		var options format.Options
		switch round / 2 % 4 {
		case 1:
			options.From = 1.5
		case 2:
			scene = scene.Alone(scene.Parts[2])
		case 3:
			scene.Parts, scene.Length = nil, 6
		}
		if x := checkPalette(t, scene, options, 8); len(x.Losses) > 0 {
			t.Errorf("round %d: losses %v", round, x.Losses)
		}
	}
}

func TestANativeFadeIsTakenOverInTheFileToo(t *testing.T) {
	scene, ramp := withRamp(palette.RGB{})
	scene.Target, scene.Length = engine.Native, 5
	step(&ramp.Fades, 0, palette.RampFade{Duration: 4, Stops: []palette.RGB{{200, 0, 0}}})
	step(&ramp.Fades, 2, palette.RampFade{Duration: 1, Stops: []palette.RGB{{0, 0, 200}}})
	back := engine.NewPlayer(checkPalette(t, scene, format.Options{}, 2).back)
	for time, want := range map[float64]palette.RGB{2.5: {50, 0, 100}, 4.5: {0, 0, 200}} {
		if got := back.Palette(time)[ramp.Base]; colorGap(got, want) > 1 {
			t.Errorf("at %v s the ramp is %v, not %v", time, got, want)
		}
	}
}

func TestAPartsPaletteCommandsAreWrittenAsSaid(t *testing.T) {
	scene := script()
	addPart(scene, 0.1)
	addPart(scene, 0.2)
	part := addPart(scene, 2)
	part.Palette.Commands = []palette.Command{{Base: 8, Count: 4, To: palette.RGB{1, 2, 3}}, {Time: 1, Duration: 1, Base: 8, Count: 4, To: palette.RGB{7, 8, 9}}}
	for from, want := range map[float64][]string{
		0:   {"\n0.3 setpali 8 4  0 0 0  1 2 3\n", "\n1.3 fadepali 1  8 4  0 0 0  7 8 9\n"},
		0.3: {"\n0 setpali 8 4  0 0 0  1 2 3\n", "\n1 fadepali 1  8 4  0 0 0  7 8 9\n"},
	} {
		if text := encode(t, scene, format.Options{From: from}).text(); !strings.Contains(text, want[0]+want[1][1:]) {
			t.Errorf("from %v s there is no %q in\n%s", from, want, text)
		}
	}
}

func TestPalettesThatOnlyJustFitTheListAreNamedAsCoarse(t *testing.T) {
	scene := script()
	for range 250 {
		_, _ = scene.AddRamp(addPart(scene, 0.1), 90, []palette.RGB{{200, 0, 0}, {0, 200, 0}, {0, 0, 200}, {200, 200, 0}}, lua(1))
	}
	if losses := encode(t, scene, format.Options{}).Losses; len(losses) != 1 || !strings.Contains(losses[0].Error(), "colours are up to 12 off") {
		t.Errorf("the losses are %v", losses)
	}
}

func TestPartsTakeTurnsOnTheLamps(t *testing.T) {
	scene := script()
	cube(scene, "shared", motion.Angle{20, 0, 30}).Mesh = mesh.Sphere(2, 12, 6)
	for i, lights := range []int{8, 0, 1, 8} {
		part := addPart(scene, 1)
		addTo(scene, part, engine.CameraNode, "", motion.Pos{float64(i), -9, 2}, motion.Move{3, 0, 0}, motion.LookAt{})
		for k := range lights {
			addTo(scene, part, engine.LightNode, "", motion.Pos{float64(30 - 20*i), -12 - 9*float64(k), 9}, motion.Move{0, 0, -20})
		}
	}
	x := encode(t, scene, format.Options{})
	if lamps := countOf(x.back, engine.LightNode); lamps != 8 || len(x.Losses) > 0 {
		t.Errorf("%d lamps, and the losses %v", lamps, x.Losses)
	}
	before, after := engine.NewPlayer(scene), engine.NewPlayer(x.back)
	for _, time := range []float64{0, 0.99, 1, 1.99, 2, 2.99, 3, 3.5} {
		checkPicture(t, before, after, time, 0.04)
	}

	ninth := addTo(scene, scene.Parts[3], engine.LightNode, "")
	if losses := Losses(scene); len(losses) != 1 || losses[0].Pos != ninth.Source {
		t.Errorf("with a ninth light the losses are %v", losses)
	}
}

func TestAnObjectThatIdleLampsWouldLightIsNamed(t *testing.T) {
	scene := script()
	bright, dim := addPart(scene, 1), addPart(scene, 1)
	addTo(scene, bright, engine.LightNode, "")
	addTo(scene, bright, engine.LightNode, "")
	addTo(scene, dim, engine.ObjectNode, "near")
	addTo(scene, dim, engine.ObjectNode, "unlit", motion.Pos{0, 150, 0}).Material.Shade = material.Unlit
	far := addTo(scene, dim, engine.ObjectNode, "far", motion.Pos{0, 150, 0})
	if losses := encode(t, scene, format.Options{}).Losses; len(losses) != 1 || losses[0].Pos != far.Source {
		t.Errorf("the losses are %v", losses)
	}
}

func TestASharedObjectIsWrittenOnceForEachSetOfSlots(t *testing.T) {
	scene := script()
	cube(scene, "ramp", motion.Pos{-2, 0, 0}).Material.Ramp, _ = scene.AddRamp(nil, 16, []palette.RGB{{}, {0, 255, 0}}, lua(1))
	cube(scene, "rgb", motion.Pos{2, 0, 0}).Material.Color = &palette.RGB{255, 0, 0}
	for _, slots := range []int{200, 220, 200} {
		_, _ = scene.AddRamp(addPart(scene, 1), slots, []palette.RGB{{0, 0, 255}}, lua(2))
	}
	x := encode(t, scene, format.Options{})
	if objects := countOf(x.back, engine.ObjectNode); objects != 3 || !strings.Contains(fmt.Sprint(x.Notes), `"rgb" is written 2 times`) {
		t.Errorf("%d objects, and the notes %v", objects, x.Notes)
	}
	for _, time := range []float64{0, 1, 2} {
		checkPicture(t, engine.NewPlayer(scene), engine.NewPlayer(x.back), time, 0.01)
	}
}

func TestASinePlasmaGoesByItsWearersClock(t *testing.T) {
	scene := script()
	waves, _ := texture.NewSinePlasma(32, 32, texture.SinePlasma{Levels: 32, Waves: []texture.Wave{{Frequency: 20, Speed: 90, Turn: 40}}})
	cube(scene, "shared", motion.Pos{-2, 0, 0}).Material.Texture = waves
	addPart(scene, 1.3)
	second := addPart(scene, 2)
	addTo(scene, second, engine.ObjectNode, "own", motion.Pos{2, 0, 0}).Material.Texture = waves
	for _, scene := range []*engine.Scene{scene, scene.Alone(second)} {
		checkPicture(t, engine.NewPlayer(scene), engine.NewPlayer(encode(t, scene, format.Options{}).back), 1.5, 0.02)
	}
}

func TestPartsTakeTurnsOnTheStars(t *testing.T) {
	scene := script()
	first := addTo(scene, addPart(scene, 1), engine.StarsNode, "", motion.Move{0.5, 0, 0}, motion.Rot{0, 0, 45})
	step(&first.Stars.Speed, 0, 2)
	step(&first.Stars.Speed, 2.5, 3) // after its part
	addPart(scene, 1)
	addTo(scene, addPart(scene, 2), engine.StarsNode, "", motion.Accel{0, 0.5, 0})
	x := encode(t, scene, format.Options{})
	stars := x.back.Nodes[slices.IndexFunc(x.back.Nodes, func(n *engine.Node) bool { return n.Kind == engine.StarsNode })]
	if !stars.Visible(0.5) || stars.Visible(1.5) || !stars.Visible(2) || len(x.Losses) > 0 {
		t.Errorf("the losses are %v, for\n%s", x.Losses, x.text())
	}
	pose, _ := stars.Motion.Local(3)
	if speed := stars.Stars.Speed.At(3, 0); speed != engine.DefaultStarSpeed || pose.Position != (mgl64.Vec3{0, 0.25, 0}) || pose.Matrix != mgl64.Ident3() {
		t.Errorf("the last part's stars have the speed %v and the pose %v", speed, pose)
	}
}

func TestWhatAPartLosesIsNamedAtItsLine(t *testing.T) {
	scene := script()
	addTo(scene, addPart(scene, 1), engine.ObjectNode, "a")
	second := addPart(scene, 1)
	if losses := Losses(scene); len(losses) > 0 {
		t.Errorf("a cut loses %v", losses)
	}
	second.Enter.Duration = 0.5
	second.Sky = []*sky.Object{{Source: lua(103)}}
	for _, losses := range []string{fmt.Sprint(Losses(scene)), fmt.Sprint(encode(t, scene, format.Options{}).Losses)} {
		if !strings.Contains(losses, "a.lua:102: .scn cannot mix") || !strings.Contains(losses, "a.lua:103: .scn has no sky") {
			t.Errorf("the losses are %s", losses)
		}
	}
}

func TestAPartThatIsNotReachedIsLeftOut(t *testing.T) {
	scene := script()
	for i, length := range []float64{0.1, 0.2, 1, 1} {
		part := addPart(scene, length)
		addTo(scene, part, engine.ObjectNode, fmt.Sprint("cube", i))
		addTo(scene, part, engine.LightNode, "", motion.Pos{0, -5, 0})
	}
	scene.Parts[3].Enter.Duration = 1
	x := encode(t, scene, format.Options{From: 0.3, To: 1.3})
	if !x.node(t, "cube2").Visible(0) || countOf(x.back, engine.ObjectNode) != 1 || countOf(x.back, engine.LightNode) != 1 || len(x.Losses) > 0 {
		t.Errorf("the losses are %v, for\n%s", x.Losses, x.text())
	}
}

func TestAPartsMotionEndsWithIt(t *testing.T) {
	scene := script()
	addTo(scene, addPart(scene, 1), engine.ObjectNode, "a", motion.Accel{0, 0, -10}, motion.AAccel{45, 0, 0}, motion.Rot{40, 0, 0})
	addPart(scene, 300)
	if x := encode(t, scene, format.Options{}); len(x.Losses)+len(x.Notes) > 0 {
		t.Errorf("the losses are %v, and the notes %v", x.Losses, x.Notes)
	}
}

func TestEachPartGetsItsOwnRemedyForDepth(t *testing.T) {
	scene := engine.NewScene()
	ground := cube(scene, "ground", motion.Pos{0, 0, -1})
	ground.Mesh = mesh.Plane(mgl64.Vec2{20, 20}, 1, 1)
	// The last has few enough points for a cut group, but the model finds too many planes.
	shapes := []*mesh.Mesh{mesh.Sphere(1, 32, 16), mesh.Cone(1, 2, 12, 1, true), mesh.Sphere(1, 32, 16), mesh.Torus(1, 0.4, 16, 10)}
	for i, shape := range shapes {
		part := addPart(scene, 0.5)
		side := []float64{1, 1, -1, 1}[i]
		thing := addTo(scene, part, engine.ObjectNode, fmt.Sprint("thing", i), motion.Pos{0, 3 * side, 0})
		thing.Mesh, thing.Material.Color = shape, &palette.RGB{255, 0, 0}
		addTo(scene, part, engine.CameraNode, "", motion.Pos{0, -12 * side, 6}, motion.LookAt{})
	}
	x := encode(t, scene, format.Options{})
	if len(x.Losses) > 0 {
		t.Errorf("the losses are %v", x.Losses)
	}
	r := raster.New(1)
	defer r.Close()
	player := engine.NewPlayer(x.back)
	for i, part := range scene.Parts {
		frame := player.Frame(engine.Shot{Time: part.Start})
		red := 0
		for _, slot := range frame.Image(r).Pix {
			if c := frame.Palette[slot]; c[0] > 0 && c[1] == 0 {
				red++
			}
		}
		isGrouped := x.node(t, fmt.Sprint("thing", i)).Cut.At(part.Start, engine.NoCut) != engine.NoCut
		if red < 600 || isGrouped != (i == 1) {
			t.Errorf("part %d has %d red pixels; in a cut group: %v", i+1, red, isGrouped)
		}
	}
}

func TestANativePartsDrawingTakesNoSlots(t *testing.T) {
	scene := engine.NewScene()
	part := addPart(scene, 1)
	addTo(scene, part, engine.ObjectNode, "a")
	without := encode(t, scene, format.Options{}).text()
	part.Overlays = []engine.Overlay{{Draw: func(float64, *canvas.Canvas) error { return nil }}}
	if with := encode(t, scene, format.Options{}).text(); with != without {
		t.Errorf("with a drawing the file is\n%s\nand not\n%s", with, without)
	}
}
