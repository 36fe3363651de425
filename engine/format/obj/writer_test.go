package obj

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// addRamp adds a triangle that faces up and towards -Y.
func addRamp(scene *engine.Scene, name string, parent *engine.Node) *engine.Node {
	node := scene.Add(engine.ObjectNode, parent)
	node.Name, node.Source = name, source.Pos{File: "s.lua", Line: len(scene.Nodes)}
	node.Mesh = &mesh.Mesh{Points: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, Faces: []mesh.Face{mesh.NewFace(0, 1, 2)}}
	return node
}

// exported also reads the export back.
func exported(t *testing.T, scene *engine.Scene, options format.Options) (*format.Output, *mesh.Mesh) {
	t.Helper()
	options.Name = "a.obj"
	output, err := Encode(scene, options)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := Encode(scene, options); !cmp.Equal(output.Files, again.Files) {
		t.Error("a second export has other bytes")
	}
	files := fstest.MapFS{}
	for _, file := range output.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	m, warnings := read(t, files)
	if warnings != "[]" {
		t.Errorf("reading back warns: %s", warnings)
	}
	return output, m
}

func TestAnExportIsTheDeformedSceneAtItsMomentWithYUp(t *testing.T) {
	scene := engine.NewScene()
	group := scene.Add(engine.GroupNode, nil)
	group.Motion.Rest = mgl64.Vec3{10, 20, 30}
	addRamp(scene, "flag", group).Deform = func(t float64, rest, moved []mgl64.Vec3) error {
		copy(moved, rest)
		moved[0][2] = t
		return nil
	}
	addRamp(scene, "gone", nil).Enabled.Add(motion.Step[bool]{Time: 1})
	output, _ := exported(t, scene, format.Options{At: 2.5})
	_, got, _ := strings.Cut(string(output.Files[0].Data), "\n")
	want := "mtllib a.mtl\n\no flag\nv 10 32.5 -20\nv 11 30 -20\nv 10 31 -21\ns off\nusemtl flag\nf 1 2 3\n"
	if diff := cmp.Diff(want, got); diff != "" || len(output.Losses) > 0 || len(output.Notes) != 2 {
		t.Error(diff, output.Losses, output.Notes)
	}
}

func TestAMirroredAndStretchedObjectKeepsItsFrontAndItsNormals(t *testing.T) {
	scene := engine.NewScene()
	node := addRamp(scene, "", nil)
	node.Material.Shade = material.Gouraud
	node.Motion.Add(motion.Key{Verb: motion.Scale{-1, 1, 2}})
	_, m := exported(t, scene, format.Options{})
	face, want := m.Faces[0], mgl64.Vec3{0, -2, 1}.Normalize()
	for _, got := range []mgl64.Vec3{face.Normal(m.Points), m.Normals[face.Corners[0].Normal]} {
		if got.Sub(want).Len() > 1e-6 {
			t.Errorf("got the normal %v, want %v", got, want)
		}
	}
}

func TestAFaceThatRepeatsAPointIsWrittenWithoutTheRepeat(t *testing.T) {
	scene := engine.NewScene()
	hidden := mesh.NewFace(2, 1, 0)
	hidden.Hidden = true
	addRamp(scene, "", nil).Mesh.Faces = []mesh.Face{mesh.NewFace(0, 1, 2, 2), hidden}
	if _, m := exported(t, scene, format.Options{}); len(m.Faces) != 1 || len(m.Faces[0].Corners) != 3 {
		t.Errorf("got %v", m.Faces)
	}
}

func TestColorsSurviveAnExport(t *testing.T) {
	scene := engine.NewScene()
	fire, _ := scene.Palette.AddRamp(3, []palette.RGB{{}, {255, 96, 0}, white}, source.Pos{})
	orange := palette.RGB{255, 136, 1}
	glass, lamp := addRamp(scene, "", nil).Material, addRamp(scene, "", nil).Material
	glass.Color, glass.Transparent = &orange, 3
	lamp.Color, lamp.Shade = &orange, material.Unlit
	addRamp(scene, "", nil).Material.Ramp = fire
	_, m := exported(t, scene, format.Options{})
	glass, lamp = m.Faces[0].Material, m.Faces[1].Material
	if *glass.Color != orange || glass.Transparent != 3 || *lamp.Color != orange || lamp.Shade != material.Unlit || *m.Faces[2].Material.Color != (palette.RGB{255, 96, 0}) {
		t.Errorf("got %v, %v, %v", glass, lamp, m.Faces[2].Material)
	}
}

func TestTexturesAreWrittenAsTheyAreDrawn(t *testing.T) {
	scene := engine.NewScene()
	ramp, _ := scene.Palette.AddRamp(3, []palette.RGB{{}, {200, 0, 100}}, source.Pos{})
	photo := texture.FromImage("art/skin.png", &image.NRGBA{Pix: []uint8{200, 100, 50, 255, 9, 9, 9, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	raw := &texture.Texture{Width: 2, Height: 1, Indices: []uint8{1, 2}}
	for _, set := range []func(*material.Material){
		func(m *material.Material) { m.Texture, m.Color, m.Cutout = photo, &palette.RGB{255, 0, 255}, true },
		func(m *material.Material) { m.Texture = photo },
		func(m *material.Material) { m.Texture, m.Slots = raw, &material.Slots{Base: ramp.Base, Count: 1} },
		func(m *material.Material) { m.Texture, m.Ramp = raw, ramp },
		func(m *material.Material) {
			m.Texture, m.TextureScale = photo, mgl64.Vec2{2, 4}
			m.TextureOffset.Func = func(t float64) (mgl64.Vec2, error) { return mgl64.Vec2{t, 0}, nil }
		},
	} {
		node := addRamp(scene, "", nil)
		node.Mesh.UVs = []mgl64.Vec2{{0.5, 0.25}}
		for i := range 3 {
			node.Mesh.Faces[0].Corners[i].UV = 0
		}
		set(node.Material)
	}
	output, m := exported(t, scene, format.Options{At: 3})
	inRamp := []uint8{100, 0, 50, 255, 200, 0, 100, 255}
	for i, want := range [][]uint8{{200, 0, 50, 255, 9, 0, 9, 0}, {200, 100, 50, 255, 9, 9, 9, 255}, inRamp, inRamp} {
		if got := m.Faces[i].Material; !slices.Equal(got.Texture.Picture.Pix, want) || got.Cutout != (i == 0) {
			t.Errorf("material %d has %v, want %v", i, got.Texture.Picture.Pix, want)
		}
	}
	if last := m.Faces[4]; m.UVs[last.Corners[0].UV] != (mgl64.Vec2{4, 1}) || last.Material != m.Faces[1].Material || output.Files[2].Name != "a_skin.png" {
		t.Errorf("got the UVs %v and the file %s", m.UVs, output.Files[2].Name)
	}
}

func TestNamesStayNames(t *testing.T) {
	scene := engine.NewScene()
	for _, name := range []string{"café #1\nv 9 9 9", "ship", "ship"} {
		addRamp(scene, name, nil)
	}
	output, m := exported(t, scene, format.Options{})
	for _, want := range []string{"\no cafe_1_v_9_9_9\n", "\no ship\n", "\no ship2\n"} {
		if !strings.Contains(string(output.Files[0].Data), want) {
			t.Errorf("there is no %q", want)
		}
	}
	if len(m.Points) != 9 || len(output.Notes) != 2 || output.Notes[1].Pos.Line != 3 {
		t.Errorf("got %d points and the notes %v", len(m.Points), output.Notes)
	}
}

func TestEachLossIsNamedOnceWithItsLine(t *testing.T) {
	scene := engine.NewScene()
	for range 2 {
		node := addRamp(scene, "", nil)
		node.Material.Mirror, node.Source.Line = true, 7
	}
	scene.Add(engine.LightNode, nil).Source = source.Pos{File: "s.lua", Line: 9}
	output, _ := exported(t, scene, format.Options{})
	want := "[s.lua:7: .obj cannot hold a mirror; its faces are plain s.lua:9: .obj cannot hold a light; it is left out]"
	if got := fmt.Sprint(output.Losses); got != want {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTakesANodeWithAllBelowIt(t *testing.T) {
	scene := engine.NewScene()
	addRamp(scene, "", addRamp(scene, "ship", nil))
	addRamp(scene, "moon", nil)
	if _, m := exported(t, scene, format.Options{Only: []string{"ship"}}); len(m.Faces) != 2 {
		t.Errorf("got %d faces", len(m.Faces))
	}
}

func TestAnExportThatCannotBeRightIsAnError(t *testing.T) {
	failing := engine.NewScene()
	addRamp(failing, "", nil).Deform = func(float64, []mgl64.Vec3, []mgl64.Vec3) error { return errors.New("the script failed") }
	far := engine.NewScene()
	addRamp(far, "", nil).Motion.Rest[0] = 1e300
	for _, test := range []struct {
		scene *engine.Scene
		only  []string
		want  string
	}{
		{engine.NewScene(), nil, "nothing for an .obj"}, {far, []string{"shp"}, `no node is named "shp"`},
		{failing, nil, "the script failed"}, {far, nil, "s.lua:1: at 0 s, point 1"},
	} {
		if _, err := Encode(test.scene, format.Options{Only: test.only}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestABrickOfSeveralPartsIsWrittenAsOneClosedSurface(t *testing.T) {
	scene := engine.NewScene()
	wall := &brick.Brick{Name: "wall", Calls: []brick.Call{
		{Points: [4]mgl64.Vec3{{2, 1, 1}}}, {Points: [4]mgl64.Vec3{{2, 0.1, 8}, {0, 0.45, 1}}},
	}}
	scene.Bricks = append(scene.Bricks, wall)
	addRamp(scene, "", nil).Mesh = wall.Mesh(scene.Plate)
	_, m := exported(t, scene, format.Options{})
	walks := map[[2]int32]int{}
	for _, face := range m.Faces {
		for i, corner := range face.Corners {
			walks[[2]int32{corner.Point, face.Corners[(i+1)%len(face.Corners)].Point}]++
		}
	}
	for walk, count := range walks {
		if back := walks[[2]int32{walk[1], walk[0]}]; count != 1 || back != 1 {
			t.Errorf("the edge %v is walked %d times one way, and %d the other", walk, count, back)
		}
	}
	if euler := len(m.Points) - len(walks)/2 + len(m.Faces); euler != 2 {
		t.Errorf("its Euler characteristic is %d, and that of one ball is 2", euler)
	}
}
