package skytext

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// exported also reads the export back.
func exported(t *testing.T, scene *engine.Scene) (*format.Output, []*sky.Object) {
	t.Helper()
	output, err := Encode(scene, format.Options{Name: "a.sky"})
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range output.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	objects, warnings := read(t, files)
	if warnings != "[]" {
		t.Errorf("reading back warns: %s", warnings)
	}
	return output, objects
}

func addDome(scene *engine.Scene, shader string, picture *texture.Texture) *sky.Object {
	dome := sky.NewObject(sky.Dome)
	dome.Shader = &sky.Shader{Name: shader, Passes: []sky.Pass{{Texture: picture}}}
	scene.Sky = append(scene.Sky, dome)
	return dome
}

func TestASkySurvivesAnExport(t *testing.T) {
	scene := engine.NewScene()
	scene.Sky, _ = read(t, folder(everything))
	output, objects := exported(t, scene)
	if diff := cmp.Diff(scene.Sky, objects, byContent); diff != "" || len(output.Losses)+len(output.Notes) > 0 {
		t.Error(diff, output.Losses, output.Notes)
	}
	if len(output.Files) != 2 || output.Files[1].Name != "a_clouds.tga" {
		t.Errorf("got %d files, the second named %s", len(output.Files), output.Files[1].Name)
	}
}

func TestAGeneratedTextureIsWrittenInItsRampsColors(t *testing.T) {
	scene := engine.NewScene()
	ramp, _ := scene.Palette.AddRamp(3, []palette.RGB{{}, {200, 0, 100}}, source.Pos{})
	addDome(scene, "", &texture.Texture{Width: 1, Height: 2, Indices: []uint8{1, 2}, Ramp: ramp})
	ramp.Cycle.Add(motion.Step[float64]{Time: 5, Value: 1})
	output, objects := exported(t, scene)
	if got := objects[0].Shader.Passes[0].Texture.Picture.Pix; !slices.Equal(got, []uint8{100, 0, 50, 255, 200, 0, 100, 255}) {
		t.Errorf("got %v", got)
	}
	if got := fmt.Sprint(output.Losses); !strings.Contains(got, "changing colours") {
		t.Errorf("got the losses %s", got)
	}
}

func TestNamesStayNamesAndNoPictureTakesASourcesName(t *testing.T) {
	scene := engine.NewScene()
	addDome(scene, "été\" {\n", texture.FromImage("x.png", clouds))
	addDome(scene, "ETE", texture.FromImage("a_x.tga", clouds))
	output, objects := exported(t, scene)
	if objects[0].Shader.Name != "ete2" || objects[1].Shader.Name != "ETE" || len(output.Notes) != 1 || output.Files[1].Name != "a_x2.tga" {
		t.Errorf("got %s and %v", output.Files[0].Data, output.Notes)
	}
}

func TestEachLossIsNamedOnceWithItsLine(t *testing.T) {
	scene := engine.NewScene()
	addDome(scene, "", texture.FromImage("", clouds))
	addDome(scene, "", texture.FromImage("", clouds)).Enabled.Add(motion.Step[bool]{Source: source.Pos{File: "s.lua", Line: 4}})
	for range 2 {
		scene.Add(engine.StarsNode, nil).Source = source.Pos{File: "s.lua", Line: 6}
	}
	output, objects := exported(t, scene)
	want := "[s.lua:4: .sky cannot hold enable and disable; this dome, off at 0 s, is left out s.lua:6: .sky cannot hold stars; they are left out]"
	if got := fmt.Sprint(output.Losses); got != want || len(objects) != 1 {
		t.Errorf("got %d objects and %s", len(objects), got)
	}
}

func TestASceneWithNoSkyIsAnError(t *testing.T) {
	if _, err := Encode(engine.NewScene(), format.Options{}); err == nil || !strings.Contains(err.Error(), "nothing for a .sky") {
		t.Errorf("got %v", err)
	}
}
