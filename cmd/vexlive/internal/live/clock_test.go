package live

import (
	"math"
	"testing"
	"time"
)

// A stoppedClock's wall time passes only when it is told to.
type stoppedClock struct {
	*Clock
	t    *testing.T
	wall time.Time
}

func newStoppedClock(t *testing.T, length float64) *stoppedClock {
	c := &stoppedClock{Clock: newClock(0, false), t: t, wall: time.Unix(0, 0)}
	c.Clock.wall = func() time.Time { return c.wall }
	c.begin(length)
	return c
}

func (c *stoppedClock) pass(seconds float64) {
	c.wall = c.wall.Add(time.Duration(math.Round(seconds * float64(time.Second))))
}

func (c *stoppedClock) reads(want float64) {
	c.t.Helper()
	if got := c.Now(); math.Abs(got-want) > 1e-6 {
		c.t.Fatalf("the time is %v, want %v", got, want)
	}
}

func (c *stoppedClock) after(seconds, want float64) {
	c.t.Helper()
	c.pass(seconds)
	c.reads(want)
}

func TestTheClockLoopsAtTheLengthOrRunsOn(t *testing.T) {
	c := newStoppedClock(t, 10)
	c.after(23, 3)
	c.begin(0)
	c.after(100, 103)
	c.begin(50)
	c.after(1, 4)
}

func TestPauseHoldAndSpeedCarryOnFromThePresent(t *testing.T) {
	c := newStoppedClock(t, 0)
	c.after(2, 2)
	c.SetSpeed(0.5)
	c.after(2, 3)
	c.SetPaused(true)
	c.after(9, 3)
	c.Hold(true)
	c.SetPaused(false)
	c.begin(0)
	c.after(9, 3)
	c.Hold(false)
	c.after(2, 4)
}

func TestALoopCatchesTheClockAtItsEnd(t *testing.T) {
	c := newStoppedClock(t, 10)
	c.SetLoop(Span{2, 4})
	c.after(1, 1)
	c.after(3.5, 2.5)
	c.after(20, 2.5)
	c.Seek(8)
	c.after(1, 9)
	c.after(2, 1)
	c.after(4, 3)
	c.SetLoop(Span{8, 12}) // the scene ends first
	c.after(7.5, 8.5)
	c.SetLoop(Span{})
	c.after(2, 0.5)
}

func TestStepsLandOnFramesBeatsAndKeys(t *testing.T) {
	c := newStoppedClock(t, 10)
	c.pass(1.1)
	c.Step(0.48, -1) // running, and just past the beat at 0.96
	c.reads(0.48)
	c.SetPaused(true)
	for i := 2; i <= 20; i++ {
		c.Step(0.48, 1)
		c.reads(0.48 * float64(i))
	}
	c.Seek(0)
	c.Step(1.0/StepRate, -1)
	c.reads(10 - 1.0/StepRate)
	keys := []float64{0, 2.5, 7, 12}
	for _, step := range [][2]float64{{1, 10 - 1.0/StepRate}, {-1, 7}, {-1, 2.5}, {1, 7}, {-1, 2.5}, {-1, 0}, {-1, 0}} {
		c.StepAmong(keys, int(step[0]))
		c.reads(step[1])
	}
	c.begin(0)
	c.Step(1, -1)
	c.reads(0)
}

func TestTheTransportSurvivesAReload(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1), paused(0))
	r.Clock.Seek(7.25)
	r.Clock.SetSpeed(2)
	r.Clock.SetLoop(Span{7, 8})
	before := r.Clock.Transport()
	r.write("main.lua", marked(2))
	r.shows(2)
	if after := r.Clock.Transport(); after != before || r.picture.Time != 7.25 {
		t.Errorf("%+v became %+v, with a picture of time %v", before, after, r.picture.Time)
	}
}

func TestAPausedSceneIsNotEvaluatedAgain(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1)+`frame(function(t) print(t) end)`, paused(1))
	for range 20 {
		r.tick()
		if _, fresh := r.Next(r.picture); fresh {
			t.Fatal("a new picture was drawn")
		}
	}
	r.Clock.Seek(2)
	r.prints("2")
	if got := r.stdout.String(); got != "1\n2\n" {
		t.Errorf("printed %q", got)
	}
}
