// Package threedo reads and writes Dark Forces .3do models.
//
// The game's Y is down and its front faces are clockwise, so a vertex (X, Y, Z) is a
// mesh's (X, Z, -Y), and each face is reversed.
package threedo

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/pod"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// maxRows bounds all of a file's rows and objects together. The game's own limit is
// 500 vertices and 400 polygons.
const maxRows = 2_000_000

// Decode reads the model in the file with the given name, all its objects as one mesh,
// and also returns warnings. Its colours index a level's palette; nil gives a stand-in.
// Its textures are in the game's archives, so each is a grey panel marked as missing.
func Decode(r io.Reader, name string, colors *palette.Table) (*mesh.Mesh, []*source.Problem, error) {
	pos := source.Pos{File: name}
	text, err := format.ReadText(r)
	if err != nil {
		return nil, nil, &source.Problem{Pos: pos, Err: err}
	}
	d := decoder{
		lines: lines{rest: text, pos: pos}, mesh: &mesh.Mesh{Source: pos}, colors: cmp.Or(colors, pod.StandIn()),
		materials: map[pod.Fill]*material.Material{}, panels: map[string]*texture.Texture{}, warned: map[string]bool{},
	}
	d.next()
	d.header()
	d.objects()
	if d.err != nil {
		return nil, nil, d.err
	}
	return d.mesh, d.warnings, nil
}

type decoder struct {
	lines
	mesh      *mesh.Mesh
	colors    *palette.Table
	materials map[pod.Fill]*material.Material
	panels    map[string]*texture.Texture
	warnings  []*source.Problem
	warned    map[string]bool // by format

	stated   struct{ objects, vertices, polygons int }
	textures []string // "" for an empty slot
	rowCount int
	short    *source.Problem // the last section, if it has fewer rows than it states

	// The present object's.
	firstPoint, firstFace int
	texture               string
}

// warn tells each kind of thing once.
func (d *decoder) warn(pos source.Pos, format string, args ...any) {
	if !d.warned[format] {
		d.warned[format], d.warnings = true, append(d.warnings, source.Problemf(pos, format, args...))
	}
}

// keyword is [lines.at], with a warning where the letter case is not the game's.
func (d *decoder) keyword(words ...string) bool {
	found := d.at(words...)
	if found && !slices.Equal(d.fields[:len(words)], words) {
		d.warn(d.pos, "the game needs keywords such as %s in capitals", strings.Join(words, " "))
	}
	return found
}

// count reads a line of keywords and a number.
func (d *decoder) count(words ...string) int {
	if !d.keyword(words...) {
		d.expected(strings.Join(words, " ") + " and a number")
		return 0
	}
	n := d.integer(len(words), "number")
	d.next()
	return n
}

func (d *decoder) header() {
	switch {
	case d.at("SECTION:"):
		d.fail(d.pos, "this is a Jedi Knight .3do, which is another format than that of Dark Forces")
	case !d.keyword("3DO"):
		d.fail(d.pos, "this is not a Dark Forces model, which starts with 3DO 1.2")
	}
	if d.next(); d.keyword("3DONAME") {
		d.mesh.Name = strings.ToValidUTF8(strings.Join(d.fields[1:], " "), "_")
		d.next()
	} else {
		d.expected("3DONAME")
	}
	d.stated.objects, d.stated.vertices, d.stated.polygons = d.count("OBJECTS"), d.count("VERTICES"), d.count("POLYGONS")
	if d.keyword("PALETTE") {
		d.next()
	} else {
		d.warn(d.pos, "the game needs a PALETTE line before this one")
	}
	stated := d.count("TEXTURES")
	for ; !d.ended() && strings.HasPrefix(strings.ToUpper(d.fields[0]), "TEXTURE:"); d.next() {
		if len(d.textures) == stated {
			d.warn(d.pos, "TEXTURES says %d, so the game would stop here and show nothing", stated)
		}
		name := d.fields[0][len("TEXTURE:"):]
		if name == "" {
			name = d.field(1, "file name")
		}
		if strings.EqualFold(name, "<NoTexture>") {
			name = ""
		}
		d.textures = append(d.textures, strings.ToValidUTF8(name, "_"))
		d.countRow()
	}
}

func (d *decoder) objects() {
	count := 0
	for ; count < d.stated.objects && d.keyword("OBJECT"); count++ {
		d.object()
	}
	points, faces := len(d.mesh.Points), len(d.mesh.Faces)
	switch {
	case count == 0 && d.at("OBJECT"):
		d.fail(d.pos, "OBJECTS says %d, so the model is empty", d.stated.objects)
	case count == 0:
		d.expected("OBJECT")
	case d.at("OBJECT"):
		d.warn(d.pos, "OBJECTS says %d, so this object and any after it are left out, as in the game", count)
	case !d.ended() && d.short == nil && !isLabel(d.fields[0][:1]):
		d.warn(d.pos, "this line is neither a row, an OBJECT nor a comment after #, so the model ends here, as in the game")
	case !d.ended():
		d.expected("a row, such as 0: 1 2 3, or OBJECT")
	// Real files overstate any of these, so it takes them all to be sure.
	case count < d.stated.objects && points < d.stated.vertices && faces < d.stated.polygons:
		ends := source.Problemf(d.pos, "the file seems cut short: it has %d of its %d objects and %d of its %d polygons", count, d.stated.objects, faces, d.stated.polygons)
		if d.short != nil {
			d.err = cmp.Or(d.err, error(ends))
		}
		d.warnings = append(d.warnings, ends)
	case d.short != nil:
		d.warnings = append(d.warnings, d.short)
	}
	if points > d.stated.vertices || faces > d.stated.polygons {
		d.warn(d.mesh.Source, "the header says %d vertices and %d polygons, but there are %d and %d, which may crash the game", d.stated.vertices, d.stated.polygons, points, faces)
	}
	if len(d.panels) > 0 {
		d.warn(d.mesh.Source, "the game's .BM textures are not read, so textured faces are drawn as grey panels")
	}
}

func (d *decoder) object() {
	d.countRow()
	d.next()
	pos := d.pos
	index := d.count("TEXTURE")
	if d.texture = ""; index >= len(d.textures) {
		d.warn(pos, "there is no texture %d: the file lists %d", index, len(d.textures))
	} else if index >= 0 {
		d.texture = d.textures[index]
	}
	before := len(d.mesh.Points)
	if d.section(d.vertex, "VERTICES") > 0 {
		d.firstPoint = before // otherwise it has the vertices of the object before
	}
	d.firstFace = len(d.mesh.Faces)
	word, corners := d.shape("TRIANGLES or QUADS")
	d.section(func(int) { d.polygon(corners) }, word)
	if d.at("TRIANGLES") || d.at("QUADS") {
		d.fail(d.pos, "an object has one section of polygons; start another OBJECT, with VERTICES 0 to share these vertices")
	}
	if !d.at("TEXTURE", "VERTICES") {
		if index >= 0 {
			d.warn(pos, "this object has a texture, so the game needs TEXTURE VERTICES after its polygons")
		}
		return
	}
	if index < 0 {
		d.warn(d.pos, "this object has no texture, so the game would stop here and leave out any later objects")
	}
	d.mapping()
}

// shape reads which kind of polygon the next section holds, after any words before that.
func (d *decoder) shape(what string, before ...string) (word string, corners int) {
	if d.at(append(before, "TRIANGLES")...) {
		return "TRIANGLES", 3
	}
	if !d.at(append(before, "QUADS")...) {
		d.expected(what)
	}
	return "QUADS", 4
}

// section reads a heading and as many rows as there are, whatever number it states.
func (d *decoder) section(row func(i int), heading ...string) (rows int) {
	pos := d.pos
	stated := d.count(heading...)
	for ; d.atRow(); d.next() {
		row(rows)
		rows++
		d.countRow()
	}
	if d.short = nil; rows < stated {
		d.short = source.Problemf(pos, "the file may be cut short: its last section says %d rows, and has %d", stated, rows)
	}
	return rows
}

func (d *decoder) countRow() {
	if d.rowCount++; d.rowCount > maxRows {
		d.fail(d.pos, "the file has more than the limit of %d rows", maxRows)
	}
}

func (d *decoder) vertex(int) {
	x, y, z := d.number(1, "x"), d.number(2, "y"), d.number(3, "z")
	d.mesh.Points = append(d.mesh.Points, mgl64.Vec3{x, z, 0 - y}) // 0 - y is never -0
}

func (d *decoder) polygon(corners int) {
	points := make([]int, corners)
	for i := range points {
		index, count := d.integer(1+i, "vertex"), len(d.mesh.Points)-d.firstPoint
		if index < 0 || index >= count {
			d.fail(d.pos, "this polygon uses vertex %d, but its object has %d, counted from 0", index, count)
		}
		points[corners-1-i] = d.firstPoint + index
	}
	face := mesh.NewFace(points...)
	f := pod.Fill{Slot: d.integer(1+corners, "colour"), Shading: strings.ToUpper(d.field(2+corners, "shading, such as FLAT"))}
	if f.Slot < 0 || f.Slot >= palette.Size {
		d.warn(d.pos, "colour %d is outside 0 to 255, and is taken as %d", f.Slot, uint8(f.Slot))
		f.Slot = int(uint8(f.Slot))
	}
	switch {
	case !slices.Contains(pod.Shadings, f.Shading):
		d.warn(d.pos, "%.20q is drawn as FLAT; the shadings are %s", f.Shading, strings.Join(pod.Shadings, ", "))
		f.Shading = pod.Flat
	case f.Shading == pod.Vertex:
		d.warn(d.pos, "with VERTEX the game draws the whole model as dots; here its faces are drawn")
	case pod.UsesTexture(f.Shading):
		f.Texture = d.texture
	}
	face.Material = d.material(f)
	d.mesh.Faces = append(d.mesh.Faces, face)
}

func (d *decoder) material(f pod.Fill) *material.Material {
	if m := d.materials[f]; m != nil {
		return m
	}
	m := material.New()
	m.Name, m.Source, m.Shade = f.String(), d.pos, material.Flat
	if f.Shading == pod.Gouraud || f.Shading == pod.Gourtex {
		m.Shade = material.Gouraud
	}
	if f.Texture == "" {
		m.Color = new(d.colors[f.Slot])
	} else if m.Texture = d.panels[f.Texture]; m.Texture == nil {
		m.Texture = panel(f.Texture)
		d.panels[f.Texture] = m.Texture
	}
	d.materials[f] = m
	return m
}

// mapping reads an object's UVs. Its rows go with the polygons in order, and real
// files have too many or too few.
func (d *decoder) mapping() {
	m, first := d.mesh, len(d.mesh.UVs)
	d.section(func(int) {
		m.UVs = append(m.UVs, mgl64.Vec2{mgl64.Clamp(d.number(1, "u"), 0, 1), mgl64.Clamp(d.number(2, "v"), 0, 1)})
	}, "TEXTURE", "VERTICES")
	word, corners := d.shape("TEXTURE TRIANGLES or TEXTURE QUADS", "TEXTURE")
	faces := m.Faces[d.firstFace:]
	d.section(func(i int) {
		if i >= len(faces) || faces[i].Material.Texture == nil {
			return
		}
		// A row that is wrong spoils only one face's texture, and the game loads it.
		for k, last := 0, len(faces[i].Corners)-1; k <= last; k++ {
			index := d.integer(1+min(k, corners-1), "texture vertex")
			if index >= 0 && index < len(m.UVs)-first {
				faces[i].Corners[last-k].UV = int32(first + index)
			} else if !strings.HasSuffix(faces[i].Material.Name, pod.Plane) {
				d.warn(d.pos, "this row uses texture vertex %d, but its object has %d, counted from 0", index, len(m.UVs)-first)
			}
		}
		if slices.ContainsFunc(faces[i].Corners, func(c mesh.Corner) bool { return c.UV == mesh.None }) {
			for k := range faces[i].Corners {
				faces[i].Corners[k].UV = mesh.None
			}
		}
	}, "TEXTURE", word)
}
