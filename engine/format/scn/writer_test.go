package scn

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

func lua(line int) source.Pos { return source.Pos{File: "a.lua", Line: line} }

// script returns a scene as a script with target = "scn" starts.
func script() *engine.Scene {
	scene := engine.NewScene()
	scene.Target, scene.Width, scene.Height, scene.Source = engine.VEX, 320, 200, lua(0)
	return scene
}

func add(scene *engine.Scene, kind engine.Kind, parent *engine.Node, name string, verbs ...motion.Verb) *engine.Node {
	node := scene.Add(kind, parent)
	node.Name, node.Source = name, lua(len(scene.Nodes))
	if kind == engine.ObjectNode {
		node.Mesh = mesh.Cube(mgl64.Vec3{2, 2, 2})
	}
	key(node, 0, verbs...)
	return node
}

func cube(scene *engine.Scene, name string, verbs ...motion.Verb) *engine.Node {
	return add(scene, engine.ObjectNode, nil, name, verbs...)
}

func key(node *engine.Node, t float64, verbs ...motion.Verb) {
	for _, verb := range verbs {
		node.Motion.Add(motion.Key{Time: t, Verb: verb, Source: node.Source})
	}
}

func step[T any](steps *motion.Steps[T], t float64, value T) {
	steps.Add(motion.Step[T]{Time: t, Value: value})
}

// An export is an output, and the scene that it reads back as.
type export struct {
	*format.Output
	back  *engine.Scene
	files fstest.MapFS
}

func (x export) text() string { return strings.ReplaceAll(string(x.Files[0].Data), "\r", "") }

func (x export) node(t *testing.T, name string) *engine.Node {
	t.Helper()
	index := slices.IndexFunc(x.back.Nodes, func(n *engine.Node) bool { return n.Name == strings.ToUpper(name)+".DAT" })
	if index < 0 {
		t.Fatalf("no object %s in\n%s", name, x.text())
	}
	return x.back.Nodes[index]
}

func encode(t *testing.T, scene *engine.Scene, options format.Options) export {
	t.Helper()
	options.Name = "A.SCN"
	output, err := Encode(scene, options)
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for _, file := range output.Files {
		if !dosName(file.Name) || fsys[file.Name] != nil {
			t.Errorf("%q is not a distinct 8.3 name", file.Name)
		}
		fsys[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	x := export{output, decode(t, fsys), fsys}
	if len(x.back.Warnings) > 0 {
		t.Errorf("the export reads back with warnings: %v", x.back.Warnings)
	}
	checkLimits(t, x.back)
	return x
}

var dosName = regexp.MustCompile(`^[A-Z0-9_-]{1,8}\.[A-Z]{3}$`).MatchString

// checkLimits holds every export to those of the engine's limits that can always be met.
func checkLimits(t *testing.T, scene *engine.Scene) {
	t.Helper()
	children, lights := map[*engine.Node]int{}, 0
	for _, node := range scene.Nodes {
		if children[node.Parent]++; children[node.Parent] > 127 {
			t.Fatal("a node has more than 127 children")
		}
		smoves := 0
		for _, k := range node.Motion.Keys() {
			if _, ok := k.Verb.(motion.SMove); ok {
				smoves++
			}
		}
		if node.Kind == engine.LightNode {
			lights++
		}
		if smoves > 309 || lights > 8 {
			t.Fatalf("%d smoves in a list, %d lights", smoves, lights)
		}
		if m := node.Mesh; m != nil {
			wide := slices.ContainsFunc(m.Faces, func(f mesh.Face) bool { return len(f.Corners) > 11 })
			repeats := slices.ContainsFunc(m.UVs, func(uv mgl64.Vec2) bool { return uv[0] < 0 || uv[0] >= 1 || uv[1] <= 0 || uv[1] > 1 })
			if len(m.Points) > 256 || len(m.Faces) > 256 || wide || repeats {
				t.Fatalf("%s has %d points and %d faces; wide faces: %v; UVs outside 0..1: %v", node.Name, len(m.Points), len(m.Faces), wide, repeats)
			}
		}
	}
	for _, c := range scene.Palette.Commands {
		running := 0
		for _, other := range scene.Palette.Commands {
			if other.Time <= c.Time && c.Time < other.Time+other.Duration-1e-9 {
				running++
			}
		}
		if running > 8 {
			t.Fatalf("%d fades at %v s", running, c.Time)
		}
	}
}

func TestOwnVerbsAreWrittenAsThoseVerbs(t *testing.T) {
	scene := script()
	scene.Length = 12
	fire, _ := scene.Palette.AddRamp(32, []palette.RGB{{}, {248, 124, 0}}, lua(1))
	step(&fire.Fades, 10, palette.RampFade{Duration: 2, Stops: []palette.RGB{{}}})
	ship := cube(scene, "ship", motion.Pos{0, 20, 0}, motion.Move{1, 0, 0}, motion.Rot{45, 0, 22.5})
	ship.Material.Texture, _ = texture.NewPlasma(texture.Plasma{GridBits: 5, LevelBits: 5, Roughness: 100, Seed: 1994})
	ship.Material.Texture.Ramp = fire
	key(ship, 1, motion.Pos{0, 9, 0})
	key(ship, 1.92, motion.SMove{Duration: 3.84, Velocity: mgl64.Vec3{0, 0, 0.5}})
	step(&ship.Enabled, 11, false)
	step(&ship.Cut, 2, 4)
	stars := add(scene, engine.StarsNode, nil, "", motion.Rot{0, 0, 5.625})
	stars.Stars.Color = palette.RGB{128, 128, 128}
	step(&stars.Stars.Speed, 3, 0.5)
	const want = `0 2
  0 1
    1 SHIP.DAT
      2 setcut 4
      11 disable
      10000
      0 pos 0 20 0
      0 move 1 0 0
      0 rot -45 0 -22.5
      1 pos 0 9 0
      1.92 move 0 0 0
      1.92 smove 3.84  0 0 0  0 0 0.5
      5.76 move 0 0 0.5
      10000
    0 pos 0 10 0
    10000
  2
    0 pos -2 4 3
    10000
  10000
1
  1  5 0 0 5 100 1994
0 enable
3 setspeed 0.5
10000
0 rot 0 0 -5.625
10000
0 setpali 0 256  0 0 0  0 0 0
0 setpali 1 32  4 4 4  132 132 132
0 setpali 225 31  8 4 0  255 128 0
10 fadepali 2  224 32  0 0 0  0 0 0
10000
12
`
	x := encode(t, scene, format.Options{})
	if diff := cmp.Diff(want, x.text()); diff != "" || len(x.Losses)+len(x.Notes) > 0 {
		t.Errorf("losses %v, notes %v, text (-want +got):\n%s", x.Losses, x.Notes, diff)
	}
}

func TestTheIntroSurvivesARoundTrip(t *testing.T) {
	scene := intro(t)
	x := encode(t, scene, format.Options{})
	if len(x.Losses) > 0 || len(x.back.Nodes) != len(scene.Nodes) || x.back.Length != 188 {
		t.Fatalf("%d nodes, length %v, losses %v", len(x.back.Nodes), x.back.Length, x.Losses)
	}
	if !strings.Contains(x.text(), "15 smove 3  6 26.5 -4.5  0 0 0\n") {
		t.Error("the disk's unended smove is not brought back into range")
	}
	before, after := engine.NewPlayer(scene), engine.NewPlayer(x.back)
	for time := 0.0; time < 188; time += 0.125 {
		if before.Palette(time) != after.Palette(time) {
			t.Fatalf("the palette differs at %v s", time)
		}
		for i, a := range scene.Nodes {
			b := x.back.Nodes[i]
			if a.Visible(time) != b.Visible(time) || a.Cut.At(time, -1) != b.Cut.At(time, -1) || !strings.EqualFold(a.Name, b.Name) {
				t.Fatalf("the status of %s differs at %v s", a.Name, time)
			}
			want, _ := a.Motion.World(time)
			got, _ := b.Motion.World(time)
			if a.Visible(time) && (got.Position.Sub(want.Position).Len() > 1e-5 || gap(got.Matrix, want.Matrix) > 1e-6) {
				t.Fatalf("%s at %v s is at %v, not %v", a.Name, time, got, want)
			}
		}
	}
	for _, time := range []float64{5, 17, 40, 60, 90, 120, 155, 180} {
		checkPicture(t, before, after, time, 0.01)
	}
}

func TestTheSameSceneGivesTheSameBytes(t *testing.T) {
	first := encode(t, showcase(), format.Options{})
	for range 3 {
		if again := encode(t, showcase(), format.Options{}); !slices.EqualFunc(first.Files, again.Files, func(a, b format.File) bool {
			return a.Name == b.Name && bytes.Equal(a.Data, b.Data)
		}) {
			t.Fatal("the files differ")
		}
	}
}

func TestNamesBecomeDistinctDOSNames(t *testing.T) {
	scene := script()
	for _, name := range []string{"mother ship", "mother ships", "Größe #1\n", "../../x", "con", "", "", "cube", `old\disk.dat`} {
		cube(scene, name)
	}
	x := encode(t, scene, format.Options{})
	var got []string
	for _, node := range x.back.Nodes {
		if node.Mesh != nil {
			got = append(got, strings.TrimSuffix(node.Name, ".DAT"))
		}
	}
	want := []string{"MOTHER_S", "MOTHER_2", "GROSSE_1", "X", "CON2", "CUBE2", "CUBE2", "CUBE", "DISK"}
	if !slices.Equal(got, want) || len(x.Notes) != 5 {
		t.Errorf("names %v, want %v; notes %v", got, want, x.Notes)
	}
}

func TestAGroupsStatusGoesToItsObjects(t *testing.T) {
	scene := script()
	group := add(scene, engine.GroupNode, nil, "")
	child := add(scene, engine.ObjectNode, group, "child")
	add(scene, engine.ObjectNode, child, "leaf")
	step(&group.Enabled, 2, false)
	step(&child.Enabled, 3, false)
	step(&group.Enabled, 4, true)
	step(&child.Enabled, 5, true)
	x := encode(t, scene, format.Options{})
	for time, want := range []bool{true, true, false, false, false, true} {
		for _, name := range []string{"child", "leaf"} {
			if x.node(t, name).Visible(float64(time)) != want {
				t.Errorf("%s at %d s: visible is not %v", name, time, want)
			}
		}
	}
}

func TestOnlyTheNamedNodesAreWritten(t *testing.T) {
	scene := script()
	arm := add(scene, engine.GroupNode, cube(scene, "body", motion.Pos{3, 0, 0}), "arm")
	add(scene, engine.ObjectNode, arm, "hand")
	add(scene, engine.LightNode, nil, "")
	x := encode(t, scene, format.Options{Only: []string{"arm"}})
	position, _ := x.node(t, "hand").Motion.WorldPosition(0)
	if len(x.Files) != 2 || position != (mgl64.Vec3{3, 10, 0}) || !strings.Contains(x.text(), "  2\n") {
		t.Errorf("%d files, the hand at %v, in\n%s", len(x.Files), position, x.text())
	}
}

func TestWhatCannotBeExportedIsAnError(t *testing.T) {
	broken := errors.New("attempt to index a nil value")
	with := func(verb motion.Verb) *engine.Scene {
		scene := script()
		cube(scene, "a", verb)
		return scene
	}
	failing := func(t float64) (mgl64.Vec3, error) {
		if t > 3 {
			return mgl64.Vec3{}, broken
		}
		return mgl64.Vec3{1, 1, 1}, nil
	}
	for _, c := range []struct {
		scene   *engine.Scene
		options format.Options
		want    string
	}{
		{script(), format.Options{}, "a.lua: there is nothing here that a .scn can hold"},
		{with(motion.Pos{}), format.Options{Only: []string{"b"}}, `a.lua: no node is named "b"`},
		{with(motion.Pos{}), format.Options{From: 12}, "a.lua: there is nothing to export from 12 s to 10 s"},
		{with(motion.PosFunc(failing)), format.Options{}, broken.Error()},
		{with(motion.AngleFunc(failing)), format.Options{}, broken.Error()},
		{with(motion.ScaleFunc(failing)), format.Options{}, broken.Error()},
		{with(motion.PosFunc(func(t float64) (mgl64.Vec3, error) { return mgl64.Vec3{1 / t}, nil })), format.Options{}, "a.lua:1: this motion gives a number that is not finite at 0 s"},
	} {
		if _, err := Encode(c.scene, c.options); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestEachLossIsNamedOnceAtItsLine(t *testing.T) {
	type edit func(*engine.Scene, *engine.Node)
	pulse := motion.ScaleFunc(func(t float64) (mgl64.Vec3, error) { return mgl64.Vec3{1, 1, 2 + math.Sin(t)}, nil })
	many := func(kind engine.Kind, count int) edit {
		return func(s *engine.Scene, _ *engine.Node) {
			for range count {
				add(s, kind, nil, "")
			}
		}
	}
	light := func(s *engine.Scene) *engine.Node { return add(s, engine.LightNode, nil, "sun") }
	for want, change := range map[string]edit{
		"a.lua:7: .scn has no sky":           func(s *engine.Scene, _ *engine.Node) { s.Sky = []*sky.Object{{Source: lua(7)}} },
		"a.lua:7: .scn has no music":         func(s *engine.Scene, _ *engine.Node) { s.Music = &engine.Music{Source: lua(7)} },
		"a.lua:7: .scn cannot hold 2D":       func(s *engine.Scene, _ *engine.Node) { s.Overlays = []engine.Overlay{{Source: lua(7)}} },
		"a.lua: the VEX engine's ambient":    func(s *engine.Scene, _ *engine.Node) { s.Ambient = 0.5 },
		"a.lua:1: .scn has no transparency":  func(_ *engine.Scene, n *engine.Node) { n.Material.Transparent = 1 },
		"a.lua:1: .scn has no environment":   func(_ *engine.Scene, n *engine.Node) { n.Material.Environment = texture.Placeholder("") },
		"a.lua:1: .scn cannot animate scale": func(_ *engine.Scene, n *engine.Node) { key(n, 0, pulse) },
		`a.lua:1: .scn cannot animate scale; "a" is exported at its size at 4 s`: func(_ *engine.Scene, n *engine.Node) {
			key(n, 0, motion.Scale{})
			key(n, 4, motion.Scale{1, 1, 1})
		},
		"a.lua:2: .scn cannot change a shape": func(s *engine.Scene, n *engine.Node) {
			key(n, 0, motion.Scale{1, 2, 1})
			add(s, engine.ObjectNode, n, "b", motion.Rot{0, 0, 10})
		},
		"a.lua:1: .scn cannot deform": func(_ *engine.Scene, n *engine.Node) {
			n.Deform = func(float64, []mgl64.Vec3, []mgl64.Vec3) error { return nil }
		},
		"a.lua:2: .scn has no fov":                func(s *engine.Scene, _ *engine.Node) { add(s, engine.CameraNode, nil, "").Camera.FOV.Value = 90 },
		"a.lua:2: .scn always has 256 stars":      func(s *engine.Scene, _ *engine.Node) { add(s, engine.StarsNode, nil, "").Stars.Count = 900 },
		"a.lua:2: .scn has only lamps":            func(s *engine.Scene, _ *engine.Node) { light(s).Light.Kind = raster.Directional },
		"a.lua:2: .scn cannot hold a light's":     func(s *engine.Scene, _ *engine.Node) { light(s).Light.Intensity.Value = 2 },
		"a.lua:2: .scn cannot switch a light":     func(s *engine.Scene, _ *engine.Node) { step(&light(s).Enabled, 2, false) },
		"a.lua:10: the VEX engine has 8 lights":   many(engine.LightNode, 9),
		"a.lua:3: .scn has one star field":        many(engine.StarsNode, 2),
		"a.lua:21: the VEX engine paints at most": many(engine.ObjectNode, 300),
		`a.lua:1: "a" has 4096 faces`:             func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Torus(2, 1, 64, 64) },
	} {
		scene := script()
		change(scene, cube(scene, "a"))
		quick := Losses(scene)
		if len(quick) != 1 || !strings.HasPrefix(quick[0].Error(), want) {
			t.Errorf("got %v, want %s", quick, want)
		}
		scene.Target = engine.Native // which leaves the sky and the overlays undrawn
		if all := encode(t, scene, format.Options{}).Losses; !strings.Contains(fmt.Sprint(all), want) {
			t.Errorf("the export names %v, not %s", all, want)
		}
	}
}

func TestTheThirtyThirdTextureIsNamed(t *testing.T) {
	scene := script()
	scene.Palette.Commands = []palette.Command{{Count: 256, To: palette.RGB{255, 255, 255}}}
	for i := range 33 {
		node := cube(scene, "")
		node.Material.Texture, _ = texture.NewPlasma(texture.Plasma{GridBits: 2, LevelBits: 4, Seed: uint32(i)})
		step(&node.Enabled, 0, false)
	}
	x := encode(t, scene, format.Options{})
	if !strings.Contains(x.text(), "\n32\n") || len(x.Losses) != 1 || !strings.HasPrefix(x.Losses[0].Error(), "a.lua:33: the VEX engine has 32 textures") {
		t.Errorf("losses %v", x.Losses)
	}
}

func TestSmallObjectsOfADepthBufferedSceneShareACutGroup(t *testing.T) {
	scene := engine.NewScene()
	cube(scene, "a")
	cube(scene, "b", motion.Angle{30, 40, 50})
	x := encode(t, scene, format.Options{})
	if a, b := x.node(t, "a").Cut.At(0, -1), x.node(t, "b").Cut.At(0, -1); a != 0 || b != 1 {
		t.Errorf("cut numbers %d and %d", a, b)
	}
}

func BenchmarkLosses(b *testing.B) {
	scene := script()
	for range 1000 {
		cube(scene, "", orbit(3, 1), motion.Scale{2, 2, 2})
	}
	for b.Loop() {
		Losses(scene)
	}
}
