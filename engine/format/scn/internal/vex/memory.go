package vex

// What the engine allocates, in bytes.
const (
	vectorBytes = 12
	planeBytes  = 118
	objectBytes = 300
	nodeBytes   = 150
)

// countMemory blames a scene that takes too much on its largest part.
func (c *checker) countMemory() {
	culprit, culpritPos, most := Subject{}, c.pos, 0
	var textures, meshes, rest int
	count := func(total *int, bytes int, m member) {
		*total += bytes
		if bytes > most {
			culprit, culpritPos, most = m.Subject, m.pos, bytes
		}
	}
	for _, t := range c.textures {
		count(&textures, t.bytes, member{Subject: t.Subject, pos: t.pos})
	}
	for _, m := range c.members {
		count(&rest, m.bytes, *m)
		if m.mesh == nil {
			rest += nodeBytes
		} else {
			count(&meshes, objectBytes+vectorBytes*(m.mesh.Points+m.mesh.Normals)+planeBytes*m.mesh.Planes, *m)
		}
	}
	c.Memory = textures + meshes + rest + c.stars.bytes + c.palette
	if c.Memory > MaxMemory {
		c.faultf(culpritPos, culprit, "the scene takes %d bytes of memory, and the engine is sure of only %d: %d for textures, %d for the meshes of its %d objects, "+
			"and %d for nodes and lists; use fewer or smaller ones, starting with this, the largest",
			c.Memory, MaxMemory, textures, meshes, len(c.objects), c.Memory-textures-meshes)
	}
}
