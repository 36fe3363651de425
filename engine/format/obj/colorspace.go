package obj

import (
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/lucasb-eyer/go-colorful"
)

// A dialect says how to take an MTL's colours. The format does not, so it goes by the
// program that the file's opening comments name.
type dialect uint8

const (
	plainMTL   dialect = iota // sRGB, as from the first release of vexlive
	blenderMTL                // linear, and a map takes the place of its colour
	vexliveMTL                // linear, and illum 0 marks each unlit material
)

// linearHeader must not start as the first release's did, with "# Written by vexlive.".
const linearHeader = "# Linear colours, written by vexlive."

// blenderHeader matches "# Blender MTL File" and "# Blender 4.5.3 LTS MTL File". It does not
// match "# Blender3D MTL File", from 2.49 and before, which showed the numbers as they are.
var blenderHeader = regexp.MustCompile(`(?i)^#\s*Blender\s+(v?\d.*\s)?MTL\s+File`)

func dialectOf(text string) dialect {
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		switch {
		case strings.HasPrefix(line, linearHeader):
			return vexliveMTL
		case blenderHeader.MatchString(line):
			return blenderMTL
		case line != "" && line[0] != '#':
			return plainMTL
		}
	}
	return plainMTL
}

// onScreen turns one of the file's colours into sRGB, where 255 is full.
func (d dialect) onScreen(c mgl64.Vec3) mgl64.Vec3 {
	if d != plainMTL {
		encoded := colorful.LinearRgb(c[0], c[1], c[2])
		c = mgl64.Vec3{encoded.R, encoded.G, encoded.B}
	}
	return c.Mul(255)
}
