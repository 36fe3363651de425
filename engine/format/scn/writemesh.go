package scn

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/dat"
	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/format/scn/internal/carve"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

// meshFiles are an export's .dat files. A file's name is all the name that an object
// has in a .scn, so objects share one only if they are called alike.
type meshFiles struct {
	files   []format.File
	names   *names.Set
	named   map[[2]string]string // by name asked for and content
	written map[string]writtenMesh
}

type writtenMesh struct {
	pieces           []writtenPiece
	size             size
	isLit, hasMirror bool
}

// A form is an object as some files. A shared object has several where the parts give its
// colours different slots, and each is enabled in its parts.
type form struct {
	writtenMesh
	files []pieceFile
}

type writtenPiece struct {
	content string
	origin  mgl64.Vec3
}

// A pieceFile is a .dat, and where its object stands within the node.
type pieceFile struct {
	name   string
	origin mgl64.Vec3
}

func (e *encoder) writeMeshes(reserved []string) {
	e.meshes = &meshFiles{names: names.NewSet(names.DOSFile, ".dat file"), named: map[[2]string]string{}, written: map[string]writtenMesh{}}
	e.meshes.names.ReserveFiles(reserved, ".dat")
	isCrowded := map[*partSpan]bool{}
	for _, span := range e.spans {
		isCrowded[span] = span.mostPieces() >= vex.MaxPainted
	}
	for _, it := range e.objects {
		e.meshes.names.Expect(stem(it.Name, ".dat"))
	}
	for i, it := range e.objects {
		e.fail(e.progress.within(carving, float64(i)/float64(len(e.objects))))
		if e.err != nil {
			return
		}
		hasObjectsToSpare := !slices.ContainsFunc(it.appearances, func(a *appearance) bool { return isCrowded[a.span] })
		e.writeForms(it, hasObjectsToSpare)
	}
}

func (e *encoder) writeForms(it *item, hasObjectsToSpare bool) {
	if it.size.files > maxFiles {
		e.fail(source.Problemf(it.Source, "%s has %d faces, too many for the limit of %d .dat files of up to %d", title(it.Node), it.size.faces, maxFiles, vex.MaxTable))
		return
	}
	carved := map[string]writtenMesh{}
	for _, a := range it.appearances {
		written := e.writeMesh(a, hasObjectsToSpare, carved)
		if e.err != nil {
			return
		}
		if i := slices.IndexFunc(it.forms, func(f *form) bool { return slices.Equal(f.pieces, written.pieces) }); i >= 0 {
			a.form = it.forms[i]
		} else {
			a.form = e.addForm(it, written)
		}
	}
	if len(it.forms) > 1 {
		e.notef(it.Source, "%s is written %d times, since its slots or its place in the order of painting differ from part to part; "+
			"a ramp made outside any part has the same slots in all", title(it.Node), len(it.forms))
	}
}

func (e *encoder) addForm(it *item, written writtenMesh) *form {
	f := &form{writtenMesh: written}
	it.forms = append(it.forms, f)
	it.size = written.size
	for _, piece := range written.pieces {
		asked, fallback := stem(it.Name, ".dat"), it.Mesh.Name
		if first := it.forms[0].files; len(first) > 0 {
			asked, fallback = "", stem(first[0].name, ".dat")
		}
		name := e.meshes.add(asked, fallback, piece.content, it.Source)
		f.files = append(f.files, pieceFile{name + ".DAT", piece.origin})
	}
	if len(written.pieces) > 1 && !it.size.isHopeless() {
		e.notef(it.Source, "%s is more than one .dat holds, so it is %d objects, which are painted far to near", title(it.Node), len(written.pieces))
	}
	if len(e.meshes.files) > maxFiles {
		e.fail(source.Problemf(it.Source, "with %s the export needs more than the limit of %d .dat files, each of up to %d faces", title(it.Node), maxFiles, vex.MaxTable))
	}
	return f
}

// mostPieces reckons generously how many objects the span's meshes will come to.
func (p *partSpan) mostPieces() (count int) {
	const surelyOne = 80 // faces; beside their knives and seams, a piece holds at least these
	for _, it := range p.objects {
		if it.size.faces <= surelyOne {
			count++
		} else {
			count += max(carve.Quarters, it.size.faces/surelyOne+1)
		}
	}
	return count
}

func (f *meshFiles) add(asked, fallback, content string, pos source.Pos) string {
	key := [2]string{asked, content}
	if f.named[key] == "" {
		f.named[key] = f.names.Add(asked, fallback, pos)
		f.files = append(f.files, format.File{Name: f.named[key] + ".DAT", Data: []byte(content)})
	}
	return f.named[key]
}

// writeMesh takes what has been carved for the object in other parts, by its looks.
func (e *encoder) writeMesh(it *appearance, hasObjectsToSpare bool, carved map[string]writtenMesh) writtenMesh {
	parts := e.player.PartsIn(e.coloredPart(it.span), e.colored.Nodes[it.index])
	key := fmt.Sprintf("%p %.9g %g %t", it.Mesh, [9]float64(it.stretch), it.origin, hasObjectsToSpare)
	for _, part := range parts {
		key += fmt.Sprintf(" %p", part.Surface)
	}
	if known, ok := e.meshes.written[key]; ok && it.Deform == nil {
		return known
	}
	looks := make([]*carve.Look, len(it.Mesh.Faces))
	lookKey := fmt.Sprint(it.origin)
	for _, part := range parts {
		look := e.lookOf(it, part)
		lookKey += fmt.Sprintf(" %v %d %p", *look.Material.Slots, look.Material.Shade, look.Material.Texture)
		for _, face := range part.Faces {
			looks[face] = look
		}
	}
	written, isCarved := carved[lookKey]
	if !isCarved {
		written = e.carveMesh(it, looks, hasObjectsToSpare)
		carved[lookKey] = written
	}
	if it.Deform == nil {
		e.meshes.written[key] = written
	}
	return written
}

// carveMesh takes each face's look.
func (e *encoder) carveMesh(it *appearance, looks []*carve.Look, hasObjectsToSpare bool) (written writtenMesh) {
	shape := carve.Shape{Mesh: it.Mesh, Points: e.pointsOf(it), Mirrored: it.stretch.Det() < 0, Looks: looks}
	if e.err != nil {
		return written
	}
	written.hasMirror = slices.ContainsFunc(looks, func(l *carve.Look) bool { return l != nil && l.Material.Mirror })
	written.isLit = slices.ContainsFunc(looks, func(l *carve.Look) bool { return l != nil && l.Material.Shade != material.Unlit })
	whole, clamped := shape.Carve(mostCorners)
	if clamped {
		e.losef(it.Source, ".scn cannot repeat a texture, and that of %s repeats too often on one face to cut it up; it is shown less often", title(it.Node))
	}
	if carve.HasBentFaces(whole) {
		e.notef(it.Source, "the VEX engine needs flat faces, so the bent ones of %s become triangles, each with its own light", title(it.Node))
	}
	for _, piece := range carve.Fit(whole, e.compile, hasObjectsToSpare) {
		written.pieces = append(written.pieces, writtenPiece{e.datOf(piece.Mesh).String(), piece.Origin.Add(it.stretch.Mul3x1(it.origin))})
		written.size.add(size{points: len(piece.Points), files: 1}, 1)
	}
	written.size.faces = len(whole.Faces)
	return written
}

func (e *encoder) datOf(m *mesh.Mesh) *bytes.Buffer {
	var content bytes.Buffer
	e.fail(dat.Encode(&content, m, e.textures.list))
	return &content
}

// compile goes through the text, so that the model sees the numbers as MAKEOBJ would.
func (e *encoder) compile(m *mesh.Mesh) *vex.Mesh {
	model, err := vex.ReadModel(e.datOf(m), "")
	e.fail(cmp.Or(err, e.progress.within(carving, 0)))
	if e.err != nil {
		return &vex.Mesh{}
	}
	return vex.Compile(model)
}

// pointsOf returns an object's points as they are at the start, with its scale in them.
func (e *encoder) pointsOf(it *appearance) []mgl64.Vec3 {
	points := slices.Clone(it.Mesh.Points)
	if it.Deform != nil {
		var err error
		points, err = whenShown(e.survey, it.item, it.life.start, points, func(t float64) ([]mgl64.Vec3, error) {
			moved := slices.Clone(it.Mesh.Points)
			return moved, it.Deform(t, it.Mesh.Points, moved)
		})
		e.fail(err)
	}
	largest := 0.0
	for i, p := range points {
		p = it.stretch.Mul3x1(p.Sub(it.origin))
		points[i], largest = p, max(largest, math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2]))
	}
	if math.IsNaN(largest) || math.IsInf(largest, 0) {
		e.fail(source.Problemf(it.Source, "%s has a point that is not finite", title(it.Node)))
	}
	return points
}

// lookOf says in a .dat's terms how the player draws a part.
func (e *encoder) lookOf(it *appearance, part engine.Part) *carve.Look {
	surface, m := part.Surface, material.New()
	m.Slots = &material.Slots{Base: int(surface.Ramp[0]), Count: len(surface.Ramp)}
	m.Shade = [...]material.Shade{raster.Unlit: material.Unlit, raster.Flat: material.Flat, raster.Gouraud: material.Gouraud}[surface.Shading]
	if m.Slots.Count == 1 {
		m.Shade = material.Unlit // the engine draws a shaded face of one slot in slot 0
	}
	m.OR, m.Cutout, m.Mirror, m.MirrorShift = surface.OR, surface.Cutout, part.Material.Mirror, part.Material.MirrorShift
	look := &carve.Look{Material: m, Smooth: part.Smooth, TwoSided: part.Material.TwoSided}
	if part.Texels != nil {
		look.Scale, look.Offset = part.Material.TextureScale, part.Material.TextureOffset.Value
		e.textures.dress(look, part, it)
	}
	return look
}

// repeatsOf returns how many repeats of its texture the widest and the highest of some faces touch.
func repeatsOf(m *mesh.Mesh, faces []int, look *carve.Look) (repeats [2]int) {
	mapping := carve.NewMapping(m)
	for _, i := range faces {
		for k, count := range carve.Repeats(mapping.UVs(&m.Faces[i], look)) {
			repeats[k] = max(repeats[k], count)
		}
	}
	return repeats
}
