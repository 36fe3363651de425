package slots

import (
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
)

// fadeSlack lets a ramp of 32 slots up to a full colour be one fade.
const fadeSlack = 8

// change adds the commands that take some slots from one table to another, which
// it updates.
func (w *writer) change(state, target *palette.Table, band *mask, time, duration float64) {
	var needed mask
	for slot := range needed {
		needed[slot] = band[slot] && gap(state[slot], target[slot]) > w.Slack
	}
	commands := runs(target, &needed, band, w.Slack)
	// Fades that are a little off, and put right as they end, are smoother than steps.
	for slack := w.Slack + 1; duration > 0 && len(commands) > w.Fades && slack <= fadeSlack; slack++ {
		if fewer := runs(target, &needed, band, slack); len(fewer) <= w.Fades {
			commands = fewer
		}
	}
	for _, c := range timed(commands, time, duration) {
		copy(state[c.Base:], c.Colors())
	}
	if duration > 0 {
		// Where fades run short, the first get them.
		slices.SortStableFunc(commands, func(a, b palette.Command) int { return b.Count - a.Count })
	}
	w.commands = append(w.commands, commands...)
}

// bake follows some slots from the first of the times to the last.
func (w *writer) bake(band *mask, times []float64, cycling *cycle) {
	var state palette.Table
	if times[0] > w.From {
		state = w.At(times[0] - nudge)
	}
	for i, start := range times {
		if w.full() {
			return
		}
		now := w.At(start + nudge)
		w.change(&state, &now, band, start, 0)
		if i+1 < len(times) && (cycling == nil || cycling.turn(start+nudge) == cycling.turn(times[i+1]-nudge)) {
			w.fade(&state, band, start, times[i+1])
		}
	}
}

// fade follows some slots between two events. A fade under a changing tint is
// curved, and takes several commands.
func (w *writer) fade(state *palette.Table, band *mask, start, end float64) {
	first, middle, last := w.At(start+nudge), w.At((start+end)/2), w.At(end-nudge)
	for slot, inside := range band {
		if inside && gap(first[slot].Mix(last[slot], 0.5), middle[slot]) > w.Slack+1 && end-start > 4*w.Step {
			w.fade(state, band, start, (start+end)/2)
			w.fade(state, band, (start+end)/2, end)
			return
		}
	}
	w.change(state, &last, band, start, end-start)
}

// limitFades turns each fade that finds the engine's all taken into steps.
func (w *writer) limitFades() {
	commands := w.commands
	w.commands = nil
	var ends []float64
	for _, c := range commands {
		if c.Duration > 0 {
			ends = slices.DeleteFunc(ends, func(end float64) bool { return end <= c.Time+nudge })
			if len(ends) == w.Fades && !w.full() {
				w.step(c)
				continue
			}
			ends = append(ends, c.Time+c.Duration)
		}
		w.commands = append(w.commands, c)
	}
	w.sort()
}

// step does a fade with setpali. Each comes half a step early, which halves the error.
func (w *writer) step(fade palette.Command) {
	band, end := maskOf(fade.Base, fade.Count), min(fade.Time+fade.Duration, w.To)
	state, last := w.At(fade.Time+nudge), w.At(end-nudge)
	widest := 0
	for slot, inside := range band {
		if inside {
			widest = max(widest, gap(state[slot], last[slot]))
		}
	}
	// The VGA's colours come in steps of 4.
	count := max(min(math.Ceil(float64(widest)/4), math.Floor((end-fade.Time)/w.Step)), 1)
	length := (end - fade.Time) / count
	for i := 1.0; i <= count && !w.full(); i++ {
		target := w.At(fade.Time + i*length - nudge)
		w.change(&state, &target, &band, fade.Time+(i-0.5)*length, 0)
	}
}
