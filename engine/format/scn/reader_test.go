package scn

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

const (
	triangleDAT = "3  0 0 0  1 0 0  0 0 1\n0\n1\n1 0 16 15  3  0 1 2\n"
	texturedDAT = "3  0 0 0  1 0 0  0 0 1\n0\n1\n1 5 16 15  3  0 1 2  0  0 0  1 0  0 1\n"
	noRest      = "0\n10000\n10000\n10000\n" // no textures, stars or palette

	sampleSCN = `0 2
  1 tri.dat
    0 disable
    2 enable
    0 setcut 5
    -1.5 disable
    10000
    1 pos 1 2 3
    0 rot 10 20 30
    10000
  2
    0 pos 0 0 3
    10000
  10000
2
  1 4 1 0 5 100 -7
  2 32 16 15 1  1 2 3 4 5
3 enable
3 setspeed 0.5
4 setmaxcol 64
10000
10000
0 setpali 16 16  0 0 0  255 128 0
5 fadepali 2  16 8  1 2 3  4 5 6
10000
12
`
)

func folder(scene string) fstest.MapFS {
	return fstest.MapFS{"A.SCN": {Data: []byte(scene)}, "TRI.DAT": {Data: []byte(triangleDAT)}, "TEX.DAT": {Data: []byte(texturedDAT)}}
}

func decode(t *testing.T, fsys fs.FS) *engine.Scene {
	t.Helper()
	scene, err := Decode(fsys, "A.SCN")
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func intro(t *testing.T) *engine.Scene {
	t.Helper()
	const corpus = "../../../../shared/corpus/vex"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the 1994 intro is not beside the checkout")
	}
	scene, err := Decode(os.DirFS(corpus), "VEXINTRO.SCN")
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestEveryPartOfASceneIsRead(t *testing.T) {
	scene := decode(t, folder(strings.Replace(sampleSCN, "tri.dat", "tex.dat", 1)))
	if len(scene.Nodes) != 4 || len(scene.Warnings) > 0 || scene.Length != 12 || scene.Target != engine.VEX {
		t.Fatalf("%d nodes, warnings %v, length %v", len(scene.Nodes), scene.Warnings, scene.Length)
	}
	root, object, light, stars := scene.Nodes[0], scene.Nodes[1], scene.Nodes[2], scene.Nodes[3]
	pose, _ := object.Motion.Local(2)
	at := func(line int) source.Pos { return source.Pos{File: "A.SCN", Line: line} }
	for _, c := range []struct {
		name      string
		got, want any
	}{
		{"name", object.Name, "tex.dat"},
		{"place", object.Source, at(2)},
		{"parents", object.Parent == root && light.Parent == root && stars.Parent == nil, true},
		{"status", []bool{object.Visible(1.9), object.Visible(2), object.Visible(3.4), object.Visible(3.5)}, []bool{false, true, true, false}},
		{"cut", []int{object.Cut.At(1.9, -1), object.Cut.At(2, -1)}, []int{-1, 5}},
		{"pose", pose, motion.Transform{Matrix: motion.Angle{-10, -20, -30}.Matrix(), Position: mgl64.Vec3{1, 2, 3}}},
		{"light", light.Light.Kind, raster.Lamp},
		{"stars", []any{stars.Visible(0), stars.Visible(3), stars.Stars.Speed.At(3, 0), stars.Stars.MaxSlot.At(4, 0)}, []any{false, true, 0.5, 64}},
		{"plasma", *object.Mesh.Faces[0].Material.Texture.Plasma, texture.Plasma{GridBits: 4, CellsX: 1, LevelBits: 5, Roughness: 100, Seed: 1<<32 - 7}},
		{"palette", scene.Palette.Commands, []palette.Command{
			{Base: 16, Count: 16, To: palette.RGB{255, 128, 0}, Source: at(23)},
			{Time: 5, Duration: 2, Base: 16, Count: 8, From: palette.RGB{1, 2, 3}, To: palette.RGB{4, 5, 6}, Source: at(24)},
		}},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestASceneReadsTheSameHoweverItWasSaved(t *testing.T) {
	summary := func(text string) string {
		scene := decode(t, folder(text))
		pose, _ := scene.Nodes[1].Motion.Local(3)
		colors := palette.NewTimeline(&scene.Palette, &palette.Table{}).At(6)
		return fmt.Sprint(len(scene.Nodes), scene.Length, scene.Warnings, pose, colors, scene.Nodes[1].Visible(3))
	}
	want := summary(sampleSCN)
	for name, text := range map[string]string{
		"CRLF and Ctrl-Z": strings.ReplaceAll(sampleSCN, "\n", "\r\n") + "\x1a",
		"CR":              strings.ReplaceAll(sampleSCN, "\n", "\r"),
		"byte order mark": "\ufeff" + sampleSCN,
		"one line":        strings.Join(strings.Fields(sampleSCN), "\t"),
		"upper case":      strings.ToUpper(sampleSCN),
		"dashes":          strings.NewReplacer(" pos", " -pos", " enable", " -enable", " setpali", " -setpali").Replace(sampleSCN),
		"a later end":     strings.ReplaceAll(sampleSCN, "10000", "99999.5"),
		"a DOS path":      strings.Replace(sampleSCN, "tri.dat", `.\Tri.Dat`, 1),
	} {
		if summary(text) != want {
			t.Errorf("%s reads differently", name)
		}
	}
}

func randomLines(random *rand.Rand, backwards bool) []instruction {
	commands := []string{"pos", "move", "accel", "smove", "smove", "angle", "rot", "aaccel"}
	lines := make([]instruction, 1+random.IntN(12))
	time := 0.0
	for i := range lines {
		time += float64(random.IntN(2)*random.IntN(6)) / 4
		if backwards && time > 1 && random.IntN(4) == 0 {
			time -= 0.75
		}
		lines[i] = instruction{time: time, command: commands[random.IntN(len(commands))]}
		count := 3
		if lines[i].command == "smove" {
			lines[i].args, count = []float64{float64(1+random.IntN(6)) / 4}, 6
		}
		for range count {
			lines[i].args = append(lines[i].args, float64(random.IntN(41)-20)/4)
		}
	}
	return lines
}

func lightWith(lines []instruction, end string) fstest.MapFS {
	text := "2\n"
	for _, l := range lines {
		text += l.String()
	}
	return folder(text + "10000\n" + noRest + end)
}

func TestMoveListsPlayAsIn1994(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 94))
	for round := range 2000 {
		lines := randomLines(random, round%4 == 0)
		track := &decode(t, lightWith(lines, "16")).Nodes[0].Motion
		old := stepper{lines: lines}
		for time := 0.0; time < 16; time += 0.125 {
			position, angles := old.at(time)
			pose, _ := track.Local(time)
			if pose.Position.Sub(position).Len() > 1e-6*(1+position.Len()) || gap(pose.Matrix, turned(angles)) > 1e-6 {
				t.Fatalf("at %v s: %v, want %v and angles %v, from\n%v", time, pose, position, angles, lines)
			}
		}
	}
}

func TestOnlyNeededKeysAreAdded(t *testing.T) {
	x := func(v float64) mgl64.Vec3 { return mgl64.Vec3{v, 0, 0} }
	for text, want := range map[string][]motion.Verb{
		"0 pos 1 0 0  1 accel 2 0 0":                 {motion.Pos(x(1)), motion.Accel(x(2))},
		"0 move 3 0 0  1 pos 1 0 0  2 accel 2 0 0":   {motion.Move(x(3)), motion.Pos(x(1)), motion.Move(x(3)), motion.Accel(x(2))},
		"1 move 3 0 0  1 pos 1 0 0":                  {motion.Pos(x(1))},
		"7.7 smove 2 1 0 0 0 0 0  9.7 move 0 0 0":    {motion.SMove{Duration: 2, To: x(1)}, motion.Move{}},
		"0 smove 1 1 0 0 0 0 0  2 pos 0 0 0":         {motion.SMove{Duration: 2, To: x(-4), Velocity: x(-12)}, motion.Pos{}},
		"0 move 1 0 0  0 smove 1 1 0 0 1 0 0":        {motion.Move(x(1)), motion.SMove{Duration: 1, To: x(1), Velocity: x(1)}},
		"0 rot 5 0 0  1 angle 1 0 0  0 aaccel 2 0 0": {motion.Rot(x(-5)), motion.Angle(x(-1)), motion.Rot(x(-5)), motion.AAccel(x(-2))},
	} {
		var got []motion.Verb
		for _, key := range decode(t, folder("2 "+text+" 10000 "+noRest)).Nodes[0].Motion.Keys() {
			got = append(got, key.Verb)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %#v, want %#v", text, got, want)
		}
	}
}

func TestADamagedSceneIsRefusedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"0 2\n", "3 2\n", "A.SCN:1: the kind of a tree member"},
		{"tri.dat", "lost.dat", `A.SCN:2: cannot open the mesh "lost.dat": file does not exist`},
		{"2 enable", "2 setspeed 1", `A.SCN:4: "setspeed" is not a command of an object's status list`},
		{"1 pos 1 2 3", "1 pos 1 2,5 3", "A.SCN:8: expected the x, y or z of pos, found \"2,5\"; part numbers with spaces"},
		{"1 pos 1 2 3", "1 pos 1 NaN 3", "A.SCN:8: expected the x, y or z of pos"},
		{"1 pos 1 2 3", "# start", "A.SCN:8: expected a time, or 10000 to end a move list, found \"#\"; this format has no comments"},
		{"1 pos 1 2 3", "1 smove 0 1 2 3 0 0 0", "A.SCN:8: an smove cannot take 0 s"},
		{"1 4 1 0 5", "1 13 0 0 5", "A.SCN:16: the scene's plasmas have more than the limit"},
		{"setpali 16", "setpali 256", "A.SCN:23: a palette command's first slot is 256"},
		{"10000\n12\n", "", "A.SCN:24: the file ends where a time, or 10000 to end the palette list should be"},
		{"0 2\n", strings.Repeat("0 1 ", 300), "A.SCN:1: nodes are nested deeper"},
	} {
		_, err := Decode(folder(strings.Replace(sampleSCN, c.old, c.new, 1)), "A.SCN")
		if _, ok := errors.AsType[*source.Problem](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

const imageSCN = "1 tex.dat 10000 10000\n1\n0 wood.tga\n10000 10000 10000"

func TestAMissingTextureGetsAWarningAndAPlaceholder(t *testing.T) {
	scene := decode(t, folder(imageSCN))
	if want := `[A.SCN:3: the texture "wood.tga" is missing; a placeholder stands in]`; fmt.Sprint(scene.Warnings) != want {
		t.Errorf("warnings %v, want %s", scene.Warnings, want)
	}
	if !scene.Nodes[0].Mesh.Faces[0].Material.Texture.Missing {
		t.Error("no placeholder")
	}
}

func TestATexturesOriginFlagIsIgnored(t *testing.T) {
	texels := []byte{1, 2, 3, 4, 5, 6}
	for _, descriptor := range []byte{0x00, 0x10, 0x20, 0x30} {
		header := []byte{0, 1, 1, 0, 0, 0, 1, 24, 0, 0, 0, 0, 3, 0, 2, 0, 8, descriptor}
		fsys := folder(imageSCN)
		fsys["WOOD.TGA"] = &fstest.MapFile{Data: slices.Concat(header, make([]byte, 768), texels)}
		scene := decode(t, fsys)
		got := scene.Nodes[0].Mesh.Faces[0].Material.Texture
		if !bytes.Equal(got.Indices, texels) || got.Width != 3 || len(scene.Warnings) > 0 {
			t.Errorf("descriptor %#x: texels %v, warnings %v", descriptor, got.Indices, scene.Warnings)
		}
	}
}

func TestTheIntroHasItsKnownPoses(t *testing.T) {
	scene := intro(t)
	named := map[string]*engine.Node{}
	kinds := map[engine.Kind]int{}
	for _, node := range scene.Nodes {
		named[node.Name] = node
		kinds[node.Kind]++
	}
	if kinds[engine.ObjectNode] != 22 || kinds[engine.GroupNode] != 4 || scene.Length != 188 || len(scene.Warnings) != 4 {
		t.Errorf("nodes %v, length %v, warnings %v", kinds, scene.Length, scene.Warnings)
	}
	for _, c := range []struct {
		name             string
		time             float64
		position, angles mgl64.Vec3
	}{
		{"disk.dat", 8.7, mgl64.Vec3{0, 3, -0.2}, mgl64.Vec3{-45, 60, 35}},
		{"disk.dat", 14, mgl64.Vec3{0, 4.5, 0}, mgl64.Vec3{360, 600, 350}},
		{"disk.dat", 16, mgl64.Vec3{1.5556, 10.2037, -1.1667}, mgl64.Vec3{350, 720, 200}},
		{"cube02.dat", 28.5, mgl64.Vec3{0, 5, 0}, mgl64.Vec3{315, 70, 210}},
		{"ballrund.dat", 31, mgl64.Vec3{3, 15, -2}, mgl64.Vec3{-4650, -1798, 1488}},
	} {
		pose, _ := named[c.name].Motion.Local(c.time)
		if pose.Position.Sub(c.position).Len() > 1e-4 || gap(pose.Matrix, turned(c.angles)) > 1e-6 {
			t.Errorf("%s at %v s: %v", c.name, c.time, pose)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sampleSCN)
	f.Add(imageSCN)
	f.Add("2 0 move 1 0 0 2 pos 0 0 0 1 smove 1 1 2 3 4 5 6 -1 aaccel 1 2 3 10000 " + noRest)
	f.Fuzz(func(t *testing.T, text string) {
		scene, err := Decode(folder(text), "A.SCN")
		if err != nil {
			if problem, ok := errors.AsType[*source.Problem](err); !ok || problem.Pos.File == "" {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		palette.NewTimeline(&scene.Palette, &palette.Table{}).At(1)
		for _, node := range scene.Nodes {
			if _, err := node.Motion.World(1); err != nil {
				t.Fatal(err)
			}
		}
	})
}
