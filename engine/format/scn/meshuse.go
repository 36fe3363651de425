package scn

import (
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
)

type meshKey struct {
	mesh     *mesh.Mesh
	twoSided bool // the object's own material
}

// A meshUse is what one pass over a mesh's faces finds.
type meshUse struct {
	size      size // an estimate, until the mesh has been written
	materials []*material.Material
	bare      bool // some face takes the object's material
}

func useOf(node *engine.Node) (use meshUse) {
	seen := map[*material.Material]bool{nil: true}
	for i := range node.Mesh.Faces {
		face := &node.Mesh.Faces[i]
		if face.Hidden {
			continue
		}
		use.bare = use.bare || face.Material == nil
		if !seen[face.Material] {
			seen[face.Material] = true
			use.materials = append(use.materials, face.Material)
		}
	}
	use.size = sizeOf(node)
	return use
}
