// Package excerpt gives a writer whose format has no parts a scene that goes by one clock:
// all the parts in a row, or the one that plays at a moment.
package excerpt

import (
	"image"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

// An Excerpt is a scene on one clock, by which all its methods go too.
//
// Its colours come from playing the scene as it was written. A merged palette would
// lose that the scene's tint lies over the part's.
type Excerpt struct {
	Scene *engine.Scene

	whole     *engine.Scene
	written   *engine.Scene // with the same nodes, each on its own clock
	writtenAs map[*engine.Node]*engine.Node
	player    *engine.Player
}

// Row returns all a scene's parts, one after another. See [engine.Scene.OnOneClock].
func Row(scene *engine.Scene) *Excerpt { return newExcerpt(scene.OnOneClock(), scene, scene) }

func newExcerpt(retimed, written, whole *engine.Scene) *Excerpt {
	x := &Excerpt{
		Scene: retimed, whole: whole, written: written,
		writtenAs: map[*engine.Node]*engine.Node{}, player: engine.NewLazyPlayer(written),
	}
	for i, node := range retimed.Nodes {
		x.writtenAs[node] = written.Nodes[i]
	}
	return x
}

// AllNodes returns those of every part, whether the excerpt has it or not.
func (x *Excerpt) AllNodes() []*engine.Node { return x.whole.Nodes }

// AsWritten returns a node with its keys on its own clock, and none added to keep it to its part.
func (x *Excerpt) AsWritten(node *engine.Node) *engine.Node { return x.writtenAs[node] }

// OwnTime returns the time that a node's materials go by.
func (x *Excerpt) OwnTime(node *engine.Node, t float64) float64 {
	return t + (x.written.From - x.AsWritten(node).Motion.Start)
}

// Palette returns the colours of the part that plays at t.
func (x *Excerpt) Palette(t float64) palette.Table { return x.player.Palette(t) }

// Picture returns a texture's colours at t, and its pattern at the time of what wears it.
// The result must not be modified.
func (x *Excerpt) Picture(tex *texture.Texture, t, ownTime float64) *image.NRGBA {
	return x.player.PictureAsWorn(tex, t, ownTime)
}

// Surfaces returns how an object is drawn at t.
func (x *Excerpt) Surfaces(node *engine.Node, t float64) []engine.Part {
	return x.player.PartsIn(x.written.PartAt(t), x.AsWritten(node))
}
