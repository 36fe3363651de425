// Package bricksonly is shared by the formats that hold nothing but bricks.
package bricksonly

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
)

// Select begins an export to a format that holds only bricks, given by its extension.
// It returns the bricks with the given names, or all, and an output without files: its
// notes are the bricks' faults and, unless names were given, its losses are the rest of
// the scene. It is an error if there are no bricks.
func Select(scene *engine.Scene, only []string, extension string) ([]*brick.Brick, *format.Output, error) {
	if len(scene.Bricks) == 0 {
		return nil, nil, source.Problemf(scene.Source,
			`there are no bricks here, and a %s holds nothing else; define one with brick("name", function() genPrimBrick(2, 4, 3) end)`, extension)
	}
	bricks, output := scene.Bricks, &format.Output{}
	if len(only) == 0 {
		output.Losses = surroundings(scene, extension)
	} else {
		bricks = slices.DeleteFunc(slices.Clone(bricks), func(b *brick.Brick) bool { return !slices.Contains(only, b.Name) })
	}
	for _, name := range only {
		if !slices.ContainsFunc(bricks, func(b *brick.Brick) bool { return b.Name == name }) {
			return nil, nil, source.Problemf(scene.Source, "there is no brick %q; there are %s", name, listed(scene.Bricks))
		}
	}
	for _, b := range bricks {
		for _, call := range b.Calls {
			if err := call.Validate(); err != nil {
				return nil, nil, &source.Problem{Pos: call.Source, Err: err}
			}
		}
		output.Notes = append(output.Notes, b.Check()...)
	}
	if usual := engine.NewScene().Plate; scene.Plate != usual {
		output.Losses = append(output.Losses, source.Problemf(scene.Source,
			"a %s cannot hold plate = %g; its plates are %g of a stud high", extension, scene.Plate, usual))
	}
	return bricks, output, nil
}

func listed(bricks []*brick.Brick) string {
	const most = 12
	var quoted []string
	for _, b := range bricks[:min(len(bricks), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", b.Name))
	}
	if len(bricks) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(bricks)-most))
	}
	return strings.Join(quoted, ", ")
}

// surroundings names what a scene has besides its bricks, once for each line that made
// any. What no line made, or merely shows a brick under its label, is not the user's.
func surroundings(scene *engine.Scene, extension string) (losses []*source.Problem) {
	told := map[string]bool{}
	lose := func(pos source.Pos, what string) {
		if p := source.Problemf(pos, "a %s holds only the shapes of bricks, not %s", extension, what); !told[p.Error()] {
			told[p.Error()], losses = true, append(losses, p)
		}
	}
	defined := map[source.Pos]bool{}
	for _, b := range scene.Bricks {
		defined[b.Source] = true
	}
	for _, node := range scene.Nodes {
		what := "this " + node.Kind.String()
		switch {
		case node.Source.Line == 0, node.Label != "" && defined[node.Source]:
			continue
		case node.Kind == engine.StarsNode:
			what = "stars"
		case node.Name != "":
			what = fmt.Sprintf("the %v %q", node.Kind, node.Name)
		}
		if node.Mesh != nil && defined[node.Mesh.Source] {
			what = "the place, colour or motion of " + what
		}
		lose(node.Source, what)
	}
	for _, object := range scene.Sky {
		lose(object.Source, "the sky")
	}
	for _, overlay := range scene.Overlays {
		lose(overlay.Source, "what frame() draws")
	}
	for _, ramp := range scene.Palette.Ramps {
		lose(ramp.Source, "this ramp")
	}
	for _, command := range scene.Palette.Commands {
		lose(command.Source, "the palette")
	}
	for _, tint := range scene.Palette.Tints.All() {
		lose(tint.Source, "this fade")
	}
	if scene.Background != (palette.RGB{}) {
		lose(scene.Source, "the background")
	}
	if scene.Music != nil {
		lose(scene.Music.Source, "music")
	}
	return losses
}
