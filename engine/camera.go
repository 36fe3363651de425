package engine

// The 1994 engine's screen and lens.
const (
	vexWidth, vexHeight  = 320, 200
	vexFocalX, vexFocalY = 345, 300
	vexNear              = 0.5
	vexAmbient           = 0.2
)

// LiveCamera returns the camera that was enabled last and not since disabled, or
// else the first made, or else the scene's viewpoint.
func (s *Scene) LiveCamera(t float64) *Node { return liveCamera(s.Nodes, s.Viewpoint, t) }

func liveCamera(nodes []*Node, viewpoint *Node, t float64) *Node {
	var first, live *Node
	var liveSince float64
	for _, n := range nodes {
		if n.Kind != CameraNode {
			continue
		}
		if first == nil {
			first = n
		}
		if taken := n.Enabled.Until(t); len(taken) > 0 && n.Visible(t) {
			if since := taken[len(taken)-1].Time; live == nil || since >= liveSince {
				live, liveSince = n, since
			}
		}
	}
	switch {
	case live != nil:
		return live
	case first != nil:
		return first
	}
	return viewpoint
}
