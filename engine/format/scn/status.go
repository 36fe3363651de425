package scn

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
)

// A status holds from its time on. Only objects and stars have one in a .scn, so
// it takes in that of the groups above.
type status struct {
	time    float64
	visible bool
	cut     int
}

// stepTimes adds the times of the steps that fall inside the export.
func stepTimes[T any](s *survey, times []float64, steps *motion.Steps[T]) []float64 {
	for _, step := range steps.All() {
		if step.Time > s.from && step.Time <= s.to {
			times = append(times, step.Time)
		}
	}
	return times
}

func inOrder(times []float64) []float64 {
	slices.Sort(times)
	return slices.Compact(times)
}

// statusOf returns a node's status at the start, and each change of it.
func (s *survey) statusOf(node *engine.Node) (changes []status) {
	times := []float64{s.from}
	if node.Kind == engine.ObjectNode {
		times = stepTimes(s, times, &node.Cut)
	}
	for n := node; n != nil; n = n.Parent {
		times = stepTimes(s, times, &n.Enabled)
	}
	for _, t := range inOrder(times) {
		now := status{t, node.Visible(t), max(node.Cut.At(t, engine.NoCut), engine.NoCut)}
		if last := len(changes) - 1; last < 0 || now.visible != changes[last].visible || now.cut != changes[last].cut {
			changes = append(changes, now)
		}
	}
	return changes
}
