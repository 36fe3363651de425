package scn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/motion"
)

func positionFunc(f func(t float64) mgl64.Vec3) motion.PosFunc {
	return func(t float64) (mgl64.Vec3, error) { return f(t), nil }
}

func angleFunc(f func(t float64) mgl64.Vec3) motion.AngleFunc {
	return motion.AngleFunc(positionFunc(f))
}

func orbit(radius, speed float64) motion.PosFunc {
	return positionFunc(func(t float64) mgl64.Vec3 {
		return mgl64.Vec3{radius * math.Cos(speed*t), radius * math.Sin(speed*t), 1}
	})
}

func degreesBetween(a, b mgl64.Mat3) float64 {
	return mgl64.RadToDeg(math.Acos(min((a.Transpose().Mul3(b).Trace()-1)/2, 1)))
}

// rounded returns the move lists of a file that has one branch, innermost first,
// with their numbers cut as the 1994 engine cuts them.
func rounded(text string) (lists []*stepper) {
	cut := func(word string, step float64) float64 {
		value, _ := strconv.ParseFloat(word, 64)
		return math.Trunc(value/step) * step
	}
	list := &stepper{}
	for row := range strings.Lines(text) {
		words := strings.Fields(row)
		if words[0] == "10000" {
			lists, list = append(lists, list), &stepper{}
		} else if len(words) > 2 && slices.Contains(slices.Concat(positionCommands, angleCommands), words[1]) {
			next, step := instruction{time: cut(words[0], 1.0/65536), command: words[1]}, 1.0/65536
			if slices.Contains(angleCommands, next.command) {
				step = 360.0 / 2048
			}
			for _, word := range words[2:] {
				next.args = append(next.args, cut(word, step))
			}
			list.lines = append(list.lines, next)
		}
	}
	return lists
}

// checkBaked compares a lone object with its export, as we play that and as the
// 1994 engine would, at times that fall between the keys.
func checkBaked(t *testing.T, scene *engine.Scene, options format.Options, distance, degrees float64) export {
	t.Helper()
	x := encode(t, scene, options)
	lists, back := rounded(x.text()), x.node(t, "a")
	var times []float64
	for _, list := range lists {
		for _, l := range list.lines {
			times = append(times, l.time)
		}
	}
	for time := 0.00337; time < x.back.Length; time += 0.00731 {
		if slices.ContainsFunc(times, func(key float64) bool { return math.Abs(key-time) < 3e-5 }) {
			continue // the engine's clock cannot place a jump more finely
		}
		want, _ := scene.Nodes[0].Motion.World(time + options.From)
		ours, _ := back.Motion.World(time)
		old := motion.Identity()
		for _, list := range lists {
			position, angles := list.at(time)
			old = motion.Transform{Matrix: turned(angles), Position: position}.Mul(old)
		}
		for name, got := range map[string]motion.Transform{"our player": ours, "the 1994 engine": old} {
			if off, turn := got.Position.Sub(want.Position).Len(), degreesBetween(got.Matrix, want.Matrix); !(off <= distance && turn <= degrees) {
				t.Fatalf("at %v s %s is %v units and %v degrees off, with\n%.3000s", time, name, off, turn, x.text())
			}
		}
	}
	return x
}

func lone(length float64, verbs ...motion.Verb) *engine.Scene {
	scene := engine.NewVEXScene()
	scene.Length = length
	cube(scene, "a", verbs...)
	return scene
}

func randomVector(random *rand.Rand, size float64) mgl64.Vec3 {
	return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * size)
}

func randomWave(random *rand.Rand, size float64) func(float64) mgl64.Vec3 {
	drift, height, speed := randomVector(random, size/2), randomVector(random, size), randomVector(random, 4)
	return func(t float64) (v mgl64.Vec3) {
		for k := range v {
			v[k] = drift[k]*t + height[k]*math.Sin(speed[k]*t+float64(k))
		}
		return v
	}
}

func randomPosition(random *rand.Rand) motion.Verb {
	v := randomVector(random, 4)
	spline := &motion.Spline{Duration: 1 + 4*random.Float64(), Continuity: random.Float64() - 0.5, Loop: random.IntN(2) == 0}
	for range 5 {
		point := randomVector(random, 5)
		spline.Keys = append(spline.Keys, point[:])
	}
	verbs := []motion.Verb{
		motion.Pos(v), motion.Move(v), motion.Accel(v), motion.SMove{Duration: 0.3 + 2*random.Float64(), To: v, Velocity: randomVector(random, 2)},
		motion.Path{Spline: spline}, positionFunc(randomWave(random, 4)),
		positionFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{v[0] * math.Abs(math.Sin(3*t)), math.Floor(t * v[1]), 0} }),
	}
	return verbs[random.IntN(len(verbs))]
}

// randomTurn has no rot or aaccel of its own: those are written as they are, whatever the engine makes of them.
func randomTurn(random *rand.Rand) motion.Verb {
	v := randomVector(random, 180)
	verbs := []motion.Verb{
		motion.Angle(v), motion.YPR(v), angleFunc(randomWave(random, 120)), angleFunc(v.Mul),
		motion.LookAt{Point: randomVector(random, 6), Roll: v[0]},
		motion.MatrixFunc(func(t float64) (mgl64.Mat3, error) { return mgl64.HomogRotate3D(3*t, v.Normalize()).Mat3(), nil }),
	}
	return verbs[random.IntN(len(verbs))]
}

func TestRandomMotionStaysWithinTheTolerance(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 94))
	for round := range 60 {
		scene := lone(6, randomPosition(random), randomTurn(random))
		for range random.IntN(4) {
			key(scene.Nodes[0], 6*random.Float64(), randomPosition(random))
			key(scene.Nodes[0], 6*random.Float64(), randomTurn(random))
		}
		options := format.Options{From: float64(round%3/2) * 1.7}
		if x := checkBaked(t, scene, options, 0.01, 0.5); len(x.Losses) > 0 {
			t.Errorf("losses %v", x.Losses)
		}
	}
}

func TestBakingUsesFewKeys(t *testing.T) {
	recording := motion.Follow{Rate: 10}
	for i := range 20 {
		recording.Frames = append(recording.Frames, motion.Transform{Matrix: motion.Angle{0, 0, 7 * float64(i)}.Matrix(), Position: mgl64.Vec3{1, float64(i), 0}})
	}
	for name, c := range map[string]struct {
		verb      motion.Verb
		tolerance float64
		most      int
	}{
		"a line":               {positionFunc(mgl64.Vec3{1, 2, 3}.Mul), 0.01, 1},
		"a fall":               {positionFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, -4 * t * t} }), 0.01, 1},
		"stairs":               {positionFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{math.Floor(t * 0.75), 1, 0} }), 0.01, 8},
		"an orbit":             {orbit(4, 1), 0.01, 14},
		"a coarse orbit":       {orbit(4, 1), 0.2, 8},
		"a fine orbit":         {orbit(4, 1), 0.001, 26},
		"a spin":               {angleFunc(mgl64.Vec3{45, 90, -180}.Mul), 0.01, 1},
		"a spin between steps": {angleFunc(mgl64.Vec3{40, 0, 15}.Mul), 0.01, 3},
		"a sway":               {angleFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, 30 * math.Sin(t)} }), 0.01, 16},
		"a recording":          {recording, 0.01, 39},
	} {
		x := checkBaked(t, lone(10, c.verb), format.Options{Tolerance: c.tolerance}, c.tolerance, max(50*c.tolerance, 0.25))
		if count := len(rounded(x.text())[1].lines); count > c.most {
			t.Errorf("%s takes %d commands, not %d:\n%s", name, count, c.most, x.text())
		}
	}
}

func TestATurnPastGimbalLockKeepsItsRatesInRange(t *testing.T) {
	for _, tilt := range []float64{0, 0.0005, 0.002, 0.005, 0.02} {
		axis := mgl64.Vec3{tilt, 1, -tilt}.Normalize()
		tumble := motion.MatrixFunc(func(t float64) (mgl64.Mat3, error) { return mgl64.HomogRotate3D(3*t, axis).Mat3(), nil })
		for _, l := range rounded(checkBaked(t, lone(4, tumble), format.Options{}, 0.01, 0.5).text())[1].lines {
			if mgl64.Vec3(l.args).Len() > 5760 {
				t.Errorf("tilt %v: %v", tilt, l)
			}
		}
	}
}

func TestLeapsAndWoundUpAnglesStayWithinTheEnginesNumbers(t *testing.T) {
	leap := func(t float64) mgl64.Vec3 { return mgl64.Vec3{20, 30, 150}.Mul(mgl64.Clamp((t-1.0011)*1e4, 0, 1)) }
	for name, verb := range map[string]motion.Verb{"turn": angleFunc(leap), "move": positionFunc(leap), "angle": motion.Angle{0, 0, 44000}} {
		if x := checkBaked(t, lone(2, verb), format.Options{}, 0.01, 0.5); len(x.Losses) > 0 || strings.Contains(x.text(), "44000") {
			t.Errorf("%s: losses %v in\n%s", name, x.Losses, x.text())
		}
	}
}

func TestRatesThatTheEngineCutsAreNoted(t *testing.T) {
	for verb, want := range map[motion.Verb]string{motion.AAccel{0, 0, 0.17}: "up to 34 degrees", motion.Rot{40, 0, 0}: "up to 1.95 degrees", motion.Rot{45, 0, 0}: "[]"} {
		if got := fmt.Sprint(encode(t, lone(20, verb), format.Options{}).Notes); !strings.Contains(got, want) {
			t.Errorf("%v: got %s, want %s", verb, got, want)
		}
	}
}

func TestAnExportIsNeverNestedDeeperThanCanBeRead(t *testing.T) {
	scene := engine.NewVEXScene()
	scene.Unlit = true
	var parent *engine.Node
	for range maxNesting - 1 {
		parent = add(scene, engine.GroupNode, parent, "", motion.Pos{0, 1, 0})
	}
	parent = add(scene, engine.ObjectNode, parent, "a")
	encode(t, scene, format.Options{})
	add(scene, engine.ObjectNode, parent, "b")
	if _, err := Encode(scene, format.Options{}); err == nil || !strings.Contains(err.Error(), "257 levels deep") {
		t.Errorf("got %v", err)
	}
}

func TestOwnVerbsCarryOnFromAFunction(t *testing.T) {
	scene := lone(8, orbit(3, 1), motion.LookAt{})
	key(scene.Nodes[0], 2, motion.SMove{Duration: 2, To: mgl64.Vec3{1, 2, 3}}, motion.Rot{0, 45, 0})
	key(scene.Nodes[0], 5, motion.Accel{0, 0, -8})
	text := checkBaked(t, scene, format.Options{}, 0.01, 0.5).text()
	for _, want := range []string{"2 smove 2  1 2 3  0 0 0\n", "2 rot 0 -45 0\n", "4 move 0 0 0\n", "5 accel 0 0 -8\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestALongListIsSpreadOverNestedNodes(t *testing.T) {
	scene := lone(40, orbit(5, 20), angleFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{40 * math.Sin(7*t), 0, 50 * t} }))
	x := checkBaked(t, scene, format.Options{}, 0.01, 0.5)
	if len(x.Losses) > 0 || len(x.back.Nodes) < 6 {
		t.Errorf("%d nodes, losses %v", len(x.back.Nodes), x.Losses)
	}
}

func TestAnUnendedSMoveIsKeptInRangeWhileItShows(t *testing.T) {
	for _, moves := range []string{"1 smove 1 5 0 0 0 0 0", "1 smove 1 5 0 0 0 0 0  90 pos 1 1 1"} {
		text := "1 tri.dat 3 disable 10000 " + moves + " 10000 " + noRest + "100"
		x := encode(t, decode(t, folder(text)), format.Options{})
		if !strings.Contains(x.text(), "1 smove 2  -20 0 0  -60 0 0\n  3 move 0 0 0\n") || len(x.Losses) > 0 {
			t.Errorf("losses %v in\n%s", x.Losses, x.text())
		}
		x = encode(t, decode(t, folder(strings.Replace(text, "3 disable", "", 1))), format.Options{})
		if len(x.Losses) == 0 || !strings.Contains(x.Losses[0].Error(), "numbers end at 32768") {
			t.Errorf("losses %v", x.Losses)
		}
	}
}

func TestNoiseIsNamedAsALoss(t *testing.T) {
	noise := positionFunc(func(t float64) mgl64.Vec3 { return mgl64.Vec3{math.Sin(1e9 * t * t)} })
	if x := encode(t, lone(2, noise), format.Options{}); len(x.Losses) != 1 || !strings.Contains(x.Losses[0].Error(), "a.lua:1: this motion jumps too often") {
		t.Errorf("losses %v", x.Losses)
	}
}

// checkView compares where each corner of the named objects lies before the camera.
func checkView(t *testing.T, scene *engine.Scene, limit float64, names ...string) {
	t.Helper()
	x := encode(t, scene, format.Options{})
	if len(x.Losses) > 0 {
		t.Errorf("losses %v", x.Losses)
	}
	for _, name := range names {
		node := scene.Nodes[slices.IndexFunc(scene.Nodes, func(n *engine.Node) bool { return n.Name == name })]
		back := x.node(t, name)
		for time := 0.0; time < 10; time += 0.0625 {
			eye, _ := scene.LiveCamera(time).Motion.World(time)
			want, _ := node.Motion.World(time)
			got, _ := back.Motion.World(time)
			for i, point := range node.Mesh.Points {
				if off := got.Apply(back.Mesh.Points[i]).Sub(eye.Inverse().Mul(want).Apply(point)).Len(); off > limit {
					t.Fatalf("%s is %v off at %v s in\n%.3000s", name, off, time, x.text())
				}
			}
		}
	}
}

func TestCamerasAndTheirCutsMoveTheRoot(t *testing.T) {
	scene := script()
	cube(scene, "a", motion.Pos{1, 0, 0}, motion.Rot{20, 0, 0})
	add(scene, engine.CameraNode, nil, "", orbit(12, 0.7), motion.LookAt{})
	rig := add(scene, engine.GroupNode, nil, "", motion.Rot{0, 0, -30})
	second := add(scene, engine.CameraNode, rig, "", motion.Pos{0, -8, 3}, motion.Angle{-20, 0, 0})
	step(&second.Enabled, 4, true)
	step(&second.Enabled, 7, false)
	checkView(t, scene, 0.025, "a")
}

func TestAWorldTurnsAboutACameraFarFromTheOrigin(t *testing.T) {
	scene := script()
	target := cube(scene, "a", motion.Pos{500, 504, 0})
	add(scene, engine.CameraNode, nil, "", motion.Pos{497, 500, 1}, motion.Move{0.6, 0, 0}, motion.LookAt{Target: &target.Motion})
	checkView(t, scene, 0.04, "a")
}

func TestFixedScalesGoIntoMeshesAndPositions(t *testing.T) {
	scene := script()
	even := add(scene, engine.GroupNode, nil, "", motion.Scale{2, 2, 2}, motion.Rot{0, 0, 20})
	a := add(scene, engine.ObjectNode, even, "a", motion.Scale{1, -2, 3}, motion.Move{1, 0, 0}, motion.Rot{10, 20, 30})
	add(scene, engine.ObjectNode, a, "b", motion.Angle{30, 0, 45}, motion.SMove{Duration: 2, To: mgl64.Vec3{1, 1, 1}})
	flat := add(scene, engine.GroupNode, nil, "", motion.Scale{3, 3, 1})
	add(scene, engine.ObjectNode, flat, "c", motion.Rot{0, 0, 50}, motion.Pos{1, 1, 1})
	cube(scene, "d", motion.Matrix{1, 0, 0, 0.5, 2, 0, 0, 1, -1})
	checkView(t, scene, 1e-5, "a", "b", "c", "d")
}
