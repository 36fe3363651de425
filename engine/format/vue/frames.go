package vue

import (
	"math"
	"slices"
	"sort"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

// framesOfPart returns the range of the times at which a part plays: all of them for nil.
func (e *encoder) framesOfPart(part *engine.DemoPart, times []float64) (first, end int) {
	first, end = 0, len(times)
	if part != nil && part != e.scene.Parts[0] {
		first = sort.SearchFloat64s(times, part.Start)
	}
	if part != nil && part != e.scene.Parts[len(e.scene.Parts)-1] {
		end = sort.SearchFloat64s(times, part.Start+part.Length)
	}
	return first, end
}

// shrunk returns frames in which an object waits unseen. It keeps its place, and so its sector.
func shrunk(pose motion.Transform, count int) []motion.Transform {
	return slices.Repeat([]motion.Transform{{Position: pose.Position}}, count)
}

func changes(frames []motion.Transform) bool {
	return slices.ContainsFunc(frames, func(f motion.Transform) bool {
		return f.Position.Sub(frames[0].Position).Len() > 1e-7 || !alike(f.Matrix, frames[0].Matrix, 1e-7)
	})
}

// sample returns the world pose, at each time, of the node of that time. A function need not
// work while its object is disabled: the object then stays where it was, or else where it will be.
func (e *encoder) sample(times []float64, nodeAt func(t float64) *engine.Node) ([]motion.Transform, error) {
	frames := slices.Repeat([]motion.Transform{motion.Identity()}, len(times))
	beyond, isPlaced := false, false
	for i, t := range times {
		node := nodeAt(t)
		pose, err := node.Motion.World(t)
		if (err != nil || !pose.Finite()) && node.Kind != engine.CameraNode && !node.Visible(t) {
			frames[i] = frames[max(i-1, 0)]
			continue
		}
		if err != nil {
			return nil, err
		}
		if !pose.Finite() {
			return nil, source.Problemf(node.Source, "at %.4g s the pose of %s is not made of finite numbers", t, e.Describe(node))
		}
		tooLarge := func(v float64) bool { return math.Abs(v) > maxValue }
		if !beyond && node.Visible(t) && (slices.ContainsFunc(pose.Position[:], tooLarge) || slices.ContainsFunc(pose.Matrix[:], tooLarge)) {
			beyond = true
			e.Lose(node.Source, "the game's numbers end at %d, so %s is held there when it goes further", maxValue, e.Describe(node))
		}
		frames[i] = pose
		if !isPlaced {
			isPlaced = true
			copy(frames, slices.Repeat([]motion.Transform{pose}, i))
		}
	}
	return frames, nil
}
