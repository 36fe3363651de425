package scn

import (
	"cmp"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/feature"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

// Losses names what .scn cannot hold of a scene. It is quick enough for every save,
// since it neither fits colours nor bakes motion; [Encode] may therefore find more,
// and it knows which objects are in view. Errors in the scene's functions are passed over.
func Losses(scene *engine.Scene) []*source.Problem {
	s := newSurvey(scene, format.Options{})
	s.groupHopeless()
	s.foreseeCrowds()
	return s.sortedLosses()
}

func (s *survey) sortedLosses() []*source.Problem {
	slices.SortStableFunc(s.losses, func(a, b *source.Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line)
	})
	return s.losses
}

func (s *survey) findLosses() {
	var nodes []*engine.Node
	for _, it := range s.items {
		if it.needed || it.standsApart || it.isLeftOut || it.Kind == engine.CameraNode {
			nodes = append(nodes, it.Node)
		}
		if it.Kind == engine.CameraNode {
			s.lensLosses(it.Node)
		}
	}
	var named format.Output
	support.Name(&named, feature.Export{Scene: s.playedScene(), Nodes: nodes, IsWhole: true})
	s.losses = append(s.losses, named.Losses...)
	s.notes = append(s.notes, named.Notes...)

	for _, it := range s.lights {
		s.lightLosses(it.Node)
	}
	uses := map[meshKey]meshUse{}
	for _, it := range s.objects {
		s.objectLosses(it, uses)
	}
}

func (s *survey) lensLosses(n *engine.Node) {
	c, plain := n.Camera, engine.NewNode(engine.CameraNode, nil).Camera
	switch {
	case c.FOV.Func != nil:
		s.losef(n.Source, ".scn cannot zoom; the VEX engine's lens is always %.1f degrees wide", vexFOV)
	case math.Abs(c.FOV.Value-vexFOV) < 0.5:
	case c.FOV.Value != plain.FOV.Value:
		s.losef(n.Source, ".scn has no fov; the VEX engine's lens is %.1f degrees wide, not %v", vexFOV, c.FOV.Value)
	}
	if c.Depth != plain.Depth && c.Depth != engine.ByObject {
		s.losef(n.Source, ".scn cannot hold a camera's depth mode; objects are painted far to near")
	}
}

func (s *survey) lightLosses(n *engine.Node) {
	// Under the target VEX a light of the default kind has been a lamp all along.
	plain := s.scene.Target == engine.VEX && n.Light.Kind == engine.NewNode(engine.LightNode, nil).Light.Kind
	if n.Light.Kind != raster.Lamp && !plain {
		s.losef(n.Source, ".scn has only lamps, which dim with distance; %s becomes one at its position", title(n))
	}
}

func (s *survey) objectLosses(it *item, uses map[meshKey]meshUse) {
	key := meshKey{it.Mesh, it.Material.TwoSided}
	use, ok := uses[key]
	if !ok {
		use = useOf(it.Node)
		uses[key] = use
		for _, m := range use.materials {
			s.materialLosses(m, it.Node)
		}
	}
	it.size = use.size
	if use.bare {
		s.materialLosses(it.Material, it.Node)
	}
}

func (s *survey) materialLosses(m *material.Material, owner *engine.Node) {
	pos := cmp.Or(m.Source, owner.Source)
	if m.Ambient != nil && *m.Ambient != vexAmbient {
		s.losef(pos, ".scn cannot hold a material's own ambient light")
	}
	if m.Texture != nil && !m.Mirror && m.OR {
		s.losef(pos, `.scn cannot combine a texture with blend = "or"; these faces are opaque`)
	}
}
