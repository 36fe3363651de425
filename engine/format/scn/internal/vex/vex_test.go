package vex

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
)

// datOf writes a mesh as it stands, with every face of one type, and 6 decimals.
func datOf(m *mesh.Mesh, kind faceKind) string {
	var text strings.Builder
	fmt.Fprintln(&text, len(m.Points))
	for _, p := range m.Points {
		fmt.Fprintf(&text, "%.6f %.6f %.6f\n", p[0], p[1], p[2])
	}
	fmt.Fprintln(&text, 0, len(m.Faces))
	for _, f := range m.Faces {
		fmt.Fprint(&text, 1, kind, 1, 9, len(f.Corners))
		for _, corner := range f.Corners {
			fmt.Fprint(&text, " ", corner.Point)
		}
		fmt.Fprintln(&text)
	}
	return text.String()
}

func TestOurShapesCompileToTheirKnownCounts(t *testing.T) {
	for _, c := range []struct {
		mesh *mesh.Mesh
		kind faceKind
		want Room
	}{
		{mesh.Cube(mgl64.Vec3{2, 2, 2}), flatFace, Room{14, 6, 6}},
		{mesh.Torus(1.5, 0.5, 20, 12), smoothFace, Room{410, 346, 385}},
		{mesh.Sphere(1, 18, 9), smoothFace, Room{146, 308, 162}},
	} {
		if got := compileText(t, datOf(c.mesh, c.kind)).Room; got != c.want {
			t.Errorf("a %s of %d faces compiles to %+v, not %+v", c.mesh.Name, len(c.mesh.Faces), got, c.want)
		}
	}
}

// corners are those of a wall 2 wide that faces the camera, and a point in the middle of its foot.
const corners = "5  -1 0 -1  1 0 -1  1 0 1  -1 0 1  0 0 -1  0 "

func TestEachFlawOfAMeshIsFound(t *testing.T) {
	for want, text := range map[string]string{
		"":                     corners + "1  129 0 1 9 <0 0 0> 4  0 1 <1 0 1> 3",
		"in line":              corners + "1  1 0 1 9 5  0 4 1 2 3",
		"wrong normal":         "5  -1 0 -1  1 0 -1  1 0 1  -1 0 1  0 0.000001 -1  0 1  1 0 1 9 5  0 4 1 2 3",
		"cancel out":           corners + "2  1 2 1 9 3  0 1 2  1 2 1 9 3  0 2 1",
		"not in its plane":     corners + "1  129 0 1 9 <0 1 0> 3  0 1 2",
		"drawn in slot 0":      corners + "1  1 2 1 256 3  0 1 2",
		"outside 0 to 1":       corners + "1  1 5 1 9 3  0 1 2  0  0 0  1 0  1 1.5",
		"12 corners":           datOf(mesh.Cylinder(1, 1, 12, 1, true), flatFace),
		"308 normals":          datOf(mesh.Sphere(1, 18, 9), smoothFace),
		"2000 faces":           datOf(mesh.Torus(2, 1, 50, 40), flatFace),
		"splits a shaded":      datOf(mesh.Torus(1.5, 0.5, 6, 4), shadedFace),
		"out of order":         datOf(mesh.Torus(1.5, 0.5, 6, 8), flatFace),
		"numbers end at 32768": datOf(mesh.Cube(mgl64.Vec3{2, 2, 70000}), flatFace),
	} {
		flaws := compileText(t, text).Flaws
		if !strings.Contains(fmt.Sprint(flaws), want) || want == "" && flaws != nil {
			t.Errorf("got %v, want %q", flaws, want)
		}
	}
}

var meshes = map[string]string{
	"WALL.DAT":   corners + "1  1 0 1 9 4  0 1 2 3",
	"MIRROR.DAT": corners + "1  1 3 0 9 4  0 1 2 3",
	"SKIN.DAT":   corners + "1  1 5 1 9 3  0 1 2  3  0 0  1 0  1 1",
	"FLOOR.DAT":  "4  -100 -100 0  100 -100 0  100 100 0  -100 100 0  0 1  1 0 1 0 4  0 1 2 3",
	"BALL.DAT":   datOf(mesh.Sphere(1, 12, 8), flatFace), // 182 points
	"PLAIN.TGA":  tga(4, 4, 0),
	"FOOTER.TGA": tga(4, 4, 26),
	"LARGE.TGA":  tga(255, 255, 0),
}

func tga(width, height, footer int) string {
	data := make([]byte, 786+width*height+footer)
	data[12], data[14] = byte(width), byte(height)
	return string(data)
}

func object(file, status, moves string) string {
	return fmt.Sprintf("1 %s.DAT %s 10000 %s 10000\n", file, status, moves)
}

func node(members ...string) string {
	return fmt.Sprintf("0 %d\n%s10000\n", len(members), strings.Join(members, ""))
}

func many(count int, member string) string {
	return fmt.Sprintf("0 %d\n%s10000\n", count, strings.Repeat(member, count))
}

// A sceneText has a default for each part that is left empty.
type sceneText struct{ tree, textures, stars, palette, end string }

func (s sceneText) files() fstest.MapFS {
	or := func(text, otherwise string) string {
		if text == "" {
			return otherwise
		}
		return text
	}
	text := strings.Join([]string{or(s.tree, wall), or(s.textures, "0"), or(s.stars, "10000 10000"), s.palette, "10000", or(s.end, "2")}, "\n")
	files := fstest.MapFS{"A.SCN": {Data: []byte(text)}}
	for name, content := range meshes {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

const ahead = "0 pos 0 9 0 "

var wall = object("WALL", "", ahead)

// Each fault has a scene that is just within the limit, and one that is just past it.
func TestEachFaultBeginsAtItsLimit(t *testing.T) {
	tree := func(text string) sceneText { return sceneText{tree: text} }
	moves := func(text string) sceneText { return tree(object("WALL", "", ahead+text)) }
	textures := func(text string) sceneText { return sceneText{textures: text} }
	lamp := func(y int) string { return fmt.Sprintf("2 0 pos 0 %d 0 10000\n", y) }
	ball := func(cut int, place string) string {
		return object("BALL", fmt.Sprint("0 setcut ", cut), "0 pos "+place)
	}
	lasting := func(status, moves, end string) sceneText {
		return sceneText{tree: object("WALL", status, ahead+moves), end: end}
	}
	const smove, fade = "0 smove 100 0 99 0 0 0 0", "0 fadepali 1 0 1 0 0 0 9 9 9 "
	for want, scenes := range map[string][2]sceneText{
		"move list compiles to 16402":    {moves(strings.Repeat("0 move 0 1 0 ", 564)), moves(strings.Repeat("0 move 0 1 0 ", 565))},
		"status list compiles to 16385":  {tree(object("WALL", strings.Repeat("0 enable ", 3276), ahead)), tree(object("WALL", strings.Repeat("0 enable ", 3277), ahead))},
		"palette list compiles to 16394": {{palette: strings.Repeat("0 setpali 0 1 0 0 0 0 0 0 ", 1170)}, {palette: strings.Repeat("0 setpali 0 1 0 0 0 0 0 0 ", 1171)}},
		"128 children":                   {tree(many(127, node())), tree(many(128, node()))},
		"8 lights":                       {tree(many(8, lamp(0))), tree(many(9, lamp(0)))},
		"32 textures":                    {textures("32" + strings.Repeat(" 0 PLAIN.TGA", 32)), textures("33" + strings.Repeat(" 0 PLAIN.TGA", 33))},
		"no footer":                      {textures("1 0 PLAIN.TGA"), textures("1 0 FOOTER.TGA")},
		"256x256 texels":                 {textures("1 1 7 1 0 8 9 9"), textures("1 1 8 0 0 8 9 9")},
		"roughness of 10923":             {textures("1 1 4 0 0 8 10922 9"), textures("1 1 4 0 0 8 10923 9")},
		"256 levels":                     {textures("1 2 8 8 255 1 0 0 0 0 0"), textures("1 2 8 8 256 1 0 0 0 0 0")},
		"0 waves":                        {textures("1 2 8 8 9 1 0 0 0 0 0"), textures("1 2 8 8 9 0")},
		"turn of 5760":                   {textures("1 2 8 8 9 1 0 0 5759 0 0"), textures("1 2 8 8 9 1 0 0 5760 0 0")},
		"bytes of memory":                {textures("6" + strings.Repeat(" 0 LARGE.TGA", 6)), textures("7" + strings.Repeat(" 0 LARGE.TGA", 7))},
		"uses texture 3":                 {{tree: object("SKIN", "", ahead), textures: "4" + strings.Repeat(" 0 PLAIN.TGA", 4)}, tree(object("SKIN", "", ahead))},
		"8.3 name":                       {textures("1 0 EIGHT888.TGA"), textures("1 0 NINE99999.TGA")},
		"change of acceleration":         {moves("0 smove 0.1 2 9 0 0 0 0 0.1 move 0 0 0"), moves("0 smove 0.1 3 9 0 0 0 0 0.1 move 0 0 0")},
		"takes no time":                  {moves("0 smove 1 0 9 0 0 0 0"), moves("0 smove 0 0 9 0 0 0 0")},
		"units from the camera":          {moves("0 move 0 16000 0"), moves("0 move 0 17000 0")},
		"after 58.1 s":                   {lasting("58 disable", smove, "60"), lasting("59 disable", smove, "60")},
		"after 256 s":                    {lasting("", "0 aaccel 0 0 1", "256"), lasting("", "0 aaccel 0 0 1", "257")},
		"clock wraps":                    {{end: "3599"}, {end: "3600"}},
		"needs an end time":              {{}, {end: " "}},
		"close it with 10000":            {{stars: "32767 10000"}, {stars: "32768 10000"}},
		"dash":                           {moves("0 move 0 0 0"), moves("0 -move 0 0 0")},
		"cut number is 252":              {tree(ball(251, "0 9 0")), tree(ball(252, "0 9 0"))},
		"past slot 255":                  {{palette: "0 setpali 200 56 0 0 0 0 0 0"}, {palette: "0 setpali 200 57 0 0 0 0 0 0"}},
		"a part of 256":                  {{palette: "0 setpali 0 1 255 0 0 0 0 0"}, {palette: "0 setpali 0 1 256 0 0 0 0 0"}},
		"while 8 run":                    {{palette: strings.Repeat(fade, 8) + "1" + fade[1:]}, {palette: strings.Repeat(fade, 9)}},
		"line of sight":                  {{stars: "0 enable 10000 0 pos 1.6 0 0 10000"}, {stars: "0 enable 10000 0 pos 1.7 0 0 10000"}},
		"182 units":                      {tree(node(wall, lamp(-171))), tree(node(wall, lamp(-173)))},
		"overflows the engine's proj":    {tree(object("FLOOR", "", "0 pos 0 103 -1")), tree(object("FLOOR", "", "0 pos 0 0 -1"))},
		"21 in view":                     {tree(many(20, wall)), tree(many(21, wall))},
		"20 in view and 1 out":           {tree(node(many(19, wall), object("WALL", "", "0 pos 0 -9 0"))), tree(node(many(20, wall), object("WALL", "", "0 pos 0 -9 0")))},
		"cut group takes at least 364":   {tree(node(ball(0, "0 9 0"), ball(4, "0 9 1"))), tree(node(ball(0, "0 9 0"), ball(3, "0 9 1")))},
		"passes between":                 {tree(node(object("WALL", "0 setcut 0", ahead), ball(1, "0 2 0"))), tree(node(object("WALL", "0 setcut 0", ahead), ball(1, "0 1 0")))},
		"this mirror": {
			tree(node(object("MIRROR", "", ahead), ball(1, "0 6 0"))),
			tree(node(object("MIRROR", "0 setcut 0", ahead), ball(1, "0 6 0"))),
		},
	} {
		for i, scene := range scenes {
			report, err := Check(scene.files(), "A.SCN", goOn)
			if err != nil {
				t.Fatalf("%s: %v", want, err)
			}
			if len(report.Faults) != i || i == 1 && !strings.Contains(report.Faults[0].Text, want) {
				t.Errorf("%s: scene %d has the faults %v", want, i, report.Faults)
			}
		}
	}
}

func TestProgressCanEndACheck(t *testing.T) {
	stop := errors.New("stop")
	_, err := Check(sceneText{}.files(), "A.SCN", func(share float64) error {
		if share > 0.7 {
			return stop
		}
		return nil
	})
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(string(sceneText{tree: node(wall, object("MIRROR", "0 setcut 0", ahead))}.files()["A.SCN"].Data), datOf(mesh.Torus(2, 1, 4, 3), smoothFace))
	f.Fuzz(func(t *testing.T, scene, wall string) {
		files := sceneText{}.files()
		files["A.SCN"].Data, files["WALL.DAT"].Data = []byte(scene), []byte(wall)
		if report, err := Check(files, "A.SCN", goOn); (report == nil) == (err == nil) {
			t.Errorf("got %v and %v", report, err)
		}
	})
}
