package engine

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/raster"
)

// LiveCamera returns the camera that was enabled last and not since disabled, or else the first
// made, or else the scene's viewpoint. A part that has cameras of its own uses only those.
func (s *Scene) LiveCamera(t float64) *Node {
	return liveCamera(camerasOf(s.PartAt(t), s.Nodes), s.Viewpoint, s.From+t)
}

func camerasOf(part *DemoPart, nodes []*Node) (cameras []*Node) {
	for _, n := range nodes {
		if n.Kind == CameraNode && (n.Part == nil || n.Part == part) {
			cameras = append(cameras, n)
		}
	}
	isShared := func(n *Node) bool { return n.Part == nil }
	if slices.ContainsFunc(cameras, func(n *Node) bool { return !isShared(n) }) {
		return slices.DeleteFunc(cameras, isShared)
	}
	return cameras
}

func liveCamera(cameras []*Node, viewpoint *Node, sceneTime float64) *Node {
	if len(cameras) == 0 {
		return viewpoint
	}
	var live *Node
	var liveSince float64
	for _, camera := range cameras {
		t := camera.clock().At(sceneTime)
		steps := camera.Enabled.Until(t)
		if len(steps) == 0 || !camera.Visible(t) {
			continue
		}
		if since := steps[len(steps)-1].Time; live == nil || since >= liveSince {
			live, liveSince = camera, since
		}
	}
	return cmp.Or(live, cameras[0])
}

// A lens gives a camera's projection at a time of its own, for a frame of any size.
type lens interface {
	view(camera *Camera, t float64, size image.Point) (raster.View, Depth, error)
}

// A cameraLens does as each camera says. Their pixels are those of the scene's size.
type cameraLens struct{ width, height int }

func (l cameraLens) view(camera *Camera, t float64, size image.Point) (raster.View, Depth, error) {
	view := centered(size)
	fov, err := camera.FOV.At(t)
	focal := float64(size.X) / 2 / math.Tan(mgl64.DegToRad(mgl64.Clamp(fov, 0.1, 179))/2)
	view.FocalX, view.FocalY = float32(focal), float32(focal/camera.Aspect)
	view.Near, view.Far = float32(camera.Near), float32(camera.Far)
	if center := camera.Center; center != nil {
		view.CenterX = float32(center[0] * float64(size.X) / float64(l.width))
		view.CenterY = float32(center[1] * float64(size.Y) / float64(l.height))
	}
	if !camera.Clip.Empty() {
		scaled := func(p image.Point) image.Point { return image.Pt(p.X*size.X/l.width, p.Y*size.Y/l.height) }
		view.Clip = view.Clip.Intersect(image.Rectangle{scaled(camera.Clip.Min), scaled(camera.Clip.Max)})
	}
	return view, camera.Depth, err
}

func centered(size image.Point) raster.View {
	return raster.View{CenterX: float32(size.X) / 2, CenterY: float32(size.Y) / 2, Clip: image.Rectangle{Max: size}}
}
