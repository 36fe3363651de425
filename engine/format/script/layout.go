package script

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/texture"
)

// A layout says in which block each thing is declared: in a part if only that uses it, and
// otherwise before the first that does. What it does not list comes first in the script.
type layout struct {
	order    rampOrder
	nodes    places[*motion.Track]
	skies    places[*sky.Object]
	bricks   places[*brick.Brick]
	meshes   places[*mesh.Mesh]
	shaders  places[*sky.Shader]
	textures places[*texture.Texture]
}

type places[T comparable] map[T]place

func (p places[T]) use(thing T, where place) {
	if known, isKnown := p[thing]; isKnown {
		where = where.with(known)
	}
	p[thing] = where
}

func layOut(scene *engine.Scene, c *cast) *layout {
	l := &layout{
		order: orderRamps(scene), nodes: places[*motion.Track]{}, skies: places[*sky.Object]{}, bricks: places[*brick.Brick]{},
		meshes: places[*mesh.Mesh]{}, shaders: places[*sky.Shader]{}, textures: places[*texture.Texture]{},
	}
	if len(scene.Parts) == 0 {
		return l
	}
	l.placeNodes(scene, c)
	if slices.ContainsFunc(c.nodes, l.looksAtLaterBlock) {
		l.order = sharedRampsFirst(scene)
		l.placeNodes(scene, c)
	}
	l.placeSurfaces(c)
	l.placeBricks(scene, c)
	l.placeSkies(scene)
	return l
}

// placeNodes keeps the shared ones in their order, each as early as its ramps allow.
func (l *layout) placeNodes(scene *engine.Scene, c *cast) {
	ofPart := map[*engine.DemoPart]place{}
	for i, part := range scene.Parts {
		ofPart[part] = placeOfPart(i)
	}
	var shared place
	seen := map[*mesh.Mesh]bool{}
	for _, n := range c.nodes {
		if n.Part != nil {
			l.nodes[&n.Motion] = ofPart[n.Part]
			continue
		}
		shared = max(shared, l.earliestForMaterial(n.Material))
		if n.Mesh != nil && !seen[n.Mesh] {
			seen[n.Mesh] = true
			for _, face := range n.Mesh.Faces {
				shared = max(shared, l.earliestForMaterial(face.Material))
			}
		}
		l.nodes[&n.Motion] = shared
	}
}

func (l *layout) looksAtLaterBlock(n *engine.Node) bool {
	return slices.ContainsFunc(targetsOf(n), func(target *motion.Track) bool { return l.nodes[target] > l.nodes[&n.Motion] })
}

func (l *layout) earliestForMaterial(m *material.Material) place {
	if m == nil {
		return 0
	}
	return max(l.earliestForRamp(m.Ramp), l.earliestForTexture(m.Texture), l.earliestForTexture(m.Environment))
}

func (l *layout) earliestForTexture(t *texture.Texture) place {
	if t == nil {
		return 0
	}
	return l.earliestForRamp(t.Ramp)
}

func (l *layout) earliestForRamp(ramp *palette.Ramp) place {
	if ramp == nil {
		return 0
	}
	return l.order.shared[ramp.Base]
}

func (l *layout) placeSurfaces(c *cast) {
	useTextures := func(m *material.Material, where place) {
		if m != nil {
			l.textures.use(m.Texture, where)
			l.textures.use(m.Environment, where)
		}
	}
	for _, n := range c.nodes {
		if n.Mesh != nil && !c.carriers[n] {
			l.meshes.use(n.Mesh, l.nodes[&n.Motion])
			useTextures(n.Material, l.nodes[&n.Motion])
		}
	}
	for m, where := range l.meshes {
		for _, face := range m.Faces {
			useTextures(face.Material, where)
		}
	}
}

// placeBricks leaves a brick with the part that defines it, since --part goes by that.
func (l *layout) placeBricks(scene *engine.Scene, c *cast) {
	for i, part := range scene.Parts {
		for _, b := range part.Bricks {
			l.bricks.use(b, placeOfPart(i))
		}
	}
	for m, where := range l.meshes {
		if _, isOfPart := l.bricks[c.brickOf[m]]; isOfPart {
			l.bricks.use(c.brickOf[m], where)
		}
	}
}

func (l *layout) placeSkies(scene *engine.Scene) {
	var shared place
	for _, object := range scene.Sky {
		for _, shader := range shadersOf(object) {
			for _, pass := range shader.Passes {
				shared = max(shared, l.earliestForTexture(pass.Texture))
			}
		}
		l.placeSky(object, shared)
	}
	for i, part := range scene.Parts {
		for _, object := range part.Sky {
			l.placeSky(object, placeOfPart(i))
		}
	}
}

func (l *layout) placeSky(object *sky.Object, where place) {
	l.skies[object] = where
	for _, shader := range shadersOf(object) {
		l.shaders.use(shader, where)
		for _, pass := range shader.Passes {
			l.textures.use(pass.Texture, where)
		}
	}
}
