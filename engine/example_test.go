package engine_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/raster"
)

func Example() {
	scene := engine.NewScene()
	cube := scene.Add(engine.ObjectNode, nil)
	cube.Mesh = mesh.Cube(mgl64.Vec3{2, 2, 2})
	cube.Motion.Add(motion.Key{Verb: motion.Rot{30, 0, 45}})

	rasterizer := raster.New(0)
	defer rasterizer.Close()
	picture := engine.NewPlayer(scene).Frame(engine.Shot{Time: 1}).Image(rasterizer)

	fmt.Println(picture.Rect.Size(), picture.ColorIndexAt(0, 0), picture.ColorIndexAt(320, 240) > 0)
	// Output: (640,480) 0 true
}
