package skytext

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/excerpt"
	"github.com/vexlive/vexlive/engine/format/internal/feature"
	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// The original's limits are not known. Quake's paths hold 64 bytes, folders included.
var (
	shaderRule = names.Rule{Max: 31, Extra: "_-", Filler: "_"}
	fileRule   = names.Rule{Max: 32, Extra: "_-", Filler: "_", File: true}
)

// Encode writes the sky objects that are enabled at options.At, with their shaders and a
// true-colour TGA of each texture. It is an error if there are none.
func Encode(scene *engine.Scene, options format.Options) (*format.Output, error) {
	moment := excerpt.At(scene, options.At)
	whole := scene
	scene = moment.Scene
	objects := slices.DeleteFunc(slices.Clone(scene.Sky), func(o *sky.Object) bool { return !o.Enabled.At(moment.Time, true) })
	switch {
	case len(options.Only) > 0:
		return nil, source.Problemf(scene.Source, "a sky's objects have no names to choose by, so a .sky holds them all")
	case !hasSky(whole):
		return nil, source.Problemf(scene.Source, "there is nothing for a .sky: the scene has no sky.cube, sky.face or sky.dome")
	case len(objects) == 0:
		return nil, source.Problemf(scene.Source, "there is nothing for a .sky: no sky object is enabled at %g s%s", options.At, moment.Hint())
	}
	name := cmp.Or(options.Name, "sky.sky")
	e := &encoder{
		scene: scene, moment: moment, stem: names.Rule{Max: 12, Extra: "_-", Filler: "_"}.Clean(names.Stem(name), "sky"),
		shaders: names.NewSet(shaderRule, "shader"), files: names.NewSet(fileRule, "TGA"),
		nameOf: map[*sky.Shader]string{}, fileOf: map[*texture.Texture]string{}, lost: map[string]bool{},
	}
	e.files.ReserveFiles(options.Reserved, ".tga")
	var shaders []*sky.Shader
	timeOf := map[*sky.Shader]float64{}
	for _, object := range objects {
		for _, shader := range shadersOf(object) {
			shaders = append(shaders, shader)
			timeOf[shader] = moment.SkyTime(object)
		}
	}
	for _, shader := range shaders {
		e.shaders.Expect(shader.Name)
		for _, pass := range shader.Passes {
			e.files.Reserve(names.Stem(pass.Texture.Name)) // the picture may lie in the output's folder
		}
	}
	e.linef("// Written by vexlive.")
	for i, shader := range shaders {
		if err := cmp.Or(e.shader(shader, timeOf[shader]), options.Report(float64(i)/float64(len(shaders)))); err != nil {
			return nil, err
		}
	}
	for _, object := range objects {
		e.object(object)
	}
	e.loseRest()
	output := &format.Output{
		Files:  append([]format.File{{Name: name, Data: e.text.Bytes()}}, e.pictures...),
		Losses: e.losses, Notes: e.shaders.Notes(),
	}
	support.Name(output, feature.Export{Scene: scene, Nodes: scene.Nodes, IsWhole: true})
	moment.LoseParts(output, "a .sky")
	return output, nil
}

type encoder struct {
	scene  *engine.Scene
	moment *excerpt.Moment

	stem     string // the start of each picture's name
	text     bytes.Buffer
	pictures []format.File
	losses   []*source.Problem
	lost     map[string]bool

	shaders, files *names.Set
	nameOf         map[*sky.Shader]string
	fileOf         map[*texture.Texture]string
}

func hasSky(scene *engine.Scene) bool {
	return len(scene.Sky) > 0 || slices.ContainsFunc(scene.Parts, func(p *engine.DemoPart) bool { return len(p.Sky) > 0 })
}

func shadersOf(object *sky.Object) []*sky.Shader {
	if object.Kind != sky.Cube {
		return []*sky.Shader{object.Shader}
	}
	return slices.DeleteFunc(slices.Clone(object.Sides[:]), func(s *sky.Shader) bool { return s == nil })
}

// linef ends lines as Notepad does, which the manual has people edit with.
func (e *encoder) linef(format string, args ...any) { fmt.Fprintf(&e.text, format+"\r\n", args...) }

// listed writes numbers with no exponent, which the manual never shows.
func listed(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatFloat(n+0, 'f', -1, 64) // -0 + 0 is 0
	}
	return strings.Join(words, " ")
}

func (e *encoder) shader(shader *sky.Shader, ownTime float64) error {
	if e.nameOf[shader] != "" {
		return nil
	}
	e.nameOf[shader] = e.shaders.Add(shader.Name, cmp.Or(names.Stem(shader.Passes[0].Texture.Name), "shader"), shader.Source)
	e.linef("\r\nshader %q\r\n{", e.nameOf[shader])
	for _, pass := range shader.Passes {
		file, err := e.picture(pass.Texture, shader, ownTime)
		if err != nil {
			return err
		}
		e.linef("\t{\r\n\t\ttexture=%q;", file)
		e.settings(pass)
		e.linef("\t}")
	}
	e.linef("}")
	return nil
}

func (e *encoder) settings(pass sky.Pass) {
	setting := func(key string, isDefault bool, value string) {
		if !isDefault {
			key += "=" + value
		}
		e.linef("\t\t%s;", key)
	}
	if pass.Scroll != (mgl64.Vec2{}) {
		setting("scroll", false, "'"+listed(pass.Scroll[:]...)+"'")
	}
	if blend := pass.Blend; blend != nil {
		setting("blend", *blend == *sky.DefaultBlend(), sky.FactorName(blend.Source)+" "+sky.FactorName(blend.Destination))
	}
	if depth := pass.Depth; depth != nil {
		setting("depth", *depth == *sky.DefaultDepth(), sky.ComparisonName(*depth))
	}
	if alpha := pass.Alpha; alpha != nil {
		setting("alpha", *alpha == *sky.DefaultAlpha(), sky.ComparisonName(alpha.Comparison)+" "+listed(alpha.Reference))
	}
	if c := pass.Color; c != nil {
		setting("color", false, fmt.Sprintf("'%.3g %.3g %.3g %.3g'", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255))
	}
	if pass.Modulate {
		setting("modulate", true, "")
	}
}

func (e *encoder) picture(t *texture.Texture, user *sky.Shader, ownTime float64) (string, error) {
	if file, ok := e.fileOf[t]; ok {
		return file, nil
	}
	pos := cmp.Or(t.Source, user.Source)
	colors := e.moment.Picture(t, e.moment.Time, ownTime)
	if e.recolored(t) {
		e.lose(pos, "a texture's changing colours; they are written as at %g s", e.moment.Asked)
	}
	var data bytes.Buffer
	if err := tga.Encode(&data, colors); err != nil {
		return "", &source.Problem{Pos: pos, Err: err}
	}
	if t.Sine != nil {
		e.lose(pos, "a moving plasma; it is written as at %g s", e.moment.Asked)
	}
	if t.Missing {
		e.lose(pos, "the missing picture %q; its placeholder is written", t.Name)
	}
	// Each pass that names a file has a texture of its own.
	if i := slices.IndexFunc(e.pictures, func(f format.File) bool { return bytes.Equal(f.Data, data.Bytes()) }); i >= 0 {
		e.fileOf[t] = e.pictures[i].Name
		return e.fileOf[t], nil
	}
	e.fileOf[t] = e.files.Add("", e.stem+"_"+fileRule.Clean(names.Stem(t.Name), e.nameOf[user]), pos) + ".tga"
	e.pictures = append(e.pictures, format.File{Name: e.fileOf[t], Data: data.Bytes()})
	return e.fileOf[t], nil
}

// recolored reports whether a texture is drawn in slots that change with time.
func (e *encoder) recolored(t *texture.Texture) bool {
	if t.Ramp != nil {
		return len(t.Ramp.Fades.All())+len(t.Ramp.Cycle.All()) > 0
	}
	return t.Picture == nil && t.Colors == nil &&
		slices.ContainsFunc(e.scene.Palette.Commands, func(c palette.Command) bool { return c.Time+c.Duration > 0 })
}

func (e *encoder) object(object *sky.Object) {
	e.linef("\r\n%s\r\n{", kindNames[object.Kind])
	if object.Kind != sky.Cube {
		e.linef("\tshader=%q;", e.nameOf[object.Shader])
	}
	switch object.Kind {
	case sky.Cube:
		for side, shader := range object.Sides {
			if shader != nil {
				e.linef("\tside %s{ shader=%q; }", sky.Side(side), e.nameOf[shader])
			}
		}
	case sky.Face:
		for _, vertex := range object.Vertices {
			e.linef("\tvertex{ xyz='%s'; st='%s'; };", listed(vertex.XYZ[:]...), listed(vertex.ST[:]...))
		}
	case sky.Dome: // the manual puts no semicolon after these three
		e.linef("\tpolys='%d %d'\r\n\ts='%s'\r\n\tt='%s'", object.Rings, object.Sectors, listed(object.S[:]...), listed(object.T[:]...))
	}
	for _, modifier := range object.Modifiers {
		if by := modifier.By; modifier.Operation == sky.Scale && by[0] == by[1] && by[1] == by[2] {
			e.linef("\tscale=%s;", listed(by[0]))
		} else {
			e.linef("\t%s='%s';", operationNames[modifier.Operation], listed(by[:]...))
		}
	}
	e.linef("}")
}

// lose names a loss once for each line of the script, however often that line ran.
func (e *encoder) lose(pos source.Pos, format string, args ...any) {
	loss := source.Problemf(cmp.Or(pos, e.scene.Source), ".sky cannot hold "+format, args...)
	if !e.lost[loss.Error()] {
		e.lost[loss.Error()], e.losses = true, append(e.losses, loss)
	}
}

func (e *encoder) loseRest() {
	for _, object := range e.scene.Sky {
		if steps := object.Enabled.All(); len(steps) > 0 && object.Enabled.At(e.moment.Time, true) {
			e.lose(steps[0].Source, "enable and disable; this %s is always shown", kindNames[object.Kind])
		} else if len(steps) > 0 {
			e.lose(steps[0].Source, "enable and disable; this %s, off at %g s, is left out", kindNames[object.Kind], e.moment.Asked)
		}
	}
	if e.scene.Background != (palette.RGB{}) && !slices.ContainsFunc(e.scene.Sky, encloses) {
		e.lose(e.scene.Settings, "the background colour; close the sky with a cube")
	}
}

// encloses reports whether an object covers the background all round.
func encloses(object *sky.Object) bool {
	shaders := shadersOf(object)
	return len(shaders) == len(object.Sides) && !slices.ContainsFunc(shaders, func(s *sky.Shader) bool {
		return s.Passes[0].Blend != nil || s.Passes[0].Alpha != nil
	})
}
