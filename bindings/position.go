package bindings

import (
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/format/vue"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

var (
	vectorParams = []field{{"x", "number|Vector", ""}, {"y?", "number", ""}, {"z?", "number", ""}}
	movingParams = []field{{"x", "number|Vector|VectorFunction", ""}, {"y?", "number", ""}, {"z?", "number", ""}}

	splineOptions = []field{
		{"duration", "number", "from the first key to the last or, in a loop, back to the first; a second a key"},
		{"tension", "number", "-1 (loose) to 1 (straight); 0"},
		{"continuity", "number", "-1 to 1; away from 0 the keys become corners"},
		{"bias", "number", "-1 (turn before a key) to 1 (after it); 0"},
		{"loop", "boolean", "close the curve and repeat it; otherwise the ends hold"},
	}
)

func (a *args) addKey(verb motion.Verb) {
	a.spend(keyCost)
	c := self[nodeCursor](a)
	key := motion.Key{Time: a.nodeTime(), Verb: verb, Source: a.where()}
	if lead := a.lead(c.owner); lead != 0 {
		key = key.Retimed(key.Time, func(t float64) float64 { return t - lead })
	}
	c.thing.Motion.Add(key)
}

// verb declares a method that adds the key which parse reads.
func verb(name string, params []field, doc, example string, parse func(*args) motion.Verb) call {
	return call{name: name, params: params, returns: "Node", doc: doc, example: example, run: func(a *args) {
		a.addKey(parse(a))
		a.chain()
	}}
}

func withOptions(c call, items string, options []field) call {
	c.items, c.options = items, options
	return c
}

func (a *args) givenFunction() bool { return a.peek().Type() == glua.LTFunction }

func (a *args) vectorFunction() func(float64) (mgl64.Vec3, error) {
	return ofTime(a.next("the function"), 3, vectorResult)
}

func positionMethods() []call {
	return []call{
		verb("pos", movingParams, "Places the node, and stops it.",
			`cube{}:pos(function(t) return 3 * math.cos(t), 0, 2 * math.sin(t) end)`, func(a *args) motion.Verb {
				if a.givenFunction() {
					return motion.PosFunc(a.vectorFunction())
				}
				return motion.Pos(a.vector("the position"))
			}),
		verb("move", vectorParams, "Sets the velocity, and ends any acceleration.", `cube{}:pos(-5, 0, 0):move(1, 0, 0)`,
			func(a *args) motion.Verb { return motion.Move(a.vector("the velocity")) }),
		verb("accel", vectorParams, "Sets the acceleration.", `sphere{}:move(0, 0, 6):accel(0, 0, -9.8)`,
			func(a *args) motion.Verb { return motion.Accel(a.vector("the acceleration")) }),
		verb("smove", []field{{"duration", "number", ""}, {"position", "Vector|number", ""}, {"...", "Vector|number", "the velocity on arrival; at rest"}},
			"Moves smoothly from the present position and velocity to the given ones, and then carries on at that velocity.",
			`cube{}:pos(0, 50, 0):at(1):smove(3, {0, 0, 0})`, func(a *args) motion.Verb {
				move := motion.SMove{Duration: a.next("the duration").notNegative(), To: a.vector("the position")}
				if a.peek() != glua.LNil {
					move.Velocity = a.vector("the velocity")
				}
				return move
			}),
		withOptions(verb("spline", nil, "Runs along a Kochanek-Bartels spline through the points, from the cursor's time.",
			`cube{}:spline{ {-4, 0, 0}, {0, 5, 2}, {4, 0, 0}, duration = 6, loop = true }`, func(a *args) motion.Verb {
				return motion.Path{Spline: spline(a.options(), func(key value) []float64 { point := key.vector(); return point[:] })}
			}), "Vector", splineOptions),
		withOptions(verb("follow", nil, "Plays a track of a .vue file, position and matrix, from the cursor's time.",
			`cone{}:follow{ "flyby.vue", track = "ship", loop = true }`, follow), "string", []field{
			{"track", "string", "its name; needed where the file has several"},
			{"append", "string|(string|string[])[]", `files to play after it, each a name or {"file", "track"}`},
			{"fps", "number", "the level's FRAME_RATE; it plays at the rate that the game really makes of that"},
			{"loop", "boolean", "start again at the end; otherwise the last frame holds"},
			{"smooth", "boolean", "blend between frames, where the game steps"},
		}),
		{
			name: "position", params: []field{{"t", "number", ""}}, returns: "number, number, number", anyTime: true,
			doc: "Where the node is at t, in world space, as three numbers: `vec(node:position(t))` makes a vector. A node that depends on its own position is an error.",
			example: "local leader = sphere{}:move(1, 0, 0)\n" +
				"cube{ size = 1 }:pos(function(t) return leader:position(t - 2) end)",
			run: func(a *args) {
				c := self[nodeCursor](a)
				position, err := c.thing.Motion.WorldPosition(or(a.next("t"), value.number, c.time) + a.lead(c.owner))
				a.check(err)
				a.pushNumbers(position[:]...)
			},
		},
	}
}

func spline(o table, key func(value) []float64) *motion.Spline {
	s := &motion.Spline{}
	for _, item := range o.items("a key") {
		if s.Keys = append(s.Keys, key(item)); len(s.Keys[len(s.Keys)-1]) != len(s.Keys[0]) {
			o.fail("%s's key %d has %d numbers, but its first has %d", o.name, len(s.Keys), len(s.Keys[len(s.Keys)-1]), len(s.Keys[0]))
		}
	}
	if len(s.Keys) == 0 {
		o.fail("%s needs at least one key", o.name)
	}
	read(&s.Loop, o.get("loop"), value.flag)
	read(&s.Tension, o.get("tension"), value.number)
	read(&s.Continuity, o.get("continuity"), value.number)
	read(&s.Bias, o.get("bias"), value.number)
	spans := max(len(s.Keys)-1, 1)
	if s.Loop {
		spans = len(s.Keys)
	}
	s.Duration = or(o.get("duration"), value.positive, float64(spans))
	return s
}

func follow(a *args) motion.Verb {
	o := a.options()
	wanted := or(o.named("track", 2), value.text, "")
	first := a.loadTrack(o.item(1, "the file").text(), wanted, false)
	f := motion.Follow{Name: first.Name, Frames: first.Frames, Rate: vue.Rate(or(o.get("fps"), between(0.01, 145.5), 0))}
	read(&f.Loop, o.get("loop"), value.flag)
	read(&f.Smooth, o.get("smooth"), value.flag)
	var parts []value
	if v := o.get("append"); v.isText() {
		parts = []value{v}
	} else if v.given() {
		parts = v.list()
	}
	for _, part := range parts {
		var track vue.Track
		if part.isText() {
			track = a.loadTrack(part.text(), first.Name, true)
		} else {
			entry := part.options("append", []field{{name: "track"}}, true)
			track = a.loadTrack(entry.item(1, "the file").text(), or(entry.named("track", 2), value.text, ""), false)
		}
		f.Frames = slices.Concat(f.Frames, track.Frames)
	}
	a.spend(float64(len(f.Frames)) * 96)
	return f
}

// loadTrack finds a track by name. With no name, or with orOnly, a file's only track serves.
func (a *args) loadTrack(name, wanted string, orOnly bool) vue.Track {
	tracks := loadFile(a, name, streamed(vue.Decode))
	var names []string
	for _, track := range tracks {
		if strings.EqualFold(track.Name, wanted) {
			return track
		}
		names = append(names, track.Name)
	}
	switch {
	case len(tracks) == 1 && (wanted == "" || orOnly):
		return tracks[0]
	case wanted == "":
		a.fail("%s has %d tracks (%s); choose one with track = \"name\"", path.Base(name), len(tracks), strings.Join(names, ", "))
	}
	a.fail("%s has no track '%s'%s", path.Base(name), wanted, didYouMean(wanted, names))
	return vue.Track{}
}

func (s *Script) warnOfTwinSMoves() {
	for _, node := range s.Scene.Nodes {
		var last *motion.Key
		for _, key := range node.Motion.Keys() {
			if _, ok := key.Verb.(motion.SMove); !ok {
				continue
			}
			if last != nil && last.Time == key.Time {
				s.warn(source.Problemf(key.Source,
					"two smoves start at %g s, and only the last counts; to make one follow the other, put :at(%g) between them", key.Time, last.End()))
			}
			last = &key
		}
	}
}
