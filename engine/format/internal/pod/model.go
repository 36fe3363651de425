package pod

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// The game's limits.
const (
	MaxVertices = 500
	MaxPolygons = 400
	MaxValue    = 32767 // of its 16.16 numbers
	safeReach   = 181   // the largest whose square is one of those
)

// maxFiles is the most models in one export, not counting those that cutting large faces adds.
const maxFiles = 1000

// A model is polygons as the game wants them, over points that are still in world axes.
type model struct {
	points   []mgl64.Vec3
	polygons []polygon
	spans    []span // until its large faces are cut
}

// A polygon has three or four corners, clockwise from the front.
type polygon struct {
	points []int
	uvs    []mgl64.Vec2
	Fill
}

func (p polygon) reversed() polygon {
	p.points, p.uvs = slices.Clone(p.points), slices.Clone(p.uvs)
	slices.Reverse(p.points)
	slices.Reverse(p.uvs)
	return p
}

// sameObject reports whether one OBJECT can hold both polygons.
func (p polygon) sameObject(other polygon) bool {
	return len(p.points) == len(other.points) && p.Texture == other.Texture
}

// split parts a model into ones within the game's limits.
func (m *model) split() []*model {
	if len(m.points) <= MaxVertices && len(m.polygons) <= MaxPolygons {
		return []*model{m}
	}
	var parts []*model
	var part *model
	var renumbered map[int]int
	for _, p := range m.polygons {
		if part == nil || len(part.polygons) == MaxPolygons || len(part.points)+len(p.points) > MaxVertices {
			part, renumbered = &model{}, map[int]int{}
			parts = append(parts, part)
		}
		p.points = slices.Clone(p.points)
		for i, point := range p.points {
			if _, ok := renumbered[point]; !ok {
				renumbered[point], part.points = len(part.points), append(part.points, m.points[point])
			}
			p.points[i] = renumbered[point]
		}
		part.polygons = append(part.polygons, p)
	}
	return parts
}

// bodies returns the text of each of a model's files.
func (m *model) bodies() (bodies []string) {
	for _, part := range m.split() {
		bodies = append(bodies, part.text())
	}
	return bodies
}

// An object is polygons of one kind. With no points, it has those of the object before.
type object struct {
	points   []mgl64.Vec3
	first    int // the model's index of its vertex 0
	polygons []polygon
}

// objects sorts the polygons by kind. Where the kind changes and no later polygon uses
// an earlier one's points, a new list of vertices begins, so none is ever written twice.
func (m *model) objects() (objects []object) {
	lowest := make([]int, len(m.polygons)+1) // of the points used from each polygon on
	lowest[len(m.polygons)] = len(m.points)
	for i, p := range slices.Backward(m.polygons) {
		lowest[i] = min(lowest[i+1], slices.Min(p.points))
	}
	start, first, highest := 0, 0, -1 // of the objects that share the present list
	for i, p := range m.polygons {
		k := slices.IndexFunc(objects[start:], func(o object) bool { return p.sameObject(o.polygons[0]) })
		if k < 0 {
			k, objects = len(objects)-start, append(objects, object{first: first})
		}
		objects[start+k].polygons = append(objects[start+k].polygons, p)
		highest = max(highest, slices.Max(p.points))
		if next := lowest[i+1]; i+1 == len(m.polygons) || next > highest && !p.sameObject(m.polygons[i+1]) {
			objects[start].points = m.points[first:next]
			start, first = len(objects), next
		}
	}
	return objects
}

type text struct{ strings.Builder }

func (t *text) line(format string, args ...any) { fmt.Fprintf(t, format+"\r\n", args...) }

// text returns the file from its line OBJECTS on.
func (m *model) text() string {
	objects := m.objects()
	var textures []string
	for _, o := range objects {
		if name := o.polygons[0].Texture; name != "" && !slices.Contains(textures, name) {
			textures = append(textures, name)
		}
	}
	var t text
	t.line("OBJECTS %d\r\nVERTICES %d\r\nPOLYGONS %d", len(objects), len(m.points), len(m.polygons))
	t.line("PALETTE DEFAULT.PAL\r\n\r\nTEXTURES %d", len(textures))
	for _, name := range textures {
		t.line("  TEXTURE: %s", name)
	}
	for i, o := range objects {
		t.line("\r\nOBJECT \"PART%d\"", i+1)
		t.object(o, slices.Index(textures, o.polygons[0].Texture))
	}
	return t.String()
}

func (t *text) object(o object, texture int) {
	t.line("TEXTURE %d\r\n\r\nVERTICES %d", texture, len(o.points))
	for i, p := range o.points {
		t.line("%5d: %11s %11s %11s", i, decimal(p[0]), decimal(-p[2]), decimal(p[1]))
	}
	shape := [...]string{3: "TRIANGLES", 4: "QUADS"}[len(o.polygons[0].points)]
	t.line("\r\n%s %d", shape, len(o.polygons))
	for i, p := range o.polygons {
		t.line("%5d:%s   %v", i, columns(p.points, o.first), p.Fill)
	}
	if texture < 0 {
		return
	}
	var uvs []mgl64.Vec2
	var rows text
	for i, p := range o.polygons {
		indices := make([]int, len(p.uvs))
		for k, uv := range p.uvs {
			if indices[k] = slices.Index(uvs, uv); indices[k] < 0 {
				indices[k], uvs = len(uvs), append(uvs, uv)
			}
		}
		rows.line("%5d:%s", i, columns(indices, 0))
	}
	t.line("\r\nTEXTURE VERTICES %d", len(uvs))
	for i, uv := range uvs {
		t.line("%5d: %11s %11s", i, decimal(uv[0]), decimal(uv[1]))
	}
	t.line("\r\nTEXTURE %s %d", shape, len(o.polygons))
	t.WriteString(rows.String())
}

func columns(indices []int, first int) (row string) {
	for _, index := range indices {
		row += fmt.Sprintf(" %4d", index-first)
	}
	return row
}

// decimal has no exponent, and more places than the game keeps.
func decimal(v float64) string {
	return strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', 6, 64) // + 0 turns -0 into 0
}
