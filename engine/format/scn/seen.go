package scn

import (
	"cmp"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine"
)

// An interval is a stretch of the scene's time, without its end.
type interval struct{ start, end float64 }

// findSeen works out when anything at or below each node shows. Only then does its motion matter.
func (s *survey) findSeen() {
	for _, it := range slices.Backward(s.items) {
		if it.wanted && it.Kind == engine.LightNode {
			it.seen = append(it.seen, interval{s.from, math.Inf(1)})
		}
		for i, now := range it.status {
			end := math.Inf(1)
			if i+1 < len(it.status) {
				end = it.status[i+1].time
			}
			if now.visible {
				it.seen = append(it.seen, interval{now.time, end})
			}
		}
		for _, child := range it.children {
			it.seen = append(it.seen, child.seen...)
		}
		it.seen = joined(it.seen)
	}
}

func joined(intervals []interval) (apart []interval) {
	slices.SortFunc(intervals, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
	for _, next := range intervals {
		if last := len(apart) - 1; last >= 0 && next.start <= apart[last].end {
			apart[last].end = max(apart[last].end, next.end)
		} else {
			apart = append(apart, next)
		}
	}
	return apart
}

// seenWithin returns the parts of an interval in which the node shows.
func (it *item) seenWithin(from, until float64) (parts []interval) {
	for _, seen := range it.seen {
		if part := (interval{max(seen.start, from), min(seen.end, until)}); part.start < part.end {
			parts = append(parts, part)
		}
	}
	return parts
}

// lastSeen returns the time, no later than until, from which the node does not show until then.
func (it *item) lastSeen(from, until float64) float64 {
	if parts := it.seenWithin(from, until); len(parts) > 0 {
		return parts[len(parts)-1].end
	}
	return from
}
