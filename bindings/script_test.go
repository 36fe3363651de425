package bindings

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
)

func TestEveryCallHasAnExampleThatUsesItAndRuns(t *testing.T) {
	for _, topic := range topics {
		eachCall(topic, func(owner string, c call) {
			t.Run(owner+c.name, func(t *testing.T) {
				if c.doc == "" || !strings.Contains(c.example, c.name) {
					t.Fatal("it lacks a doc or an example")
				}
				p := play(t, c.example)
				p.frame(0)
				p.picture(3)
				if warnings := p.player.Warnings(); len(warnings) > 0 {
					t.Error(warnings)
				}
			})
		})
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for script, want := range map[string]string{
		`torus{ raduis = 1 }`:                            "torus has no option 'raduis'; did you mean 'radius'?",
		`cube{}:rto(1, 2, 3)`:                            "a node has no method or field 'rto'; did you mean 'rot'?",
		`cueb{}`:                                         "did you mean 'cube'?",
		`sky.shdaer{}`:                                   "did you mean 'shader'?",
		`cube{ shade = "gourad" }`:                       "did you mean 'gouraud'?",
		`cube{}.pos(1, 2, 3)`:                            "call it with a colon",
		`cube{}.speed = 1`:                               "cannot set 'speed'",
		`cube(2)`:                                        "takes a table of options",
		`cube{ 2 }`:                                      "2 has no name",
		`cube{}:pos(1, 2)`:                               "pos needs a number for z, not nil",
		`cube{}:pos(1, 2, 3, 4)`:                         "4 is left over",
		`cube{}:pos(0/0, 0, 0)`:                          "finite",
		`cube{}:move{1/0, 0, 0}`:                         "finite",
		`cube{ color = "red" }`:                          "needs a colour",
		`cube{ color = "#12g" }`:                         "needs a colour",
		`cube{ color = "#fff", slots = {1, 2} }`:         "just one of",
		`cube{}:setspeed(1)`:                             "for a node made by stars{}",
		`object{}`:                                       "object needs a mesh",
		`torus{ segments = {1e6, 1e6} }`:                 "2e+12 triangles",
		`texture{ size = 1e5 }`:                          "from 1 to 8192",
		`plasma{ size = 100 }`:                           "such as 128",
		`for i = 1, 1e9 do sphere{ radius = i } end`:     "--memory-limit",
		`mesh{ points = {{0,0,0}}, faces = {{0,1,1}} }`:  "face 1 uses point 0",
		`mesh{ points = {{0,0,0}}, faces = {}, uvs={} }`: "one of uvs for each of the points",
		`palette:setpali(250, 10, "#000", "#fff")`:       "run past the last",
		`ramp(200, "#000") ramp(60, "#000")`:             "the ramp at a.lua:2 took 200",
		`model "none.obj"`:                               "cannot find the file none.obj",
		`cube{}:follow "two.vue"`:                        "2 tracks (ship, wing)",
		`cube{}:follow{ "two.vue", track = "wnig" }`:     "did you mean 'wing'?",
		`genTop("0 0 0", "1 0 0", "1 1 0")`:              "repeat one for a triangle",
		`sky.shader{ texture = plasma{}, blend = {1,2}}`: "not a blend factor",
		`texture{ pixel = function() end }`:              "must return a colour",
	} {
		_, err := tryLoad(t, "\n"+script, Options{MemoryLimit: 8 << 20})
		if err == nil || !strings.HasPrefix(err.Error(), "a.lua:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", script, err, want)
		}
	}
	if _, err := tryLoad(t, `bricks "bad.brk"`, Options{}); err == nil || !strings.HasPrefix(err.Error(), "bad.brk:2: ") {
		t.Errorf("a damaged file: got %v", err)
	}
}

func TestAFailingFunctionOfTLeavesTheRestOfTheFrame(t *testing.T) {
	for body, want := range map[string]string{
		`error("late")`:          "late",
		`return 0/0, 0, 0`:       "finite",
		`return 1`:               "must return a number for y",
		`cube{}`:                 "cannot be called from a function of t",
		`a:pos(1, 1, 1)`:         "cannot be called from a function of t",
		`return a:position(t)`:   "depends on itself",
		`while true do end`:      "",
		`knob("new", 0, 0, 1)`:   "is new",
		`held:pixel(0, 0, "#f")`: "only while a frame function runs",
		`pcall(string.rep, "x", 1e12) while true do end`: "",
	} {
		script := "frame(function(_, s) held = s end)\na = cube{}:pos(function(t) if t > 5 then " + body + " end return t, 0, 0 end)\n" +
			"cube{}:pos(function(t) return t, 0, 0 end)"
		p, err := tryLoad(t, script, Options{FrameLimit: 300 * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		p.frame(2)
		p.try(6)
		frame := p.try(7)
		if len(frame.Errors) != 1 || !strings.HasPrefix(frame.Errors[0].Error(), "a.lua:2: ") || !strings.Contains(frame.Errors[0].Error(), want) {
			t.Errorf("%s: got %v", body, frame.Errors)
		}
		if broken, sound := frame.Poses[0].World.Position[0], frame.Poses[1].World.Position[0]; broken != 2 || sound != 7 {
			t.Errorf("%s: the nodes are at %g and %g", body, broken, sound)
		}
	}
}

func TestVerbsReachTheEngine(t *testing.T) {
	for verbs, want := range map[string]mgl64.Vec3{ // where the point (0, 1, 0) is at 2 s
		`:pos{1, 2, 3}`: {1, 3, 3},
		`:pos(vec(1, 2, 3)):move(1, 0, 0):accel{0, 0, 1}`:      {3, 3, 5},
		`:at(1):smove(0.5, 1, 0, 0, 2, 0, 0)`:                  {2, 1, 0},
		`:at(beat(2)):move(1, 0, 0)`:                           {1, 1, 0},
		`:pos(function(t) return { x = t, y = 0, z = 0 } end)`: {2, 1, 0},
		`:pos(curve{ {0, 0, 0}, {8, 0, 0}, duration = 4 })`:    {4, 1, 0},
		`:at(1):spline{ {0, 0, 0}, {3, 0, 0}, {9, 0, 0} }`:     {3, 1, 0},
		`:rot(0, 0, 45)`:    {-1, 0, 0},
		`:aaccel(45, 0, 0)`: {0, 0, 1},
		`:angle(function(t) return 0, 0, 90 * t end)`: {0, -1, 0},
		`:hpr(90, 45, 0)`: {1, 0, 0},
		`:ypr(function(t) return 90, 45 * t, 0 end)`:                {0, 0, 1},
		`:matrix(1, 5, 0, 0, 6, 0, 0, 7, 1)`:                        {5, 6, 7},
		`:matrix(function(t) return {{1,t,0},{0,1,0},{0,0,1}} end)`: {2, 1, 0},
		`:scale(3)`:                                              {0, 3, 0},
		`:scale(function(t) return t end)`:                       {0, 2, 0},
		`:look_at(0, 0, 9)`:                                      {0, 0, 1},
		`:move(-1, 0, 0):look_ahead()`:                           {-3, 0, 0},
		`:grid(1, 2, 5, 1)`:                                      {0, 2, 2},
		`:follow "flyby.vue"`:                                    {2, 2, 0},
		`:follow{ "flyby.vue", loop = true }`:                    {1, 1, 0},
		`:follow{ "flyby.vue", append = "two.vue" }`:             {3, 1, 0},
		`:follow{ "flyby.vue", append = {{"two.vue", "wing"}} }`: {4, 1, 0},
		`:follow{ "flyby.vue", fps = 0.4 }`:                      {1, 1, 0},
	} {
		if got := play(t, "group{}"+verbs).frame(2).Poses[0].World.Apply(mgl64.Vec3{0, 1, 0}); got.Sub(want).Len() > 1e-6 {
			t.Errorf("%s: got %v, want %v", verbs, got, want)
		}
	}
}

func TestWhatScriptsCompute(t *testing.T) {
	for expression, want := range map[string]string{
		`vec(1, 2, 3) * 2 - {1, 1, 1}, -vec(1, 0, 0).x, vec(1, 2, 3) == vec{1, 2, 3}`:      "1 3 5\t-1\ttrue",
		`vec(3, 4, 0):length(), vec(1, 0, 0):cross{0, 1, 0}, vec(0, 0, 9):unit()`:          "5\t0 0 1\t0 0 1",
		`lerp(1, 3, 0.25), lerp("#000", {200, 100, 0}, 0.5), lerp("#0000", "#fff", 1)[4]`:  "1.5\t100 50 0\t255",
		`clamp(7), clamp(-7, -2, 2), smoothstep(2, 4, 3), hsv(-240), ease("in_quad", 0.5)`: "1\t-2\t0.5\t0 255 0\t0.25",
		`hash(1, "a") == hash(1, "a"), hash(1, 2) == hash(2, 1), noise(1, 2, 3)`:           "true\tfalse\t0.5",
		`image("LOGO.PNG"):get(1, 1)`:                                                           "255\t255\t255\t100",
		`ramp(16, "#000").base, ramp(4, "#000").base`:                                           "240\t236",
		`vex.cube == cube, cube{ size = {1, 2, 3} }.mesh.size, bricks("set.brk").plate2x4.size`: "true\t1 2 3\t2 4 1",
		`cube{ parent = group{}:move(0, 0, 1) }:pos(1, 0, 0):position(3)`:                       "1\t0\t3",
		`knob("a", 2, 0, 9), knob("a"), fft(1, "bass"), fft(1, 32)`:                             "2\t2\t0\t0",
	} {
		if got := play(t, "print("+expression+")").printed.String(); got != want+"\n" {
			t.Errorf("%s: got %q, want %q", expression, got, want)
		}
	}
}

func TestRandomDependsOnlyOnTheTimeAndTheFunction(t *testing.T) {
	const script = `print(math.random())
		local function wander() return math.random(), 0, 0 end
		local a = cube{}:pos(wander)
		cube{}:pos(wander)
		cube{}:pos(function(t) return a:position(t), math.random(), 0 end)`
	first, second := play(t, script), play(t, script)
	want := slices.Clone(first.frame(1).Poses)
	later := slices.Clone(second.frame(2).Poses)
	alone, _ := second.Scene.Nodes[2].Motion.World(1)
	if !slices.Equal(second.frame(1).Poses, want) || alone != want[2].World || first.printed.String() != second.printed.String() {
		t.Error("two loads differ")
	}
	if want[0] == want[1] || want[0] == later[0] {
		t.Error("two nodes, or two times, got the same number")
	}
}

func TestAChainOfFollowersCallsEachFunctionOnce(t *testing.T) {
	p := play(t, `local last = group{}
		for i = 1, 40 do
			local leader = last
			last = group{}:pos(function(t) print(i) return leader:position(t) + 1, leader:position(t), 0 end)
		end`)
	p.frame(0)
	if calls := strings.Count(p.printed.String(), "\n"); calls != 40 {
		t.Errorf("%d calls", calls)
	}
}

func TestKnobsTakeTheHostsValuesWithinTheirRange(t *testing.T) {
	p, err := tryLoad(t, `print(knob("a", 1, 0, 5), knob("b", 1, 0, 5, 1))`, Options{Knobs: map[string]float64{"a": 2.5, "b": 9}})
	if err != nil || p.printed.String() != "2.5\t5\n" || len(p.Scene.Warnings) != 1 || p.Knobs[1].Step != 1 {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestLikelySlipsAreWarnedOfOnce(t *testing.T) {
	for script, want := range map[string]string{
		`for i = 1, 3 do cube{}:smove(1, 1, 0, 0):smove(1, 2, 0, 0) end`: "put :at(1) between them",
		`for i = 1, 3 do image "gone.png" end`:                           "gone.png is missing",
		`scene{ bpm = 90, length = beat(8) }`:                            "before bpm was set",
		`cube{ color = "#f008" }`:                                        "alpha of a material's color is not used",
		`scene{ music = "gone.mp3" }`:                                    "gone.mp3 is missing",
	} {
		if warnings := play(t, script).Scene.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].Error(), want) {
			t.Errorf("%s: got %v", script, warnings)
		}
	}
}

func TestAModuleIsFoundInAnotherLetterCaseAndNamedAsItIs(t *testing.T) {
	if _, err := tryLoad(t, `require "art.mod"`, Options{}); err == nil || !strings.HasPrefix(err.Error(), "Art/Mod.lua:1: ran") {
		t.Errorf("got %v", err)
	}
}

func TestTheBodyOfABRKWorksInABrick(t *testing.T) {
	p := play(t, `brick("b", function(p)
		p[1] = "0 0 3"; p[2] = {2, 0, 3}; p[3] = "9 9 9"; p[3] = "2 1 3";
		genQuad(p[1] - 3, p[2] - 2.5, p[3] + 1, "0 1 3" - 1);
	end)
	assert("1" + 1 == 2 and not pcall(function() return "0 1 3" - 1 end))`)
	if got, want := p.Scene.Bricks[0].Calls[0].Points, [4]mgl64.Vec3{{0, 0, 0}, {2, 0, 0.5}, {2, 1, 4}, {0, 1, 2}}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnplacedBricksAreShownWithTheirNames(t *testing.T) {
	p := play(t, `genPrimBrick(1, 1, 5) brick("wide", function() genPrimBrick(4, 1, 5) end) scene{ plate = 1 }`)
	var labels []string
	for _, node := range p.Scene.Nodes {
		_, high := node.Mesh.Bounds()
		labels = append(labels, fmt.Sprint(node.Label, high))
	}
	if want := []string{"a[1 1 5]", "wide[4 1 5]"}; !slices.Equal(labels, want) {
		t.Errorf("got %v, want %v", labels, want)
	}
}

func TestASteadyFrameWithoutLuaAllocatesNothing(t *testing.T) {
	p := play(t, `stars{} sky.dome{ shader = sineplasma{} } camera{ depth = "objects" }:look_at(cube{ mirror = true }:rot(9, 9, 9):setcut(1))
		torus{ texture = sineplasma{}, transparent = 1 }:spline{ {0, 0, 0}, {1, 2, 3} } ramp(9, "#f00"):cycle(3) palette:fade(9, "#fff")`)
	if allocations := testing.AllocsPerRun(20, func() { p.player.Frame(engine.Shot{Time: 1}) }); allocations > 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}

func TestAStringThatIsANumberStaysOneInAndAfterABrick(t *testing.T) {
	p := play(t, `local function sums() print("2" + 1, "010" + 0, 5 - "0x2", "1" + "1", "3" * "010") end
		sums()
		brick("b", function()
			sums()
			brick("inner", function() genPrimBrick(1, 1, 1) end)
			print("1 0 3" - 2, "1 0 3" + "1 1 1")
		end)
		pcall(brick, "failing", error)
		sums()
		print(pcall(function() return "1 0 3" - 2 end))`)
	const sums = "3\t10\t3\t2\t30\n"
	want := sums + sums + "1 0 1\t2 1 4\n" + sums + "false\ta.lua:10: attempt to perform arithmetic on a string value\n"
	if got := p.printed.String(); got != want {
		t.Errorf("it printed\n%s", got)
	}
}

func TestAScriptForAnotherToolIsToldWhatToWrite(t *testing.T) {
	for script, want := range map[string]string{
		"\nfunction TIC() cls(0) end":                    "a.lua:2: vexlive never calls TIC, as TIC-80 does",
		"function _init() end\nfunction _draw() end":     "a.lua:2: vexlive never calls _draw, as PICO-8 does",
		"love = {}\nfunction love.draw() end":            "a.lua:2: vexlive never calls love.draw, as LÖVE does",
		"\nfunction love.draw() end":                     "a.lua:2: attempt to index global 'love' (a nil value); this is vexlive, not LÖVE",
		"function TIC() end frame(function() TIC() end)": "",
	} {
		p, err := tryLoad(t, script, Options{})
		if err == nil && len(p.Scene.Warnings) > 0 {
			err = p.Scene.Warnings[0]
		}
		if want == "" && err != nil || want != "" && (err == nil || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), frameAdvice)) {
			t.Errorf("%s\n got %v\nwant %s", script, err, want)
		}
	}
	_, advised, _ := strings.Cut(frameAdvice, "write ")
	if len(play(t, advised).Scene.Overlays) != 1 {
		t.Error("the advice draws nothing")
	}
}
