package palette

import (
	"testing"

	"github.com/vexlive/vexlive/engine/motion"
)

func TestADelayedCycleKeepsItsPhase(t *testing.T) {
	ramp := &Ramp{Base: 1, Count: 32, Stops: []RGB{{}, {248, 0, 0}}}
	ramp.Cycle.Add(motion.Step[float64]{Value: 5})
	score := Score{Ramps: []*Ramp{ramp}}
	want := NewTimeline(&score, &Table{}).At(3)
	for _, by := range []float64{-2, 2} {
		delayed := score.Delayed(by)
		if got := NewTimeline(&delayed, &Table{}).At(3 + by); got != want {
			t.Errorf("delayed by %v s, the ramp starts with %v, not %v", by, got[1], want[1])
		}
	}
}
