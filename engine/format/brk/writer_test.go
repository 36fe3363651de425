package brk

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/showcase"
	"github.com/vexlive/vexlive/engine/source"
)

func sceneOf(bricks ...*brick.Brick) *engine.Scene {
	scene := engine.NewScene()
	scene.Bricks, scene.Source.File = bricks, "a.lua"
	return scene
}

func encode(t *testing.T, scene *engine.Scene, only ...string) (string, *format.Output) {
	t.Helper()
	output, err := Encode(scene, format.Options{Name: "a.brk", Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return string(output.Files[0].Data), output
}

func TestBricksAreWrittenInTheProposalsStyle(t *testing.T) {
	noisy := [4]mgl64.Vec3{{-math.Cos(math.Pi / 2), 0, 0}, {0.30000000000000004, 0, 0}, {0, 1e-7, 1}, {0, 1e-7, 1}}
	text, _ := encode(t, sceneOf(decode(t, sample)[0], &brick.Brick{Name: "fin", Calls: []brick.Call{{Generator: brick.Quad, Points: noisy}}}))
	want := `//#Quads = 25
plate2x4 {
	genPrimBrick(2,4,1);
}

//#Quads = 1
fin {
	p[1] = "0 0 0";
	p[2] = "0.3 0 0";
	p[3] = "0 0.0000001 1";

	genQuad(p[1],p[2],p[3],p[3]);
}
`
	if diff := cmp.Diff(want, text); diff != "" {
		t.Error(diff)
	}
}

func TestRandomBricksSurviveARoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		made := &brick.Brick{Name: "b"}
		for range random.IntN(8) {
			call := brick.Call{Generator: brick.Generator(random.IntN(6))}
			for i := range 12 {
				call.Points[i/3][i%3] = []float64{random.NormFloat64() * 10, float64(random.IntN(3))}[random.IntN(2)]
			}
			if call.Generator == brick.Prim {
				call.Points = [4]mgl64.Vec3{{1, 0.1 + random.Float64(), 3}, call.Points[1]}
			}
			made.Calls = append(made.Calls, call)
		}
		text, _ := encode(t, sceneOf(made))
		if diff := cmp.Diff(made, decode(t, text)[0], ignoreSource, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestNamesStayNames(t *testing.T) {
	scene := sceneOf()
	for _, name := range []string{"a b", "a_b", "A_B", "x { } //\ny", "2x4", "function", "côté"} {
		scene.Bricks = append(scene.Bricks, &brick.Brick{Name: name, Calls: decode(t, sample)[0].Calls})
	}
	text, output := encode(t, scene)
	var got []string
	for _, b := range decode(t, text) {
		got = append(got, b.Name)
	}
	if want := "a_b2 a_b A_B3 x_y _2x4 function2 cote"; strings.Join(got, " ") != want || len(output.Notes) != 6 {
		t.Errorf("got %v with the notes %v", got, output.Notes)
	}
}

func TestTheRestOfTheSceneIsLostOnceALine(t *testing.T) {
	scene := sceneOf(decode(t, sample)...)
	showcase.Bricks(scene)
	for range 3 {
		node := scene.Add(engine.ObjectNode, nil)
		node.Mesh, node.Source = scene.Bricks[0].Mesh(0.4), source.Pos{File: "a.lua", Line: 7}
	}
	scene.Music = &engine.Music{Source: source.Pos{File: "a.lua", Line: 1}}
	_, output := encode(t, scene)
	if got := fmt.Sprint(output.Losses); got != "[a.lua:7: a .brk holds only the shapes of bricks, not this object, with its place, colour and motion a.lua:1: a .brk holds only the shapes of bricks, not music]" {
		t.Error(got)
	}
	if text, output := encode(t, scene, "ramp"); len(output.Losses) > 0 || len(decode(t, text)) != 1 {
		t.Errorf("one brick alone loses %v, and gives:\n%s", output.Losses, text)
	}
}

func TestHavingNoSuchBricksIsAnError(t *testing.T) {
	if _, err := Encode(sceneOf(), format.Options{}); err == nil || !strings.HasPrefix(err.Error(), "a.lua: there are no bricks") {
		t.Error(err)
	}
	_, err := Encode(sceneOf(decode(t, sample)...), format.Options{Only: []string{"rmap"}})
	if err == nil || err.Error() != `a.lua: there is no brick "rmap"; there are "plate2x4", "ramp"` {
		t.Error(err)
	}
}
