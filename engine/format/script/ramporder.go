package script

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
)

// A rampOrder is an order of the script's ramps and palette commands. A ramp claims the
// highest slots that are free when it is made, so the order decides which it gets.
type rampOrder struct {
	shared        map[int]place             // of the shared ramps, by their first slots
	commandsFirst map[*engine.DemoPart]bool // before the ramps; under nil, the shared ones
	moved         *palette.Ramp             // the first that gets other slots than it has, if any
}

// orderRamps returns the plainest order that leaves every ramp its slots.
func orderRamps(scene *engine.Scene) rampOrder {
	if order := (rampTrial{}).run(scene); order.moved == nil {
		return order
	}
	if order := (rampTrial{commandsFirst: true, mayWait: true}).run(scene); order.moved == nil {
		return order
	}
	return sharedRampsFirst(scene)
}

func sharedRampsFirst(scene *engine.Scene) rampOrder {
	return rampTrial{commandsFirst: true}.run(scene)
}

// A rampTrial makes a scene's ramps again, as a script would.
type rampTrial struct {
	commandsFirst bool // the shared commands come before all ramps, not after the last part
	mayWait       bool // a shared ramp may come after parts, whose slots it then avoids
}

func (t rampTrial) run(scene *engine.Scene) rampOrder {
	order := rampOrder{shared: map[int]place{}, commandsFirst: map[*engine.DemoPart]bool{nil: t.commandsFirst}}
	again := engine.NewScene()
	if t.commandsFirst {
		again.Palette.Commands = scene.Palette.Commands
	}
	pending := scene.Palette.Ramps
	for i := 0; ; i++ {
		// To claim slots early cannot move another ramp, so each comes as soon as it gets its own.
		kept := claim(again, nil, pending)
		for _, ramp := range pending[:kept] {
			order.shared[ramp.Base] = placeBefore(i)
		}
		pending = pending[kept:]
		if len(pending) > 0 && (!t.mayWait || i == len(scene.Parts)) {
			order.moved = pending[0]
			return order
		}
		if i == len(scene.Parts) {
			return order
		}
		order.addPart(again, scene.Parts[i])
	}
}

func (o *rampOrder) addPart(again *engine.Scene, original *engine.DemoPart) {
	part := again.AddPart(original.Name, original.Length)
	ramps := original.Palette.Ramps
	kept := claim(again, part, ramps)
	part.Palette.Commands = original.Palette.Commands
	if kept == len(ramps) {
		return
	}
	o.commandsFirst[original] = true
	part.Palette.Ramps = nil
	kept = claim(again, part, ramps)
	if kept < len(ramps) && o.moved == nil {
		o.moved = ramps[kept]
	}
}

// claim makes ramps for as long as they get the slots that they have now, and returns how many did.
func claim(again *engine.Scene, part *engine.DemoPart, ramps []*palette.Ramp) (kept int) {
	score := &again.Palette
	if part != nil {
		score = &part.Palette
	}
	for i, ramp := range ramps {
		made, err := again.AddRamp(part, ramp.Count, ramp.Stops, ramp.Source)
		if err != nil || made.Base != ramp.Base {
			score.Ramps = slices.DeleteFunc(score.Ramps, func(r *palette.Ramp) bool { return r == made })
			return i
		}
	}
	return len(ramps)
}
