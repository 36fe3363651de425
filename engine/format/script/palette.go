package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
)

func (e *encoder) writePalettes() {
	order := e.layout.order
	for _, ramp := range e.scene.Palette.Ramps {
		e.writeRamp(ramp, order.shared[ramp.Base])
	}
	shared := e.blocks[len(e.blocks)-1]
	if order.commandsFirst[nil] {
		shared = e.blocks[0]
	}
	shared.writeCommands(&e.scene.Palette, order.commandsFirst[nil])
	for i, part := range e.scene.Parts {
		for _, ramp := range part.Palette.Ramps {
			e.writeRamp(ramp, placeOfPart(i))
		}
		e.blocks[placeOfPart(i)].writeCommands(&part.Palette, order.commandsFirst[part])
	}
	if moved := order.moved; moved != nil {
		among := "the palette's commands"
		if len(e.scene.Parts) > 0 {
			among = "parts or " + among
		}
		e.losef(moved.Source, "this ramp gets other slots than those from %d, since it was made among %s", moved.Base, among)
	}
}

func (b *block) writeCommands(score *palette.Score, isFirst bool) {
	b.isPaletteFirst = isFirst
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
		for links := range slices.Chunk(moment, maxChain) {
			head, lines := "palette"+at(links[0].time), each(links, func(l link) string { return l.verb })
			if len(lines) == 1 {
				b.palette.add(head + lines[0])
			} else {
				b.palette.add(indented(head + "\n" + strings.Join(lines, "\n")))
			}
		}
	}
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

// A rampKey goes by the first slot, since a scene that is retimed has copies of its materials' ramps.
type rampKey struct {
	part *engine.DemoPart
	base int
}

func (e *encoder) ramp(ramp *palette.Ramp) variable {
	return cmp.Or(e.rampOf[rampKey{e.part, ramp.Base}], e.rampOf[rampKey{nil, ramp.Base}])
}

func (e *encoder) writeRamp(ramp *palette.Ramp, where place) {
	defer e.enter(where)()
	name := e.declare("shades", "")
	e.rampOf[rampKey{e.part, ramp.Base}] = name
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
