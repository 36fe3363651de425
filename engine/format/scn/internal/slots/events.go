package slots

import (
	"cmp"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
)

// An event is a time over which some slots change.
type event struct {
	start, end float64
	slots      mask
	commands   []palette.Command // that do it; nil if it has to be baked
}

// events lists what happens up to the job's end, by its start.
func (w *writer) events(steady *mask) (events []event) {
	contested := w.contested()
	for _, layer := range w.Layers {
		changes := w.changesOf(layer)
		if layer.FadesTakeOver {
			markTakeovers(changes)
		}
		for i := range changes {
			e := &changes[i]
			isCutShort := w.IsPart && e.end > w.To+nudge
			if e.start < w.From || isCutShort || e.slots.touches(steady, false) || e.slots.touches(&contested, true) {
				e.commands = nil
			}
		}
		events = slices.Concat(events, changes, w.tintsOf(layer))
	}
	sortByStart(events)
	return events
}

func sortByStart(events []event) {
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.start, b.start) })
}

// concerns reports whether the job has to know of what happens between two times.
func (j Job) concerns(start, end float64) bool {
	if j.IsPart {
		return start < j.To && (start >= j.From || end > j.From)
	}
	return start <= j.To
}

// contested marks the slots that several layers name. One lies over the other, which a list cannot say.
func (j Job) contested() (contested mask) {
	var named mask
	for _, layer := range j.Layers {
		for slot, isClaimed := range layer.Claimed() {
			contested[slot] = contested[slot] || named[slot] && isClaimed
			named[slot] = named[slot] || isClaimed
		}
	}
	return contested
}

// changesOf lists a layer's commands and its ramps' fades.
func (w *writer) changesOf(layer Layer) (events []event) {
	for _, ramp := range layer.Ramps {
		band := maskOf(ramp.Base, ramp.Count)
		for _, fade := range ramp.Fades.All() {
			start, duration := layer.Start+fade.Time, fade.Value.Duration
			if !w.concerns(start, start+duration) {
				continue
			}
			var colors palette.Table
			copy(colors[ramp.Base:], palette.Gradient(ramp.Count, fade.Value.Stops))
			events = append(events, event{start, start + duration, band, timed(runs(&colors, &band, &band, w.Slack), start, duration)})
		}
	}
	for _, c := range layer.Commands {
		c.Time += layer.Start
		if w.concerns(c.Time, c.Time+c.Duration) {
			events = append(events, event{c.Time, c.Time + c.Duration, maskOf(c.Base, c.Count), []palette.Command{c}})
		}
	}
	sortByStart(events)
	return events
}

func (w *writer) tintsOf(layer Layer) (events []event) {
	add := func(start, end float64) {
		start, end = layer.Start+start, layer.Start+end
		if w.concerns(start, end) {
			events = append(events, event{start: start, end: end, slots: maskOf(0, palette.Size)})
		}
	}
	tints := layer.Tints.All()
	for i, tint := range tints {
		until := math.Inf(1)
		if i+1 < len(tints) {
			until = tints[i+1].Time
		}
		add(tint.Time, min(tint.Time+tint.Value.Duration, until))
		if tint.Value.Amount != 0 {
			add(tint.Time, until)
		}
	}
	return events
}

// markTakeovers leaves each change that ends a running fade to be baked. The 1994 engine would let that run on.
func markTakeovers(changes []event) {
	var fades [palette.Size]*event // the last on each slot
	for i := range changes {
		e := &changes[i]
		isFade := e.end > e.start
		for slot, fade := range &fades {
			if !e.slots[slot] {
				continue
			}
			// What is set at a fade's start is where that starts from, by either rule.
			if fade != nil && e.start < fade.end-nudge && (isFade || e.start > fade.start) {
				e.commands = nil
			}
			if isFade {
				fades[slot] = e
			}
		}
	}
}
