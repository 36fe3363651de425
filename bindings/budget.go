package bindings

import (
	"github.com/vexlive/vexlive/engine/mesh"
)

// A scene lies outside Lua's memory, so what a script builds is counted here, before
// it is allocated. The costs are in bytes, and include what a player makes of each.
const (
	nodeCost     = 1024
	keyCost      = 384
	triangleCost = 128
	texelCost    = 6
	commandCost  = 4096
	starCost     = 32
	partCost     = 1 << 19

	// Objects share meshes, so memory alone does not bound the time that a frame takes.
	maxSceneTriangles = 50_000_000
	maxStars          = 1_000_000
)

type budget struct {
	spent     float64
	triangles int
}

func (a *args) spend(bytes float64) {
	if a.spent += bytes; a.spent > float64(a.settings.MemoryLimit) {
		a.fail("the scene would take more than the limit of %d MiB; --memory-limit raises that", a.settings.MemoryLimit>>20)
	}
}

func (a *args) spendTriangles(count float64) {
	if count > mesh.MaxTriangles {
		a.fail("%s would have %.3g triangles; the limit is %d in one mesh", a.name, count, mesh.MaxTriangles)
	}
	a.spend(count * triangleCost)
}

func (a *args) place(triangles int) {
	if a.triangles += triangles; a.triangles > maxSceneTriangles {
		a.fail("the scene's objects would have more than the limit of %d triangles", maxSceneTriangles)
	}
}
