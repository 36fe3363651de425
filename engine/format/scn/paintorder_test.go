package scn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// standingOn returns a red shape that stands on the far half of a grey one, seen from above.
func standingOn(ground, shape *mesh.Mesh) *engine.Scene {
	scene := engine.NewScene()
	cube(scene, "ground", motion.Pos{0, 0, -1}).Mesh = ground
	thing := cube(scene, "thing", motion.Pos{0, 3, 0})
	thing.Mesh, thing.Material.Color, thing.Material.Shade = shape, &palette.RGB{255, 0, 0}, material.Gouraud
	add(scene, engine.CameraNode, nil, "", motion.Pos{0, -12, 6}, motion.LookAt{})
	return scene
}

func TestAFloorIsNotPaintedOverWhatStandsOnIt(t *testing.T) {
	for name, shape := range map[string]*mesh.Mesh{
		"too large for a cut group": mesh.Sphere(1, 32, 16),
		"in a cut group":            mesh.Cone(1, 2, 32, 1, true),
	} {
		x := encode(t, standingOn(mesh.Plane(mgl64.Vec2{20, 20}, 1, 1), shape), format.Options{})
		r := raster.New(1)
		frame := engine.NewPlayer(x.back).Frame(engine.Shot{})
		red, grey := 0, 0
		for _, slot := range frame.Image(r).Pix {
			if c := frame.Palette[slot]; c[0] > 0 && c[1] == 0 {
				red++
			} else if c[1] > 0 {
				grey++
			}
		}
		r.Close()
		if len(x.Losses) > 0 || red < 600 || grey < 30_000 {
			t.Errorf("%s: %d red and %d grey pixels, and the losses %v", name, red, grey, x.Losses)
		}
	}
}

func TestBeingPaintedOverANearerObjectIsALoss(t *testing.T) {
	x := encode(t, standingOn(mesh.Cube(mgl64.Vec3{20, 20, 0.1}), mesh.Sphere(1, 32, 16)), format.Options{})
	if losses := fmt.Sprint(x.Losses); !strings.Contains(losses, `a.lua:1: `) || !strings.Contains(losses, `"ground" covers the nearer one made at a.lua:2`) {
		t.Errorf("the losses are %s", losses)
	}
}
