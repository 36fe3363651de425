package scn

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// checkPicture allows a share of the drawn pixels to differ by more than 12 in a channel.
func checkPicture(t *testing.T, before, after *engine.Player, time, share float64) {
	t.Helper()
	r := raster.New(1)
	defer r.Close()
	a, b := before.Frame(engine.Shot{Time: time}), after.Frame(engine.Shot{Time: time})
	want, got := a.Image(r), b.Image(r)
	drawn, different := 0, 0
	for i, slot := range want.Pix {
		if slot != 0 || got.Pix[i] != 0 {
			drawn++
		}
		if colorGap(a.Palette[slot], b.Palette[got.Pix[i]]) > 12 {
			different++
		}
	}
	if drawn < 200 || float64(different) > share*float64(drawn) {
		t.Errorf("at %v s, %d of %d drawn pixels differ", time, different, drawn)
	}
}

func photo() *texture.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 48, 32))
	for y := range 32 {
		for x := range 48 {
			c := color.NRGBA{uint8(5 * x), uint8(8 * y), uint8(255 * (x / 8 % 2)), 255}
			if math.Hypot(float64(x-12), float64(y-8)) < 6 {
				c = color.NRGBA{255, 255, 255, 0}
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return texture.FromImage("art/my photo.png", picture)
}

func prism(outline []mgl64.Vec2) *mesh.Mesh {
	m, count := &mesh.Mesh{}, len(outline)
	var top []int
	for i, p := range outline {
		m.Points, top = append(m.Points, p.Vec3(0.4), p.Vec3(-0.4)), append(top, 2*i)
		m.Faces = append(m.Faces, mesh.NewFace(2*i, 2*i+1, 2*((i+1)%count)+1, 2*((i+1)%count)))
	}
	m.Faces = append(m.Faces, mesh.NewFace(top...))
	return m
}

type dresser func(*engine.Scene, *engine.Node)

func plasmaOn(scene *engine.Scene, node *engine.Node, count int) {
	node.Material.Texture, _ = texture.NewPlasma(texture.Plasma{GridBits: 5, LevelBits: 5, Roughness: 100, Seed: 7})
	node.Material.Texture.Ramp, _ = scene.Palette.AddRamp(count, []palette.RGB{{40, 0, 8}, {255, 96, 16}, {255, 255, 208}}, lua(1))
}

// looks each change a plain cube, and say how many TGAs that takes.
var looks = []struct {
	name  string
	tgas  int
	dress dresser
}{
	{"cube", 0, func(*engine.Scene, *engine.Node) {}},
	{"flat", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Material.Shade, n.Material.Color = material.Flat, &palette.RGB{255, 160, 64}
	}},
	{"unlit", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Material.Shade, n.Material.Color = material.Unlit, &palette.RGB{0, 160, 64}
	}},
	{"phong", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Mesh, n.Material.Phong = mesh.Sphere(2, 16, 8), material.NewPhong()
	}},
	{"split", 0, func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Torus(2, 0.8, 32, 16) }},
	{"globe", 0, func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Sphere(2, 32, 16) }},
	{"coarse", 0, func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Sphere(2, 24, 12) }},
	{"fine", 0, func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Torus(2, 0.8, 64, 32) }},
	{"caps", 0, func(_ *engine.Scene, n *engine.Node) { n.Mesh = mesh.Cylinder(1.5, 3, 32, 1, true) }},
	{"concave", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Mesh = prism([]mgl64.Vec2{{-2, -2}, {2, -2}, {2, 2}, {1, 2}, {1, -1}, {-1, -1}, {-1, 2}, {-2, 2}})
	}},
	{"mirrored", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Mesh = mesh.Cone(1, 2, 12, 1, true)
		key(n, 0, motion.Scale{-2, 2, 2})
	}},
	{"plasma", 0, func(s *engine.Scene, n *engine.Node) {
		n.Mesh = mesh.Torus(2, 0.8, 16, 8)
		plasmaOn(s, n, 32)
	}},
	{"stretch", 1, func(s *engine.Scene, n *engine.Node) { plasmaOn(s, n, 48) }},
	{"cut", 0, func(s *engine.Scene, n *engine.Node) {
		plasmaOn(s, n, 32)
		n.Mesh, n.Material.TwoSided = mesh.Plane(mgl64.Vec2{4, 4}, 8, 8), true
		n.Material.TextureScale, n.Material.TextureOffset.Value = mgl64.Vec2{2.5, -1.5}, mgl64.Vec2{0.1, 7}
	}},
	{"sine", 0, func(_ *engine.Scene, n *engine.Node) {
		n.Material.Texture, _ = texture.NewSinePlasma(32, 32, texture.SinePlasma{Levels: 32, Waves: []texture.Wave{{Frequency: 20, Speed: 90, Turn: 10}, {Frequency: 13, Angle: 70}}})
	}},
	{"photo", 1, func(_ *engine.Scene, n *engine.Node) { n.Material.Texture = photo() }},
	{"tiled", 1, func(_ *engine.Scene, n *engine.Node) {
		n.Material.Texture, n.Material.Cutout, n.Material.TwoSided = photo(), true, true
		n.Material.TextureScale, n.Material.TextureOffset.Value = mgl64.Vec2{2, 3}, mgl64.Vec2{-0.25, 0}
	}},
	{"no UVs", 1, func(_ *engine.Scene, n *engine.Node) {
		n.Mesh, n.Material.Texture = prism([]mgl64.Vec2{{-2, -1}, {2, -2}, {1, 2}, {-1, 1}}), photo()
	}},
	{"or", 0, func(s *engine.Scene, n *engine.Node) {
		s.Palette.Commands = append(s.Palette.Commands, palette.Command{Base: 64, Count: 8, From: palette.RGB{90, 0, 0}, To: palette.RGB{255, 0, 0}})
		n.Material.OR, n.Material.Slots = true, &material.Slots{Base: 64, Count: 8}
	}},
	{"mirror", 0, func(s *engine.Scene, n *engine.Node) {
		n.Mesh, n.Material.Mirror = mesh.Cube(mgl64.Vec3{3, 3, 3}), true
		add(s, engine.ObjectNode, n, "", motion.Pos{0, 0, 2.5}, motion.Scale{0.5, 0.5, 0.5})
	}},
}

// showcase has every look at once.
func showcase() *engine.Scene {
	scene := script()
	for i, look := range looks {
		group := add(scene, engine.GroupNode, nil, "", motion.Pos{float64(i%6)*1.4 - 3.5, 0, float64(i/6)*1.8 - 1.8}, motion.Scale{0.3, 0.3, 0.3})
		look.dress(scene, add(scene, engine.ObjectNode, group, look.name, motion.Angle{50, 10, 20}, motion.Rot{30, 20, 10}))
	}
	return scene
}

func TestAnExportRendersLikeItsScript(t *testing.T) {
	check := func(t *testing.T, scene *engine.Scene) export {
		x := encode(t, scene, format.Options{})
		before, after := engine.NewPlayer(scene), engine.NewPlayer(x.back)
		for _, time := range []float64{0, 1.5, 7} {
			checkPicture(t, before, after, time, 0.05)
		}
		return x
	}
	for _, look := range looks {
		t.Run(look.name, func(t *testing.T) {
			scene := script()
			look.dress(scene, cube(scene, "a", motion.Angle{50, 10, 20}, motion.Rot{30, 20, 10}))
			x := check(t, scene)
			if tgas := len(slices.DeleteFunc(x.Files, func(f format.File) bool { return f.Name[len(f.Name)-3:] != "TGA" })); tgas != look.tgas {
				t.Errorf("%d TGAs, not %d", tgas, look.tgas)
			}
			for _, node := range x.back.Nodes {
				if m := node.Mesh; m != nil && slices.ContainsFunc(m.Faces, func(f mesh.Face) bool { return !f.Convex(m.Points) }) && look.name == "concave" {
					t.Error("a face is concave")
				}
			}
		})
	}
	t.Run("together, with lamps, stars and a camera", func(t *testing.T) {
		scene := showcase()
		scene.Background = palette.RGB{10, 20, 40}
		add(scene, engine.CameraNode, nil, "", motion.Pos{3, -11, 4}, motion.LookAt{Roll: 5})
		add(scene, engine.LightNode, nil, "", motion.Pos{0, -4, 2}, motion.Move{0.5, 0, 0})
		add(scene, engine.StarsNode, nil, "", motion.Rot{5, 0, 0})
		check(t, scene)
	})
}
