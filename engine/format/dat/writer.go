package dat

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/texture"
)

const (
	// decimals is a little finer than the engine's 16.16 numbers.
	decimals = 6
	// pointDecimals is finer still, or rounding would put a small face's neighbours across its plane.
	pointDecimals = 9
)

// Encode writes a mesh of the kind that [Decode] returns: every face has a material
// with Slots, and a textured one has UVs and one of the given textures. It neither
// splits nor checks against the 1994 engine's limits, as an export to .scn does.
func Encode(w io.Writer, m *mesh.Mesh, textures []*texture.Texture) error {
	var text vextext.Text
	text.Line(0, vextext.Ints(len(m.Points)))
	for _, p := range m.Points {
		text.Line(1, vextext.Numbers(pointDecimals, p[:]...))
	}
	text.Line(0, "0") // normals
	text.Line(0, vextext.Ints(len(m.Faces)))
	for i := range m.Faces {
		groups, err := spell(m, &m.Faces[i], textures)
		if err != nil {
			return fmt.Errorf("a .dat cannot hold face %d: %w", i, err)
		}
		text.Line(1, groups...)
	}
	_, err := text.WriteTo(w)
	return err
}

func spell(m *mesh.Mesh, face *mesh.Face, textures []*texture.Texture) ([]string, error) {
	if face.Material == nil || face.Material.Slots == nil {
		return nil, errors.New("its material names no slots")
	}
	l, opt := lookOf(face), optVisible
	if face.Hidden {
		opt = 0
	}
	colors := []int{l.basecol, l.numcol}
	if face.LightPoint != mesh.None {
		opt, colors = opt|optLightPoint, append(colors, int(face.LightPoint))
	}
	points := make([]int, len(face.Corners))
	for i, corner := range face.Corners {
		points[i] = int(corner.Point)
	}
	groups := []string{vextext.Ints(opt, int(l.kind)), vextext.Ints(colors...), vextext.Ints(len(points)), vextext.Ints(points...)}
	if !l.kind.textured() {
		return groups, nil
	}
	index := slices.Index(textures, l.texture)
	if index < 0 {
		return nil, fmt.Errorf("its texture is not among the %d given", len(textures))
	}
	groups = append(groups, vextext.Ints(index))
	for _, corner := range face.Corners {
		if corner.UV == mesh.None {
			return nil, errors.New("it has a texture but no UVs")
		}
		uv := m.UVs[corner.UV]
		groups = append(groups, vextext.Numbers(decimals, uv[0], 1-uv[1]))
	}
	return groups, nil
}

func lookOf(face *mesh.Face) look {
	m := face.Material
	l := look{basecol: m.Slots.Base & 0xFF, numcol: m.Slots.Count - 1, texture: m.Texture}
	brightest := (l.basecol + l.numcol) & 0xFF
	if m.Shade == material.Unlit {
		l.basecol, l.numcol = brightest, 0
	}
	switch {
	case m.Mirror:
		l.kind, l.basecol, l.numcol = mirrorFace, m.MirrorShift&0xFF, brightest
	case m.Texture != nil && m.Cutout:
		l.kind = cutoutFace
	case m.Texture != nil:
		l.kind = textureFace
	case m.OR:
		l.kind = orFace
	case m.Shade == material.Gouraud && face.Corners[0].Normal != mesh.None:
		l.kind = shadedFace
	case m.Shade == material.Gouraud:
		l.kind = smoothFace
	}
	return l
}
