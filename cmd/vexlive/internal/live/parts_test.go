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

// BenchmarkEnteringParts plays through a new scene's parts, each of which has a sky and glass to fit, as fast as it can.
func BenchmarkEnteringParts(b *testing.B) {
	const script = `scene{ size = {640, 360}, length = 99 }
		for i = 1, 5 do part{ length = 0.6, build = function()
			sky.dome{ shader = plasma{ seed = i + 9 * %d, colors = { hsv(70 * i), "#fff" } } }
			torus{ segments = {256, 64 + i}, color = hsv(50 * i) } cube{ transparent = 1 }
		end } end`
	var longest, longestEntry float64
	for round := 0; b.Loop(); round++ {
		r := playing(b, fmt.Sprintf(script, round))
		for last := r.picture.Time; last < 3; {
			r.until("a later picture", func() bool { return r.picture.Time > last })
			program := r.picture.Program
			gap := r.picture.Time - last
			longest = max(longest, gap)
			if program.PartAt(r.picture.Time) != program.PartAt(last) {
				longestEntry = max(longestEntry, gap)
			}
			last = r.picture.Time
		}
	}
	b.ReportMetric(1000*longest, "ms-longest-gap")
	b.ReportMetric(1000*longestEntry, "ms-longest-entry")
}
