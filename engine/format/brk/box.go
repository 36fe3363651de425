package brk

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
)

// joinBoxes undoes the writer's spelling out of a genPrimBrick that has an origin. Only
// as boxes may two run into one another, or serve as a .blb's collision.
func joinBoxes(calls []brick.Call) (joined []brick.Call) {
	for len(calls) > 0 {
		call, count := calls[0], 1
		if box, ok := leadingBox(calls); ok {
			call, count = box, len(box.Faces())
		}
		joined, calls = append(joined, call), calls[count:]
	}
	return joined
}

func leadingBox(calls []brick.Call) (box brick.Call, ok bool) {
	const faces = 6
	if len(calls) < faces {
		return box, false
	}
	low, high := calls[faces-1].Points[1], calls[0].Points[2]
	size := high.Sub(low)
	box = brick.Call{Generator: brick.Prim, Points: [4]mgl64.Vec3{{tidied(size[0]), tidied(size[1]), tidied(size[2])}, low}, Source: calls[0].Source}
	return box, low != (mgl64.Vec3{}) && box.Validate() == nil && slices.EqualFunc(box.Faces(), calls[:faces], func(a, b brick.Call) bool {
		return a.Generator == b.Generator && slices.EqualFunc(a.Points[:], b.Points[:], func(p, q mgl64.Vec3) bool { return p.Sub(q).Len() < 1e-9 })
	})
}
