package script

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/sky"
)

var (
	skyKindNames   = []string{sky.Cube: "cube", sky.Face: "face", sky.Dome: "dome"}
	operationNames = []string{sky.Scale: "scale", sky.Translate: "translate", sky.Rotate: "rotate"}
)

func (e *encoder) writeSky() {
	e.owner = "sky_"
	objects := slices.Clone(e.scene.Sky)
	for _, part := range e.scene.Parts {
		objects = append(objects, part.Sky...)
	}
	var statements []string // after all the shaders
	for _, o := range objects {
		e.block = e.blocks[e.layout.skies[o]]
		var verbs chain
		for _, m := range o.Modifiers {
			if m.Operation == sky.Scale {
				verbs.add(0, "scale", sameOrEach(m.By[:], numbers))
			} else {
				verbs.add(0, operationNames[m.Operation], numbers(m.By[:]...))
			}
		}
		verbs.addSwitches(&o.Enabled)
		options, kind := e.skyOptions(o), skyKindNames[o.Kind]
		name := e.declare("sky_"+kind, "")
		statements = append(statements, verbs.after(options.after(name.assign()+"sky."+kind), name))
	}
	for i, o := range objects {
		e.blocks[e.layout.skies[o]].sky.add(statements[i])
	}
}

func shadersOf(o *sky.Object) []*sky.Shader {
	return slices.DeleteFunc(append([]*sky.Shader{o.Shader}, o.Sides[:]...), func(s *sky.Shader) bool { return s == nil })
}

func (e *encoder) skyOptions(o *sky.Object) (t table) {
	if o.Kind == sky.Cube && len(slices.Compact(slices.Clone(o.Sides[:]))) == 1 && o.Sides[0] != nil {
		return table{"shader = " + e.shader(o.Sides[0])}
	}
	if o.Kind == sky.Cube {
		for side, shader := range o.Sides {
			if shader != nil {
				t.set(sky.Side(side).String(), e.shader(shader))
			}
		}
		return t
	}
	t.set("shader", e.shader(o.Shader))
	if usual := sky.NewObject(o.Kind); o.Kind == sky.Dome {
		t.setIf(o.Rings != usual.Rings || o.Sectors != usual.Sectors, "polys", pair(o.Rings, o.Sectors))
		t.setIf(o.S != usual.S, "s", vector(o.S[:]...))
		t.setIf(o.T != usual.T, "t", vector(o.T[:]...))
	} else if len(o.Vertices) > 0 {
		t = append(t, table(each(o.Vertices, func(v sky.Vertex) string {
			return table{"xyz = " + vector(v.XYZ[:]...), "st = " + vector(v.ST[:]...)}.after("")
		})).rows("vertices = "))
	}
	return t
}

func (e *encoder) shader(s *sky.Shader) string {
	if e.shaderOf[s] == "" {
		defer e.enter(e.layout.shaders[s])()
		name := e.declare(s.Name, "shader")
		e.shaderOf[s] = name
		if lead := name.assign() + "sky.shader"; len(s.Passes) == 1 {
			e.sky.add(e.passOptions(s.Passes[0]).after(lead))
		} else {
			e.sky.add(table(each(s.Passes, func(p sky.Pass) string { return e.passOptions(p).after("") })).rows(lead))
		}
	}
	return string(e.shaderOf[s])
}

func (e *encoder) passOptions(p sky.Pass) (t table) {
	// A setting that is the bare flag's is written as that.
	set := func(key string, isBare bool, spelt string) {
		t.setIf(isBare, key, "true")
		t.setIf(!isBare, key, spelt)
	}
	t.set("texture", string(e.texture(p.Texture)))
	t.setIf(p.Scroll != mgl64.Vec2{}, "scroll", vector(p.Scroll[:]...))
	if b := p.Blend; b != nil {
		set("blend", *b == *sky.DefaultBlend(), tuple(quote(sky.FactorName(b.Source)), quote(sky.FactorName(b.Destination))))
	}
	if d := p.Depth; d != nil {
		set("depth", *d == *sky.DefaultDepth(), quote(sky.ComparisonName(*d)))
	}
	if a := p.Alpha; a != nil {
		set("alpha", *a == *sky.DefaultAlpha(), tuple(quote(sky.ComparisonName(a.Comparison)), number(a.Reference)))
	}
	if p.Color != nil {
		t.set("color", rgba(*p.Color))
	}
	t.setIf(p.Modulate, "modulate", "true")
	return t
}
