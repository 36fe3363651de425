package engine

import (
	"cmp"
	"slices"

	"github.com/vexlive/vexlive/engine/motion"
)

// copied returns a scene whose parts and nodes can be changed, in the same order. What they point to is shared.
func (s *Scene) copied() *Scene {
	return s.copiedWith(func(node *Node) motion.Track { return node.Motion })
}

func (s *Scene) copiedWith(motionOf func(*Node) motion.Track) *Scene {
	scene := *s
	scene.Parts = slices.Clone(s.Parts)
	parts := make(map[*DemoPart]*DemoPart, len(s.Parts))
	for i, part := range s.Parts {
		scene.Parts[i] = new(*part)
		parts[part] = scene.Parts[i]
	}

	copies := map[*Node]*Node{nil: nil}
	tracks := map[*motion.Track]*motion.Track{}
	var copyOf func(*Node) *Node
	copyOf = func(original *Node) *Node {
		if node, isCopied := copies[original]; isCopied {
			return node
		}
		node := new(*original)
		node.Part = parts[original.Part]
		node.Parent = copyOf(original.Parent)
		copies[original] = node
		tracks[&original.Motion] = &node.Motion
		return node
	}
	scene.Nodes = make([]*Node, len(s.Nodes))
	for i, node := range s.Nodes {
		scene.Nodes[i] = copyOf(node)
	}
	scene.Viewpoint = copyOf(s.Viewpoint)
	for original, node := range copies {
		if node != nil {
			node.Motion = relinked(motionOf(original), tracks)
		}
	}
	return &scene
}

// relinked returns a track that follows and looks at the copies of other tracks.
func relinked(track motion.Track, copies map[*motion.Track]*motion.Track) motion.Track {
	result := motion.Track{Parent: cmp.Or(copies[track.Parent], track.Parent), Rest: track.Rest, Start: track.Start}
	for _, key := range track.Keys() {
		if look, isLook := key.Verb.(motion.LookAt); isLook && copies[look.Target] != nil {
			look.Target = copies[look.Target]
			key.Verb = look
		}
		result.Add(key)
	}
	return result
}
