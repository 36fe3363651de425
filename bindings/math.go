package bindings

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/lucasb-eyer/go-colorful"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/ease"
	"github.com/vexlive/vexlive/engine/noise"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/lua"
)

// Noise of one or two numbers keeps off the lattice, where it is flatter.
const usualNoiseY, usualNoiseZ = 0.37, 0.71

var (
	vectorClass = vecClass()
	easeNames   = ease.Names()
	easing      = choice[ease.Curve](easeNames...)
)

func mathTopic() topic {
	number := func(names ...string) (params []field) {
		for _, name := range names {
			params = append(params, field{name, "number", ""})
		}
		return params
	}
	calls := []call{
		{
			name: "vec", params: []field{{"x?", "number|Vector", ""}, {"y?", "number", ""}, {"z?", "number", ""}}, returns: "Vec",
			doc: "A vector with arithmetic.", example: `cube{}:pos(vec(1, 0, 0) * 3 + vec(0, 0, 1))`,
			run: func(a *args) {
				var v mgl64.Vec3
				if a.count > 0 {
					v = a.vector("the vector")
				}
				a.push(a.newVec(v))
			},
			shortcut: vecShortcut,
		},
		{
			name: "lerp", params: []field{{"a", "any", ""}, {"b", "any", ""}, {"u", "number", ""}}, returns: "any", run: lerp,
			shortcut: numberShortcut(3, [3]float64{}, lerpNumbers),
			doc:      "What lies u of the way from a to b: numbers, vectors or colours.", example: `cube{ color = lerp("#f00", "#00f", 0.25) }`,
		},
		{
			name: "clamp", params: number("x", "low?", "high?"), returns: "number", doc: "x, kept between low and high; 0 and 1.",
			example:  `cube{}:scale(function(t) return clamp(t) end)`,
			shortcut: numberShortcut(1, [3]float64{0, 0, 1}, mgl64.Clamp),
			run: func(a *args) {
				x := a.next("x").number()
				a.pushNumbers(mgl64.Clamp(x, or(a.next("low"), value.number, 0), or(a.next("high"), value.number, 1)))
			},
		},
		{
			name: "smoothstep", params: number("from", "to", "x"), returns: "number", doc: "Goes smoothly from 0 to 1 as x goes from one number to another.",
			example:  `cube{}:scale(function(t) return smoothstep(2, 3, t) end)`,
			shortcut: numberShortcut(3, [3]float64{}, ease.Smoothstep),
			run: func(a *args) {
				from, to, x := a.next("from").number(), a.next("to").number(), a.next("x").number()
				a.pushNumbers(ease.Smoothstep(from, to, x))
			},
		},
		{
			name: "ease", params: []field{{"name", "Easing", ""}, {"u", "number", "clamped to 0 to 1"}}, returns: "number",
			run:     func(a *args) { a.pushNumbers(easing(a.next("easing")).At(a.next("u").number())) },
			doc:     "An easing curve from 0 to 1. The name is `linear`, or `in_`, `out_` or `in_out_` before `quad`, `cubic`, `sine`, `expo`, `back`, `elastic` or `bounce`.",
			example: `cube{}:pos(function(t) return 0, 0, lerp(4, -2, ease("out_bounce", t / 2)) end)`,
		},
		{
			name: "curve", items: "number|number[]", options: splineOptions, returns: "fun(t: number): ...", run: curve,
			doc:     "A spline as a function of t, from time 0. Keys are numbers, or lists of any one width, and it returns as many numbers.",
			example: "camera{ fov = curve{ 60, 20, 90, duration = 6, loop = true } }\ncube{}",
		},
		{
			name: "hash", params: []field{{"...", "number|string", ""}}, returns: "number", run: hash, shortcut: hashShortcut,
			doc:     "A number from 0 up to 1 that looks random, and is always the same for the same arguments.",
			example: `for i = 1, 50 do cube{ size = 0.3 }:pos(8 * hash(i, 1) - 4, 0, 6 * hash(i, 2) - 3) end`,
		},
		{
			name: "noise", params: number("x", "y?", "z?"), returns: "number",
			doc:     "Smooth gradient noise from 0 to 1, with features about 1 apart.",
			example: `sphere{ radius = 3 }:deform(function(t, x, y, z) return vec(x, y, z) * (0.7 + noise(x + t, y, z) / 2) end)`,
			run: func(a *args) {
				a.pushNumbers(noise.Perlin(mgl64.Vec3{a.next("x").number(), or(a.next("y"), value.number, usualNoiseY), or(a.next("z"), value.number, usualNoiseZ)}))
			},
		},
		{
			name: "hsv", params: number("hue", "saturation?", "value?"), returns: "Color",
			doc:     "A colour from a hue in degrees, and a saturation and a value from 0 to 1, which are 1 if left out.",
			example: `for i = 0, 5 do cube{ size = 1, color = hsv(60 * i, 0.8) }:pos(1.5 * i - 4, 0, 0) end`,
			run: func(a *args) {
				share := func(name string) float64 { return mgl64.Clamp(or(a.next(name), value.number, 1), 0, 1) }
				hue := a.next("the hue").number()
				r, g, b := colorful.Hsv(math.Mod(math.Mod(hue, 360)+360, 360), share("the saturation"), share("the value")).RGB255()
				a.push(a.newVec(mgl64.Vec3{float64(r), float64(g), float64(b)}))
			},
		},
	}
	for i := range calls {
		calls[i].anyTime = true
		calls[i].identity = named(calls[i].name)
	}
	return topic{
		title: "Maths", calls: calls, classes: []*class{vectorClass},
		doc: "`math.random` starts from the same seed at every load, and inside a function of t from t and the function, so a scene is the same every time.",
	}
}

func vecShortcut(s *Script) lua.Shortcut {
	return func(args []glua.LValue) glua.LValue {
		var v mgl64.Vec3
		if len(args) != len(v) || !plainNumbers(v[:], args) {
			return nil
		}
		return s.newVec(v)
	}
}

func lerpNumbers(from, to, u float64) float64 { return from + (to-from)*u }

func lerp(a *args) {
	from, to, u := a.next("a"), a.next("b"), a.next("u").number()
	if from.isNumber() {
		a.pushNumbers(lerpNumbers(from.number(), to.number(), u))
		return
	}
	parts := func(v value) []float64 {
		if !v.isText() {
			return listOf(v, value.number)
		}
		c := v.color()
		return []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}[:4-c.A/255]
	}
	first, second := parts(from), parts(to)
	if len(first)+len(second) == 7 && min(len(first), len(second)) == 3 { // a colour with alpha and one without
		first, second = append(first, palette.Size-1)[:4], append(second, palette.Size-1)[:4]
	}
	if len(first) != len(second) {
		a.fail("lerp needs two lists of one length, not of %d and %d", len(first), len(second))
	}
	result := a.L.CreateTable(len(first), 0)
	for i := range first {
		result.Append(glua.LNumber(first[i] + (second[i]-first[i])*u))
	}
	if len(first) == 3 {
		result.Metatable = a.vecMeta
	}
	a.push(result)
}

func curve(a *args) {
	s := spline(a.options(), func(key value) []float64 {
		if key.isNumber() {
			return []float64{key.number()}
		}
		return listOf(key, value.number)
	})
	point := slices.Clone(s.Keys[0])
	identity := func() string { return fmt.Sprint("vex curve ", s) }
	a.push(a.bind(&call{name: "a curve", anyTime: true, identity: identity, run: func(a *args) {
		s.At(a.next("t").number(), point)
		a.pushNumbers(point...)
	}}, nil))
}

func hash(a *args) {
	var sum noise.Hash
	for a.taken < a.count {
		if v := a.next("each argument"); v.isText() {
			sum = sum.WithText(v.text())
		} else {
			sum = sum.WithNumber(v.number())
		}
	}
	a.pushNumbers(sum.Unit())
}

func hashShortcut(s *Script) lua.Shortcut {
	return func(args []glua.LValue) glua.LValue {
		var sum noise.Hash
		for _, arg := range args {
			n, ok := plainNumber(arg)
			if !ok {
				return nil
			}
			sum = sum.WithNumber(n)
		}
		return s.state.Number(sum.Unit())
	}
}
