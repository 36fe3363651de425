package scn

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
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
	scene := s.scene
	for _, object := range scene.Sky {
		s.losef(object.Source, ".scn has no sky; this one is left out")
	}
	for _, overlay := range scene.Overlays {
		s.losef(overlay.Source, ".scn cannot hold 2D drawing; what this frame function draws is left out")
	}
	if scene.Music != nil {
		s.losef(scene.Music.Source, ".scn has no music; %q is left out", scene.Music.Name)
	}
	if scene.Ambient != vexAmbient {
		s.losef(scene.Source, "the VEX engine's ambient light is always %v, not %v", vexAmbient, scene.Ambient)
	}
	for _, it := range s.items {
		if it.Kind == engine.CameraNode {
			s.lensLosses(it.Node)
		}
	}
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
	if c.Center != nil || !c.Clip.Empty() || c.Far != 0 || c.Aspect != plain.Aspect {
		s.losef(n.Source, ".scn cannot hold a camera's aspect, center, clip or far")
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
	if n.Light.Intensity.Func != nil || n.Light.Intensity.Value != 1 {
		s.losef(n.Source, ".scn cannot hold a light's intensity; that of %s is 1", title(n))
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
	if use.patterned {
		s.notef(it.Source, ".scn cannot hold a brick's studs, grain and bevels; %s has plain faces", title(it.Node))
	} else if use.prelit {
		s.losef(it.Source, ".scn has no static light; %s is lit by the lamps alone", title(it.Node))
	}
	if it.Deform != nil {
		s.losef(it.Source, ".scn cannot deform a mesh; %s is exported in its shape at %.4g s", title(it.Node), s.from)
	}
	if it.Label != "" {
		s.losef(s.scene.Source, ".scn cannot hold labels")
	}
}

func (s *survey) materialLosses(m *material.Material, owner *engine.Node) {
	pos := cmp.Or(m.Source, owner.Source)
	textured := m.Texture != nil && !m.Mirror
	for _, loss := range []struct {
		lost    bool
		message string
	}{
		{m.Transparent > 0, `.scn has no transparency; these faces are opaque (blend = "or" is its nearest)`},
		{m.Environment != nil, ".scn has no environment maps; this one is left out"},
		{m.FadeDistance > 0, ".scn cannot hold fade_distance; light does not depend on depth"},
		{m.Backlit, ".scn cannot hold backlit; light from behind a face does not count"},
		{m.NoDepth, ".scn cannot hold zbuffer = false; these faces are sorted like any others"},
		{m.Ambient != nil && *m.Ambient != vexAmbient, ".scn cannot hold a material's own ambient light"},
		{m.Mirror && m.MirrorHaze > 0, ".scn cannot mix a mirror's colour into its reflection"},
		{textured && m.TextureOffset.Func != nil, ".scn cannot scroll a texture; it stands still"},
		{textured && m.OR, `.scn cannot combine a texture with blend = "or"; these faces are opaque`},
	} {
		if loss.lost {
			s.say(&s.losses, pos, loss.message, errors.New(loss.message))
		}
	}
}
