package obj

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
)

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0.5\n"

// folder holds a.obj, and the other files given as names and contents.
func folder(model string, others ...string) fstest.MapFS {
	files := fstest.MapFS{"a.obj": {Data: []byte(model)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return files
}

func read(t *testing.T, files fs.FS) (*mesh.Mesh, string) {
	t.Helper()
	m, warnings, err := Decode(files, "a.obj")
	if err != nil {
		t.Fatal(err)
	}
	return m, fmt.Sprint(warnings)
}

func pngOf(pix ...uint8) string {
	var data bytes.Buffer
	_ = png.Encode(&data, &image.NRGBA{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix)/4, 1)})
	return data.String()
}

func TestYUpBecomesZUp(t *testing.T) {
	m, _ := read(t, folder("v 1 2 3\nv 0 0 0\nv 1 0 0\nvt .25 .75 0\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\n"))
	if m.Points[0] != (mgl64.Vec3{1, -3, 2}) || m.Normals[0] != (mgl64.Vec3{0, -1, 0}) || m.UVs[0] != (mgl64.Vec2{0.25, 0.75}) {
		t.Errorf("got %v, %v, %v", m.Points, m.Normals, m.UVs)
	}
	if want := (mesh.Corner{Point: 2}); m.Faces[0].Corners[2] != want || m.Faces[0].Material != nil {
		t.Errorf("got %v", m.Faces[0])
	}
}

func spellings() map[string]string {
	clean := triangle + "f 1 2 3\n"
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	return map[string]string{
		"CR and Ctrl-Z":    strings.ReplaceAll(clean, "\n", "\r") + "\x1a",
		"BOM and tabs":     "\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), " ", " \t"),
		"UTF-16":           wide,
		"a terminator":     clean + "\x00",
		"continuations":    "# C:\\art\\\n" + triangle + "f 1 \\\n2\\ \r\n 3\n",
		"comments":         strings.ReplaceAll(clean, "\n", " # 4 5\n"),
		"negative indices": triangle + "f -3 -2 -1\n",
		"faces first":      "f 1 2 3\n" + triangle,
		"numbers":          "v -0 +0. 0e-002\nV 1.0D+00 .0 00 0.5\nv 0, 1, 0,5\nf +1 2 3\n",
		"empty indices":    triangle + "f 1// 2/0/0 3/\n",
		"empty groups":     "g\no\ng a b\nusemtl (null)\ns off\n" + clean + "g\n",
		"unpainted colors": "v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0.5 1 1 1\nf 1 2 3\n",
	}
}

func TestAFileAsPeopleSaveItReadsAsACleanOne(t *testing.T) {
	want, _ := read(t, folder(triangle+"f 1 2 3\n"))
	for name, text := range spellings() {
		got, warnings := read(t, folder(text))
		if diff := cmp.Diff(want, got); diff != "" || warnings != "[]" {
			t.Errorf("%s: %s %s", name, warnings, diff)
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "a.obj: there is no model",
		"<html>\n":                      "a.obj: there is no model",
		"v 0 0 0\n\x00\x01":             "a.obj:2: here is a NUL",
		"v 1 2\n":                       "a.obj:1: 'v' needs x, y and z",
		"v 1 2 3x\n":                    "a.obj:1: '3x' is not a finite number",
		"v 1 \\\n2 3\nv nan 0 0\n":      "a.obj:3: 'nan' is not a finite number",
		"v 1 2 1e999\n":                 "a.obj:1: '1e999' is not",
		triangle + "f 1 2 3\nf 1 2 4\n": "a.obj:5: the face uses point 4, but the file has 3",
		triangle + "f 1 2 -4\n":         "a.obj:4: the face uses point -4",
		triangle + "f 0 1 2\n":          "a.obj:4: the face uses point 0",
		triangle + "f 1 2 4294967297\n": "a.obj:4: the face uses point 4294967297",
		triangle + "f 1 2 3/1/1/1\n":    "a.obj:4: '3/1/1/1' is not a corner",

		triangle + "f 1 2\n":                                "a.obj:4: a face needs 3 corners",
		triangle + "f 1 2 3\nf 1 2":                         "a.obj:5: the file stops in the middle",
		triangle + "f 1 2 3\n2 1\n":                         "a.obj:5: '2' is not an OBJ statement",
		triangle + "f" + strings.Repeat(" 1", maxCorners+1): "a.obj:4: the face has more than the limit of 65536",
		triangle + "mtllib bad.mtl\nusemtl a\nf 1 2 3\n":    "bad.mtl:2: 'kd' needs a finite number",
	} {
		if _, _, err := Decode(folder(text, "bad.mtl", "newmtl a\nKd 1 red 0\n"), "a.obj"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWhatIsLeftOutIsNamedOnce(t *testing.T) {
	for text, want := range map[string]string{
		"l 1 2\nl 2 3\n":                    "a.obj:5: lines",
		"p 1\n":                             "a.obj:5: points",
		"cstype bezier\ndeg 3\nend\n":       "a.obj:5: free-form",
		"f 1 2\nf 1\n":                      "a.obj:5: faces with fewer",
		"vt 0 0\nf 1/2 2/1 3/1\n":           "a.obj:6: the face uses texture coordinate 2, but the file has 1; such a face",
		"vn 0 0 1\nf 1//1 2//1 3//-2\n":     "a.obj:6: the face uses normal -2",
		"mtllib \xe4\xee\xec.mtl\n":         "a.obj:5: the material file '?.mtl' is missing (its name here is not UTF-8",
		"f 1/1 2/2 3/3\n":                   "a.obj:5: faces use texture coordinates, but",
		"vt -1.#IND00 0\nvt nan 0\n":        "a.obj:5: texture coordinates that are not finite",
		"v 3.1+e2 0 0\n":                    "a.obj:5: '3.1+e2' is read as 3.1",
		"call x.obj\n":                      "a.obj:5: 'call' is not a statement",
		"mtllib x.mtl\nusemtl a\nf 1 2 3\n": "a.obj:5: the material file 'x.mtl' is missing",
		"usemtl a\nf 1 2 3\n":               "a.obj:5: no MTL file defines the material 'a'",
	} {
		m, warnings := read(t, folder(triangle+"f 1 2 3\n"+text))
		if last := m.Faces[len(m.Faces)-1]; !strings.HasPrefix(warnings, "["+want) || strings.Count(warnings, "a.obj") != 1 || last.Material != nil {
			t.Errorf("got %s, want %q", warnings, want)
		}
	}
}

func TestSmoothingGroupsShareNormalsOnlyWithinThemselves(t *testing.T) {
	const roof = "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\ns 1\nf 1 2 3\n%s\nf 2 1 4\n"
	slope := mgl64.Vec3{1, 0, 1}.Normalize()
	for between, want := range map[string]mgl64.Vec3{"s 1": {0, 0, 1}, "s 2": slope, "s off": slope} {
		m, _ := read(t, folder(fmt.Sprintf(roof, between)))
		if got := m.Normals[m.Faces[0].Corners[0].Normal]; got.Sub(want).Len() > 1e-9 {
			t.Errorf("%s: the ridge's normal is %v, want %v", between, got, want)
		}
		if flat := m.Faces[1].Corners[0].Normal == mesh.None; flat != (between == "s off") {
			t.Errorf("%s: flat is %v", between, flat)
		}
	}
}

func TestANormalWithNoDirectionLeavesItsFaceFlat(t *testing.T) {
	m, _ := read(t, folder(triangle+"vn 0 0 1\nvn -nan(ind) 0 0\nvn 0 0 0\nf 1//1 2//2 3//1\nf 1//3 2//1 3//1\n"))
	if m.Faces[0].Corners[0].Normal != mesh.None || m.Faces[1].Corners[1].Normal != mesh.None {
		t.Errorf("got %v", m.Faces)
	}
}

func TestVertexColorsColorEachFace(t *testing.T) {
	for _, full := range []string{"1", "255"} {
		m, _ := read(t, folder(strings.ReplaceAll("v 0 0 0 F 0 0\nv 1 0 0 F 0 0\nv 0 1 0 0 F 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 4 4 4\n", "F", full)))
		for i, want := range []palette.RGB{{170, 85, 0}, {255, 0, 0}} {
			swatches, uv := m.Faces[i].Material.Texture, m.UVs[m.Faces[i].Corners[1].UV]
			if got := swatches.Picture.NRGBAAt(int(uv[0]*float64(swatches.Width)), int((1-uv[1])*float64(swatches.Height))); got != want.NRGBA() {
				t.Errorf("face %d is %v, want %v", i, got, want)
			}
		}
		if m.Faces[2].Material != nil {
			t.Error("a face with no colour got a material")
		}
	}
}

func TestMaterialsLookAsTheirAuthorsMeant(t *testing.T) {
	describe := func(m *material.Material) string {
		text := fmt.Sprint(m.BaseColor())
		for _, part := range []struct {
			shown bool
			text  string
		}{
			{m.Shade == material.Unlit, " unlit"}, {m.Cutout, " cutout"}, {m.Phong != nil, " phong"},
			{m.Glow != mgl64.Vec3{}, fmt.Sprint(" glow ", m.Glow)}, {m.Transparent != 0, fmt.Sprint(" clear ", m.Transparent)},
			{m.TextureScale != mgl64.Vec2{1, 1}, fmt.Sprint(" ", m.TextureScale, m.TextureOffset.Value)},
		} {
			if part.shown {
				text += part.text
			}
		}
		if m.Texture != nil {
			text += " " + m.Texture.Source.String()
		}
		return text
	}
	for statements, want := range map[string]string{
		"Ka 1 1 1\nKd 1 0.5 0\nKs 1 1 1\nNs 90":        "[255 128 0]",
		"Kd 0.2":                                       "[51 51 51]",
		"Kd xyz 0.9505 1 1.089":                        "[255 255 255]",
		"Kd 0\nd -halo 0.25\nTr 0.1":                   "[0 0 0] clear 3",
		"Kd 0\nTr 0.75":                                "[0 0 0] clear 3",
		"Kd 0\nTr 1":                                   "[0 0 0]",
		"Kd 0\nd 0":                                    "[0 0 0]",
		"Kd 0.5\nKe 20 10 0":                           "[255 128 0] unlit",
		"Kd 1\nKe 0.2 0 0":                             "[255 255 255] glow [51 0 0]",
		"Kd 0 0 0\nmap_Kd C:\\art\\MY SKIN.png":        "[255 255 255] my skin.png",
		"map_Kd \"my skin.png\" # old\nKd 1 0 0":       "[255 0 0] my skin.png",
		"map_Kd -clamp on -s 2 3 -o .5 my skin.png":    "[255 255 255] [2 3] [0.5 0] my skin.png",
		"map_Kd my skin.png -mm 0 1 -s 2 2 1\nillum 0": "[255 255 255] unlit [2 2] [0 0] my skin.png",
		"map_Kd my skin.png\nmap_d mask.png":           "[255 255 255] cutout my skin.png",
		"Kd 1\nmap_Kd .":                               "[255 255 255]",
		"map_Kd gone.png":                              "[255 255 255] my lib.mtl:2",
	} {
		m, _ := read(t, folder("usemtl Material #2 \n"+triangle+"f 1 2 3\nmtllib other.mtl My\\ Lib.mtl\n",
			"other.mtl", "newmtl Material #1\nKd broken, but unused\n", "my lib.mtl", "newmtl Material #2\n"+statements,
			"my skin.png", pngOf(1, 2, 3, 255), "mask.png", pngOf(0, 0, 0, 255, 255, 255, 255, 255)))
		if got := describe(m.Faces[0].Material); got != want {
			t.Errorf("%q gives %s, want %s", statements, got, want)
		}
	}
}

func TestARenamedModelFindsTheMTLOfItsOwnName(t *testing.T) {
	m, warnings := read(t, folder("mtllib old.mtl\nusemtl Red\n"+triangle+"f 1 2 3\n", "A.MTL", "newmtl red\nKd 1 0 0\nmap_Bump b.png\n"))
	if m.Faces[0].Material.BaseColor() != (palette.RGB{255, 0, 0}) || !strings.Contains(warnings, "old.mtl") || !strings.Contains(warnings, "A.MTL:3: 'map_bump' is left out") {
		t.Errorf("got %v, %s", m.Faces[0].Material, warnings)
	}
}

func TestOnlyOpenModelsThatAreNotRoomsShowTheirBacks(t *testing.T) {
	const points = "mtllib a.mtl\nusemtl a\nv 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 1 1\n"
	for faces, want := range map[string]bool{
		"f 1 2 3\nf 5 3 4\nf 1 4 2\nf 2 4 3\n": false,
		"f 1 2 3\nf 1 3 4\nf 1 4 2\n":          true,
		"f 3 2 1\nf 4 3 1\nf 2 4 1\n":          false,
	} {
		if m, _ := read(t, folder(points+faces, "a.mtl", "newmtl a")); m.Faces[0].Material.TwoSided != want {
			t.Errorf("%q: two-sided is not %v", faces, want)
		}
	}
}

func TestACachedModelFollowsItsMTL(t *testing.T) {
	files := folder("mtllib a.mtl\nusemtl a\n"+triangle+"f 1 2 3\n", "a.mtl", "newmtl a\nKd 0")
	cached := new(format.Cache).Through(files)
	first, _ := read(t, cached)
	second, _ := read(t, cached)
	files["a.mtl"].Data = []byte("newmtl a\nKd 1")
	third, _ := read(t, cached)
	if &first.Faces[0] != &second.Faces[0] || third.Faces[0].Material.BaseColor() != white {
		t.Errorf("got %v, %v, %v", first, second, third)
	}
}

func TestCorpusModelsGiveTheirListedValues(t *testing.T) {
	corpus := os.DirFS("../../../../shared/corpus")
	list, err := fs.ReadFile(corpus, "SOURCES.tsv")
	if err != nil {
		t.Skip("there is no shared/corpus beside the checkout")
	}
	rows := regexp.MustCompile(`(?m)^(\S+\.obj)\t.*\t(vertices=.*\))`).FindAllStringSubmatch(string(list), -1)
	if len(rows) == 0 {
		t.Fatal("the corpus lists no OBJ")
	}
	for _, row := range rows {
		m, _, err := Decode(corpus, row[1])
		if err != nil {
			t.Fatal(err)
		}
		low, high := m.Bounds()
		got := fmt.Sprintf("vertices=%d faces=%d triangles(n-2)=%d bbox=(%.6g %.6g %.6g)..(%.6g %.6g %.6g)",
			len(m.Points), len(m.Faces), m.Triangles(), low[0], low[2], 0-high[1], high[0], high[2], 0-low[1])
		if got != row[2] {
			t.Errorf("%s: got %s, want %s", row[1], got, row[2])
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, text := range spellings() {
		f.Add(text, "")
	}
	f.Add("mtllib a.mtl\nusemtl a\nv 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 2/1/1 3/1/1\nf 1 2 3\n",
		"newmtl a\nKd 1 0 0\nKe 1\nd 0.5\nmap_d -s 1 2 p.png -o 1\nmap_Kd gone\n")
	picture := pngOf(1, 2, 3, 4)
	f.Fuzz(func(t *testing.T, model, library string) {
		m, _, err := Decode(folder(model, "a.mtl", library, "p.png", picture), "a.obj")
		if err != nil {
			return
		}
		for _, face := range m.Faces {
			face.Triangulate(nil, m.Points)
			for _, c := range face.Corners {
				if int(c.UV) >= len(m.UVs) || c.Normal != mesh.None && !(math.Abs(m.Normals[c.Normal].Len()-1) < 0.5) {
					t.Fatalf("bad corner %v", c)
				}
			}
		}
	})
}

func TestTooManyTrianglesAreRefusedBeforeAnyIsRead(t *testing.T) {
	const corners = 1 << 12
	fan := "f" + strings.Repeat(" 1", corners+2) + " # 1 1\n"
	atLimit := "v bad\n" + strings.Repeat(fan, mesh.MaxTriangles/corners)
	for text, want := range map[string]string{atLimit: "a.obj:1: ", atLimit + "f 1 1 1\n": "a.obj: the model has more than the limit"} {
		if _, _, err := Decode(fstest.MapFS{"a.obj": {Data: []byte(text)}}, "a.obj"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkDecodeAMillionTriangles(b *testing.B) {
	const side = 708
	text := []byte("mtllib a.mtl\nusemtl a\n")
	for i := range side * side {
		x, y := float64(i%side)/side, float64(i/side)/side
		text = fmt.Appendf(text, "v %f %f %f\nvt %f %f\nvn %.4f %.4f 1.0000\n", x, y, x*y, x, y, -y, -x)
	}
	for i := range (side - 1) * (side - 1) {
		at := 1 + i + i/(side-1)
		text = fmt.Appendf(text, "f %d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\nf %[2]d/%[2]d/%[2]d %[4]d/%[4]d/%[4]d %[3]d/%[3]d/%[3]d\n", at, at+1, at+side, at+side+1)
	}
	files := folder(string(text), "a.mtl", "newmtl a")
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Decode(files, "a.obj"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestANormalThatIsMissingIsWorkedOut(t *testing.T) {
	m, warnings := read(t, folder("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 1 0 0\nf 1//1 2//1 3//2\n"))
	corners := m.Faces[0].Corners
	if given, made := m.Normals[corners[0].Normal], m.Normals[corners[2].Normal]; given != (mgl64.Vec3{1, 0, 0}) || made != (mgl64.Vec3{0, -1, 0}) {
		t.Errorf("the normals are %v and %v", given, made)
	}
	if !strings.Contains(warnings, "a.obj:5: the face uses normal 2, but the file has 1") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestNamesInLatin1FindTheirFiles(t *testing.T) {
	m, warnings := read(t, folder("mtllib caf\xe9.mtl\nusemtl cr\xe8me\n"+triangle+"f 1 2 3\n",
		"café.mtl", "newmtl cr\xe8me\nmap_Kd th\xe9.png\n", "thé.png", pngOf(1, 2, 3, 255)))
	if paint := m.Faces[0].Material; warnings != "[]" || paint == nil || paint.Texture.Missing {
		t.Errorf("got %+v, with the warnings %s", paint, warnings)
	}
}
