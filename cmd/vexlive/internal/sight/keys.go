package sight

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
)

// KeyTimes returns each time at which the scene has a key of any kind, in order.
func KeyTimes(scene *engine.Scene) []float64 {
	var times []float64
	for _, node := range scene.Nodes {
		times = appendNodeKeys(times, node)
	}
	for _, object := range scene.Sky {
		times = appendSteps(times, &object.Enabled)
	}
	for _, command := range scene.Palette.Commands {
		times = append(times, command.Time)
	}
	for _, ramp := range scene.Palette.Ramps {
		times = appendSteps(appendSteps(times, &ramp.Fades), &ramp.Cycle)
	}
	times = appendSteps(times, &scene.Palette.Tints)
	slices.Sort(times)
	return slices.Compact(times)
}

func appendNodeKeys(times []float64, node *engine.Node) []float64 {
	for _, key := range node.Motion.Keys() {
		times = append(times, key.Time)
	}
	if node.Stars != nil {
		times = appendSteps(appendSteps(times, &node.Stars.Speed), &node.Stars.MaxSlot)
	}
	return appendSteps(appendSteps(times, &node.Enabled), &node.Cut)
}

func appendSteps[T any](times []float64, steps *motion.Steps[T]) []float64 {
	for _, step := range steps.All() {
		times = append(times, step.Time)
	}
	return times
}
