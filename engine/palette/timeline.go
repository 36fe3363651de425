package palette

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/vexlive/vexlive/engine/motion"
)

// A Timeline gives a score's colours at any time.
type Timeline struct {
	initial Table
	cycling []*Ramp
	tints   motion.Steps[tintFade]

	passages *[Size][]passage // where fades take over; by start
	// These are for the 1994 engine's rule.
	settled [Size][]settling // by time
	fades   []change         // by start
	longest float64          // of the fades
}

// A change sets or fades a run of slots, for a command or a ramp.
type change struct {
	start, duration float64
	base            int
	colors          []RGB
}

// end is rounded, so that a fade of 0.2 s from 0.1 is over before a command at 0.3.
func (c change) end() float64 {
	if c.duration == 0 {
		return c.start
	}
	return math.Round((c.start+c.duration)*1e9) / 1e9
}

// A settling is a slot coming to rest on a colour.
type settling struct {
	time  float64
	color RGB
}

// A wash is a tint in a form that blends linearly: result = keep*colour + add.
type wash struct {
	keep float64
	add  [3]float64
}

type tintFade struct {
	duration float64
	from, to wash
}

// changes lists a score's changes by their start.
func (s *Score) changes() []change {
	var changes []change
	for _, r := range s.Ramps {
		changes = append(changes, change{math.Inf(-1), 0, r.Base, Gradient(r.Count, r.Stops)})
		for _, fade := range r.Fades.All() {
			changes = append(changes, change{fade.Time, fade.Value.Duration, r.Base, Gradient(r.Count, fade.Value.Stops)})
		}
	}
	for _, c := range s.Commands {
		changes = append(changes, change{c.Time, c.Duration, c.Base, c.Colors()})
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.start, b.start) })
	return changes
}

// NewTimeline prepares a score. A slot has its initial colour until the score names it.
func NewTimeline(score *Score, initial *Table) *Timeline {
	tl := &Timeline{initial: *initial}
	if score.FadesTakeOver {
		tl.passages = passagesOf(score.changes(), initial)
	} else {
		tl.settle(score.changes())
	}
	for _, ramp := range score.Ramps {
		if len(ramp.Cycle.All()) > 0 {
			tl.cycling = append(tl.cycling, ramp)
		}
	}
	for _, step := range score.Tints.All() {
		tint := step.Value
		to := wash{keep: 1 - tint.Amount}
		for k, v := range tint.Color {
			to.add[k] = float64(v) * tint.Amount
		}
		tl.tints.Add(motion.Step[tintFade]{Time: step.Time, Value: tintFade{tint.Duration, tl.washAt(step.Time), to}})
	}
	return tl
}

func (tl *Timeline) settle(changes []change) {
	for _, c := range changes {
		if c.duration > 0 {
			tl.fades = append(tl.fades, c)
			tl.longest = max(tl.longest, c.duration)
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.end(), b.end()) })
	for _, c := range changes {
		for i, color := range c.colors {
			tl.settled[c.base+i] = append(tl.settled[c.base+i], settling{c.end(), color})
		}
	}
}

// At returns the colours at t, as the screen shows them.
func (tl *Timeline) At(t float64) Table {
	table := tl.Untinted(t)
	tl.Tint(&table, t)
	return table
}

// Tint applies the tint of time t to a table.
func (tl *Timeline) Tint(table *Table, t float64) {
	w := tl.washAt(t)
	if w.keep == 1 {
		return
	}
	for slot := range table {
		for k, v := range table[slot] {
			table[slot][k] = Channel(w.keep*float64(v) + w.add[k])
		}
	}
}

// Untinted returns the colours at t without the tint.
func (tl *Timeline) Untinted(t float64) Table {
	table := tl.initial
	tl.Paint(&table, t)
	return table
}

// Paint gives the slots that the score has named by t their colours, without the tint.
func (tl *Timeline) Paint(table *Table, t float64) {
	if tl.passages != nil {
		tl.paintPassages(table, t)
	} else {
		tl.paintFromSettled(table, t)
	}
	tl.cycle(table, t)
}

func (tl *Timeline) paintFromSettled(table *Table, t float64) {
	resting := *table
	for slot, settled := range &tl.settled {
		if n := sort.Search(len(settled), func(i int) bool { return settled[i].time > t }); n > 0 {
			resting[slot] = settled[n-1].color
		}
	}
	*table = resting
	first := sort.Search(len(tl.fades), func(i int) bool { return tl.fades[i].start+tl.longest >= t })
	for _, fade := range tl.fades[first:] {
		if fade.start > t {
			break
		}
		if t < fade.end() {
			for i, color := range fade.colors {
				table[fade.base+i] = resting[fade.base+i].Mix(color, (t-fade.start)/fade.duration)
			}
		}
	}
}

func (tl *Timeline) cycle(table *Table, t float64) {
	for _, ramp := range tl.cycling {
		count := float64(ramp.Count)
		shift := math.Mod(math.Floor(ramp.Cycled(t)+1e-9), count)
		if math.IsNaN(shift) {
			continue
		}
		before := *table
		for i := range ramp.Count {
			table[ramp.Base+(i+int(shift+count))%ramp.Count] = before[ramp.Base+i]
		}
	}
}

func (tl *Timeline) washAt(t float64) wash {
	taken := tl.tints.Until(t)
	if len(taken) == 0 {
		return wash{keep: 1}
	}
	last := taken[len(taken)-1]
	fade := last.Value
	if t >= last.Time+fade.duration {
		return fade.to
	}
	fraction := (t - last.Time) / fade.duration
	w := wash{keep: fade.from.keep + (fade.to.keep-fade.from.keep)*fraction}
	for k := range w.add {
		w.add[k] = fade.from.add[k] + (fade.to.add[k]-fade.from.add[k])*fraction
	}
	return w
}
