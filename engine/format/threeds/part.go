package threeds

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/source"
)

// The chunks of a mesh.
const (
	pointsChunk        = 0x4110
	facesChunk         = 0x4120
	faceMaterialsChunk = 0x4130
	uvsChunk           = 0x4140
	smoothingChunk     = 0x4150
	axesChunk          = 0x4160
)

// A part is one of the file's meshes, with its own numbering.
type part struct {
	mesh.Mesh
	groups   []uint32 // a face's smoothing groups, a bit each
	mirrored bool
}

func (d *decoder) readPart(name string, c *chunk) *part {
	p := &part{Mesh: mesh.Mesh{Name: name}}
	for child := range c.children() {
		switch child.id {
		case pointsChunk:
			p.Points = make([]mgl64.Vec3, child.count("points", 12))
			for i := range p.Points {
				p.Points[i] = child.vector()
			}
		case uvsChunk:
			p.UVs = make([]mgl64.Vec2, child.count("texture coordinates", 8))
			for i := range p.UVs {
				// 3ds Max leaves rubbish at points that were never mapped.
				if u, v := child.anyFloat(), child.anyFloat(); finite(u + v) {
					p.UVs[i] = mgl64.Vec2{u, v}
				}
			}
		case facesChunk:
			d.readFaces(p, child)
		case axesChunk:
			var axes mgl64.Mat3
			for i := range axes {
				axes[i] = child.anyFloat()
			}
			p.mirrored = axes.Det() < 0
		}
	}
	for i, face := range p.Faces {
		for _, corner := range face.Corners {
			if int(corner.Point) >= len(p.Points) {
				c.failf("face %d of %q uses point %d, but there are only %d points", i, name, corner.Point, len(p.Points))
				return p
			}
		}
	}
	return p
}

func (d *decoder) readFaces(p *part, c *chunk) {
	p.Faces, p.groups = make([]mesh.Face, c.count("faces", 8)), nil
	corners := make([]mesh.Corner, 3*len(p.Faces))
	for i := range p.Faces {
		p.Faces[i] = mesh.Face{Corners: corners[3*i : 3*i+3 : 3*i+3], LightPoint: mesh.None}
		for k := range 3 {
			corners[3*i+k] = mesh.Corner{Point: int32(c.word()), Normal: mesh.None, UV: mesh.None}
		}
		c.word() // which edges the editor shows
	}
	for child := range c.children() {
		switch child.id {
		case faceMaterialsChunk:
			name := child.name()
			for range child.count("faces", 2) {
				face := int(child.word())
				if face >= len(p.Faces) {
					child.failf("material %q is given to face %d of %q, but there are only %d faces", name, face, p.Name, len(p.Faces))
					return
				}
				p.Faces[face].Material = d.material(name)
			}
		case smoothingChunk:
			p.groups = make([]uint32, min(len(child.data)/4, len(p.Faces)))
			for i := range p.groups {
				p.groups[i] = child.long()
			}
		}
	}
}

func (d *decoder) addPart(p *part) {
	m := &d.mesh
	if d.err == nil && len(m.Faces)+len(p.Faces) > mesh.MaxTriangles {
		d.err = source.Problemf(d.pos, "the model has more than the limit of %d triangles", mesh.MaxTriangles)
	}
	if d.err != nil {
		return
	}
	if p.mirrored {
		p.faceOutwards()
	}
	p.smooth()
	if len(p.UVs) > 0 && len(p.UVs) < len(p.Points) {
		d.warnOnce("uvs", "%q has fewer texture coordinates than points, so they are left out", p.Name)
		p.UVs = nil
	}
	for _, face := range p.Faces {
		for i := range face.Corners {
			corner := &face.Corners[i]
			if len(p.UVs) > 0 {
				corner.UV = corner.Point + int32(len(m.UVs))
			}
			if corner.Normal != mesh.None {
				corner.Normal += int32(len(m.Normals))
			}
			corner.Point += int32(len(m.Points))
		}
	}
	m.Points, m.Normals = append(m.Points, p.Points...), append(m.Normals, p.Normals...)
	m.UVs, m.Faces = append(m.UVs, p.UVs...), append(m.Faces, p.Faces...)
}

// faceOutwards mends a mirrored part. Its points are stored mirrored already, and the
// file does not say whether its faces were turned to match; its volume does.
func (p *part) faceOutwards() {
	low, high := p.Bounds()
	middle, volume := low.Add(high).Mul(0.5), 0.0
	for _, face := range p.Faces {
		volume += face.Area(p.Points).Dot(face.Center(p.Points).Sub(middle))
	}
	if volume < -1e-9*high.Sub(low).Len()*high.Sub(low).LenSqr() {
		for _, face := range p.Faces {
			slices.Reverse(face.Corners)
		}
	}
}

// smooth gives each corner the mean normal, weighted by area, of the faces at that place
// which share a smoothing group with its own. It goes by place, not by point, because the
// format repeats a point wherever its texture coordinates differ.
func (p *part) smooth() {
	// A fan is the faces at one place that have the same groups.
	type fan struct {
		place  int32
		groups uint32
	}
	const mostFans = 64 // at one place, past which they stay apart to keep the time linear
	places, placeOf := map[mgl64.Vec3]int32{}, make([]int32, len(p.Points))
	for i, point := range p.Points {
		if _, seen := places[point]; !seen {
			places[point] = int32(i)
		}
		placeOf[i] = places[point]
	}
	var fans []fan
	var sums []mgl64.Vec3
	fansAt := make([][]int32, len(p.Points))
	for i, groups := range p.groups {
		face := &p.Faces[i]
		area := face.Area(p.Points)
		if groups == 0 || area == (mgl64.Vec3{}) {
			continue
		}
		for k, corner := range face.Corners {
			own, index := fan{placeOf[corner.Point], groups}, int32(len(fans))
			if at := slices.IndexFunc(fansAt[own.place], func(f int32) bool { return fans[f] == own }); at >= 0 {
				index = fansAt[own.place][at]
			} else if fans, sums = append(fans, own), append(sums, mgl64.Vec3{}); len(fansAt[own.place]) < mostFans {
				fansAt[own.place] = append(fansAt[own.place], index)
			}
			face.Corners[k].Normal, sums[index] = index, sums[index].Add(area)
		}
	}
	p.Normals = make([]mgl64.Vec3, len(fans))
	for i, own := range fans {
		sum := sums[i]
		for _, other := range fansAt[own.place] {
			if int(other) != i && fans[other].groups&own.groups != 0 {
				sum = sum.Add(sums[other])
			}
		}
		if sum.Len() == 0 { // the front and back of a sheet cancel
			sum = mgl64.Vec3{0, 0, 1}
		}
		p.Normals[i] = mesh.Unit(sum)
	}
}
