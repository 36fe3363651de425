package threedo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
)

// gameNormal works out a face's normal in 16.16 numbers that wrap, and returns it in
// world axes. The DOS game also keeps the square of its length in one.
func gameNormal(m *mesh.Mesh, face mesh.Face, dos bool) mgl64.Vec3 {
	const one = 1 << 16
	last := len(face.Corners) - 1 // the file's first
	var u, v, n [3]int32
	for k := range 3 {
		at := func(corner int) int32 { return int32(float32(m.Points[face.Corners[corner].Point][k]) * one) }
		u[k], v[k] = at(last)-at(last-1), at(last-2)-at(last-1)
	}
	times := func(a, b int32) int32 { return int32(int64(a) * int64(b) / one) }
	for k := range n {
		n[k] = times(u[(k+1)%3], v[(k+2)%3]) - times(u[(k+2)%3], v[(k+1)%3])
	}
	normal := mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}
	if dos {
		return normal.Mul(1 / math.Sqrt(one*float64(times(n[0], n[0])+times(n[1], n[1])+times(n[2], n[2]))))
	}
	return normal.Mul(1 / min(normal.Len(), math.MaxInt32))
}

func wrongNormals(m *mesh.Mesh, dos bool) (count int) {
	for _, face := range m.Faces {
		if !(gameNormal(m, face, dos).Sub(face.Normal(m.Points)).Len() < 0.02) {
			count++
		}
	}
	return count
}

// exportWhole reads all of an export's files back as one mesh.
func exportWhole(t *testing.T, scene *engine.Scene) (*format.Output, *mesh.Mesh) {
	t.Helper()
	output, _ := encode(t, scene, &palette.Table{})
	whole := &mesh.Mesh{}
	for _, file := range output.Files {
		part, warnings := decode(t, string(file.Data))
		if strings.Contains(warnings, "game would") {
			t.Errorf("%s: %s", file.Name, warnings)
		}
		for _, face := range part.Faces {
			for i := range face.Corners {
				face.Corners[i].Point += int32(len(whole.Points))
			}
		}
		whole.Points = append(whole.Points, part.Points...)
		whole.Faces = append(whole.Faces, part.Faces...)
	}
	return output, whole
}

// openEdges counts those that no face runs back along, as at a crack.
func openEdges(m *mesh.Mesh) (count int) {
	excess := map[[2]mgl64.Vec3]int{}
	for _, face := range m.Faces {
		for i, corner := range face.Corners {
			a, b := m.Points[corner.Point], m.Points[face.Corners[(i+1)%len(face.Corners)].Point]
			excess[[2]mgl64.Vec3{a, b}]++
			excess[[2]mgl64.Vec3{b, a}]--
		}
	}
	for _, n := range excess {
		count += max(n, 0)
	}
	return count
}

func plane(width, depth float64) *mesh.Mesh { return mesh.Plane(mgl64.Vec2{width, depth}, 1, 1) }

func TestTheGamesArithmeticOverflowsOnUncutPlanes(t *testing.T) {
	for size, want := range map[float64][2]int{13: {0, 0}, 20: {0, 1}, 200: {1, 1}} {
		m := plane(size, size)
		if got := [2]int{wrongNormals(m, false), wrongNormals(m, true)}; got != want {
			t.Errorf("at size %g, the wrong normals with and without the fix are %v, want %v", size, got, want)
		}
	}
}

func TestAPlaneIsCutForDOSWhereThatIsCheap(t *testing.T) {
	for _, c := range []struct {
		width, depth float64
		faces        int
		suitsDOS     bool
	}{{13, 13, 1, true}, {20, 20, 4, true}, {200, 200, 256, true}, {420, 420, 1024, true}, {430, 430, 8, false}, {1200, 1200, 64, false}, {60000, 0.002, 2, true}} {
		output, m := exportWhole(t, sceneOf(plane(c.width, c.depth)))
		area := mgl64.Vec3{}
		for _, face := range m.Faces {
			area = area.Add(face.Area(m.Points))
		}
		if len(m.Faces) != c.faces || !area.ApproxEqualThreshold(mgl64.Vec3{0, 0, c.width * c.depth}, 1e-6) || wrongNormals(m, c.suitsDOS) > 0 {
			t.Errorf("%v: %d faces have the area %v and %d wrong normals", c, len(m.Faces), area, wrongNormals(m, c.suitsDOS))
		}
		if named := strings.Contains(fmt.Sprint(output.Notes), "a.lua:1: this object's large faces"); named == c.suitsDOS || len(output.Losses) > 0 {
			t.Errorf("%v: got %v and %v", c, output.Losses, output.Notes)
		}
	}
}

// unwelded gives each face points of its own.
func unwelded(m *mesh.Mesh) *mesh.Mesh {
	apart := &mesh.Mesh{}
	for _, face := range m.Faces {
		var points []int
		for _, corner := range face.Corners {
			points = append(points, len(apart.Points))
			apart.Points = append(apart.Points, m.Points[corner.Point])
		}
		apart.Faces = append(apart.Faces, mesh.NewFace(points...))
	}
	return apart
}

func TestCutShapesStayClosedOutwardsAndShadedAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	prism := mesh.Cylinder(1, 2, 5, 1, true)
	shapes := []*mesh.Mesh{mesh.Cube(mgl64.Vec3{2, 2, 2}), mesh.Sphere(1, 6, 4), mesh.Torus(1, 0.4, 5, 4), prism, unwelded(prism)}
	for i := range 30 {
		shape := shapes[i%len(shapes)]
		size := func() float64 { return 12 * math.Pow(50, random.Float64()) }
		scale := mgl64.Vec3{size(), size(), size() * float64(1-i%2*2)}
		scene := sceneOf(shape)
		scene.Nodes[0].Material.Shade = material.Gouraud
		scene.Nodes[0].Motion.Add(motion.Key{Verb: motion.Scale(scale)})
		scene.Nodes[0].Motion.Add(motion.Key{Verb: motion.YPR{360 * random.Float64(), 90 * random.Float64(), 0}})
		output, m := exportWhole(t, scene)
		suitsDOS := !strings.Contains(fmt.Sprint(output.Notes), "DOS game")
		want := volume(shape) * math.Abs(scale[0]*scale[1]*scale[2])
		if wrong, open := wrongNormals(m, suitsDOS), openEdges(m); wrong+open > 0 || math.Abs(volume(m)/want-1) > 1e-5 {
			t.Errorf("shape %d at %v has %d wrong normals, %d open edges and a volume of %g, want %g", i, scale, wrong, open, volume(m), want)
		}
		for _, face := range m.Faces {
			if face.Material.Name != "32 GOURAUD" {
				t.Fatalf("shape %d has a face of %s", i, face.Material.Name)
			}
		}
	}
}

func TestBothSidesOfAFaceAreCutAlike(t *testing.T) {
	scene := sceneOf(plane(128, 128))
	scene.Nodes[0].Material.TwoSided = true
	_, m := exportWhole(t, scene)
	if len(m.Faces) != 2*128 || len(m.Points) != 9*17 || openEdges(m) > 0 {
		t.Errorf("got %d faces over %d points, with %d open edges", len(m.Faces), len(m.Points), openEdges(m))
	}
}

func TestAModelThatWasReadIsCutOnlyForTheForceEngine(t *testing.T) {
	scaled := func(text string, scale float64) (*format.Output, *mesh.Mesh) {
		m, _ := decode(t, text)
		scene := sceneOf(m)
		scene.Nodes[0].Motion.Add(motion.Key{Verb: motion.Scale{scale, scale, scale}})
		return encode(t, scene, nil)
	}
	if output, m := scaled(tent, 20); len(m.Faces) != 5 || !strings.Contains(fmt.Sprint(output.Notes), "since it was read from a .3do") {
		t.Errorf("got %d faces, with %v", len(m.Faces), output.Notes)
	}
	_, m := scaled(tent, 200)
	if wrongNormals(m, false) > 0 || openEdges(m) > 0 {
		t.Errorf("got %d wrong normals and %d open edges", wrongNormals(m, false), openEdges(m))
	}
	textured := 0
	for _, face := range m.Faces {
		if face.Material.Texture == nil {
			continue
		}
		textured++
		for _, corner := range face.Corners {
			if p := m.Points[corner.Point]; m.UVs[corner.UV] != (mgl64.Vec2{p[0]/400 + 0.5, p[1]/400 + 0.5}) {
				t.Errorf("the base has the UV %v at %v", m.UVs[corner.UV], p)
			}
		}
	}
	if textured < 8 {
		t.Errorf("the base is %d faces", textured)
	}
	if _, m := scaled(strings.Replace(tent, "0 1 2 3 0 T", "0 1 2 2 0 T", 1), 200); wrongNormals(m, false) > 0 {
		t.Errorf("a repeated vertex gives %d wrong normals", wrongNormals(m, false))
	}
	dots := strings.NewReplacer("FLAT", "VERTEX", "gouraud", "VERTEX", "0 TEXTURE", "0 VERTEX").Replace(tent)
	if _, m := scaled(dots, 200); len(m.Points) != 5 {
		t.Errorf("5 dots became %d", len(m.Points))
	}
}

func TestFacesThatWouldTakeTooManyPolygonsAreNamed(t *testing.T) {
	scene := sceneOf(plane(46000, 46000), plane(200, 200))
	scene.Nodes[0].Material.TwoSided = true
	output, m := exportWhole(t, scene)
	if len(m.Faces) != 2+256 || len(output.Losses) != 1 || !strings.HasPrefix(output.Losses[0].Error(), "a.lua:1: this object's faces may turn inside out") {
		t.Errorf("got %d faces, with %v", len(m.Faces), output.Losses)
	}
}
