package live

import (
	"fmt"
	"testing"
)

// markedPart is named for its mark.
func markedPart(mark int, length float64) string {
	return fmt.Sprintf("part{ name = 'p%d', length = %g, background = {%[1]d, 0, 0} }\n", mark, length)
}

func TestStepsGoRoundThePartsAndTakeTheirLoopAlong(t *testing.T) {
	r := playing(t, marked(0)+markedPart(10, 0.1)+markedPart(20, 0.2)+markedPart(30, 4), paused(0.05))
	program := r.Status().Program
	r.Clock.StepPart(program, -1)
	r.shows(30)
	r.Clock.StepPart(program, -1)
	r.shows(20)
	r.Clock.LoopPart(program)
	r.Clock.StepPart(program, 1)
	r.shows(30)
	if loop := r.Clock.Transport().Loop; loop != program.Parts[2].Span {
		t.Errorf("the loop is %v", loop)
	}
	r.Clock.LoopPart(program)
	if loop := r.Clock.Transport().Loop; loop != (Span{}) {
		t.Errorf("the loop is still %v", loop)
	}
}

func TestALoopedPartStaysOnScreenWhenASaveMovesIt(t *testing.T) {
	r := playing(t, marked(0)+markedPart(10, 2)+markedPart(20, 2), paused(3))
	before := r.Status().Program
	r.Clock.LoopPart(before)
	r.write("main.lua", marked(0)+markedPart(10, 5)+markedPart(20, 2))
	r.until("the part's new place", func() bool { return r.picture.Program != before && r.picture.Time == 6 })
	if loop := r.Clock.Transport().Loop; loop != (Span{5, 7}) || r.mark() != 20 {
		t.Errorf("the loop is %v, and the marks shown are %v", loop, r.marks)
	}
}

func TestThePartsThatAreNotOnScreenArePreparedWhileItIsPaused(t *testing.T) {
	// Only the fitting of the second part's palette finds that it is short of slots.
	r := playing(t, marked(0)+markedPart(10, 2)+`part{ length = 2, build = function() ramp(255, "#fff") cube{ color = "#f00" } end }`, paused(0))
	if warnings := r.Status().Program.Warnings; len(warnings) > 0 {
		t.Errorf("the first picture waited for the second part: %v", warnings)
	}
	r.says("main.lua:3:")
}

func TestAnUnknownPartWaitsForTheSaveThatMakesIt(t *testing.T) {
	r := newRig(t)
	r.write("main.lua", marked(0)+markedPart(10, 2))
	r.start("main.lua", paused(0), func(c *Config) { c.Show.Part = "p20" })
	r.says("there is no part 'p20'; did you mean 'p10'?")
	r.write("main.lua", marked(0)+markedPart(10, 2)+markedPart(20, 2))
	r.shows(20)
}
