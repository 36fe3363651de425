package scn

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/scn/internal/bake"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

// The engine's camera is fixed, so the world gets the inverse of the live camera's motion.

// A view is a scene's cameras, and the times at which the picture may change abruptly.
type view struct {
	cameras engine.Scene
	times   []float64
	source  source.Pos
}

func (e *encoder) newView() *view {
	v := &view{cameras: engine.Scene{Viewpoint: e.scene.Viewpoint}, times: []float64{e.from, e.to}}
	for _, it := range e.items {
		if it.Kind == engine.CameraNode {
			v.cameras.Nodes = append(v.cameras.Nodes, it.Node)
		}
	}
	v.source = v.cameras.LiveCamera(e.from).Source
	for _, camera := range append(slices.Clone(v.cameras.Nodes), e.scene.Viewpoint) {
		for n := camera; n != nil; n = n.Parent {
			v.times = stepTimes(e.survey, v.times, &n.Enabled)
			for _, key := range n.Motion.Keys() {
				v.times = append(v.times, min(max(key.Time, e.from), e.to), min(max(key.End(), e.from), e.to))
			}
		}
	}
	v.times = inOrder(v.times)
	return v
}

// eye returns the live camera's pose.
func (v *view) eye(t float64) (motion.Transform, error) {
	camera := v.cameras.LiveCamera(t)
	pose, err := camera.Motion.World(t)
	if err == nil && !pose.Finite() {
		err = source.Problemf(camera.Source, "%w at %.6g s", errNotFinite, t)
	}
	pose.Matrix = motion.RotationOf(pose.Matrix)
	return pose, err
}

// viewed puts the top of the tree under the nodes that stand for the camera.
func (e *encoder) viewed(world []*member) []*member {
	v := e.newView()
	bakeMoves := func(over baker) []move { return e.spell(e.baked(over, v.times, v.source)) }
	place := func(of func(eye motion.Transform) mgl64.Vec3) []move {
		return e.tame(bakeMoves(func(times []float64) (bake.Result, error) {
			return bake.Positions(func(t float64) (mgl64.Vec3, error) {
				eye, err := v.eye(t)
				return of(eye), cmp.Or(err, e.progress.within(baking, 0))
			}, times, e.distance)
		}), true)
	}
	turn := func(degrees float64) []move {
		return e.tame(bakeMoves(func(times []float64) (bake.Result, error) {
			return bake.Angles(func(t float64) (mgl64.Mat3, error) {
				eye, err := v.eye(t)
				return eye.Matrix.Transpose(), cmp.Or(err, e.progress.within(baking, 0))
			}, times, degrees)
		}), false)
	}
	angle := turn(e.degrees)
	turns := slices.ContainsFunc(angle, func(m move) bool { return m.order > setValue })
	if turns {
		angle = turn(e.degrees / 2) // an error here sways the whole picture
	}
	if turns && e.amidObjects(v) {
		position := place(func(eye motion.Transform) mgl64.Vec3 { return eye.Position.Mul(-1) })
		return []*member{e.moved(groupOf(e.moved(groupOf(world...), position, nil, v.source)), nil, angle, v.source)}
	}
	position := place(func(eye motion.Transform) mgl64.Vec3 { return eye.Inverse().Position })
	if len(position)+len(angle) == 0 {
		return world
	}
	return []*member{e.moved(groupOf(world...), position, angle, v.source)}
}

// amidObjects reports whether the objects are nearer to the camera than to the
// origin. An error in an angle grows with the distance from the pivot, so such a
// world is turned about the camera, and any other about its origin.
func (e *encoder) amidObjects(v *view) bool {
	const tries, most = 8, 64
	lead := 0.0
	for i := range tries {
		t := e.from + (e.to-e.from)*(float64(i)+0.5)/tries
		eye, _ := v.eye(t) // baking reports errors
		for _, it := range e.objects[:min(len(e.objects), most)] {
			position, _ := it.Motion.WorldPosition(t)
			lead += position.Len() - position.Sub(eye.Position).Len()
		}
	}
	return lead > 0
}
