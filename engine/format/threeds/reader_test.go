package threeds

import (
	"bytes"
	"encoding/binary"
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

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
)

// pack makes a chunk. A string is written with its NUL.
func pack(id uint16, fields ...any) []byte {
	data := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint16(nil, id), 0)
	for _, field := range fields {
		if text, ok := field.(string); ok {
			field = []byte(text + "\x00")
		}
		data, _ = binary.Append(data, binary.LittleEndian, field)
	}
	binary.LittleEndian.PutUint32(data[2:], uint32(len(data)))
	return data
}

func model(contents ...any) []byte { return pack(mainChunk, pack(editorChunk, contents...)) }

// roof is two slopes that meet over the Y axis, each with its own points.
func roof(inFaces []any, inMesh ...any) []byte {
	points := pack(pointsChunk, uint16(6), []float32{0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, -1, 0, 0})
	faces := pack(facesChunk, append([]any{[]uint16{2, 0, 1, 2, 0, 3, 4, 5, 0}}, inFaces...)...)
	return pack(objectChunk, "roof", pack(meshChunk, append([]any{points, faces}, inMesh...)...))
}

func painted(settings ...any) []byte {
	use := pack(faceMaterialsChunk, "paint", []uint16{1, 1})
	return model(roof([]any{use}), pack(materialChunk, append(settings, pack(materialNameChunk, "paint"))...))
}

func folder(data []byte) fs.FS {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1)))
	return fstest.MapFS{"a.3ds": {Data: data}, "concrete wall.png": {Data: picture.Bytes()}}
}

func read(t *testing.T, data []byte) (*mesh.Mesh, string) {
	t.Helper()
	m, warnings, err := Decode(folder(data), "a.3ds")
	if err != nil {
		t.Fatal(err)
	}
	return m, fmt.Sprint(warnings)
}

func TestAllMeshesBecomeOne(t *testing.T) {
	uvs := pack(uvsChunk, uint16(6), []float32{0, 0, 0.25, 0.75, 0, 0, 0, 0, 0, 0, 0, 0})
	m, warnings := read(t, append(model(roof(nil), pack(0x1234, "unknown"), roof(nil, uvs)), "padding"...))
	corner := m.Faces[2].Corners[1]
	if len(m.Faces) != 4 || corner.Point != 7 || m.Points[7] != (mgl64.Vec3{1, 0, 0}) || m.UVs[corner.UV] != (mgl64.Vec2{0.25, 0.75}) {
		t.Errorf("got %v", m)
	}
	if first := m.Faces[0]; first.Corners[0].UV != mesh.None || first.Corners[0].Normal != mesh.None || first.Material != nil || warnings != "[]" {
		t.Errorf("got %v, %s", first, warnings)
	}
}

func TestFacesThatShareAGroupAreSmoothEvenAcrossASeam(t *testing.T) {
	for groups, want := range map[[2]uint32]mgl64.Vec3{
		{1, 1}: {0, 0, 1}, {3, 6}: {0, 0, 1}, {1, 2}: mgl64.Vec3{1, 0, 1}.Normalize(), {1, 0}: mgl64.Vec3{1, 0, 1}.Normalize(),
	} {
		m, _ := read(t, model(roof([]any{pack(smoothingChunk, groups)})))
		if got := m.Normals[m.Faces[0].Corners[0].Normal]; got.Sub(want).Len() > 1e-9 {
			t.Errorf("groups %v give %v, want %v", groups, got, want)
		}
	}
}

func TestAMirroredObjectFacesOutwards(t *testing.T) {
	axes := pack(axesChunk, []float32{-1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
	insideOut := pack(facesChunk, []uint16{2, 2, 1, 0, 0, 5, 4, 3, 0})
	for _, object := range [][]byte{roof(nil, axes), roof(nil, axes, insideOut)} {
		if m, _ := read(t, model(object)); m.Faces[0].Normal(m.Points)[2] <= 0 {
			t.Errorf("got %v", m.Faces)
		}
	}
}

func percent(amount uint16) []byte { return pack(wordPercent, amount) }

var grey = pack(diffuseChunk, pack(byteColor, []byte{150, 150, 150}), pack(linearByteColor, []byte{9, 9, 9}))

func TestMaterialsLookAsTheirAuthorsMeant(t *testing.T) {
	wall := pack(fileNameChunk, "CONCRETE.PNG")
	for name, test := range map[string]struct {
		settings []any
		holds    func(*material.Material) bool
	}{
		"the colour as it was shown": {[]any{grey}, func(m *material.Material) bool { return *m.Color == palette.RGB{150, 150, 150} }},
		"a float colour": {
			[]any{pack(diffuseChunk, pack(floatColor, []float32{1, 0.2, 0}))},
			func(m *material.Material) bool { return *m.Color == palette.RGB{255, 51, 0} },
		},
		"glass": {
			[]any{pack(transparencyChunk, percent(75)), pack(twoSidedChunk)},
			func(m *material.Material) bool { return m.Transparent == 3 && m.TwoSided },
		},
		"a lamp": {[]any{pack(selfLitAmountChunk, percent(100))}, func(m *material.Material) bool { return m.Shade == material.Unlit }},
		"a map replaces the colour": {
			[]any{grey, pack(colorMapChunk, percent(100), wall, pack(uScaleChunk, float32(2)))},
			func(m *material.Material) bool {
				return m.Texture.Source.File == "concrete wall.png" && *m.Color == palette.RGB{255, 255, 255} && m.TextureScale == mgl64.Vec2{2, 1}
			},
		},
		"an opacity map": {[]any{pack(opacityMapChunk, wall)}, func(m *material.Material) bool { return m.Cutout && m.Texture.Picture.Pix[3] == 0 }},
		"chrome":         {[]any{pack(reflectionMapChunk, percent(80), wall)}, func(m *material.Material) bool { return m.Environment != nil }},
	} {
		m, warnings := read(t, painted(test.settings...))
		if m.Faces[0].Material != nil || !test.holds(m.Faces[1].Material) || warnings != "[]" {
			t.Errorf("%s: got %+v, %s", name, m.Faces[1].Material, warnings)
		}
	}
}

func animated() []byte {
	node := pack(nodeChunk, pack(nodeNameChunk, "roof"), pack(positionTrack, make([]byte, 10), uint32(2)))
	return pack(mainChunk, pack(editorChunk, roof(nil)), pack(keyframerChunk, node, node))
}

func TestWhatIsLeftOutIsNamedOnce(t *testing.T) {
	lamp := pack(objectChunk, "sun", pack(lightChunk))
	for want, data := range map[string][]byte{
		"'GONE.JPG' is missing":        painted(pack(colorMapChunk, pack(fileNameChunk, "GONE.JPG"))),
		"bump maps":                    painted(pack(0xa230)),
		`define the material "x"`:      model(roof([]any{pack(faceMaterialsChunk, "x", []uint16{2, 0, 1})})),
		"lights and cameras":           model(roof(nil), lamp, lamp),
		`animation, such as that of "`: animated(),
		"the keyframer's copies":       animated(),
	} {
		if _, warnings := read(t, data); strings.Count(warnings, want) != 1 {
			t.Errorf("got %s, want %q", warnings, want)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	whole := painted(grey)
	for cut := range len(whole) {
		if _, _, err := Decode(folder(whole[:cut]), "a.3ds"); err == nil || !strings.HasPrefix(err.Error(), "a.3ds: ") {
			t.Fatalf("cut at %d: %v", cut, err)
		}
	}
	for want, data := range map[string][]byte{
		"not a 3DS file":                 []byte("v 0 0 0\n"),
		"no meshes":                      model(),
		"counts 65535 points":            model(roof(nil, pack(pointsChunk, uint16(65535)))),
		"uses point 6":                   model(roof(nil, pack(facesChunk, []uint16{1, 0, 1, 6, 0}))),
		"given to face 2":                model(roof([]any{pack(faceMaterialsChunk, "x", []uint16{1, 2})})),
		"a number is NaN":                model(roof(nil, pack(pointsChunk, uint16(1), []float32{0, 0, float32(math.NaN())}))),
		"at byte 12, in chunk 4000: its": model([]byte{0, 0x40, 0, 0, 0, 0}),
	} {
		if _, _, err := Decode(folder(data), "a.3ds"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCorpusModelsGiveTheirListedValues(t *testing.T) {
	corpus := os.DirFS("../../../../shared/corpus")
	list, err := fs.ReadFile(corpus, "SOURCES.tsv")
	if err != nil {
		t.Skip("there is no shared/corpus beside the checkout")
	}
	rows := regexp.MustCompile(`(?m)^(\S+\.3ds)\t.* (vertices=.*\))`).FindAllStringSubmatch(string(list), -1)
	if len(rows) == 0 {
		t.Fatal("the corpus lists no 3DS")
	}
	for _, row := range rows {
		m, _, err := Decode(corpus, row[1])
		if err != nil {
			t.Fatal(err)
		}
		low, high := m.Bounds()
		got := fmt.Sprintf("vertices=%d triangles=%d stored Z-up bbox=%.6g..%.6g", len(m.Points), m.Triangles(), low, high)
		if got = strings.NewReplacer("[", "(", "]", ")").Replace(got); got != row[2] {
			t.Errorf("%s: got %s, want %s", row[1], got, row[2])
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(painted(grey, pack(transparencyChunk, percent(5)), pack(colorMapChunk, percent(50), pack(fileNameChunk, "CONCRETE.PNG"))))
	f.Add(model(roof([]any{pack(smoothingChunk, []uint32{1, 3})}, pack(axesChunk, make([]float32, 12)), pack(uvsChunk, uint16(6), make([]float32, 12)))))
	f.Add(animated())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _, err := Decode(fstest.MapFS{"a.3ds": {Data: data}}, "a.3ds")
		if err != nil {
			return
		}
		for _, face := range m.Faces {
			for _, c := range face.Corners {
				if int(c.Point) >= len(m.Points) || int(c.UV) >= len(m.UVs) || int(c.Normal) >= len(m.Normals) {
					t.Fatalf("bad corner %v", c)
				}
			}
		}
	})
}
