package scn

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
)

// asVEX returns the scene whose colours and surfaces are written, with its nodes and parts in
// the same order. What is left out takes no slots, unless that would change the colours of a
// picture meant for .scn.
func asVEX(scene *engine.Scene) *engine.Scene {
	if scene.Target == engine.VEX {
		return scene
	}
	copied := *scene
	copied.Target = engine.VEX
	copied.Sky = nil
	copied.Overlays = nil
	copied.Palette.FadesTakeOver = true

	copied.Parts = slices.Clone(scene.Parts)
	parts := make(map[*engine.DemoPart]*engine.DemoPart, len(scene.Parts))
	for i, original := range scene.Parts {
		part := new(*original)
		part.Sky = nil
		part.Overlays = nil
		part.Palette.FadesTakeOver = true
		copied.Parts[i] = part
		parts[original] = part
	}

	copied.Nodes = slices.Clone(scene.Nodes)
	nodes := make(map[*engine.Node]*engine.Node, len(scene.Nodes))
	for i, original := range scene.Nodes {
		node := new(*original)
		node.Part = parts[original.Part]
		node.Parent = nodes[original.Parent]
		copied.Nodes[i] = node
		nodes[original] = node
	}
	return &copied
}

// coloredPart returns a span's part in the scene of [asVEX]; nil if there are none.
func (e *encoder) coloredPart(span *partSpan) *engine.DemoPart {
	if span.part == nil {
		return nil
	}
	return e.colored.Parts[span.index]
}
