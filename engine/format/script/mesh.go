package script

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
)

// A mesh is in the script while it is short enough to read, and then in a module while
// Lua compiles that quickly. Sizes are in corners and points.
const (
	maxInline   = 120
	maxInModule = 100_000 // all its meshes together
)

// A shape is how the script makes an object of a mesh.
type shape struct {
	call          string
	file, options table
	painted       bool    // every face has a material of its own
	pieces        []piece // if set, the object is a group of these
}

// A module is the Lua file beside the script that holds its larger meshes.
type module struct {
	file     string
	variable variable
	text     strings.Builder
	size     int
}

func (e *encoder) shape(n *engine.Node) shape {
	s, known := e.shapeOf[n.Mesh]
	if !known {
		defer e.enter(e.layout.meshes[n.Mesh])()
		if s, known = e.datShape(n); !known {
			s = e.meshShape(n)
		}
		s.painted = !slices.ContainsFunc(n.Mesh.Faces, func(f mesh.Face) bool { return f.Material == nil })
		e.shapeOf[n.Mesh] = s
	}
	return s
}

func (e *encoder) meshShape(n *engine.Node) shape {
	m := n.Mesh
	if strings.EqualFold(path.Ext(m.Source.File), ".3do") {
		e.notef(m.Source, "the script has this model's colours as RGB, not as the game's slots and shading words; model %s would keep those", quote(path.Base(m.Source.File)))
	}
	size := len(m.Points)
	for _, face := range m.Faces {
		size += len(face.Corners)
		if face.LightPoint != mesh.None || face.Pattern != nil {
			e.losef(m.Source, "mesh{} has no light points or brick patterns; the faces of %q are lit plainly", m.Name)
		}
	}
	if size > maxInModule || e.module != nil && size > maxInline && e.module.size+size > maxInModule {
		return e.objShape(n)
	}
	name := e.declare(localRule.Clean(plainName(n), "")+"_mesh", "mesh")
	if size <= maxInline {
		e.meshes.add(meshOptions(m, func(m *material.Material) string { return string(e.material(m)) }).rows(name.assign() + "mesh"))
	} else {
		e.addToModule(m, name, size)
	}
	return shape{call: "object", options: table{"mesh = " + string(name)}}
}

// addToModule writes a function that takes the materials, so that those stay in the script.
func (e *encoder) addToModule(m *mesh.Mesh, name variable, size int) {
	if e.module == nil {
		e.beginModule()
	}
	var given table
	fieldOf, passed := map[*material.Material]string{}, map[variable]bool{}
	options := meshOptions(m, func(m *material.Material) string {
		if fieldOf[m] == "" {
			v := e.material(m)
			given.setIf(!passed[v], v.field(), string(v))
			fieldOf[m], passed[v] = "materials."+v.field(), true
		}
		return fieldOf[m]
	})
	e.module.size += size
	call, parameter := name.assign()+string(e.module.variable)+"."+name.field(), ""
	if len(given) == 0 {
		e.meshes.add(call + "()")
	} else {
		e.meshes.add(given.after(call))
		parameter = "materials"
	}
	fmt.Fprintf(&e.module.text, "\nfunction meshes.%s(%s)%s\nend\n", name.field(), parameter, indented("\n"+options.rows("return mesh")))
}

// beginModule requires it in the first block, where every other can reach it.
func (e *encoder) beginModule() {
	defer e.enter(0)()
	e.module = &module{file: e.fileName("meshes", "", ""), variable: e.declare("meshes", "")}
	e.meshes.add(e.module.variable.assign() + "require " + quote(e.module.file))
}

func (e *encoder) finishModule() {
	if e.module != nil {
		text := fmt.Sprintf("-- The larger meshes of %s.\n\nlocal meshes = {}\n%s\nreturn meshes\n", quote(e.output.Files[0].Name), e.module.text.String())
		e.addFile(e.module.file+".lua", []byte(text))
	}
}

func meshOptions(m *mesh.Mesh, spellMaterial func(*material.Material) string) (t table) {
	t.setIf(m.Name != "" && m.Name != "mesh", "name", quote(m.Name))
	t = append(t, table(each(m.Points, func(p mgl64.Vec3) string { return tuple(each(p[:], stored)...) })).after("points = "))
	channels := []*channel{
		{key: "uvs", index: func(c mesh.Corner) int32 { return c.UV }, unused: "{0, 0}",
			values: each(m.UVs, func(uv mgl64.Vec2) string { return tuple(each(uv[:], stored)...) })},
		{key: "normals", index: func(c mesh.Corner) int32 { return c.Normal }, unused: "{0, 0, 1}",
			values: each(m.Normals, func(n mgl64.Vec3) string { return tuple(each(n[:], direction)...) })},
	}
	for _, c := range channels {
		if c.share(m); c.byPoint != nil {
			t = append(t, c.byPoint.after(c.key+" = "))
		}
	}
	var faces table
	for _, face := range m.Faces {
		if face.Hidden {
			continue
		}
		f := table(each(face.Corners, func(c mesh.Corner) string { return strconv.Itoa(int(c.Point) + 1) }))
		if face.Material != nil {
			f.set("material", spellMaterial(face.Material))
		}
		for _, c := range channels {
			if own := c.own(face); own != nil {
				f.set(c.key, tuple(own...))
			}
		}
		if lights := each(face.Corners, func(c mesh.Corner) string { return stored(float64(c.Light)) }); len(slices.Compact(slices.Clone(lights))) > 1 {
			f.set("light", tuple(lights...))
		} else {
			f.setIf(lights[0] != "0", "light", lights[0])
		}
		faces = append(faces, tuple(f...))
	}
	return append(t, faces.after("faces = "))
}

// direction spells a part of a unit vector.
func direction(v float64) string { return number(math.Round(v*1e6) / 1e6) }

// A channel is a mesh's UVs or its normals, spelt.
type channel struct {
	key, unused string
	values      []string
	index       func(mesh.Corner) int32
	byPoint     table // nil unless every corner has a value
}

// share gives each point the value of its first corner, so that only the faces along a
// seam need their own.
func (c *channel) share(m *mesh.Mesh) {
	byPoint := make(table, len(m.Points))
	for _, face := range m.Faces {
		for _, corner := range face.Corners {
			if c.index(corner) == mesh.None {
				return
			} else if byPoint[corner.Point] == "" {
				byPoint[corner.Point] = c.values[c.index(corner)]
			}
		}
	}
	for i := range byPoint {
		if byPoint[i] == "" {
			byPoint[i] = c.unused
		}
	}
	c.byPoint = byPoint
	if !slices.ContainsFunc(m.Faces, func(f mesh.Face) bool { return c.own(f) == nil }) {
		c.byPoint = nil
	}
}

// own returns a face's values, if it has any that its points do not.
func (c *channel) own(face mesh.Face) (values []string) {
	shared := c.byPoint != nil
	for _, corner := range face.Corners {
		if c.index(corner) == mesh.None {
			return nil
		}
		value := c.values[c.index(corner)]
		values, shared = append(values, value), shared && value == c.byPoint[corner.Point]
	}
	if shared {
		return nil
	}
	return values
}
