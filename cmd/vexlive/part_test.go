package main

import (
	"encoding/json"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var twoParts = map[string]string{
	"a.lua": `scene{ size = {64, 48} } cone{ name = "shared" }:move(1, 0, 0)
part{ name = "first", length = 2, build = function() cube{ name = "box" } end }
part{ name = "second", length = 3, enter = { "fade", 1 }, build = require "second" }`,
	"second.lua": `return function() sphere{ name = "ball", color = "#f80" }:move(0, 0, 1) end`,
}

func TestInspectListsThePartsAndEachNodesOwn(t *testing.T) {
	path := filepath.Join(folderOfFiles(t, twoParts), "a.lua")
	type node struct {
		Name, Part string
		Position   [3]float64
	}
	expect := func(length float64, parts []inspectedPart, nodes []node, flags ...string) {
		t.Helper()
		var got struct {
			Length float64
			Parts  []inspectedPart
			Nodes  []node
		}
		must(t, json.Unmarshal([]byte(succeed(t, append([]string{"inspect", path}, flags...)...).stdout), &got))
		if got.Length != length || !slices.Equal(got.Parts, parts) || !slices.Equal(got.Nodes, nodes) {
			t.Errorf("%v gives %+v", flags, got)
		}
	}
	shared, ball := node{"shared", "", [3]float64{3.5, 0, 0}}, node{"ball", "second", [3]float64{0, 0, 1.5}}
	expect(5, []inspectedPart{{"first", 0, 2}, {"second", 2, 3}}, []node{shared, {Name: "box", Part: "first"}, ball}, "--at", "3.5")
	expect(3, []inspectedPart{{"second", 0, 3}}, []node{shared, ball}, "--at", "1.5", "--part", "second")
}

func TestAPartAloneIsRecordedAsInTheWholeFromItsOwnStart(t *testing.T) {
	path := filepath.Join(folderOfFiles(t, twoParts), "a.lua")
	frames := func(flags ...string) []*image.Paletted {
		return program(invoke).frames(t, path, append(flags, "--fps", "2")...)
	}
	whole, alone := frames(), frames("--part", "second")
	if len(whole) != 10 || len(alone) != 6 {
		t.Fatalf("there are %d frames of the whole and %d of the part", len(whole), len(alone))
	}
	sameFrames(t, whole[6:], alone[2:])
	if differenceOf(whole[4], alone[0]).changed == 0 {
		t.Error("the part alone has its transition")
	}
}

func TestAnUnknownPartIsAUsageError(t *testing.T) {
	t.Chdir(folderOfFiles(t, twoParts))
	for _, line := range []string{"check a.lua", "inspect a.lua", "bench a.lua", "render a.lua -o a.png", "export a.lua -o a.obj"} {
		result := invoke(t, append(strings.Fields(line), "--part", "secnod")...)
		if result.code != 2 || !strings.Contains(result.stderr, "there is no part 'secnod'; did you mean 'second'?") {
			t.Errorf("%s exits with %d and says %q", line, result.code, result.stderr)
		}
	}
}

func TestCheckVisitsEachPartHoweverShort(t *testing.T) {
	dir := folderOfFiles(t, map[string]string{"a.lua": `part{ length = 100.3 }
part{ length = 0.1, build = function() frame(function() error "boom" end) end }
part{ length = 100 }`})
	if result := invoke(t, "check", filepath.Join(dir, "a.lua"), "--size", "16x16"); !strings.Contains(result.stderr, "a.lua:2: boom") {
		t.Errorf("it says %q", result.stderr)
	}
}

func TestEachPartOfTheExampleDrawsOver200Slots(t *testing.T) {
	for _, name := range []string{"furnace", "ocean", "garden", "nebula"} {
		drawn := map[uint8]bool{}
		for _, frame := range program(invoke).frames(t, repository+"/examples/parts.lua", "--part", name, "--fps", "0.5") {
			for _, slot := range frame.Pix {
				drawn[slot] = true
			}
		}
		if len(drawn) <= 200 {
			t.Errorf("%s draws %d", name, len(drawn))
		}
	}
}

func TestInspectCountsParticles(t *testing.T) {
	path := filepath.Join(folderOfFiles(t, map[string]string{
		"a.lua": `part{ length = 1, build = function() particles{ count = 7, place = function(t, i) return i, 0, t end } end }`,
	}), "a.lua")
	type node struct {
		Kind  string
		Count int
	}
	var got struct{ Nodes []node }
	must(t, json.Unmarshal([]byte(succeed(t, "inspect", path).stdout), &got))
	if !slices.Equal(got.Nodes, []node{{"particles", 7}}) {
		t.Errorf("got %+v", got.Nodes)
	}
}
