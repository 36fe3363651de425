package script

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
)

// loseHeadStarts is for a part that is taken alone from later in a scene. Shared keys move to
// before time 0, but what runs by itself always starts there.
func (e *encoder) loseHeadStarts(scene *engine.Scene, written []*engine.Node) {
	lose := func(pos source.Pos, what string) {
		e.losef(pos, "%s has run for %s s when the part begins; in the script it starts afresh", what, number(scene.From))
	}
	for _, ramp := range scene.Palette.Ramps {
		if math.Mod(ramp.Cycled(scene.From), float64(ramp.Count)) != 0 {
			lose(ramp.Source, "this ramp's cycle")
		}
	}
	for _, n := range written {
		if n.Part == nil && n.Stars != nil {
			lose(n.Source, "this star field")
		}
	}
	for _, object := range scene.Sky {
		if slices.ContainsFunc(shadersOf(object), moves) {
			lose(object.Source, "this sky's motion")
		}
	}
}

func moves(shader *sky.Shader) bool {
	return slices.ContainsFunc(shader.Passes, func(p sky.Pass) bool { return p.Scroll != mgl64.Vec2{} || p.Texture.Sine != nil })
}
