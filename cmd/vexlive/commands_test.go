package main

import (
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine/motion"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func invoke(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	root := newRootCommand()
	root.SetContext(t.Context())
	if emulator != "" { // which is ten times slower; the test's own flags come later, and win
		args = append([]string{"--load-limit=" + patient.LoadLimit.String(), "--frame-limit=" + patient.FrameLimit.String()}, args...)
	}
	root.SetArgs(args)
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	code := execute(root)
	return outcome{code, stdout.String(), stderr.String()}
}

func succeed(t *testing.T, args ...string) outcome {
	t.Helper()
	return program(invoke).succeed(t, args...)
}

// reported is inspect's JSON as a user's program would declare it.
type reported struct {
	Length float64
	Nodes  []reportedNode
	Bricks []inspectedBrick
	Tracks []inspectedTrack
}

type reportedNode struct {
	Name, Kind string
	Position   mgl64.Vec3
	Matrix     mgl64.Mat3
}

func inspectAt(t *testing.T, path, time string) (report reported) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "inspect", path, "--at", time).stdout), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

// drawnShare renders a file and returns how much of the picture is not the background.
func drawnShare(t *testing.T, path, time string) float64 {
	t.Helper()
	out := filepath.Join(t.TempDir(), "frame.png")
	succeed(t, "render", path, "--at", time, "-o", out)
	picture, err := png.Decode(renderedFile(t, out))
	if err != nil {
		t.Fatal(err)
	}
	size, drawn := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if picture.At(i%size.X, i/size.X) != picture.At(0, 0) {
			drawn++
		}
	}
	return float64(drawn) / float64(size.X*size.Y)
}

func TestInspectGivesTheContractsFields(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.lua": `print("hello") cube{ name = "ship" }:move(2, 0, 0):angle(0, 0, 90) palette:setpali(1, 1, "#123")`}))
	result := succeed(t, "inspect", "a.lua", "--at", "1.5")
	for _, want := range []string{
		`{"time":1.5,"length":10,`, `"palette":[[0,0,0],[17,34,51],`, `"bricks":[],"tracks":[]`,
		`"nodes":[{"name":"ship","kind":"object","visible":true,"position":[3,0,0],"matrix":[0,-1,0,1,0,0,0,0,1],`,
		`"points":8,"faces":6,"triangles":12,"bounds":[[-1,-1,-1],[1,1,1]]}]`,
	} {
		if !strings.Contains(result.stdout, want) {
			t.Errorf("%s is missing from %.400s", want, result.stdout)
		}
	}
	if result.stderr != "hello\n" {
		t.Errorf("print gave %q on standard error", result.stderr)
	}
}

func TestExitCodesAndMessages(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{
		"ok.lua":    `cube{ size = knob("size", 2, 1, 3) }`,
		"bad.lua":   "\ncube{",
		"late.lua":  "\ncube{}:pos(function(t) assert(t < 8, 'too late') return t, 0, 0 end)",
		"state.lua": "local n = 0\ncube{}:pos(function() n = n + 0.01 return n, 0, 0 end)",
		"open.lua":  `genTop("0 0 1", "1 0 1", "1 1 1", "0 1 1")`,
		"lossy.lua": "for i = 1, 3 do\ncube{ name = 'c' .. i } end\nbrick('b', function() genPrimBrick(1, 1, 1) end)",
		"x.doc":     "",
	}))
	for line, want := range map[string]outcome{
		"check ok.lua":                       {},
		"check ./bad.lua":                    {code: 1, stderr: "bad.lua:2: "},
		"check none.lua":                     {code: 1, stderr: "none.lua: no such file"},
		"check x.doc":                        {code: 1, stderr: "vexlive reads .scn"},
		"check late.lua":                     {code: 1, stderr: "late.lua:2: too late"},
		"export late.lua -o L.VUE":           {code: 1, stderr: "late.lua:2: too late"},
		"export late.lua -o L.SCN":           {code: 1, stderr: "late.lua:2: too late"},
		"check state.lua":                    {stderr: "state.lua:2: coming back to"},
		"check state.lua --strict":           {code: 1, stderr: "--strict"},
		"check open.lua":                     {stderr: "open"},
		"export ok.lua -o a.brk":             {code: 1, stderr: "brick"},
		"export lossy.lua -o a.brk --strict": {code: 1, stderr: `lossy.lua:2: a .brk holds only the shapes of bricks, not "c1", "c2", "c3", with`},
		"bench ok.lua --frames 3 --size 8x8": {stdout: `"median_ms":`},
		"inspect ok.lua --set size=3":        {stdout: `[1.5,1.5,1.5]`},
		"inspect ok.lua --set siez=3":        {code: 2, stderr: "did you mean 'size'?"},
		"inspect ok.lua --set size":          {code: 2, stderr: "speed=2.5"},
		"inspect ok.lua --at nan":            {code: 2, stderr: "give a number"},
		"inspect ok.lua --size 9":            {code: 2, stderr: "640x480"},
		"inspect ok.lua --threads -1":        {code: 2, stderr: "--threads"},
		"inspect":                            {code: 2, stderr: "needs a FILE"},
		"export ok.lua":                      {code: 2, stderr: "output"},
		"export ok.lua -o a.png":             {code: 2, stderr: "render writes pictures"},
		"examples itnro":                     {code: 2, stderr: "did you mean 'intro'?"},
		"--version":                          {stdout: "vexlive version"},
		"completion bash":                    {stdout: "vexlive"},
	} {
		got := invoke(t, strings.Fields(line)...)
		if got.code != want.code || !strings.Contains(got.stdout, want.stdout) || !strings.Contains(got.stderr, want.stderr) || want.stderr == "" && got.stderr != "" {
			t.Errorf("%s: got %d, %.300s, %s; want %v", line, got.code, got.stdout, got.stderr, want)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 7 {
		t.Errorf("a failed export left files: %v", entries)
	}
}

func TestOneScriptExportsToEachFormatAndLoadsBack(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.lua": `scene{ length = 4 }
		object{ name = "ship", mesh = brick("plate2x4", function() genPrimBrick(2, 4, 1) end), color = "#f80" }:move(1, 0, 0):angle(40, 0, 0)`}))
	for _, out := range []string{"out/A.SCN", "out/a.vue", "out/a.brk", "out/a.obj", "out/a.3do"} {
		succeed(t, "export", "a.lua", "-o", out)
		first, _ := os.ReadFile(out)
		succeed(t, "export", "a.lua", "-o", out)
		if second, _ := os.ReadFile(out); !slices.Equal(first, second) || drawnShare(t, out, "1") < 0.001 {
			t.Errorf("%s differs from run to run, or shows nothing", out)
		}
	}
	nodes := inspectAt(t, "out/A.SCN", "2").Nodes
	if ship := nodes[slices.IndexFunc(nodes, func(n reportedNode) bool { return n.Kind == "object" })]; ship.Position.Sub(mgl64.Vec3{2, 10, 0}).Len() > 1e-3 {
		t.Errorf("in front of the engine's fixed camera the ship is at %v", ship.Position)
	}
	if diff := cmp.Diff([]inspectedTrack{{"ship", 65}}, inspectAt(t, "out/a.vue", "0").Tracks); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]inspectedBrick{{"plate2x4", mgl64.Vec3{2, 4, 1}, 25}}, inspectAt(t, "out/a.brk", "0").Bricks); diff != "" {
		t.Error(diff)
	}
}

func TestAnExportNeverOverwritesWhatTheSceneWasReadFrom(t *testing.T) {
	const text = "// mine\nb { genPrimBrick(1, 1, 1); }\n"
	t.Chdir(folderOfFiles(t, map[string]string{"b.brk": text}))
	result := invoke(t, "export", "b.brk", "-o", "./b.brk")
	if kept, _ := os.ReadFile("b.brk"); result.code != 1 || string(kept) != text {
		t.Errorf("got %v, and the file is now %q", result, kept)
	}
	succeed(t, "export", "b.brk", "-o", "same.brk")
	succeed(t, "export", "same.brk", "-o", "same.brk")
}

func TestThe1994IntroPlays(t *testing.T) {
	intro := sharedCorpus(t, "vex/VEXINTRO.SCN")[0]
	for _, c := range []struct {
		name, time       string
		position, angles mgl64.Vec3
	}{
		{"disk.dat", "8.7", mgl64.Vec3{0, 3, -0.2}, mgl64.Vec3{-45, 60, 35}},
		{"disk.dat", "14", mgl64.Vec3{0, 4.5, 0}, mgl64.Vec3{360, 600, 350}},
		{"disk.dat", "16", mgl64.Vec3{1.5556, 10.2037, -1.1667}, mgl64.Vec3{350, 720, 200}},
		{"cube02.dat", "28.5", mgl64.Vec3{0, 5, 0}, mgl64.Vec3{315, 70, 210}},
		{"ballrund.dat", "31", mgl64.Vec3{3, 15, -2}, mgl64.Vec3{-4650, -1798, 1488}},
	} {
		report := inspectAt(t, intro, c.time)
		objects := slices.DeleteFunc(report.Nodes, func(n reportedNode) bool { return n.Kind != "object" })
		node := objects[slices.IndexFunc(objects, func(n reportedNode) bool { return n.Name == c.name })]
		wrong := node.Matrix.Transpose().Sub(motion.Angle(c.angles.Mul(-1)).Matrix()).Abs()
		if len(objects) != 22 || report.Length != 188 || math.Max(node.Position.Sub(c.position).Len(), slices.Max(wrong[:])) > 1e-3 {
			t.Errorf("%s at %s s: got %v among %d objects", c.name, c.time, node, len(objects))
		}
	}
	for _, time := range []string{"17", "40", "60", "120", "155"} {
		if share := drawnShare(t, intro, time); share < 0.05 {
			t.Errorf("at %s s only %.3f of the picture is drawn", time, share)
		}
	}
}

func TestEveryCorpusFileOpensAlone(t *testing.T) {
	for _, pattern := range []string{"vex/*.DAT", "darkforces/*.3DO", "darkforces/*.VUE", "darkforces/*/*.3DO", "obj/*.obj", "3ds/*", "tga/*"} {
		for _, path := range sharedCorpus(t, pattern) {
			// The monitor's dark screen is one face in slot 0.
			if drawnShare(t, path, "0.3") == 0 && filepath.Base(path) != "COMSCR1.DAT" {
				t.Errorf("%s shows nothing", path)
			}
		}
	}
}

func TestNamesAsAMacStoresThemAreFound(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{
		"cafe\u0301.png":  stripedPicture(t, ".png"),
		"the\u0301.txt":   "text",
		"cre\u0300me.lua": `return "module"`,
		"a.lua":           `cube{ texture = "café.png" } print(io.open("thé.txt"):read(), require "crème")`,
	}))
	if got := succeed(t, "check", "a.lua", "--strict").stdout; got != "text\tmodule\n" {
		t.Errorf("it printed %q", got)
	}
}

func TestMapCoordinatesSurviveAnExport(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.obj": "v 4200000 0 0\nv 4200000.25 0 0\nv 4200000.1 0.2 0\nf 1 2 3\n"}))
	for _, out := range []string{"out.obj", "out.lua"} {
		succeed(t, "export", "a.obj", "-o", out)
		if text := textAt(t, out); !strings.Contains(text, "4200000.25") || !strings.Contains(text, "4200000.1") {
			t.Errorf("%s holds\n%s", out, text)
		}
	}
}
