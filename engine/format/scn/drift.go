package scn

import (
	"math"
	"path"
	"strings"

	"github.com/vexlive/vexlive/engine/format/scn/internal/bake"
	"github.com/vexlive/vexlive/engine/source"
)

// A drift is how far the engine's rounding of a script's own rot and aaccel takes a node.
type drift struct {
	degrees float64
	pos     source.Pos
	nodes   int // how many go beyond the tolerance
}

// measureDrift plays a node's angle commands as written and as the engine cuts them.
func (e *encoder) measureDrift(it *item, moves []move) {
	var exact, cut channel
	worst := 0.0
	compare := func(t float64) {
		for _, gap := range exact.value(t).Sub(cut.value(t)) {
			worst = max(worst, math.Abs(gap))
		}
	}
	for _, m := range moves {
		compare(m.time)
		exact.apply(m)
		for k, v := range m.vector {
			m.vector[k] = math.Trunc(v/bake.TurnStep) * bake.TurnStep
		}
		cut.apply(m)
	}
	compare(e.clock(it.life.end))
	if worst > max(e.degrees, bake.MinDegrees) {
		if e.drift.nodes++; worst > e.drift.degrees {
			e.drift.degrees, e.drift.pos = worst, it.Source
		}
	}
}

// noteDrift tells of the worst node. A scene that was a .scn has always turned that way.
func (e *encoder) noteDrift() {
	if e.drift.nodes > 0 && !strings.EqualFold(path.Ext(e.scene.Source.File), ".scn") {
		e.notef(e.drift.pos, "the VEX engine cuts rot and aaccel to multiples of %.4g (45 is one), so there this node turns up to %.3g degrees "+
			"less than here (nodes that stray: %d); an angle given as a function is baked within the tolerance", bake.TurnStep, e.drift.degrees, e.drift.nodes)
	}
}
