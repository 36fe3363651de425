package scn

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/motion"
)

// A status holds from its time on. Only objects and stars have one in a .scn, so
// it takes in that of the groups above.
type status struct {
	time    float64
	visible bool
	cut     int
}

// stepTimes adds the times of the steps that fall inside an interval, or at its end.
func stepTimes[T any](within interval, times []float64, steps *motion.Steps[T]) []float64 {
	for _, step := range steps.All() {
		if step.Time > within.start && step.Time <= within.end {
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
	whole := interval{s.from, s.to}
	times := []float64{s.from}
	if node.Kind == engine.ObjectNode {
		times = stepTimes(whole, times, &node.Cut)
	}
	for n := node; n != nil; n = n.Parent {
		times = stepTimes(whole, times, &n.Enabled)
	}
	for _, t := range inOrder(times) {
		now := status{t, node.Visible(t), engine.NoCut}
		if node.Kind == engine.ObjectNode {
			now.cut = max(node.Cut.At(t, engine.NoCut), engine.NoCut)
		}
		if last := len(changes) - 1; last < 0 || now.visible != changes[last].visible || now.cut != changes[last].cut {
			changes = append(changes, now)
		}
	}
	return changes
}

// statusAs returns an object's status in one of its forms, with the export's own cut numbers.
func (it *item) statusAs(f *form) (changes []status) {
	var times []float64
	for _, now := range it.status {
		times = append(times, now.time)
	}
	for _, a := range it.appearances {
		times = append(times, a.span.start)
	}
	statuses, appearances := it.status, it.appearances
	cut := engine.NoCut
	for _, t := range inOrder(times) {
		for len(statuses) > 1 && statuses[1].time <= t {
			statuses = statuses[1:]
		}
		for len(appearances) > 1 && appearances[1].span.start <= t {
			appearances = appearances[1:]
		}
		isInForm := appearances[0].form == f
		if isInForm {
			cut = appearances[0].cutNumber(statuses[0].cut)
		}
		changes = append(changes, status{t, isInForm && statuses[0].visible, cut})
	}
	return changes
}

func statusLines(changes []status, startsVisible bool, clock func(float64) float64) (lines []line) {
	before := status{visible: startsVisible, cut: engine.NoCut}
	for _, now := range changes {
		t := clock(now.time)
		switch {
		case now.visible && !before.visible:
			lines = append(lines, line{t, "enable"})
		case !now.visible && before.visible:
			lines = append(lines, line{t, "disable"})
		}
		if now.cut != before.cut {
			lines = append(lines, line{t, "setcut " + vextext.Ints(now.cut)})
		}
		before = now
	}
	return lines
}
