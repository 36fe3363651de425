// Package threeds reads 3D Studio's .3ds models. Like ours, their Z is up.
package threeds

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/art"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/source"
)

// The chunks of the file's outline.
const (
	mainChunk      = 0x4d4d
	editorChunk    = 0x3d3d
	materialChunk  = 0xafff
	objectChunk    = 0x4000
	hiddenChunk    = 0x4010
	meshChunk      = 0x4100
	lightChunk     = 0x4600
	cameraChunk    = 0x4700
	keyframerChunk = 0xb000
	nodeChunk      = 0xb002
	nodeNameChunk  = 0xb010
	positionTrack  = 0xb020
	rotationTrack  = 0xb021
	scaleTrack     = 0xb022
)

// Decode reads all of a file's meshes as one, where the file stores them, and returns
// warnings about what is missing or left out. Faces with no material keep a nil
// Material. An error is a [*source.Problem].
//
// What the mesh refers to may be shared with other loads, through [format.Memo].
func Decode(fsys fs.FS, name string) (*mesh.Mesh, []*source.Problem, error) {
	type model struct {
		mesh.Mesh
		warnings []*source.Problem
	}
	pos := source.Pos{File: name}
	kept, err := format.Memo(fsys, "3ds "+name, func(fsys fs.FS) (model, error) {
		d := &decoder{
			file: file{pos: pos}, mesh: mesh.Mesh{Name: path.Base(name), Source: pos},
			pictures: art.Library{FS: fsys}, materials: map[string]*definition{}, warned: map[string]bool{},
		}
		err := d.decode()
		return model{d.mesh, append(d.warnings, d.pictures.Warnings...)}, err
	})
	if err != nil {
		return nil, nil, err
	}
	return &kept.Mesh, slices.Clone(kept.warnings), nil
}

type decoder struct {
	file
	mesh      mesh.Mesh
	materials map[string]*definition
	pictures  art.Library
	warnings  []*source.Problem
	warned    map[string]bool
}

// warnOnce warns of the first thing of each kind.
func (d *decoder) warnOnce(kind, format string, args ...any) {
	if !d.warned[kind] {
		d.warned[kind] = true
		d.warnings = append(d.warnings, source.Problemf(d.pos, format, args...))
	}
}

func (d *decoder) read() ([]byte, error) {
	opened, err := d.pictures.FS.Open(d.pos.File)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return format.ReadAll(opened)
}

func (d *decoder) decode() error {
	data, err := d.read()
	if err != nil {
		return &source.Problem{Pos: d.pos, Err: err}
	}
	if len(data) < chunkHeaderSize || !bytes.HasPrefix(data, []byte("MM")) {
		return source.Problemf(d.pos, "this is not a 3DS file: it does not start with chunk %04X", mainChunk)
	}
	for root := range (&chunk{data: data, file: &d.file}).children() {
		for section := range root.children() {
			switch section.id {
			case editorChunk:
				d.editor(section)
			case keyframerChunk:
				d.keyframer(section)
			}
		}
		break // downloads and disks leave padding after it
	}
	if d.err == nil && len(d.mesh.Points) == 0 {
		return source.Problemf(d.pos, "there is no model here: the file has no meshes")
	}
	return d.err
}

func (d *decoder) editor(c *chunk) {
	// Materials may follow the meshes that use them.
	for child := range new(*c).children() {
		if child.id == materialChunk {
			d.define(child)
		}
	}
	for child := range c.children() {
		if child.id == objectChunk {
			d.object(child)
		}
	}
}

func (d *decoder) object(c *chunk) {
	name, first, hidden := c.name(), len(d.mesh.Faces), false
	for child := range c.children() {
		switch child.id {
		case meshChunk:
			d.addPart(d.readPart(name, child))
		case hiddenChunk:
			hidden = true
		case lightChunk, cameraChunk:
			d.warnOnce("lights", "lights and cameras, such as %q, are left out", name)
		}
	}
	if hidden {
		d.warnOnce("hidden", "objects that the file hides, such as %q, are not drawn", name)
		for i := first; i < len(d.mesh.Faces); i++ {
			d.mesh.Faces[i].Hidden = true
		}
	}
}

// keyframer only looks for what would make the author's picture differ from ours.
func (d *decoder) keyframer(c *chunk) {
	const trackHeaderSize = 10
	placed := map[string]bool{}
	for node := range c.children() {
		if node.id != nodeChunk {
			continue
		}
		name := ""
		for child := range node.children() {
			switch child.id {
			case nodeNameChunk:
				if name = child.name(); placed[name] && !strings.HasPrefix(name, "$$$") { // those are groups
					d.warnOnce("instance", "the keyframer's copies of objects, such as of %q, are left out", name)
				}
				placed[name] = true
			case positionTrack, rotationTrack, scaleTrack:
				if child.take(trackHeaderSize); child.long() > 1 {
					d.warnOnce("animation", "animation, such as that of %q, is left out", name)
				}
			}
		}
	}
}
