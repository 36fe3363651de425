package engine

import (
	"image"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/clock"
	"github.com/vexlive/vexlive/engine/motion"
)

// A Pose is a node's state in world space.
type Pose struct {
	World   motion.Transform
	Visible bool
}

// A poser places the nodes of one part, and its camera.
type poser struct {
	nodes     []posedNode // each after its parent
	cameras   []*Node
	byCamera  map[*Node]*posedNode
	viewpoint *Node
	lens      lens
}

type posedNode struct {
	*Node
	index  int // among the scene's nodes
	place  int // among the part's
	parent *posedNode
	clock  clock.Clock
	// local is the last good pose in the parent's space.
	local motion.Transform
	// callsFunctions is true where its place in the world may depend on one.
	callsFunctions bool
}

// newPoser takes the indices of the nodes that the part shows.
func newPoser(s *score, part *DemoPart, indices []int) *poser {
	p := &poser{nodes: make([]posedNode, len(indices)), byCamera: map[*Node]*posedNode{}, viewpoint: s.Viewpoint, lens: s.lens}
	posed := make(map[*Node]*posedNode, len(indices))
	var cameras []*Node
	for i, index := range indices {
		node := s.Nodes[index]
		n := &p.nodes[i]
		*n = posedNode{Node: node, index: index, place: i, parent: posed[node.Parent], clock: node.clock(), local: motion.Identity()}
		n.local.Position = node.Motion.Rest
		n.callsFunctions = slices.ContainsFunc(node.Motion.Keys(), mayCallFunction) || n.parent != nil && n.parent.callsFunctions
		posed[node] = n
		if node.Kind == CameraNode {
			cameras = append(cameras, node)
			p.byCamera[node] = n
		}
	}
	p.cameras = camerasOf(part, cameras)
	return p
}

func mayCallFunction(key motion.Key) bool {
	switch verb := key.Verb.(type) {
	case motion.PosFunc, motion.AngleFunc, motion.MatrixFunc, motion.ScaleFunc:
		return true
	case motion.LookAt:
		return verb.Target != nil
	}
	return false
}

// ofKind returns the part's nodes of one kind.
func (p *poser) ofKind(kind Kind) (nodes []*posedNode) {
	for i := range p.nodes {
		if p.nodes[i].Kind == kind {
			nodes = append(nodes, &p.nodes[i])
		}
	}
	return nodes
}

// pose fills in a frame's poses and its view.
func (p *poser) pose(f *Frame) {
	for i := range p.nodes {
		n := &p.nodes[i]
		isVisible := n.parent == nil || f.Poses[n.parent.index].Visible
		isVisible = isVisible && n.Enabled.At(n.clock.At(f.sceneTime), true)
		if isVisible {
			f.Poses[n.index].Visible = true
			f.Shown = append(f.Shown, n.index)
		}
		if isVisible || !f.shot.VisibleOnly && !n.callsFunctions {
			n.locate(f)
		}
	}
	p.aim(f)
}

// locate needs the parent to have been located.
func (n *posedNode) locate(f *Frame) {
	local, err := n.Motion.Local(n.clock.At(f.sceneTime))
	f.keep(err)
	if err == nil {
		n.local = local
	}
	world := n.local
	if n.parent != nil {
		world = f.Poses[n.parent.index].World.Mul(world)
	}
	f.Poses[n.index].World = world
}

// locateIfHidden locates a node that is needed although it is disabled.
func (n *posedNode) locateIfHidden(f *Frame) {
	if n != nil && !f.Poses[n.index].Visible {
		n.parent.locateIfHidden(f)
		n.locate(f)
	}
}

func (p *poser) aim(f *Frame) {
	camera := f.shot.Camera
	if camera == nil {
		camera = liveCamera(p.cameras, p.viewpoint, f.sceneTime)
	}
	t := camera.clock().At(f.sceneTime)
	if n := p.byCamera[camera]; n != nil {
		n.locateIfHidden(f)
		f.Eye = f.Poses[n.index].World
	} else if pose, err := camera.Motion.World(t); err == nil {
		f.Eye = pose
	} else {
		f.keep(err)
	}
	f.Eye.Matrix = motion.RotationOf(f.Eye.Matrix)
	f.toView = f.Eye.Inverse()

	var err error
	f.List.View, f.depth, err = p.lens.view(camera.Camera, t, image.Pt(f.Width, f.Height))
	f.keep(err)
}
