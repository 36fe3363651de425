package scn

import (
	"errors"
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
	"github.com/vexlive/vexlive/engine/texture"
)

func lumpy(m *mesh.Mesh, random *rand.Rand) *mesh.Mesh {
	for i := range m.Points {
		m.Points[i] = m.Points[i].Mul(1 + 0.2*random.Float64())
	}
	return m
}

func star(points int) *mesh.Mesh {
	var outline []mgl64.Vec2
	for i := range 2 * points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		outline = append(outline, mgl64.Vec2{cos, sin}.Mul(float64(3-i%2*2)))
	}
	return prism(outline)
}

func TestAHardMeshFitsAndLooksTheSame(t *testing.T) {
	for name, m := range map[string]*mesh.Mesh{
		"a torus":       mesh.Torus(2.5, 1, 16, 8),
		"an odd torus":  mesh.Torus(2.5, 0.8, 21, 12),
		"a fine torus":  mesh.Torus(2.5, 1, 32, 16),
		"a fine sphere": mesh.Sphere(3, 32, 16),
		"a lump":        lumpy(mesh.Sphere(3, 10, 6), rand.New(rand.NewPCG(1, 1))),
		"a star":        star(7),
	} {
		for _, shade := range []material.Shade{material.Flat, material.Gouraud} {
			t.Run(fmt.Sprint(name, shade), func(t *testing.T) {
				scene := script()
				scene.Length = 4
				node := cube(scene, "a", motion.Pos{1, 1, 0}, motion.Rot{45, 22.5, 0})
				node.Mesh, node.Material.Shade = m, shade
				x := encode(t, scene, format.Options{})
				if len(x.Losses) > 0 {
					t.Fatal(x.Losses)
				}
				if isBent := strings.Contains(fmt.Sprint(x.Notes), "bent ones"); isBent != (name == "a lump" && shade == material.Flat) {
					t.Errorf("the notes are %v", x.Notes)
				} else if name == "a lump" || name == "a star" && shade == material.Gouraud {
					return // a face that is cut up is lit a little differently
				}
				before, after := engine.NewPlayer(scene), engine.NewPlayer(x.back)
				for time := 0.1; time < 4; time += 0.3 {
					checkPicture(t, before, after, time, 0.01)
				}
			})
		}
	}
}

func TestASplitSphereShowsNoSeam(t *testing.T) {
	scene := script()
	cube(scene, "a").Mesh = mesh.Sphere(3, 32, 16)
	checkPicture(t, engine.NewPlayer(scene), engine.NewPlayer(encode(t, scene, format.Options{}).back), 0, 0.002)
}

func TestMotionThatWouldOverflowIsSaidAnotherWay(t *testing.T) {
	for name, scene := range map[string]*engine.Scene{
		"a long smove":   lone(90, motion.SMove{Duration: 80, To: mgl64.Vec3{4, 5, 0}}),
		"a sudden smove": lone(1, motion.SMove{Duration: 0.05, To: mgl64.Vec3{4, 5, 0}}),
		"a long aaccel":  lone(300, motion.AAccel{0, 0, 360.0 / 2048}),
	} {
		if x := checkBaked(t, scene, format.Options{}, 0.011, 0.5); len(x.Losses) > 0 {
			t.Errorf("%s: %v", name, x.Losses)
		}
	}
}

func TestMotionIsNotBakedWhileNothingShowsIt(t *testing.T) {
	scene := lone(10, motion.PosFunc(func(t float64) (mgl64.Vec3, error) {
		if t < 2 || t > 4 {
			return mgl64.Vec3{}, errors.New("asked while hidden")
		}
		return mgl64.Vec3{t * t, 0, 0}, nil
	}))
	node := scene.Nodes[0]
	step(&node.Enabled, 0, false)
	step(&node.Enabled, 2, true)
	step(&node.Enabled, 4, false)
	x := encode(t, scene, format.Options{})
	if got, _ := x.node(t, node.Name).Motion.Local(3); math.Abs(got.Position[0]-9) > 0.01 {
		t.Errorf("at 3 s it is at %v", got.Position)
	}
}

// randomScene is wild, if it may pass the engine's limits.
func randomScene(random *rand.Rand, wild bool) *engine.Scene {
	scene := script()
	scene.Length = 1 + 3*random.Float64()
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	vector := func(size float64) mgl64.Vec3 {
		return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * size)
	}
	reach, objects, textureBits := 3.0, between(1, 3), 5
	if wild {
		reach, objects, textureBits = math.Pow(10, 3*random.Float64()), between(1, 24), between(4, 8)
	}
	for range objects {
		node := cube(scene, "", motion.Pos(vector(reach)), motion.Rot(vector(90)))
		key(node, random.Float64(), motion.SMove{Duration: math.Pow(10, 2*random.Float64()-2), To: vector(reach)})
		key(node, 1+random.Float64(), motion.Scale{1, 1, 1})
		switch random.IntN(6) {
		case 0:
			node.Mesh = mesh.Torus(1.5, 0.2+random.Float64(), between(3, 16), between(3, 9))
		case 1:
			node.Mesh = lumpy(mesh.Sphere(1, between(3, 9), between(2, 6)), random)
		case 2:
			node.Mesh = star(between(3, 9))
		case 3:
			node.Mesh = mesh.Cylinder(1, 2, between(3, 30), 1, random.IntN(2) == 0)
		}
		node.Material.Shade = material.Shade(random.IntN(4))
		node.Material.TwoSided = random.IntN(4) == 0
		if random.IntN(4) == 0 {
			node.Material.Texture, _ = texture.NewPlasma(texture.Plasma{GridBits: textureBits, LevelBits: 5, Seed: random.Uint32()})
			node.Material.TextureScale = mgl64.Vec2{float64(between(1, 2)), 1}
		}
		if wild && random.IntN(3) == 0 {
			step(&node.Cut, 0, []int{0, 1, 4, 255}[random.IntN(4)])
			node.Material.Mirror = len(node.Mesh.Faces) == 6
		}
	}
	return scene
}

func TestARandomSceneFitsOrHasItsFaultsNamed(t *testing.T) {
	named := 0
	for seed := range uint64(40) {
		wild := seed%2 == 1
		x := encode(t, randomScene(rand.New(rand.NewPCG(seed, 1994)), wild), format.Options{})
		faults, err := Check(t.Context(), x.files, "A.SCN")
		if err != nil {
			t.Fatal(err)
		}
		losses := fmt.Sprint(x.Losses)
		if !wild && len(faults)+len(x.Losses) > 0 {
			t.Errorf("seed %d is within the limits, but has the faults %v and the losses %s", seed, faults, losses)
		}
		for _, fault := range faults {
			named++
			if !strings.Contains(losses, fault.Err.Error()) || strings.Contains(losses, "a.lua: ") {
				t.Errorf("seed %d: %v is not among %s, or a loss has no line", seed, fault, losses)
			}
			if strings.HasSuffix(fault.Pos.File, ".DAT") {
				t.Errorf("seed %d: a mesh could have been made to fit: %v", seed, fault)
			}
		}
	}
	if named < 10 {
		t.Errorf("only %d faults came up", named)
	}
}
