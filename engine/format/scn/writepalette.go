package scn

import (
	"cmp"
	"math"
	"strconv"

	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/format/scn/internal/slots"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
)

// grains are tried in turn until the palette list fits. The first two lose nothing
// that a VGA card shows: it has 70 frames a second, and colours in steps of 4.
var grains = []slots.Grain{
	{Slack: 1, Step: 1.0 / 70}, {Slack: 2, Step: 1.0 / 35},
	{Slack: 3, Step: 1.0 / 20}, {Slack: 4, Step: 1.0 / 12}, {Slack: 4, Step: 1.0 / 8}, {Slack: 6, Step: 1.0 / 5},
	{Slack: 8, Step: 1.0 / 3}, {Slack: 8, Step: 1.0 / 2}, {Slack: 12, Step: 1}, {Slack: 12, Step: 2}, {Slack: 12, Step: 4},
}

const fineGrains = 2

// paletteJob returns the palette of one span.
func (e *encoder) paletteJob(span *partSpan) slots.Job {
	job := slots.Job{At: e.player.Palette, From: span.start, To: span.end, Fades: vex.MaxFades}
	job.Layers = []slots.Layer{{Score: &e.colored.Palette, Start: -e.colored.From}}
	if part := e.coloredPart(span); part != nil {
		const justBefore = 1e-8 // more than a part's clock rounds away
		job.IsPart = true
		job.Layers = append(job.Layers, slots.Layer{Score: &part.Palette, Start: span.part.Start})
		job.At = func(t float64) palette.Table { return e.player.Palette(max(min(t, span.end-justBefore), span.start)) }
	}
	return job
}

// commandsOfGrain returns the commands of all spans, or false if they would be more than most.
func (e *encoder) commandsOfGrain(grain slots.Grain, most int) (commands []palette.Command, ok bool) {
	for _, span := range e.spans {
		more, fits := e.paletteJob(span).Commands(grain, most-len(commands))
		if !fits {
			return nil, false
		}
		commands = append(commands, more...)
	}
	return commands, true
}

func (e *encoder) paletteCommands() []palette.Command {
	for i, grain := range grains {
		e.fail(e.progress.within(baking, 1))
		if e.err != nil {
			return nil
		}
		room := paletteRoom
		if i == len(grains)-1 {
			room = math.MaxInt // the model names an overflow
		}
		commands, ok := e.commandsOfGrain(grain, room)
		if !ok {
			continue
		}
		if i >= fineGrains {
			e.losef(e.paletteSource(), "the VEX engine's palette list holds about %d commands, so cycles, and fades beyond its %d at once, move in steps of %.2g s, and colours are up to %d off",
				paletteRoom, vex.MaxFades, grain.Step, grain.Slack)
		}
		return commands
	}
	return nil
}

// paletteSource returns the likeliest cause of a long palette list.
func (e *encoder) paletteSource() (pos source.Pos) {
	score := e.wholePalette()
	for _, ramp := range score.Ramps {
		for _, step := range ramp.Cycle.All() {
			pos = cmp.Or(pos, step.Source, ramp.Source)
		}
	}
	for _, tint := range score.Tints.All() {
		pos = cmp.Or(pos, tint.Source)
	}
	if count := len(score.Commands); count > 0 {
		pos = cmp.Or(pos, score.Commands[count-1].Source)
	}
	if last := e.spans[len(e.spans)-1].part; last != nil {
		pos = cmp.Or(pos, last.Source)
	}
	return pos
}

// wholePalette has the ramps, commands and tints of all that is exported. Their times do not compare.
func (s *survey) wholePalette() palette.Score {
	scores := []*palette.Score{&s.scene.Palette}
	for _, part := range s.playedScene().Parts {
		scores = append(scores, &part.Palette)
	}
	return palette.Merged(scores...)
}

func (e *encoder) paletteLines() (lines []line) {
	commands := e.paletteCommands()
	setAt := map[float64]bool{}
	for _, c := range commands {
		setAt[e.clock(c.Time)] = setAt[e.clock(c.Time)] || c.Duration == 0
	}
	color := func(c palette.RGB) string { return "  " + vextext.Ints(int(c[0]), int(c[1]), int(c[2])) }
	for _, c := range commands {
		start, end, verb := e.clock(c.Time), e.clock(c.Time+c.Duration), "setpali "
		// 0.1 + 0.2 is past 0.3, and such a fade would end after a setpali that should follow it.
		if duration, _ := strconv.ParseFloat(numbers(end-start), 64); setAt[end] && start+duration > end {
			end -= 1e-6
		}
		if end > start {
			verb = "fadepali " + numbers(end-start) + "  "
		}
		lines = append(lines, line{start, verb + vextext.Ints(c.Base, c.Count) + color(c.From) + color(c.To)})
	}
	return lines
}
