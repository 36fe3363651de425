// Package slots turns a palette's whole score into setpali and fadepali commands.
//
// Commands are kept as they are, and a ramp or its fade becomes a command for each
// straight part. A tint changes every slot, so from its start until it is taken
// away the colours are baked: between any two events each slot moves along a line,
// which is a fade. The slots of a ramp that cycles are baked throughout, with its
// steps among the events. So is a change that would not run its course in the file as
// it does in the scene: one that another takes over, or that the end of a part cuts short.
package slots

import (
	"cmp"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
)

// nudge is how far from an event the colours before and after it are taken.
const nudge = 1e-7

// A Job is a palette to be written.
type Job struct {
	Layers   []Layer
	At       func(t float64) palette.Table // the fitted colours included
	From, To float64
	Fades    int // the most at once; the others are done in steps
	// IsPart is for a palette that lies among others. It opens with the colours of From,
	// whatever led to them, and is at rest by To.
	IsPart bool
}

// A Layer is one of the scores that make the palette.
type Layer struct {
	*palette.Score
	Start float64 // the job's time when its own reads 0
}

// A Grain is how closely a palette is followed.
type Grain struct {
	Slack int     // in a colour's red, green or blue
	Step  float64 // the shortest time between steps, in seconds
}

type writer struct {
	Job
	Grain
	most     int
	commands []palette.Command
}

// Commands returns the commands in order, or false if they would be more than most.
func (j Job) Commands(grain Grain, most int) ([]palette.Command, bool) {
	w := writer{Job: j, Grain: grain, most: most}
	steady := maskOf(0, palette.Size)
	cycles := j.cycles()
	for _, c := range cycles {
		clear(steady[c.Base:][:c.Count])
	}
	events := w.events(&steady)
	passages := overlapping(events, &steady, j.From)
	w.open(passages, &steady)
	for _, passage := range passages {
		if needsBaking(passage) {
			w.bake(&steady, w.times(passage, &steady), nil)
			continue
		}
		for _, e := range passage {
			w.commands = append(w.commands, e.commands...)
		}
	}
	for _, c := range cycles {
		band := maskOf(c.Base, c.Count)
		whole := append([]event{{start: j.From, end: j.To, slots: band}}, events...)
		w.bake(&band, inOrder(append(w.times(whole, &band), w.cycleSteps(c)...)), c)
	}
	if j.IsPart {
		w.commands = slices.DeleteFunc(w.commands, func(c palette.Command) bool { return c.Time > j.From && c.Time >= j.To })
	}
	w.sort()
	w.limitFades()
	return w.commands, !w.full()
}

func (w *writer) full() bool { return len(w.commands) > w.most }

func (w *writer) sort() {
	slices.SortStableFunc(w.commands, func(a, b palette.Command) int { return cmp.Compare(a.Time, b.Time) })
}

func inOrder(times []float64) []float64 {
	slices.Sort(times)
	return slices.Compact(times)
}

func (m *mask) touches(other *mask, value bool) bool {
	for slot, marked := range m {
		if marked && other[slot] == value {
			return true
		}
	}
	return false
}

func timed(commands []palette.Command, time, duration float64) []palette.Command {
	for i := range commands {
		commands[i].Time, commands[i].Duration = time, duration
	}
	return commands
}

// overlapping gathers the events on some slots into passages, with a pause between
// any two. All that starts by the given time is one.
func overlapping(events []event, slots *mask, from float64) (passages [][]event) {
	end := math.Inf(-1)
	for _, e := range events {
		if !e.slots.touches(slots, true) {
			continue
		}
		if e.start > max(end, from) || passages == nil {
			passages = append(passages, nil)
		}
		passages[len(passages)-1], end = append(passages[len(passages)-1], e), max(end, e.end)
	}
	return passages
}

func needsBaking(passage []event) bool {
	return slices.ContainsFunc(passage, func(e event) bool { return e.commands == nil })
}

// open blacks out the palette, since the engine's first colours are unknown, and
// sets the colours that no command gives.
func (w *writer) open(passages [][]event, steady *mask) {
	opening := -math.MaxFloat32
	if w.IsPart {
		opening = w.From + nudge
	}
	unset, colors := *steady, w.At(opening)
	covered := false
	switch {
	case len(passages) == 0 || passages[0][0].start > w.From:
	case needsBaking(passages[0]):
		unset = mask{} // baking starts from black
	default:
		for _, e := range passages[0] {
			for slot := range unset {
				unset[slot] = unset[slot] && (!e.slots[slot] || e.end > w.From)
			}
		}
		covered = unset == mask{} && !slices.Contains(steady[:], false)
	}
	if !covered {
		w.commands = append(w.commands, palette.Command{Time: w.From, Count: palette.Size})
	}
	w.change(&palette.Table{}, &colors, &unset, w.From, 0)
}

// times returns when the events on some slots start and end, within the job.
func (w *writer) times(events []event, slots *mask) (times []float64) {
	for _, e := range events {
		if e.slots.touches(slots, true) {
			times = append(times, min(max(e.start, w.From), w.To), min(max(e.end, w.From), w.To))
		}
	}
	return inOrder(times)
}
