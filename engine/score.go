package engine

import (
	"github.com/vexlive/vexlive/engine/internal/surface"
	"github.com/vexlive/vexlive/raster"
)

// A score is a scene as its target would play it. This is the one place where the player
// asks for the target.
type score struct {
	*Scene
	lens lens
	// defaultLights are in view space, for a part with no lights of its own.
	defaultLights   func(ambient float64) []raster.Light
	style           surface.Style
	averagesNormals bool // in place of a mesh's own smooth ones
	keepsRampsWhole bool
	fadesTakeOver   bool // whatever a palette's own score says
	studio          *studio
}

func scoreOf(scene *Scene) *score {
	if scene.Target == VEX {
		return vexScore(scene)
	}
	return &score{
		Scene:         scene,
		lens:          cameraLens{scene.Width, scene.Height},
		defaultLights: studioLights,
		style:         surface.Colormaps{},
		fadesTakeOver: true,
	}
}
