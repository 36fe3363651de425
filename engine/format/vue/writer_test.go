package vue

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/threedo"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/showcase"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
)

var cube = mesh.Cube(mgl64.Vec3{2, 2, 2})

// A script builds a scene with a node on each line.
type script struct {
	*engine.Scene
	options format.Options
}

func newScript(length float64) *script {
	s := &script{engine.NewScene(), format.Options{Name: "FLY.VUE"}}
	s.Length, s.Source = length, line(0)
	return s
}

func line(n int) source.Pos { return source.Pos{File: "a.lua", Line: n} }

func (s *script) add(kind engine.Kind, name string, parent *engine.Node, verbs ...motion.Verb) *engine.Node {
	node := s.Add(kind, parent)
	node.Name, node.Source = name, line(len(s.Nodes))
	if kind == engine.ObjectNode {
		node.Mesh = cube
	}
	for _, verb := range verbs {
		node.Motion.Add(motion.Key{Verb: verb, Source: node.Source})
	}
	return node
}

func (s *script) object(name string, verbs ...motion.Verb) *engine.Node {
	return s.add(engine.ObjectNode, name, nil, verbs...)
}

type export struct {
	*format.Output
	names  string
	texts  map[string]string
	tracks []Track // of the main file
}

func (s *script) export(t *testing.T) export {
	t.Helper()
	output, err := Encode(s.Scene, s.options, &LevelPalette{40: {255, 0, 0}, 41: {255, 255, 255}})
	if err != nil {
		t.Fatal(err)
	}
	e := export{Output: output, texts: map[string]string{}}
	for _, file := range output.Files {
		e.names, e.texts[file.Name] = strings.TrimSpace(e.names+" "+file.Name), strings.Join(strings.Fields(string(file.Data)), " ")
	}
	var warnings string
	if e.tracks, warnings = decode(t, string(output.Files[0].Data)); warnings != "[]" {
		t.Errorf("the game would not read it all: %s", warnings)
	}
	return e
}

func contains(t *testing.T, got any, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%q is missing from: %v", want, got)
		}
	}
}

func TestTheTwelveNumbersAreTheHowTos(t *testing.T) {
	s := newScript(0.01)
	s.object("a", motion.HPR{30, 20, 10}, motion.Pos{1, 2, 3})
	s.object("b", motion.YPR{30, 20, 10}, motion.Scale{2, 2, 2})
	e := s.export(t)
	if !alike(e.tracks[0].Frames[0].Matrix, mgl64.Mat3{.8529, -.4184, -.3123, .4924, .8435, .2146, .1736, -.3368, .9254}, 1e-4) ||
		!alike(e.tracks[1].Frames[0].Matrix, mgl64.Mat3{.8826, -.4410, -.1632, .4698, .8138, .3420, -.0180, -.3785, .9254}.Mul(2), 2e-4) {
		t.Errorf("got %v", e.tracks)
	}
	if text := string(e.Files[0].Data); !regexp.MustCompile(`^vue 1\r\n(transform "[ab]"( -?\d+(\.\d+)?){12}\r\n){2}$`).MatchString(text) {
		t.Errorf("got %q", text)
	}
	contains(t, e.texts["FLYKEY.O"], "PODS 1 POD: A.3DO", "OBJECTS 2", "X: 1 Y: -3 Z: 2 ",
		`CLASS: 3D DATA: 0 X: 0 Y: 0 Z: 0 PCH: 20 YAW: 30 ROL: 10 DIFF: 1 SEQ LOGIC: KEY VUE: FLY.VUE "b" SEQEND`)
}

func TestRandomScenesAreSampledAtTheGamesRealRate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vector := func(size float64) mgl64.Vec3 {
		return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(size)
	}
	for range 30 {
		s := newScript(0)
		s.options.From, s.options.To, s.options.FPS = random.Float64(), 2, float64(5+random.IntN(60))
		for i, parent := 0, (*engine.Node)(nil); i < 3; i++ {
			parent = s.add(engine.ObjectNode, "", parent, motion.Accel(vector(5)), motion.Rot(vector(90)), motion.Scale(vector(1)))
		}
		e, step := s.export(t), math.Floor(145.5/s.options.FPS)/145.6521
		for i, node := range s.Nodes {
			var want []motion.Transform
			for at := s.options.From; at < 2; at += step {
				pose, _ := node.Motion.World(at)
				want = append(want, pose)
			}
			if diff := cmp.Diff(want, e.tracks[i].Frames, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
				t.Fatal(diff)
			}
		}
		contains(t, e.texts["FLYKEY.O"], fmt.Sprintf("FRAME_RATE: %g ", s.options.FPS))
		if !cmp.Equal(e.Files, s.export(t).Files) {
			t.Fatal("a second export differs")
		}
	}
}

func survivesARoundTrip(t *testing.T, tracks []Track) {
	t.Helper()
	scripted, lone := newScript(0), newScript(0)
	var recordings []motion.Follow
	for i, track := range tracks {
		recordings = append(recordings, motion.Follow{Name: track.Name, Frames: track.Frames, Rate: Rate(0)})
		scripted.object(track.Name, recordings[i])
	}
	showcase.Tracks(lone.Scene, recordings)
	for _, s := range []*script{scripted, lone} {
		if diff := cmp.Diff(tracks, s.export(t).tracks); diff != "" {
			t.Error(diff)
		}
	}
	if e := lone.export(t); e.names != "FLY.VUE FLYKEY.O" || len(e.Losses)+len(e.Notes) > 0 {
		t.Errorf("markers give %s, with %v and %v", e.names, e.Losses, e.Notes)
	}
}

func TestRecordedTracksKeepTheirNamesLengthsAndNumbers(t *testing.T) {
	tracks, _ := decode(t, sample+strings.Repeat("transform \"a_rather_long_name(2)\" 1 0 0 0 1 0 0 0 1 0.123456 0 0\n", 400))
	survivesARoundTrip(t, tracks)
}

func TestNamedAndMovingThingsGetTracksAndTheRestStandInTheLevel(t *testing.T) {
	s := newScript(1)
	s.object("beacon")
	s.object("", motion.Move{1, 0, 0}).Material.Color = &palette.RGB{255, 0, 0}
	s.object("", motion.Pos{5, 6, 7}, motion.YPR{-90, 0, 0})
	s.object("", motion.Pos{9, 0, 0}, motion.Scale{3, 1, 1})
	ship := s.add(engine.GroupNode, "ship", nil, motion.Move{0, 1, 0})
	s.add(engine.ObjectNode, "", ship, motion.Pos{-4, 0, 0})
	s.add(engine.ObjectNode, "", ship, motion.Pos{4, 0, 0})
	s.add(engine.ObjectNode, "radar", ship, motion.Rot{0, 0, 90})
	s.add(engine.GroupNode, "path", nil, motion.Move{0, 0, 1})
	e := s.export(t)
	if got := counts(e.tracks); got != "beacon=17 cube=17 ship=17 radar=17 path=17" || e.names != "FLY.VUE FLYKEY.O BEACON.3DO CUBE.3DO CUBE2.3DO SHIP.3DO" || len(e.Losses)+len(e.Notes) > 0 {
		t.Fatalf("got %s in %s, with %v and %v", got, e.names, e.Losses, e.Notes)
	}
	contains(t, e.texts["FLYKEY.O"], "DATA: 0 X: 5 Y: -7 Z: 6 PCH: 0 YAW: 270 ROL: 0 DIFF: 1 CLASS: 3D DATA: 2 X: 9 ", "CLASS: SPIRIT")
	contains(t, e.texts["CUBE.3DO"], "40 FLAT")
	for i, want := range map[int]float64{4: 3, 5: 5} {
		m, _, err := threedo.Decode(strings.NewReader(string(e.Files[i].Data)), "", nil)
		if _, high := m.Bounds(); err != nil || high != (mgl64.Vec3{want, 1, 1}) {
			t.Errorf("%s reaches %v (%v)", e.Files[i].Name, high, err)
		}
	}
	s.options.Only = []string{"SHIP"}
	if got := counts(s.export(t).tracks); got != "ship=17 radar=17" {
		t.Errorf("the ship alone has %s", got)
	}
}

func TestAStillSceneIsExportedAllTheSame(t *testing.T) {
	s := newScript(0)
	s.object("")
	if got := counts(s.export(t).tracks); got != "cube=162" {
		t.Error(got)
	}
}

func TestSplitsBecomeAppendedFiles(t *testing.T) {
	s := newScript(3)
	s.object("ship", motion.Move{Rate(0), 0, 0}).VUE = engine.VUEParts{Pause: true, Split: []float64{2, 1, 7}}
	s.object("moon")
	e := s.export(t)
	last, _ := decode(t, string(e.Files[2].Data))
	if counts(e.tracks) != "ship=17 moon=49" || counts(last) != "ship=16" || last[0].Frames[0].Position[0] != 33 {
		t.Errorf("the first file has %s, and the last %v", counts(e.tracks), last)
	}
	contains(t, e.texts["FLYKEY.O"], `VUE: FLY.VUE "ship" VUE_APPEND: FLY2.VUE "ship" VUE_APPEND: FLY3.VUE "ship" PAUSE: TRUE SEQEND`, `"moon" SEQEND`)
	contains(t, e.Notes, "a.lua:1: the split at 7 s")
}

func TestADisabledObjectShrinksToNothing(t *testing.T) {
	s := newScript(2)
	group := s.add(engine.GroupNode, "", nil)
	s.add(engine.ObjectNode, "", group, motion.Pos{1, 2, 3})
	group.Enabled.Add(motion.Step[bool]{Time: 1})
	e := s.export(t)
	if frames := e.tracks[0].Frames; frames[16].Matrix != mgl64.Ident3() || frames[17] != (motion.Transform{Position: mgl64.Vec3{1, 2, 3}}) {
		t.Errorf("got %v", frames[16:18])
	}
	contains(t, e.Notes, "a.lua:2: a .vue cannot disable")
}

func TestAMovingCameraGetsCameraLinesInAFileOfItsOwn(t *testing.T) {
	s := newScript(1)
	s.object("ship")
	camera := s.add(engine.CameraNode, "", nil, motion.Move{5, 0, 1}, motion.LookAt{Roll: 25})
	e := s.export(t)
	tracks, _ := decode(t, string(e.Files[1].Data))
	want, _ := camera.Motion.World(16 / Rate(0))
	if diff := cmp.Diff(want, tracks[0].Frames[16], cmpopts.EquateApprox(0, 1e-5)); diff != "" || counts(e.tracks) != "ship=17" {
		t.Error(counts(e.tracks), diff)
	}
	contains(t, e.texts["FLYKEY.O"], "VUE: FLYCAM.VUE camera EYE: TRUE SEQEND")
}

func TestAnExportedCameraAndNothingElseTakesTheView(t *testing.T) {
	for name, c := range map[string]struct {
		others bool
		verb   motion.Verb
		eyes   int
	}{
		"moving":        {true, motion.Move{5, 0, 1}, 1},
		"fixed":         {true, motion.Pos{5, 0, 1}, 0},
		"fixed, alone":  {false, motion.Pos{5, 0, 1}, 1},
		"moving, alone": {false, motion.Move{5, 0, 1}, 1},
	} {
		s := newScript(1)
		s.add(engine.CameraNode, "", nil, c.verb)
		if c.others {
			s.object("camera")
			s.add(engine.GroupNode, "path", nil, motion.Move{0, 0, 1})
		}
		e := s.export(t)
		entries := e.texts["FLYKEY.O"]
		if strings.Count(entries, "EYE:") != c.eyes || strings.Count(entries, ".VUE camera EYE: TRUE SEQEND") != c.eyes {
			t.Errorf("%s: got %s", name, entries)
		}
		if strings.Count(fmt.Sprint(e.Notes), "a.lua:1: this camera takes the view") != c.eyes {
			t.Errorf("%s: the notes are %v", name, e.Notes)
		}
	}
}

func TestAModelOverTheLimitsIsSeveralOnOneTrack(t *testing.T) {
	s := newScript(1)
	s.object("moon").Mesh = mesh.Sphere(1, 32, 16)
	e := s.export(t)
	if e.names != "FLY.VUE FLYKEY.O MOON.3DO MOON2.3DO" || strings.Count(e.texts["FLYKEY.O"], `VUE: FLY.VUE "moon"`) != 2 {
		t.Errorf("got %s, with %s", e.names, e.texts["FLYKEY.O"])
	}
}

func TestNamesStayNames(t *testing.T) {
	s := newScript(0.01)
	s.options.Name = "my fly-by.vue"
	for i, name := range []string{"x_wing", "X_Wing", "a \"b\" #c\nd", "../é", "a very long name indeed", "tie"} {
		s.object(name).Mesh = mesh.Cube(mgl64.Vec3{1, 1, float64(i + 1)})
	}
	s.Nodes[5].Mesh.Source.File = "models/Tie.3do"
	e := s.export(t)
	if got := counts(e.tracks); got != "x_wing=1 X_Wing2=1 a_b_c_d=1 .._e=1 a_very_long_nam=1 tie=1" {
		t.Error(got)
	}
	if want := "my fly-by.vue MY_FLY-B.VUE MY_FLKEY.O XWING.3DO XWING2.3DO ABCD.3DO E.3DO AVERYLON.3DO TIE2.3DO"; e.names != want || !slices.Equal(e.Files[0].Data, e.Files[1].Data) {
		t.Error(e.names)
	}
	contains(t, e.Notes, "use MY_FLY-B.VUE", `a.lua:2: the track for "X_Wing" is named X_Wing2`, `a.lua:1: the .3do for "x_wing" is named XWING`)
}

func TestAModelNamedAfterItsFileDropsTheExtension(t *testing.T) {
	s := newScript(1)
	node := s.object("disk.dat")
	node.Mesh = mesh.Cube(mgl64.Vec3{1, 1, 1})
	node.Mesh.Source.File = "DISK.DAT"
	if e := s.export(t); e.names != "FLY.VUE FLYKEY.O DISK.3DO" || len(e.Notes) > 0 {
		t.Errorf("got %s, with %v", e.names, e.Notes)
	}
}

func TestEachLossIsNamedOnceWithItsLine(t *testing.T) {
	s := newScript(1)
	s.add(engine.LightNode, "", nil)
	s.add(engine.StarsNode, "", nil)
	s.add(engine.CameraNode, "", nil)
	s.object("far", motion.Move{1e5, 0, 0})
	for range 3 {
		node := s.object("", motion.Rot{1, 0, 0})
		node.Source, node.Material.Transparent = line(5), 1
	}
	s.Sky, s.Overlays, s.Music = []*sky.Object{{Source: line(6)}}, []engine.Overlay{{Source: line(7)}}, &engine.Music{Source: line(8)}
	s.Palette.Tints.Add(motion.Step[palette.Tint]{Source: line(9)})
	e := s.export(t)
	var lines []int
	for _, loss := range e.Losses {
		lines = append(lines, loss.Pos.Line)
	}
	if slices.Sort(lines); !slices.Equal(lines, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}) || e.tracks[0].Frames[16].Position[0] != 32767 {
		t.Errorf("got %v", e.Losses)
	}
}

func TestAnExportStopsAtWhatItCannotDo(t *testing.T) {
	for want, prepare := range map[string]func(*script){
		"a.lua: there is nothing here": func(s *script) { s.Nodes = nil },
		`no node is named "x"`:         func(s *script) { s.options.Only = []string{"x"} },
		"up to 145.5 frames":           func(s *script) { s.options.FPS = 146 },
		"no frame from 5 s to 1 s":     func(s *script) { s.options.From = 5 },
		"more than the limit":          func(s *script) { s.options.To = 1e12 },
		"a.lua:2: at 0 s the pose":     func(s *script) { s.object("", motion.Pos{math.NaN()}) },
		"a.lua:9: oops": func(s *script) {
			s.object("", motion.PosFunc(func(float64) (mgl64.Vec3, error) { return mgl64.Vec3{}, errors.New("a.lua:9: oops") }))
		},
	} {
		s := newScript(1)
		s.object("ship")
		prepare(s)
		_, err := Encode(s.Scene, s.options, nil)
		contains(t, err, want)
	}
}
