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
			it.seen = append(it.seen, interval{it.life.start, math.Inf(1)})
		}
		it.seen = append(it.seen, showings(it.status)...)
		for _, child := range it.children {
			it.seen = append(it.seen, child.seen...)
		}
		it.seen = joined(it.seen)
	}
}

func showings(changes []status) (shown []interval) {
	for i, now := range changes {
		end := math.Inf(1)
		if i+1 < len(changes) {
			end = changes[i+1].time
		}
		if now.visible {
			shown = append(shown, interval{now.time, end})
		}
	}
	return shown
}

// whenShown returns f at t. A player calls no function of a disabled node, so where f fails for
// one, it is asked about the node's next showing, or else its last. With neither, the result is unseen.
func whenShown[T any](s *survey, it *item, t float64, unseen T, f func(t float64) (T, error)) (T, error) {
	value, err := f(t)
	if err == nil || it.Visible(t) {
		return value, err
	}
	shown := showings(s.statusOf(it.Node))
	if next := slices.IndexFunc(shown, func(i interval) bool { return i.start > t }); next >= 0 {
		return f(shown[next].start)
	}
	if len(shown) == 0 {
		return unseen, nil
	}
	last := shown[len(shown)-1]
	return f(max(min(last.end, s.to)-microsecond, last.start))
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
