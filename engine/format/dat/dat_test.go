package dat

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// sample has a face of every type, and is spelled as Encode spells.
const sample = `4
  0 0 0
  1 0 0
  1 0 1.5
  0 -0.25 1
0
9
  1 0  16 15  3  0 1 2
  1 1  32 31  3  0 1 2
  1 2  32 31  3  0 2 3
  1 3  48 112  3  0 1 2
  1 4  128 0  3  0 1 2
  1 5  64 7  3  0 1 2  1  0 0.25  1 0.25  1 1
  1 6  64 7  3  0 1 2  0  0 0  1 0  1 1
  129 0  16 15 3  4  0 1 2 3
  0 0  16 15  3  0 1 2
`

var textures = []*texture.Texture{{Name: "a"}, {Name: "b"}}

func decode(t *testing.T, text string) *mesh.Mesh {
	t.Helper()
	m, warnings, err := Decode(strings.NewReader(text), "A.DAT", textures)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return m
}

func TestEachFaceTypeBecomesItsMaterial(t *testing.T) {
	m := decode(t, sample)
	slots := func(base, count int) *material.Slots { return &material.Slots{Base: base, Count: count} }
	for i, want := range []material.Material{
		{Shade: material.Flat, Slots: slots(16, 16)},
		{Shade: material.Gouraud, Slots: slots(32, 32)},
		{Shade: material.Gouraud, Slots: slots(32, 32)},
		{Shade: material.Flat, Slots: slots(112, 1), Mirror: true, MirrorShift: 48},
		{Shade: material.Flat, Slots: slots(128, 1), OR: true},
		{Shade: material.Flat, Slots: slots(64, 8), Texture: textures[1], Affine: true},
		{Shade: material.Flat, Slots: slots(64, 8), Texture: textures[0], Affine: true, Cutout: true},
	} {
		want.TextureScale, want.EnvironmentScale, want.Source = mgl64.Vec2{1, 1}, 1, source.Pos{File: "A.DAT", Line: 8 + i}
		if diff := cmp.Diff(&want, m.Faces[i].Material); diff != "" {
			t.Errorf("face %d (-want +got):\n%s", i, diff)
		}
	}
	f := m.Faces
	if m.Normals[f[1].Corners[2].Normal] != (mgl64.Vec3{0, -1, 0}) || f[2].Corners[0].Normal != mesh.None {
		t.Error("type 1 has the face's normal, and type 2 none")
	}
	if uv := m.UVs[f[5].Corners[1].UV]; uv != (mgl64.Vec2{1, 0.75}) {
		t.Errorf("a quarter of the way down is %v", uv)
	}
	if f[7].LightPoint != 3 || f[0].LightPoint != mesh.None || f[7].Hidden || !f[8].Hidden || f[7].Material != f[0].Material {
		t.Errorf("the last faces are %+v", f[7:])
	}
}

func TestAMeshIsWrittenAsItWasRead(t *testing.T) {
	for name, text := range map[string]string{
		"as written":         sample,
		"CR and Ctrl-Z":      strings.ReplaceAll(sample, "\n", "\r") + "\x1a",
		"on one line":        "\ufeff" + strings.Join(strings.Fields(sample), "\t"),
		"a negative basecol": strings.Replace(sample, "128 0", "-128 0", 1),
		"with normals":       strings.Replace(sample, "\n0\n", "\n1\n0 0 1\n", 1),
	} {
		var written bytes.Buffer
		if err := Encode(&written, decode(t, text), textures); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(strings.ReplaceAll(sample, "\n", "\r\n"), written.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAMeshWithoutSlotsIsNotWritten(t *testing.T) {
	if err := Encode(&bytes.Buffer{}, mesh.Cube(mgl64.Vec3{1, 1, 1}), nil); err == nil {
		t.Error("no error")
	}
}

func TestALoneMeshGetsOnePlaceholderForEachTexture(t *testing.T) {
	m, warnings, err := Decode(strings.NewReader(sample), "A.DAT", nil)
	if err != nil || len(warnings) != 2 || warnings[0].Pos.Line != 13 || !m.Faces[5].Material.Texture.Missing {
		t.Errorf("error %v, warnings %v", err, warnings)
	}
}

func TestFacesPastTheCountGetAWarning(t *testing.T) {
	_, warnings, err := Decode(strings.NewReader(strings.Replace(sample, "\n9\n", "\n8\n", 1)), "A.DAT", textures)
	if err != nil || len(warnings) != 1 || warnings[0].Pos.Line != 16 {
		t.Errorf("error %v, warnings %v", err, warnings)
	}
}

func TestADamagedMeshIsRefusedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"4\n", "2000000000\n", "A.DAT:1: the number of points is 2000000000, but must be from 0 to"},
		{"4\n", "16000000\n", "A.DAT:16: the file ends where a point's x, y or z should be"},
		{"1.5", "1.5x", `A.DAT:4: expected a point's x, y or z, found "1.5x"`},
		{"0 2 3\n", "0 2 64\n", "A.DAT:10: face 2 uses point 64, but there are only 4 points"},
		{"1 4 ", "1 7 ", "A.DAT:12: a face's type is 7"},
		{"15  3  0 1 2", "15  2  0 1", "A.DAT:8: a face's number of corners is 2"},
		{"\n9\n", "\n10\n", "A.DAT:16: the file ends where a face's opt should be"},
	} {
		_, _, err := Decode(strings.NewReader(strings.Replace(sample, c.old, c.new, 1)), "A.DAT", textures)
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTheIntrosMeshesHaveTheirKnownSizes(t *testing.T) {
	const corpus = "../../../../shared/corpus/"
	table, err := os.ReadFile(corpus + "SOURCES.tsv")
	if err != nil {
		t.Skip("the 1994 intro is not beside the checkout")
	}
	checked := 0
	for row := range strings.Lines(string(table)) {
		name, _, _ := strings.Cut(row, "\t")
		if !strings.HasSuffix(name, ".DAT") {
			continue
		}
		data, _ := os.ReadFile(corpus + name)
		m, _, err := Decode(bytes.NewReader(data), name, nil)
		if err != nil {
			t.Fatal(err)
		}
		low, high := m.Bounds()
		counts := fmt.Sprintf("points=%d faces=%d triangles=%d ", len(m.Points), len(m.Faces), m.Triangles())
		box := strings.NewReplacer("[", "(", "]", ")").Replace(fmt.Sprintf("bbox=%v..%v", [3]float64(low), [3]float64(high)))
		if checked++; !strings.Contains(row, counts) || !strings.Contains(row, box) {
			t.Errorf("%s%s, not as in %s", counts, box, row)
		}
	}
	if checked == 0 {
		t.Error("no mesh is listed")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		m, warnings, err := Decode(strings.NewReader(text), "A.DAT", textures)
		if err != nil {
			if problem, ok := errors.AsType[*source.Problem](err); !ok || problem.Pos.File == "" {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		for i := range m.Faces {
			m.Faces[i].Triangulate(nil, m.Points)
		}
		if len(warnings) > 0 {
			return
		}
		var written strings.Builder
		if err := Encode(&written, m, textures); err != nil {
			t.Fatal(err)
		}
		if back := decode(t, written.String()); back.Triangles() != m.Triangles() {
			t.Fatalf("%d triangles come back as %d", m.Triangles(), back.Triangles())
		}
	})
}
