package main

import (
	"strings"
	"testing"
)

func TestEachCommandNamesTheLineOfAFaultInAnEffect(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.lua": "local list = {1}\neffect{ pixel = function(t, x)\nreturn 2 * list[x + 1] end }"}))
	for _, command := range []string{"render a.lua -o a.png", "check a.lua", "bench a.lua"} {
		if got := invoke(t, strings.Fields(command)...); got.code != 1 || !strings.HasPrefix(got.stderr, "a.lua:3: ") {
			t.Errorf("%s exits with %d, and says %q", command, got.code, got.stderr)
		}
	}
}

func TestARecordingHasTheExactStepsAtAnyRate(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.lua": `scene{ size = {2, 1} }
		local count = buffer{ size = 1, rate = 10, pixel = function(t, x, y, last) return last:get(0, 0) + 1 end }
		effect{ feedback = true, pixel = function(t, x, y, screen) return x == 0 and count:get(0, 0) or screen.last:slot(x, y) + 1 end }`}))
	frames := program(invoke).frames(t, "a.lua", "--from", "1", "--to", "2", "--fps", "7")
	if len(frames) != 7 {
		t.Fatalf("there are %d frames", len(frames))
	}
	for i, frame := range frames {
		step := 60 + 60*i/7
		if want := [2]uint8{uint8(step/6 + 1), uint8(step + 1)}; [2]uint8(frame.Pix) != want {
			t.Errorf("frame %d has the slots %v, want %v", i, frame.Pix, want)
		}
	}
}
