package threedo

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/vexlive/vexlive/engine/material"
)

// The shading words.
const (
	flat     = "FLAT"
	gouraud  = "GOURAUD"
	textured = "TEXTURE"
	gourtex  = "GOURTEX"
	plane    = "PLANE"
	vertex   = "VERTEX"
)

var shadings = []string{flat, gouraud, textured, gourtex, plane, vertex}

// A fill is how the game paints a polygon.
type fill struct {
	slot    int
	shading string
	texture string // its object's .BM, if the shading uses one
}

func usesTexture(shading string) bool {
	return shading == textured || shading == gourtex || shading == plane
}

// String gives the end of a polygon's row. A material that was read from a .3do has
// that as its name, which is how it is written back unchanged.
func (f fill) String() string { return fmt.Sprintf("%d %s", f.slot, f.shading) }

// fillOf returns the fill that a material was read from, if it was.
func fillOf(m *material.Material) (f fill, ok bool) {
	slot, shading, _ := strings.Cut(m.Name, " ")
	number, err := strconv.ParseUint(slot, 10, 8)
	if err != nil || !slices.Contains(shadings, shading) {
		return f, false
	}
	f = fill{slot: int(number), shading: shading}
	if m.Texture == nil {
		return f, true
	}
	f.texture = m.Texture.Name
	return f, m.Texture.Missing && path.Base(f.texture) == f.texture
}
