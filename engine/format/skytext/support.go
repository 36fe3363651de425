package skytext

import "github.com/vexlive/vexlive/engine/format/internal/feature"

var support = feature.Support{
	Format: ".sky",
	Holds:  []*feature.Feature{feature.Sky},
	Judges: []*feature.Feature{feature.SkySwitching, feature.Background},
	Loses:  map[*feature.Feature]string{feature.Stars: ".sky cannot hold stars; they are left out"},
	// These do nothing to a sky, or only give its textures their colours.
	Notes: map[*feature.Feature]string{
		feature.Ramps:          ".sky has no palette; a texture on this ramp gets its colours",
		feature.Palette:        ".sky has no palette; a texture in these slots gets their colours",
		feature.PaletteChanges: "", feature.Groups: "", feature.Cameras: "", feature.Lights: "",
		feature.Ambient: "", feature.Plate: "", feature.SpareBricks: "",
	},
}
