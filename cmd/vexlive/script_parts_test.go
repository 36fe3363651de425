package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/engine"
)

const demoOfThreeParts = `scene{ bpm = 140, background = "#012" }
local fire = ramp(24, "#100", "#f61", "#ffd")
fire:at(1):fade(1.9, "#000", "#0ff")
local stripes = texture{ size = 4, pixel = function(x) return x < 2 and "#840" or "#fc8" end }
local night = sky.shader{ texture = plasma{ size = 8, colors = {"#002", "#446"} } }
local hub = cube{ name = "part", size = 1, ramp = fire }:rot(0, 0, 40):at(2):move(0.3, 0, 0)
local gem = mesh{ points = {{0, 0, 0}, {2, 0, 0}, {0, 0, 2}}, faces = {{1, 2, 3, material = material{ texture = stripes }}} }
local plate
part{ name = 'a "]] \n end', length = beat(4), enter = { "wipe", 0.5 }, ambient = 0.5, build = function()
  local own = ramp(32, "#000", "#4cf"):cycle(9)
  palette:setpali(40, 8, "#000", "#f0f"):at(1):fade(0.5, "#fff", 0.4)
  torus{ segments = 12, parent = hub, texture = plasma{ size = 8, ramp = own } }
  object{ mesh = gem }:pos(-4, 0, 0)
  cone{ segments = 5, slots = {40, 8} }:pos(3, 0, 2)
  plate = brick("plate", function() genPrimBrick(2, 2, 1) end)
  sky.cube{ shader = night }:at(1):disable()
end }
part{ name = "b", length = beat(5), enter = { "fade", 1 }, background = "#300", build = function(length)
  palette:setpali(200, 32, "#0f0")
  local eye = camera{}:pos(3, -9, 2)
  eye:look_at(sphere{ segments = 8, ramp = ramp(16, "#000", "#ff0") }:pos(2, 0, 0):at(length - 1):move(0, 0, 2))
  light{}:pos(0, -6, 5)
  object{ mesh = gem }:pos(-3, 0, 1)
  object{ mesh = plate, color = "#0c0" }:pos(0, 0, -3)
  brick("spare", function() genPrimBrick(1, 1, 3) end)
  hub:at(0.5):scale(2)
end }
part{ length = 1, enter = { "dissolve", 1 }, build = function() sky.cube{ shader = night } stars{} end }
palette:at(3):fade(1, "#f00", 0.3)
`

func (c conversion) mustKeepParts(t *testing.T) {
	t.Helper()
	outline := func(s *engine.Scene) (parts []string) {
		for _, p := range s.Parts {
			parts = append(parts, fmt.Sprint(p.Name, p.Start-s.From, p.Length, p.Enter))
		}
		return append(parts, fmt.Sprint(s.Length))
	}
	if want, got := outline(c.from.Scene), outline(c.to.Scene); !reflect.DeepEqual(want, got) {
		t.Errorf("the parts are %q, not %q", got, want)
	}
}

// mustPlayAlike compares slots too, so that a ramp cannot move unseen.
func (c conversion) mustPlayAlike(t *testing.T, step float64) {
	t.Helper()
	if len(c.Losses) > 0 {
		t.Errorf("lost %v", c.Losses)
	}
	c.mustKeepParts(t)
	times := timesUpTo(c.from.Scene.Length, step)
	samePictures(t, c.from, c.to, 0, times)
	for _, at := range times {
		if c.from.Player.Palette(at) != c.to.Player.Palette(at) {
			t.Fatalf("at %g s the palette differs, in:\n%s", at, c.text)
		}
	}
}

func TestAScriptKeepsItsPartsInLua(t *testing.T) {
	c := convertTextToLua(t, "a.lua", demoOfThreeParts)
	c.mustPlayAlike(t, 0.23)
	c.mustSay(t, `scene{ bpm = 140, background = "#012" }`, `, enter = {"fade", 1}, background = "#300", build = function()`,
		"\n  brick(\"spare\"", "\nlocal plate = brick(")
	for _, once := range []string{"= sky.shader", "= image ", "points = { {0, 0, 0}, {2, 0, 0}"} {
		if count := strings.Count(c.text, once); count != 1 {
			t.Errorf("%q, which parts share, is written %d times", once, count)
		}
	}
}

func TestASharedRampKeepsItsSlotsAmongTheParts(t *testing.T) {
	const parts = `local first = cube{ size = 1, ramp = ramp(8, "#000", "#fff") }
		local eye
		part{ length = 1, build = function() eye = camera{} cone{ parent = first, ramp = ramp(32, "#000", "#f00") } end }
		local later = ramp(16, "#000", "#0f0")
		local second = cube{ size = 1, ramp = later }:pos(3, 0, 0)
		sky.cube{ shader = plasma{ size = 8, ramp = later } }
		part{ length = 1, build = function() cone{ parent = second, ramp = ramp(64, "#000", "#00f") } end }
		cube{ size = 1, ramp = ramp(16, "#000", "#ff0") }:pos(-3, 0, 0)
		`
	convertTextToLua(t, "a.lua", parts).mustPlayAlike(t, 1)

	// No order of statements gives this one both its target and its slots.
	c := convertTextToLua(t, "a.lua", parts+"eye:look_at(second)")
	if got := fmt.Sprint(c.Losses); !strings.Contains(got, "a.lua:4: this ramp gets other slots") {
		t.Errorf("the losses are %s", got)
	}
	samePictures(t, c.from, c.to, 0, []float64{0.5, 1.5})
}

// convertPartToLua is convertTextToLua with --part.
func convertPartToLua(t *testing.T, text, part string) (c conversion, told string) {
	t.Helper()
	dir := folderOfFiles(t, map[string]string{"a.lua": text})
	c.path = filepath.Join(t.TempDir(), "out.lua")
	told = succeed(t, "export", filepath.Join(dir, "a.lua"), "--part", part, "-o", c.path).stderr
	options := patient
	options.Part = part
	var err error
	if c.from, err = show.Load(t.Context(), disk.NewFolder(dir), "a.lua", options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.from.Close)
	c.to = showAt(t, c.path)
	c.text = textAt(t, c.path)
	return c, told
}

func TestAPartAloneHasTheSharedThingsAsFarOnAsTheyWere(t *testing.T) {
	c, told := convertPartToLua(t, demoOfThreeParts, "b")
	if told != "" {
		t.Errorf("it says %s", told)
	}
	c.mustKeepParts(t)
	samePictures(t, c.from, c.to, 0, timesUpTo(2.1, 0.23))
}

func TestWhatRunsByItselfIsNamedWhenAPartIsTakenAlone(t *testing.T) {
	const demo = "ramp(8, '#000', '#fff'):cycle(3)\nstars{}\nsky.dome{ shader = sky.shader{ texture = plasma{}, scroll = {0.1, 0} } }\n" +
		"part{ name = 'a', length = 1 } part{ name = 'b', length = 1, build = function() stars{} end }"
	for part, want := range map[string]int{"a": 0, "b": 3} {
		if _, told := convertPartToLua(t, demo, part); strings.Count(told, "starts afresh") != want {
			t.Errorf("of part %s it says %s", part, told)
		}
	}
}

func TestPartsStayWithinLuasLimits(t *testing.T) {
	c := convertTextToLua(t, "many.lua", `
		local shared = {}
		for i = 1, 130 do shared[i] = group{}:pos(i / 20 - 3, 0, 0) end
		local ball = sphere{ segments = 12, radius = 0.2 }.mesh
		for p = 1, 2 do
			part{ length = 1, build = function()
				for i = 1, 260 do object{ mesh = ball, parent = shared[i % 130 + 1] }:pos(0, p, i / 50 - 2) end
			end }
		end`)
	c.mustPlayAlike(t, 1)
	// Our Lua allows more than the standard one does.
	chunk, err := parse.Parse(strings.NewReader(c.text), "")
	if err != nil {
		t.Fatal(err)
	}
	script, err := glua.Compile(chunk, "")
	if err != nil || len(script.FunctionPrototypes) != 2 {
		t.Fatalf("it does not compile to two build functions: %v", err)
	}
	for _, build := range script.FunctionPrototypes {
		if build.NumUpvalues > 60 || len(build.DbgLocals) > 200 {
			t.Errorf("a part has %d upvalues and %d locals", build.NumUpvalues, len(build.DbgLocals))
		}
	}
}
