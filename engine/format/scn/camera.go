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
	survey  *survey
	cameras map[*partSpan]*engine.Scene // each with no other nodes
	times   []float64
	source  source.Pos
}

func newView(s *survey) *view {
	v := &view{survey: s, cameras: map[*partSpan]*engine.Scene{}, times: []float64{s.to}}
	for _, span := range s.spans {
		cameras := &engine.Scene{Viewpoint: s.scene.Viewpoint, Nodes: span.cameras()}
		if span.part != nil {
			cameras.Parts = []*engine.DemoPart{span.part}
		}
		v.cameras[span] = cameras
		v.times = append(v.times, span.start)
		for _, camera := range append(slices.Clone(cameras.Nodes), s.scene.Viewpoint) {
			v.times = keyTimes(v.times, camera, span.interval)
			for n := camera; n != nil; n = n.Parent {
				v.times = stepTimes(span.interval, v.times, &n.Enabled)
			}
		}
	}
	v.source = v.liveCamera(s.from).Source
	v.times = inOrder(v.times)
	return v
}

// cameras returns those among which the span's live one is chosen: its own, or else the shared ones.
func (p *partSpan) cameras() []*engine.Node {
	var shared, own []*engine.Node
	for _, it := range p.items {
		switch {
		case it.Kind != engine.CameraNode:
		case it.span == nil:
			shared = append(shared, it.Node)
		default:
			own = append(own, it.Node)
		}
	}
	if len(own) > 0 {
		return own
	}
	return shared
}

// keyTimes adds the times inside an interval at which the keys of a node, and of those above it, start and end.
func keyTimes(times []float64, node *engine.Node, within interval) []float64 {
	for n := node; n != nil; n = n.Parent {
		for _, key := range n.Motion.Keys() {
			for _, t := range [...]float64{key.Time, key.End()} {
				if t > within.start && t < within.end {
					times = append(times, t)
				}
			}
		}
	}
	return times
}

// timesWithin returns a copy of a span's times, with both its ends.
func (v *view) timesWithin(span interval) []float64 {
	first, _ := slices.BinarySearch(v.times, span.start)
	last, _ := slices.BinarySearch(v.times, span.end)
	return slices.Clone(v.times[first : last+1])
}

func (v *view) liveCamera(t float64) *engine.Node { return v.cameras[v.survey.spanAt(t)].LiveCamera(t) }

// depthOf returns how far ahead of the camera a node is. Baking reports any error.
func (v *view) depthOf(it *item, t float64) float64 {
	eye, _ := v.eye(t)
	position, _ := it.Motion.WorldPosition(t)
	return eye.Inverse().Apply(position)[1]
}

// eye returns the live camera's pose.
func (v *view) eye(t float64) (motion.Transform, error) {
	camera := v.liveCamera(t)
	pose, err := camera.Motion.World(t)
	if err == nil && !pose.Finite() {
		err = source.Problemf(camera.Source, "%w at %.6g s", errNotFinite, t)
	}
	pose.Matrix = motion.RotationOf(pose.Matrix)
	return pose, err
}

// viewed puts the top of the tree under the nodes that stand for the camera.
func (e *encoder) viewed(world []*member) []*member {
	v := e.view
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
		objects := e.spanAt(t).objects
		for _, it := range objects[:min(len(objects), most)] {
			position, _ := it.Motion.WorldPosition(t)
			lead += position.Len() - position.Sub(eye.Position).Len()
		}
	}
	return lead > 0
}
