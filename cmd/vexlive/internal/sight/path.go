package sight

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
)

const (
	samplesASecond  = 30
	mostPathSamples = 6000
	// pathTime cuts short the path of a slow function, which would hold the picture up.
	pathTime = time.Second / 4
)

// A path is where a node goes over one page of the timeline.
type path struct {
	node       *engine.Node
	start, end float64
	samples    []sample
	keys       []mgl64.Vec3
}

type sample struct {
	time     float64
	position mgl64.Vec3
	joined   bool // to the sample before, with no jump between
}

// Page returns the span that holds t, of those of one duration that follow one another from 0.
func Page(t, duration float64) (start, end float64) {
	start = math.Floor(t/duration) * duration
	return start, start + duration
}

func (in *Inspector) pathOf(node *engine.Node, t float64) *path {
	p := &in.path
	if p.node == node && t >= p.start && t < p.end {
		return p
	}
	*p = path{node: node}
	p.start, p.end = Page(t, in.scene.Duration())
	count := int(mgl64.Clamp((p.end-p.start)*samplesASecond, samplesASecond, mostPathSamples))
	step := (p.end - p.start) / float64(count)
	jumps := map[int]bool{}
	for n := node; n != nil; n = n.Parent {
		for _, key := range n.Motion.Keys() {
			switch key.Verb.(type) {
			case motion.Pos, motion.PosFunc, motion.Path, motion.Follow:
				jumps[int(math.Ceil((key.Time-p.start)/step-1e-9))] = true
			}
		}
	}
	deadline := time.Now().Add(pathTime)
	for i, joined := 0, false; i <= count && time.Now().Before(deadline); i++ {
		when := p.start + float64(i)*step
		position, err := node.Motion.WorldPosition(when)
		p.samples = append(p.samples, sample{when, position, joined && err == nil && !jumps[i]})
		joined = err == nil
	}
	for _, key := range node.Motion.Keys() {
		if key.Verb.Channel() != motion.Position || key.Time < p.start || key.Time > p.end || time.Now().After(deadline) {
			continue
		}
		if position, err := node.Motion.WorldPosition(key.Time); err == nil {
			p.keys = append(p.keys, position)
		}
	}
	return p
}
