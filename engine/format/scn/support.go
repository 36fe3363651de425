package scn

import "github.com/vexlive/vexlive/engine/format/internal/feature"

var support = feature.Support{
	Format: ".scn",
	Holds: []*feature.Feature{
		feature.Background, feature.Plate, feature.Ramps, feature.RampFades, feature.RampCycles, feature.Palette, feature.PaletteChanges, feature.Tints,
		feature.Groups, feature.Objects, feature.Cameras, feature.Cuts, feature.StarLook, feature.Parts,
		feature.Color, feature.Shades, feature.Phong, feature.Unlit, feature.Shading, feature.Glow, feature.Gradients, feature.TwoSided,
		feature.Mirrors, feature.TextureMapping, feature.Affine, feature.Cutouts,
	},
	Judges: []*feature.Feature{
		feature.Lights, feature.Stars, feature.Motion, feature.Switching, feature.FOV, feature.Depth, feature.LightKind,
		feature.OwnAmbient, feature.OrBlend, feature.Textures, feature.MovingTexture,
	},
	Loses: map[*feature.Feature]string{
		feature.Transitions:   ".scn cannot mix two pictures, so it has no transitions; this part starts with a cut",
		feature.Sky:           ".scn has no sky; this one is left out",
		feature.Drawing:       ".scn cannot hold 2D drawing; what this frame function draws is left out",
		feature.Music:         ".scn has no music; it is left out",
		feature.Ambient:       "the VEX engine's ambient light is always 0.2",
		feature.Deform:        ".scn cannot deform a mesh; {it} is exported in its shape at the start",
		feature.Intensity:     ".scn cannot hold a light's intensity; that of {it} is 1",
		feature.StarCount:     ".scn always has 256 stars",
		feature.StaticLight:   ".scn has no static light; {it} is lit by the lamps alone",
		feature.Transparency:  `.scn has no transparency; these faces are opaque (blend = "or" is its nearest)`,
		feature.Environment:   ".scn has no environment maps; this one is left out",
		feature.FadeDistance:  ".scn cannot hold fade_distance; light does not depend on depth",
		feature.Backlit:       ".scn cannot hold backlit; light from behind a face does not count",
		feature.NoDepth:       ".scn cannot hold zbuffer = false; these faces are sorted like any others",
		feature.MirrorHaze:    ".scn cannot mix a mirror's colour into its reflection",
		feature.TextureScroll: ".scn cannot scroll a texture; it stands still",
	},
	Notes: map[*feature.Feature]string{
		feature.Patterns:     ".scn cannot hold a brick's studs, grain and bevels, which are only shading; {it} has plain faces",
		feature.Near:         "the VEX engine's near plane is always at 0.5",
		feature.HalfDistance: "", feature.VUEParts: "", feature.SpareBricks: "",
	},
}
