package skytext

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

const everything = `// every key
shader "high"
{
	{ texture="clouds"; scroll='0.5 -1'; blend=GL_ONE GL_DST_COLOR; depth=GL_LESS; alpha=GL_GEQUAL 0.25; }
	{ texture="clouds.tga"; blend; depth; alpha; color='1 0.2 0 0.4'; modulate; }
}
cube { side ft{ shader="high"; } side dn{ shader="high"; } scale=2; translate='1 2 3'; rotate='0 0 90'; scale='1 2 4'; }
/* a kite */ face { shader="high"; vertex{ xyz='0 1 0'; st='0 1'; }; vertex{ xyz='1 1 0'; }; vertex{ xyz='0 1 1'; st='1 0.5'; }; }
dome { shader="high"; polys='2 5' s='0 3' t='1 0.5' }
dome { shader="high"; }
`

var clouds = &image.NRGBA{Pix: []uint8{1, 2, 3, 0, 4, 5, 6, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}

func folder(text string) fstest.MapFS {
	var picture bytes.Buffer
	_ = tga.Encode(&picture, clouds)
	return fstest.MapFS{"a.sky": {Data: []byte(text)}, "CLOUDS.TGA": {Data: picture.Bytes()}, "cut.tga": {Data: picture.Bytes()[:20]}}
}

func read(t *testing.T, files fstest.MapFS) ([]*sky.Object, string) {
	t.Helper()
	_, objects, warnings, err := Decode(files, "a.sky")
	if err != nil {
		t.Fatal(err)
	}
	return objects, fmt.Sprint(warnings)
}

var byContent = cmp.Options{cmpopts.IgnoreTypes(source.Pos{}, motion.Steps[bool]{}), cmpopts.IgnoreFields(texture.Texture{}, "Name")}

func TestEveryKeyIsRead(t *testing.T) {
	picture := texture.FromImage("", clouds)
	high := &sky.Shader{Name: "high", Passes: []sky.Pass{{
		Texture: picture, Scroll: mgl64.Vec2{0.5, -1}, Blend: &sky.Blend{Source: raster.One, Destination: raster.DestinationColor},
		Depth: new(raster.Less), Alpha: &sky.AlphaTest{Comparison: raster.GreaterOrEqual, Reference: 0.25},
	}, {
		Texture: picture, Blend: sky.DefaultBlend(), Depth: sky.DefaultDepth(), Alpha: sky.DefaultAlpha(),
		Color: &color.NRGBA{255, 51, 0, 102}, Modulate: true,
	}}}
	cube, face, dome, plain := sky.NewObject(sky.Cube), sky.NewObject(sky.Face), sky.NewObject(sky.Dome), sky.NewObject(sky.Dome)
	cube.Sides[sky.Front], cube.Sides[sky.Down], face.Shader, dome.Shader, plain.Shader = high, high, high, high, high
	cube.Modifiers = []sky.Modifier{
		{Operation: sky.Scale, By: mgl64.Vec3{2, 2, 2}}, {Operation: sky.Translate, By: mgl64.Vec3{1, 2, 3}},
		{Operation: sky.Rotate, By: mgl64.Vec3{0, 0, 90}}, {Operation: sky.Scale, By: mgl64.Vec3{1, 2, 4}},
	}
	face.Vertices = []sky.Vertex{{XYZ: mgl64.Vec3{0, 1, 0}, ST: mgl64.Vec2{0, 1}}, {XYZ: mgl64.Vec3{1, 1, 0}}, {XYZ: mgl64.Vec3{0, 1, 1}, ST: mgl64.Vec2{1, 0.5}}}
	dome.Rings, dome.Sectors, dome.S, dome.T = 2, 5, mgl64.Vec2{0, 3}, mgl64.Vec2{1, 0.5}
	got, warnings := read(t, folder(everything))
	if diff := cmp.Diff([]*sky.Object{cube, face, dome, plain}, got, byContent); diff != "" || warnings != "[]" || got[1].Source.Line != 8 {
		t.Error(diff, warnings, got[1].Source)
	}
}

func TestASkyAsPeopleTypeItReadsAsACleanOne(t *testing.T) {
	want, _ := read(t, folder(everything))
	shader, objects, _ := strings.Cut(everything, "cube")
	for name, text := range map[string]string{
		"CR, BOM and Ctrl-Z": "\ufeff" + strings.ReplaceAll(everything, "\n", "\r") + "\x1a",
		"no semicolons":      strings.ReplaceAll(everything, ";", ""),
		"no quotes":          strings.NewReplacer(`"`, "", "'", "", ";", "").Replace(everything),
		"curled quotes":      strings.NewReplacer(`="`, "=“", ` "`, " “", `"`, "”", "='", "=‘", "'", "’").Replace(everything),
		"capitals":           strings.Replace(strings.ToUpper(everything), "HIGH", "high", 1),
		"spaces and commas":  strings.NewReplacer("=", "\u00a0=\t", "1 2", "1, 2", "GL_ONE ", "GL_ONE, ").Replace(everything),
		"bytes for colours":  strings.Replace(everything, "1 0.2 0 0.4", "255 51 0 102", 1),
		"the shader last":    "cube" + objects + shader,
	} {
		got, warnings := read(t, folder(text))
		if diff := cmp.Diff(want, got, byContent); diff != "" || warnings != "[]" {
			t.Errorf("%s: %s %s", name, warnings, diff)
		}
	}
}

const plain = `shader "a" {{ texture="clouds" }}` + "\n"

func TestAnUnfinishedSkyLoadsWithAWarning(t *testing.T) {
	for text, want := range map[string]string{
		`face { shader="b" } dome { shader="b" }`:                  "a.sky:2: there is no shader 'b'",
		`shader "b" { { } } face { shader="b" }`:                   "a.sky:2: the pass is empty",
		`shader "b" {{texture="gone"}} face{shader="b"}`:           "a.sky:2: the picture 'gone' is missing",
		`dome { shader="a" polys='x y' }`:                          "a.sky:2: 'x y' is the manual's stand-in",
		`shader b {{texture=clouds blend=src dst}} face{shader=b}`: "a.sky:2: 'src dst' is the manual's stand-in",
		`{ texture="clouds" } face { shader="a" }`:                 "a.sky:2: this pass is in no shader",
		`face { shader="a" } scale=2;`:                             "a.sky:2: this scale is in no cube",
		plain + `face { shader="a" }`:                              `a.sky:2: shader "a" is defined again`,
		"":                                                         "a.sky: the sky has no cube",
		`face { shader="a" vertex{xyz='0 0 0'} vertex{xyz='1 0 0'} vertex{xyz='1 1 1'} vertex{xyz='0 1 0'} }`: "a.sky:2: the face is not flat",
	} {
		objects, warnings := read(t, folder(plain+text))
		if !strings.HasPrefix(warnings, "["+want) || strings.Count(warnings, "a.sky") != 1 {
			t.Errorf("got %s, want %q", warnings, want)
		}
		checkDrawable(t, objects)
	}
}

func checkDrawable(t *testing.T, objects []*sky.Object) {
	t.Helper()
	for _, object := range objects {
		for _, shader := range shadersOf(object) {
			if count := len(shader.Passes); count < 1 || count > sky.MaxPasses || shader.Passes[count-1].Texture == nil {
				t.Errorf("shader %+v cannot be drawn", shader)
			}
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"dome {\nshader=\"a\"\n":                "a.sky:2: the { of a dome has no closing }",
		"}":                                     "a.sky:2: '}' is out of place",
		"/* open\n":                             "a.sky:2: this comment has no closing",
		"face { shader=\"a }\n":                 `a.sky:2: this " has no closing quote`,
		"\x01\x00":                              "a.sky:2: here is the control character",
		"sphere {}":                             "a.sky:2: a sky has no 'sphere'",
		"cube {}":                               "a.sky:2: the cube has no side",
		"cube { side top {} }":                  "a.sky:2: a cube has no side 'top'",
		"dome {}":                               "a.sky:2: the dome has no shader",
		"dome {\n\npolys='4 9999' }":            "a.sky:4: polys needs whole numbers",
		"dome { scale='1 2' }":                  "a.sky:2: scale needs 'x y z'",
		"dome { scale=1,5 }":                    "a.sky:2: scale has '1,5' where it needs a number; write decimals with a point",
		"dome { scale=nan }":                    "a.sky:2: scale has 'nan'",
		"dome { scale=; shader=a }":             "a.sky:2: 'scale' has no value",
		"face { shader=a vertex{xyz='0 0 0'} }": "a.sky:2: a face needs at least 3 vertices",
		"shader b {}":                           "a.sky:2: shader 'b' has no pass",
		"shader b {{ blend }}":                  "a.sky:2: the pass has no texture",
		"shader b {{ scrol='1 1' }}":            "a.sky:2: a pass has no 'scrol'",
		"shader b {{ blend=GL_ONE GL_TWO }}":    "a.sky:2: 'GL_TWO' is not a blend factor",
		"shader b {{ alpha=GL_LESS 128 }}":      "a.sky:2: alpha's reference runs from 0 to 1",
		"shader b {{ texture=cut }}":            "cut.tga: the TGA picture is cut short",
		"shader b {" + strings.Repeat("\n{}", 9) + "}":       "a.sky:11: shader 'b' has more than the limit of 8",
		strings.Repeat("dome{shader=a polys='256 256'}", 17): "a.sky:2: the sky's domes have more than the limit",
	} {
		if _, _, _, err := Decode(folder(plain+text), "a.sky"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEverySnippetOfTheManualLoadsAsTyped(t *testing.T) {
	manual, err := os.ReadFile("../../../../shared/specs/newhexen-sky.txt")
	if err != nil {
		t.Skip("there is no shared/specs beside the checkout")
	}
	snippets := regexp.MustCompile(`(?ms)^//This.*?\*/|^(shader "\S+|cube|face|dome)?\s*^\{.*?^\}|^scale=.*?'0 0 z'`).FindAllString(string(manual), -1)
	if len(snippets) != 8 {
		t.Fatalf("found %d snippets", len(snippets))
	}
	for _, snippet := range append(snippets, strings.Join(snippets, "\n")) {
		objects, _ := read(t, folder(snippet))
		checkDrawable(t, objects)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(everything)
	f.Add(`shader a {{}} {blend=src dst} scale=x; cube{side up{shader=“b”}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, objects, _, err := Decode(folder(text), "a.sky"); err == nil {
			checkDrawable(t, objects)
		}
	})
}
