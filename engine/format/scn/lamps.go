package scn

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/scn/internal/bake"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

// The engine has few lamps, and cannot switch one off. So the parts' own lights are not in the
// tree: they take turns on the same lamps, which move in view space.

// idleDepth is where a lamp waits while a part has no use for it. Far down the line of sight it
// is behind nearly every face that shows, and still short of the distance at which light wraps.
const idleDepth = 150

// chooseLight reports whether a light goes into the file.
func (s *survey) chooseLight(it *item) bool {
	isSwitch := func(now status) bool { return now.time > it.life.start && (it.span == nil || now.time < it.life.end) }
	isSwitched := slices.ContainsFunc(s.statusOf(it.Node), isSwitch)
	switch {
	case !isSwitched && !it.Visible(it.life.start):
		return false
	case s.lightsBeside(it) == vex.MaxLights:
		s.losef(it.Source, "the VEX engine has %d lights; %s is one too many, and is left out", vex.MaxLights, title(it.Node))
		return false
	case isSwitched:
		s.losef(it.Source, ".scn cannot switch a light; %s shines throughout", title(it.Node))
	}
	s.lights = append(s.lights, it)
	if it.span != nil && len(s.spans) > 1 {
		it.standsApart = true
		it.span.lights = append(it.span.lights, it)
	} else {
		s.lightsInTree++
	}
	return true
}

// lightsBeside returns the most that shine at once with a light, of those chosen so far.
func (s *survey) lightsBeside(it *item) int {
	most := 0
	for _, span := range s.spans {
		if it.span == nil || it.span == span {
			most = max(most, len(span.lights))
		}
	}
	return s.lightsInTree + most
}

func (s *survey) hasDefaultLamp(span *partSpan) bool {
	return !s.scene.Unlit && !slices.ContainsFunc(span.items, func(it *item) bool { return it.Kind == engine.LightNode })
}

// lamps returns those that stand outside the tree.
func (e *encoder) lamps() (lamps []*member) {
	used := make([]int, len(e.spans))
	for i, span := range e.spans {
		used[i] = len(span.lights)
		if e.hasDefaultLamp(span) {
			used[i] = 1
		}
	}
	count := slices.Max(used)
	for number := range count {
		lamps = append(lamps, e.lamp(number, used))
	}
	for i, span := range e.spans {
		if used[i] < count {
			e.nameIdleLamps(span)
		}
	}
	return lamps
}

// lamp takes how many lamps each span uses.
func (e *encoder) lamp(number int, used []int) *member {
	var keys []motion.Key
	var pos source.Pos
	standAt := func(span *partSpan, place mgl64.Vec3) {
		if len(keys) == 0 || keys[len(keys)-1].Verb != motion.Pos(place) {
			keys = append(keys, motion.Key{Time: span.start, Verb: motion.Pos(place)})
		}
	}
	for i, span := range e.spans {
		switch {
		case number < len(span.lights):
			light := span.lights[number]
			keys = append(keys, e.lightInView(light)...)
			pos = light.Source
		case number < used[i]:
			standAt(span, engine.DefaultLamp())
		default:
			standAt(span, mgl64.Vec3{0, idleDepth, 0})
		}
	}
	return e.moved(&member{kind: treeLight}, e.tame(e.spell(keys), true), nil, pos)
}

// lightInView bakes where the camera sees a light during its part.
func (e *encoder) lightInView(light *item) []motion.Key {
	place := func(t float64) (mgl64.Vec3, error) {
		eye, err := e.view.eye(t)
		if err != nil {
			return mgl64.Vec3{}, err
		}
		position, err := whenShown(e.survey, light, t, mgl64.Vec3{}, light.worldPosition)
		return eye.Inverse().Apply(position), err
	}
	times := keyTimes(e.view.timesWithin(light.life), light.Node, light.life)
	return e.baked(func(times []float64) (bake.Result, error) {
		return bake.Positions(stoppable(e, place), times, e.distance)
	}, inOrder(times), light.Source)
}

func (it *item) worldPosition(t float64) (mgl64.Vec3, error) {
	position, err := it.Motion.WorldPosition(t)
	if pose := (motion.Transform{Position: position}); err == nil && !pose.Finite() {
		err = source.Problemf(it.Source, "%w at %.6g s", errNotFinite, t)
	}
	return position, err
}

// nameIdleLamps tells of a part that has fewer lights than another, and of what is deep enough to catch the light.
func (e *encoder) nameIdleLamps(span *partSpan) {
	lit := slices.DeleteFunc(slices.Clone(span.objects), func(a *appearance) bool { return a.form == nil || !a.form.isLit })
	if len(lit) == 0 {
		return
	}
	e.notef(span.part.Source, "the VEX engine cannot switch a lamp off, so those that part '%s' does not use wait %d units ahead of the camera, "+
		"and may slightly brighten a face that is seen edge on", span.part.Name, idleDepth)
	for _, object := range lit {
		radius := object.radius()
		for _, t := range span.sampleTimes() {
			if object.Visible(t) && e.view.depthOf(object.item, t)+radius > idleDepth/2 {
				e.losef(object.Source, "at %.4g s %s is over %d units away, where the idle lamps of other parts light it; bring it nearer, or give part '%s' as many lights as those",
					t, title(object.Node), idleDepth/2, span.part.Name)
				break
			}
		}
	}
}
