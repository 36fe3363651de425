package dat

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

const (
	maxPoints       = mesh.MaxTriangles
	maxCorners      = 1 << 12
	maxTextureIndex = 1<<12 - 1
)

// A look is all that a face says about its material.
type look struct {
	kind            faceType
	basecol, numcol int
	texture         *texture.Texture
}

type decoder struct {
	*vextext.Scanner
	mesh         *mesh.Mesh
	triangles    int
	textures     []*texture.Texture
	placeholders map[int]*texture.Texture
	materials    map[look]*material.Material
}

// Decode reads a mesh, and returns warnings with it. The name is for positions.
// Faces choose among textures by index, as they do among a .scn's; an index past
// the list gets a warning and a placeholder. An error is a [*source.Problem].
func Decode(r io.Reader, name string, textures []*texture.Texture) (*mesh.Mesh, []*source.Problem, error) {
	d := decoder{
		Scanner:      vextext.NewScanner(r, name),
		mesh:         &mesh.Mesh{Name: strings.TrimSuffix(path.Base(name), path.Ext(name)), Source: source.Pos{File: name}},
		textures:     textures,
		placeholders: map[int]*texture.Texture{},
		materials:    map[look]*material.Material{},
	}
	for count := d.Between("the number of points", 0, maxPoints); count > 0 && d.OK(); count-- {
		d.mesh.Points = append(d.mesh.Points, d.Vector("a point's x, y or z"))
	}
	// No face can refer to a normal: they all follow from the points.
	for count := d.Between("the number of normals", 0, maxPoints); count > 0 && d.OK(); count-- {
		d.Vector("a normal's x, y or z")
	}
	faces := d.Between("the number of faces", 0, mesh.MaxTriangles)
	for i := 0; i < faces && d.OK(); i++ {
		d.face(i)
	}
	d.End(fmt.Sprintf("the last of the %d faces", faces))
	if !d.OK() {
		return nil, nil, d.Err()
	}
	return d.mesh, d.Warnings, nil
}

func (d *decoder) face(number int) {
	opt := d.Between("a face's opt", 0, 255)
	start := d.Pos()
	l := look{kind: faceType(d.Between("a face's type", int(flatFace), int(cutoutFace)))}
	l.basecol, l.numcol = d.Int("a face's basecol")&0xFF, d.Int("a face's numcol")
	if l.kind == mirrorFace {
		l.numcol &= 0xFF
	} else if clamped := min(max(l.numcol, 0), palette.Size-1); clamped != l.numcol {
		d.Warnf("face %d has a numcol of %d; it is drawn with %d", number, l.numcol, clamped)
		l.numcol = clamped
	}
	face := mesh.Face{LightPoint: mesh.None, Hidden: opt&optVisible == 0}
	if opt&optLightPoint != 0 {
		face.LightPoint = d.point(number, "a face's light point")
	}
	face.Corners = make([]mesh.Corner, d.Between("a face's number of corners", 3, maxCorners))
	if d.triangles += len(face.Corners) - 2; d.triangles > mesh.MaxTriangles {
		d.Failf("the mesh has more than the limit of %d triangles", mesh.MaxTriangles)
	}
	for i := range face.Corners {
		face.Corners[i] = mesh.Corner{Point: d.point(number, "a corner's point"), Normal: mesh.None, UV: mesh.None}
	}
	if l.kind.textured() {
		l.texture = d.texture(number)
		for i := range face.Corners {
			face.Corners[i].UV = int32(len(d.mesh.UVs))
			d.mesh.UVs = append(d.mesh.UVs, mgl64.Vec2{d.Number("a corner's u"), 1 - d.Number("a corner's v")})
		}
	}
	if !d.OK() {
		return
	}
	if l.kind == shadedFace {
		for i := range face.Corners {
			face.Corners[i].Normal = int32(len(d.mesh.Normals))
		}
		d.mesh.Normals = append(d.mesh.Normals, face.Normal(d.mesh.Points))
	}
	if d.materials[l] == nil {
		d.materials[l] = l.material(start)
	}
	face.Material = d.materials[l]
	d.mesh.Faces = append(d.mesh.Faces, face)
}

func (d *decoder) point(face int, what string) int32 {
	if place, isWritten := d.Bracketed(what); isWritten {
		d.mesh.Points = append(d.mesh.Points, place)
		return int32(len(d.mesh.Points) - 1)
	}
	index := d.Int(what)
	if count := len(d.mesh.Points); index < 0 || index >= count {
		d.Failf("face %d uses point %d, but there are only %d points, counted from 0", face, index, count)
	}
	return int32(index)
}

func (d *decoder) texture(face int) *texture.Texture {
	index := d.Between("a face's texture", 0, maxTextureIndex)
	if index < len(d.textures) {
		return d.textures[index]
	}
	if d.placeholders[index] == nil {
		d.Warnf("face %d uses texture %d, counted from 0, but the scene gives %d textures; a placeholder stands in", face, index, len(d.textures))
		d.placeholders[index] = texture.IndexedPlaceholder(fmt.Sprint("tex ", index))
		d.placeholders[index].Source = d.Pos()
	}
	return d.placeholders[index]
}

func (l look) material(pos source.Pos) *material.Material {
	m := material.New()
	m.Source, m.Shade = pos, material.Flat
	m.Slots = &material.Slots{Base: l.basecol, Count: l.numcol + 1}
	switch l.kind {
	case shadedFace, smoothFace:
		m.Shade = material.Gouraud
	case mirrorFace:
		m.Mirror, m.MirrorShift = true, l.basecol
		m.Slots = &material.Slots{Base: l.numcol, Count: 1}
	case orFace:
		m.OR = true
	case textureFace, cutoutFace:
		m.Texture, m.Affine, m.Cutout = l.texture, true, l.kind == cutoutFace
	}
	return m
}
