package threedo

import "github.com/vexlive/vexlive/engine/source"

// The game keeps all of a file's vertices in one list, and adds an object's offset to
// each index unchecked. So an index may reach into another object, even a later one.

// A vertexRange says where an object's indices count from, and how far they go.
type vertexRange struct {
	offset    int
	listed    int // the vertices from the offset on, when its polygons were read
	lastList  int // where the latest section of vertices that had rows starts
	firstFace int
	endFace   int
	highest   int        // of its indices
	highestAt source.Pos // the first row with that
}

// vertices reads an object's section of vertices, and sets the offset of its indices.
func (d *decoder) vertices() {
	r := vertexRange{offset: d.indices.offset, lastList: d.indices.lastList, firstFace: len(d.mesh.Faces), highest: -1}
	start := len(d.mesh.Points)
	pos := d.pos
	stated := d.section(func(int) { d.vertex() }, "VERTICES")
	if stated != 0 {
		r.offset = start
	}
	if len(d.mesh.Points) > start {
		r.lastList = start
		if r.offset != start {
			d.warn(pos, "after VERTICES 0, indices count from the object before and not from these rows, as in the game")
		}
	}
	r.listed = len(d.mesh.Points) - r.offset
	d.indices = r
}

// point reads an index, and returns the point of the mesh that it stands for.
func (d *decoder) point() int {
	r := &d.indices
	index := d.integer("vertex")
	if r.offset+index < 0 || index >= maxRows {
		d.noSuchVertex(d.pos, index, r.listed)
	}
	if index < 0 {
		d.warn(d.pos, "vertex %d is an earlier object's, as in the game", index)
	}
	if index > r.highest {
		r.highest, r.highestAt = index, d.pos
	}
	return r.offset + index
}

// checkIndices runs once all vertices are known.
func (d *decoder) checkIndices() {
	for _, r := range d.ranges {
		switch {
		case r.offset+r.highest < len(d.mesh.Points):
			if r.highest >= r.listed {
				d.warn(r.highestAt, "this polygon's object has %d vertices, so vertex %d is a later object's, as in the game", r.listed, r.highest)
			}
		case r.listed == 0 && r.lastList+r.highest < r.offset:
			d.warn(r.highestAt, "this polygon's object lists no vertices, so it takes those of the one before; for that, the game needs VERTICES 0")
			d.shareLastList(r)
		default:
			d.noSuchVertex(r.highestAt, r.highest, r.listed)
		}
	}
}

func (d *decoder) shareLastList(r vertexRange) {
	for _, face := range d.mesh.Faces[r.firstFace:r.endFace] {
		for i := range face.Corners {
			face.Corners[i].Point -= int32(r.offset - r.lastList)
			if face.Corners[i].Point < 0 {
				d.noSuchVertex(r.highestAt, int(face.Corners[i].Point)-r.lastList, r.listed)
			}
		}
	}
}

func (d *decoder) noSuchVertex(pos source.Pos, index, listed int) {
	d.fail(pos, "this polygon uses vertex %d, but its object has %d, counted from 0", index, listed)
}
