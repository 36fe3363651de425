package bindings

import (
	"io/fs"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/skytext"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

type skyCursor = cursor[[]*sky.Object]

const shaderType = "Shader|Texture|string"

var passOptions = []field{
	{"texture", "Texture|string", "a texture, or a picture's file"},
	{"scroll", "Pair", "repeats a second"},
	{"blend", "boolean|string[]", `{source, destination}, by OpenGL's names; true is {"GL_SRC_ALPHA", "GL_ONE_MINUS_SRC_ALPHA"}`},
	{"depth", "boolean|string", `an OpenGL comparison; true is "GL_LEQUAL"`},
	{"alpha", "boolean|[string, number]", `{comparison, 0 to 1}; true is {"GL_GREATER", 0.666}`},
	{"color", "Color", "what modulate multiplies by"},
	{"modulate", "boolean", ""},
}

func skyTopic() topic {
	const clouds = `sky.dome{ shader = plasma{} }`
	shaderClass = class{name: "Shader", doc: "The passes of a sky object."}
	skyClass = class{name: "Sky", doc: "A sky object, or all those of a file. Modifiers act about the origin, in the order written.", methods: []call{
		atMethod[[]*sky.Object](&skyClass, "Sky", clouds+`:at(4):disable()`),
		modifier("scale", sky.Scale, "Stretches it. One number serves for all three axes.", clouds+`:scale(4, 4, 1)`),
		modifier("translate", sky.Translate, "Moves it.", clouds+`:translate(0, 0, -0.2)`),
		modifier("rotate", sky.Rotate, "Turns it about X, then Y, then Z.", `sky.face{ shader = plasma{} }:rotate(90, 0, 0)`),
		{name: "enable", returns: "Sky", doc: "Shows it.", example: clouds + `:disable():at(2):enable()`, run: switchSky(true)},
		{name: "disable", returns: "Sky", doc: "Hides it.", example: clouds + `:at(2):disable()`, run: switchSky(false)},
	}}
	shader := field{"shader", shaderType, "a texture or a file stands for a shader of one pass"}
	sides := []field{{"shader", shaderType, "for each side that is not named"}}
	for side, axis := range []string{"-Y", "+Y", "-X", "+X", "+Z", "-Z"} {
		sides = append(sides, field{sky.Side(side).String(), shaderType, "the side at " + axis})
	}
	return topic{
		title: "Sky", classes: []*class{&skyClass, &shaderClass},
		doc: "The sky is centred on the camera and lies behind everything. Objects are drawn in the order made, and their passes are blended in true colour.",
		calls: []call{
			{
				name: "sky.shader", items: "Pass|Texture|string", options: passOptions, returns: "Shader",
				doc: "Makes a shader of 1 to 8 passes. Each is a table of the options below; a lone pass may stand in the shader's own table.",
				example: "local clouds = sky.shader{\n  { texture = plasma{ colors = {\"#24a\", \"#6af\"} } },\n" +
					"  { texture = plasma{ seed = 2, colors = {\"#fff0\", \"#fff0\", \"#fff\"} }, blend = true, scroll = {0.05, 0} },\n}\nsky.dome{ shader = clouds }",
				run: func(a *args) { a.push(a.handle(&shaderClass, newShader(a.options()))) },
			},
			{
				name: "sky.cube", options: sides, returns: "Sky", run: skyCube,
				doc: "A box 2 units a side, with its pictures placed as in Quake 2. A side with no shader stays open.", example: `sky.cube{ shader = plasma{}, dn = "logo.png" }`,
			},
			{
				name: "sky.face", returns: "Sky", run: skyFace,
				options: []field{shader, {"vertices", "{ xyz: Vector, st: Pair }[]", "a convex polygon; t = 0 is the bottom of the picture"}},
				doc:     "A polygon or, with no vertices, the bottom of the cube.", example: `sky.face{ shader = "logo.png" }:rotate(0, 0, 90):rotate(90, 0, 0):translate(0, 4, 0)`,
			},
			{
				name: "sky.dome", returns: "Sky", run: skyDome,
				options: []field{shader, {"polys", "Pair", "{rings, sectors}; {4, 8}"}, {"s", "Pair", "the range of s across it, seen as a disk; {0, 1}"}, {"t", "Pair", "likewise"}},
				doc:     "The unit hemisphere over +Z.", example: `sky.dome{ shader = plasma{}, polys = {8, 24}, s = {0, 3}, t = {0, 3} }`,
			},
			{
				name: "sky.gradient", items: "Color", returns: "Sky", run: skyGradient,
				options: []field{{"below", "Color", "under the horizon; the last colour"}},
				doc:     "A cube whose colours run from straight up down to the horizon.", example: `sky.gradient{ "#124", "#46a", "#fb8", below = "#223" }`,
			},
			{
				name: "sky.load", items: "string", returns: "Sky", doc: "Reads a sky in NewHexen's text format.", example: `sky.load "night.sky"`,
				run: func(a *args) {
					a.addSky(decodeFile(a, a.options().item(1, "the file").text(), func(fsys fs.FS, name string) ([]*sky.Object, []*source.Problem, error) {
						_, objects, warnings, err := skytext.Decode(fsys, name)
						return objects, warnings, err
					})...)
				},
			},
		},
	}
}

func modifier(name string, operation sky.Operation, doc, example string) call {
	return call{name: name, params: vectorParams, returns: "Sky", doc: doc, example: example, run: func(a *args) {
		var by mgl64.Vec3
		if operation == sky.Scale && a.count-a.taken == 1 {
			by = spread(a.next("the scale"), value.number, "x", "y", "z")
		} else {
			by = a.vector("the vector")
		}
		c := self[skyCursor](a)
		a.checkChange("sky", c.owner)
		if c.time != 0 {
			a.fail("a sky cannot move: %s holds for the whole scene, so call it before at", name)
		}
		for _, object := range c.thing {
			a.spend(keyCost)
			object.Modifiers = append(object.Modifiers, sky.Modifier{Operation: operation, By: by})
		}
		a.chain()
	}}
}

func switchSky(on bool) func(*args) {
	return func(a *args) {
		c := self[skyCursor](a)
		for _, object := range c.thing {
			a.spend(keyCost)
			object.Enabled.Add(motion.Step[bool]{Time: keyTime(a, c, "sky"), Value: on, Source: a.where()})
		}
		a.chain()
	}
}

func newShader(o table) *sky.Shader {
	shader := &sky.Shader{Source: o.where()}
	items := o.items("a pass")
	for _, item := range items {
		if item.isTable() {
			shader.Passes = append(shader.Passes, newPass(item.options("a pass", passOptions, true)))
		} else if len(items) > 1 {
			shader.Passes = append(shader.Passes, sky.Pass{Texture: item.texture()})
		}
	}
	if len(shader.Passes) == 0 {
		shader.Passes = []sky.Pass{newPass(o)}
		return shader
	}
	for _, option := range passOptions {
		if o.get(option.name).given() {
			o.fail("'%s' belongs inside one of the shader's passes", option.name)
		}
	}
	if len(shader.Passes) > sky.MaxPasses {
		o.fail("a shader has at most %d passes, not %d", sky.MaxPasses, len(shader.Passes))
	}
	return shader
}

func newPass(o table) sky.Pass {
	pass := sky.Pass{Texture: o.named("texture", 1).texture()}
	read(&pass.Scroll, o.get("scroll"), value.pair)
	read(&pass.Modulate, o.get("modulate"), value.flag)
	if v := o.get("color"); v.given() {
		pass.Color = new(v.color())
	}
	pass.Blend = setting(o.get("blend"), sky.DefaultBlend(), func(v value) *sky.Blend {
		parts := v.parts("source", "destination")
		return &sky.Blend{Source: parsed(parts[0], sky.ParseFactor), Destination: parsed(parts[1], sky.ParseFactor)}
	})
	pass.Depth = setting(o.get("depth"), sky.DefaultDepth(), func(v value) *raster.Comparison { return new(parsed(v, sky.ParseComparison)) })
	pass.Alpha = setting(o.get("alpha"), sky.DefaultAlpha(), func(v value) *sky.AlphaTest {
		parts := v.parts("comparison", "reference")
		return &sky.AlphaTest{Comparison: parsed(parts[0], sky.ParseComparison), Reference: between(0, 1)(parts[1])}
	})
	return pass
}

// setting reads an option that is off, on with its default, or spelt out.
func setting[T any](v value, bare *T, spelt func(value) *T) *T {
	switch {
	case !v.given() || v.isFlag() && !v.flag():
		return nil
	case v.isFlag():
		return bare
	}
	return spelt(v)
}

func parsed[T any](v value, parse func(string) (T, error)) T {
	result, err := parse(strings.TrimSpace(v.text()))
	v.check(err)
	return result
}

func (v value) shader() *sky.Shader {
	if v.isText() || v.is(&textureClass) {
		return &sky.Shader{Passes: []sky.Pass{{Texture: v.texture()}}, Source: v.where()}
	}
	return thing[*sky.Shader](v, &shaderClass)
}

func (a *args) addSky(objects ...*sky.Object) {
	const most = 1024
	for _, object := range objects {
		if object.Source.File == "" {
			object.Source = a.where()
		}
		a.spend(float64(object.Rings*object.Sectors) * 2 * triangleCost)
		for _, shader := range append(object.Sides[:], object.Shader) {
			for i := 0; shader != nil && i < len(shader.Passes); i++ {
				a.checkRampOfTexture(shader.Passes[i].Texture)
			}
		}
	}
	own := &a.Scene.Sky
	if a.here != nil {
		own = &a.here.Sky
	}
	*own = append(*own, objects...)
	if len(*own) > most {
		a.fail("a sky has at most %d objects", most)
	}
	a.push(a.handle(&skyClass, skyCursor{thing: objects, owner: a.here}))
}

func skyCube(a *args) {
	o, cube := a.options(), sky.NewObject(sky.Cube)
	all := or(o.get("shader"), value.shader, nil)
	for side := range cube.Sides {
		cube.Sides[side] = or(o.get(sky.Side(side).String()), value.shader, all)
	}
	if cube.Sides == [6]*sky.Shader{} {
		a.fail("sky.cube needs a shader for at least one side: ft, bk, lf, rt, up or dn")
	}
	a.addSky(cube)
}

func skyGradient(a *args) {
	o := a.options()
	stops := listOf(value{a, o.lua, "each entry"}, value.rgb)
	if len(stops) == 0 {
		a.fail("sky.gradient needs at least one colour")
	}
	a.spend(1 << 20)
	a.addSky(sky.Gradient(stops, or(o.get("below"), value.rgb, stops[len(stops)-1])))
}

func skyFace(a *args) {
	o, face := a.options(), sky.NewObject(sky.Face)
	face.Shader = o.get("shader").shader()
	if v := o.get("vertices"); v.given() {
		face.Vertices = listOf(v, func(v value) sky.Vertex {
			vertex := v.options("a vertex", []field{{name: "xyz"}, {name: "st"}}, false)
			return sky.Vertex{XYZ: vertex.get("xyz").vector(), ST: or(vertex.get("st"), value.pair, mgl64.Vec2{})}
		})
		if len(face.Vertices) < 3 {
			a.fail("sky.face needs at least 3 vertices, not %d", len(face.Vertices))
		}
	}
	a.addSky(face)
}

func skyDome(a *args) {
	o, dome := a.options(), sky.NewObject(sky.Dome)
	dome.Shader = o.get("shader").shader()
	if v := o.get("polys"); v.given() {
		parts := v.parts("rings", "sectors")
		dome.Rings, dome.Sectors = whole(1, sky.MaxDomeSlices)(parts[0]), whole(3, sky.MaxDomeSlices)(parts[1])
	}
	read(&dome.S, o.get("s"), value.pair)
	read(&dome.T, o.get("t"), value.pair)
	a.addSky(dome)
}
