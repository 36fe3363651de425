package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vexlive/vexlive/engine/palette"
)

// writePalette reports whether the commands must come before the ramps, for those to
// claim the slots that they have now.
func (e *encoder) writePalette() (first bool) {
	score := &e.scene.Palette
	for _, ramp := range score.Ramps {
		e.writeRamp(ramp)
	}
	var verbs chain
	for _, whole := range score.Commands {
		for _, c := range withinPalette(whole) {
			args := []string{strconv.Itoa(c.Base), strconv.Itoa(c.Count), rgb(c.From), rgb(c.To)}
			if c.Duration > 0 {
				verbs.add(c.Time, "fadepali", slices.Insert(args, 0, number(c.Duration))...)
			} else {
				verbs.add(c.Time, "setpali", args...)
			}
		}
	}
	for _, tint := range score.Tints.All() {
		verbs.add(tint.Time, "fade", number(tint.Value.Duration), rgb(tint.Value.Color), number(tint.Value.Amount))
	}
	for _, moment := range verbs.moments() {
		for part := range slices.Chunk(moment, maxChain) {
			head, lines := "palette"+at(part[0].time), each(part, func(l link) string { return l.verb })
			if len(lines) == 1 {
				e.palette.add(head + lines[0])
			} else {
				e.palette.add(indented(head + "\n" + strings.Join(lines, "\n")))
			}
		}
	}
	if firstMoved(score.Ramps, nil) == nil {
		return false
	}
	if moved := firstMoved(score.Ramps, score.Commands); moved != nil {
		e.losef(moved.Source, "this ramp gets other slots than those from %d, since it was made among the palette's commands", moved.Base)
	}
	return true
}

// firstMoved returns the first ramp that would claim other slots after the given commands.
func firstMoved(ramps []*palette.Ramp, commands []palette.Command) *palette.Ramp {
	trial := palette.Score{Commands: commands}
	for _, ramp := range ramps {
		if again, err := trial.AddRamp(ramp.Count, ramp.Stops, ramp.Source); err != nil || again.Base != ramp.Base {
			return ramp
		}
	}
	return nil
}

// withinPalette gives the same colours by commands that stop at the last slot, as a
// script's must. A .scn's need not.
func withinPalette(c palette.Command) (commands []palette.Command) {
	colors := c.Colors()
	for done := 0; done < len(colors); {
		part := c
		if part.Base, part.Count = c.Base+done, len(colors)-done; part.Count != c.Count {
			part.From, part.To = colors[done], c.From.Mix(c.To, float64(len(colors))/float64(c.Count))
		}
		if !slices.Equal(part.Colors(), colors[done:]) {
			part.Count, part.To = 1, part.From
		}
		commands, done = append(commands, part), done+part.Count
	}
	return commands
}

func (e *encoder) writeRamp(ramp *palette.Ramp) {
	name := e.locals.add("shades", "")
	e.rampOf[ramp] = name
	var verbs chain
	for _, fade := range ramp.Fades.All() {
		verbs.add(fade.Time, "fade", number(fade.Value.Duration), stops(fade.Value.Stops))
	}
	for _, cycle := range ramp.Cycle.All() {
		verbs.add(cycle.Time, "cycle", number(cycle.Value))
	}
	e.ramps.add(verbs.after(name.assign()+"ramp("+strconv.Itoa(ramp.Count)+", "+stops(ramp.Stops)+")", name))
}

func stops(colors []palette.RGB) string {
	if len(colors) > 8 {
		return table(each(colors, rgb)).after("")
	}
	return strings.Join(each(colors, rgb), ", ")
}
