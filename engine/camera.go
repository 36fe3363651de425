package engine

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/raster"
)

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

// DefaultLamp returns where, in view space, the one lamp of a [VEX] scene with no lights stands.
func DefaultLamp() mgl64.Vec3 { return mgl64.Vec3{-2, 4, 3} }

// defaultLights move with the camera, so that every view of a scene is lit: a key
// from the upper left, a near light that shades across flat faces, and a faint fill.
// Together they just reach 1, and are scaled to what the ambient leaves.
var defaultLights = []raster.Light{
	{Kind: raster.Directional, Position: [3]float32{-0.48, -0.6, 0.64}, Intensity: 0.58},
	{Kind: raster.PointAngle, Position: [3]float32{-3, 5, 3}, Intensity: 0.41},
	{Kind: raster.Directional, Position: [3]float32{0.8, -0.48, -0.36}, Intensity: 0.2},
}

// lens gives the projection for a frame that need not be of the scene's size.
func (s *Scene) lens(camera *Camera, fov float64, width, height int) raster.View {
	w, h := float64(width), float64(height)
	view := raster.View{CenterX: float32(w / 2), CenterY: float32(h / 2), Clip: image.Rect(0, 0, width, height)}
	if s.Target == VEX {
		view.FocalX, view.FocalY, view.Near = float32(vexFocalX*w/vexWidth), float32(vexFocalY*h/vexHeight), vexNear
		return view
	}
	focal := w / 2 / math.Tan(mgl64.DegToRad(mgl64.Clamp(fov, 0.1, 179))/2)
	view.FocalX, view.FocalY = float32(focal), float32(focal/camera.Aspect)
	view.Near, view.Far = float32(camera.Near), float32(camera.Far)
	if c := camera.Center; c != nil {
		view.CenterX, view.CenterY = float32(c[0]*w/float64(s.Width)), float32(c[1]*h/float64(s.Height))
	}
	if c := camera.Clip; !c.Empty() {
		scaled := image.Rect(c.Min.X*width/s.Width, c.Min.Y*height/s.Height, c.Max.X*width/s.Width, c.Max.Y*height/s.Height)
		view.Clip = view.Clip.Intersect(scaled)
	}
	return view
}

// PixelAspect returns the height over the width that a pixel is meant to have on
// the screen, in a frame of the given size. A [VEX] frame fills a 4:3 monitor.
func (s *Scene) PixelAspect(width, height int) float64 {
	if s.Target == VEX {
		return float64(width) / float64(height) * 3 / 4
	}
	return 1
}
