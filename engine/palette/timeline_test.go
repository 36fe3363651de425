package palette

import (
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

func grey(v uint8) RGB { return RGB{v, v, v} }

func wantSlot(t *testing.T, score *Score, time float64, slot int, want RGB) {
	t.Helper()
	if got := NewTimeline(score, &Table{}).At(time)[slot]; got != want {
		t.Errorf("slot %d at %g s: got %v, want %v", slot, time, got, want)
	}
}

func TestACommandStopsShortOfItsEndAndARampReachesIt(t *testing.T) {
	score := &Score{Commands: []Command{{Base: 10, Count: 4, To: grey(200)}}}
	ramp, err := score.AddRamp(5, []RGB{grey(0), grey(200), grey(100)}, source.Pos{})
	if err != nil {
		t.Fatal(err)
	}
	wantSlot(t, score, 0, 13, grey(150))
	for i, v := range []uint8{0, 100, 200, 150, 100} {
		wantSlot(t, score, 0, ramp.Base+i, grey(v))
	}
}

func TestAFadeStartsFromSettledColours(t *testing.T) {
	to := func(time, duration float64, v uint8) Command {
		return Command{Time: time, Duration: duration, Base: 1, Count: 1, From: grey(v)}
	}
	score := &Score{Commands: []Command{to(2, 2, 40), to(0, 0, 100), to(1, 4, 200)}}
	for time, v := range map[float64]uint8{0.5: 100, 1.5: 113, 3: 70, 4.5: 180, 6: 200} {
		wantSlot(t, score, time, 1, grey(v))
	}
	wantSlot(t, &Score{Commands: []Command{to(0.1, 0.2, 50), to(0.3, 0, 9)}}, 1, 1, grey(9))
}

func TestATintGoesOnFromWhereItIs(t *testing.T) {
	score := &Score{Commands: []Command{{Base: 1, Count: 1, From: grey(100)}}}
	score.Tints.Add(motion.Step[Tint]{Time: 1, Value: Tint{Duration: 2, Color: grey(200), Amount: 1}})
	score.Tints.Add(motion.Step[Tint]{Time: 2, Value: Tint{Duration: 2}})
	for time, v := range map[float64]uint8{1: 100, 2: 150, 3: 125, 4: 100} {
		wantSlot(t, score, time, 1, grey(v))
	}
	wantSlot(t, score, 2, 0, grey(100))
}

func TestACycleMovesColoursRoundTheRamp(t *testing.T) {
	ramp := &Ramp{Base: 8, Count: 4, Stops: []RGB{grey(0), grey(30)}}
	ramp.Cycle.Add(motion.Step[float64]{Time: 1, Value: 2})
	ramp.Cycle.Add(motion.Step[float64]{Time: 2, Value: -1})
	for time, v := range map[float64]uint8{1: 0, 1.5: 30, 2: 20, 5: 10} {
		wantSlot(t, &Score{Ramps: []*Ramp{ramp}}, time, 8, grey(v))
	}
}

func TestRunningOutOfSlotsNamesWhatTookThem(t *testing.T) {
	score := &Score{Commands: []Command{{Base: 250, Count: 6, Source: source.Pos{File: "a.lua", Line: 1}}}}
	ramp, err := score.AddRamp(200, []RGB{{}}, source.Pos{File: "a.lua", Line: 2})
	if err != nil || ramp.Base != 50 {
		t.Fatalf("got %v, %v", ramp, err)
	}
	_, err = score.AddRamp(50, []RGB{{}}, source.Pos{})
	if err == nil || !strings.Contains(err.Error(), "run is 49; the ramp at a.lua:2 took 200, the command at a.lua:1 took 6") {
		t.Errorf("got %v", err)
	}
}
