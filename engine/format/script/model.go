package script

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/dat"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/texture"
)

// datShape writes a mesh that came from a .dat as one again, unless it has been changed
// beyond what that holds. No other form has its hidden faces and light points.
func (e *encoder) datShape(n *engine.Node) (shape, bool) {
	m := n.Mesh
	if !strings.HasSuffix(strings.ToLower(m.Source.File), ".dat") {
		return shape{}, false
	}
	var textures []*texture.Texture
	for _, face := range m.Faces {
		if face.Material != nil && face.Material.Texture != nil && !slices.Contains(textures, face.Material.Texture) {
			textures = append(textures, face.Material.Texture)
		}
	}
	var data bytes.Buffer
	if dat.Encode(&data, m, textures) != nil {
		return shape{}, false
	}
	again, _, err := dat.Decode(bytes.NewReader(data.Bytes()), "", textures)
	if err != nil || !slices.EqualFunc(m.Faces, again.Faces, func(a, b mesh.Face) bool {
		return slices.Equal(e.materialOptions(a.Material), e.materialOptions(b.Material))
	}) {
		return shape{}, false
	}
	file := e.fileName(plainName(n), "mesh", ".dat")
	e.addFile(file, data.Bytes())
	s := shape{call: "model", file: table{quote(file)}}
	if len(textures) > 0 {
		s.options = table{table(each(textures, func(t *texture.Texture) string { return string(e.texture(t)) })).after("textures = ")}
	}
	return s, true
}

// A piece is an OBJ file of the faces that share a material.
type piece struct {
	file     string
	material *material.Material // nil for the object's
}

// objShape writes a very large mesh as bare geometry, and leaves its materials in the script.
func (e *encoder) objShape(n *engine.Node) (s shape) {
	facesOf := map[*material.Material][]mesh.Face{}
	for _, face := range n.Mesh.Faces {
		if face.Hidden {
			continue
		}
		if facesOf[face.Material] == nil {
			s.pieces = append(s.pieces, piece{e.fileName(plainName(n), "mesh", ".obj"), face.Material})
		}
		facesOf[face.Material] = append(facesOf[face.Material], face)
		if slices.ContainsFunc(face.Corners, func(c mesh.Corner) bool { return c.Light != 0 }) {
			e.losef(n.Mesh.Source, "%q is so large that it is written as OBJ, which has no static light", n.Mesh.Name)
		}
	}
	for _, p := range s.pieces {
		e.addFile(p.file, bareOBJ(n.Mesh, facesOf[p.material]))
	}
	if len(s.pieces) == 1 {
		only := s.pieces[0]
		s = shape{call: "model", file: table{quote(only.file)}}
		if only.material != nil {
			s.options.set("material", string(e.material(only.material)))
		}
	}
	return s
}

// bareOBJ writes some of a mesh's faces. An OBJ has Y up.
func bareOBJ(m *mesh.Mesh, faces []mesh.Face) []byte {
	var text bytes.Buffer
	// list returns a function that writes a line when it is first used, and gives its number.
	list := func(count int, line func(i int32) string) func(int32) string {
		numbers, used := make([]int, count), 0
		return func(i int32) string {
			if i == mesh.None {
				return ""
			}
			if numbers[i] == 0 {
				used++
				numbers[i] = used
				text.WriteString(line(i) + "\n")
			}
			return fmt.Sprint(numbers[i])
		}
	}
	upright := func(keyword string, v [3]float64, spell func(float64) string) string {
		return keyword + " " + strings.Join(each([]float64{v[0], v[2], -v[1]}, spell), " ")
	}
	point := list(len(m.Points), func(i int32) string { return upright("v", m.Points[i], stored) })
	normal := list(len(m.Normals), func(i int32) string { return upright("vn", m.Normals[i], direction) })
	uv := list(len(m.UVs), func(i int32) string { return "vt " + strings.Join(each(m.UVs[i][:], stored), " ") })
	for _, face := range faces {
		corners := each(face.Corners, func(c mesh.Corner) string {
			return strings.TrimRight(point(c.Point)+"/"+uv(c.UV)+"/"+normal(c.Normal), "/")
		})
		text.WriteString("f " + strings.Join(corners, " ") + "\n")
	}
	return text.Bytes()
}
