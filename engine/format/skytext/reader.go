// Package skytext reads and writes the text of NewHexen's sky shaders.
package skytext

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/art"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// Limits of one file.
const (
	maxDefinitions = 1 << 14 // shaders and objects
	maxPolygons    = 1 << 20
	maxVertices    = 1 << 16 // of one face
)

// Decode returns a file's shaders and objects, in its order, and warnings. A missing
// picture or shader is a warning, and a placeholder stands in for it, so every object can
// be drawn. The objects are the caller's to change. An error is a [*source.Problem].
func Decode(fsys fs.FS, name string) ([]*sky.Shader, []*sky.Object, []*source.Problem, error) {
	whole := source.Pos{File: name}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, nil, nil, &source.Problem{Pos: whole, Err: err}
	}
	defer file.Close()
	text, err := format.ReadText(file)
	if err != nil {
		return nil, nil, nil, &source.Problem{Pos: whole, Err: err}
	}
	p := &parser{
		scanner:  scanner{text: text, pos: source.Pos{File: name, Line: 1}},
		pictures: art.Library{FS: fsys, Extensions: []string{".tga", ".png", ".jpg"}},
	}
	if p.parse(); p.err != nil {
		return nil, nil, nil, p.err
	}
	p.linkShaders()
	warnings := append(p.warnings, p.pictures.Warnings...)
	slices.SortStableFunc(warnings, func(a, b *source.Problem) int { return a.Pos.Line - b.Pos.Line })
	if len(p.objects) == 0 {
		warnings = append(warnings, source.Problemf(whole, "the sky has no cube, face or dome, so it draws nothing"))
	}
	return p.shaders, p.objects, warnings, nil
}

type parser struct {
	scanner
	pictures art.Library
	shaders  []*sky.Shader
	objects  []*sky.Object
	uses     []use
	polygons int
	blank    *texture.Texture
	warnings []*source.Problem
}

// A use is a place that names a shader, which may be defined further down.
type use struct {
	name token
	into **sky.Shader
}

func (p *parser) warnf(pos source.Pos, format string, args ...any) {
	p.warnings = append(p.warnings, source.Problemf(pos, format, args...))
}

var kindNames = []string{sky.Cube: "cube", sky.Face: "face", sky.Dome: "dome"}

func (p *parser) parse() {
	p.next()
	for definitions := 1; p.ahead.kind != end; definitions++ {
		if definitions > maxDefinitions {
			p.failf(p.ahead.pos, "the sky has more than the limit of %d shaders and objects", maxDefinitions)
			return
		}
		if p.ahead.kind == openBrace {
			p.warnf(p.ahead.pos, "this pass is in no shader, so it is left out")
			p.pass()
			continue
		}
		key := p.key()
		switch kind := slices.Index(kindNames, key.text); {
		case key.text == "shader":
			p.shader(key)
		case kind >= 0:
			p.object(key, sky.Kind(kind))
		case slices.Contains(operationNames, key.text):
			p.warnf(key.pos, "this %s is in no cube, face or dome, so it is left out", key.text)
			p.modifier(key, &sky.Object{})
		default:
			p.unknown(key, "a sky", "shader, cube, face and dome")
		}
	}
}

// key takes a word, in lower case.
func (p *parser) key() token {
	key := p.next()
	if key.kind != word {
		p.failf(key.pos, "%s is out of place; a keyword should come here", key)
	}
	key.text = strings.ToLower(key.text)
	return key
}

func (p *parser) unknown(key token, owner, known string) {
	p.failf(key.pos, "%s has no %s; it has %s", owner, key, known)
}

// block takes a pair of braces, and yields while there is more between them.
func (p *parser) block(owner string) iter.Seq[source.Pos] {
	return func(yield func(source.Pos) bool) {
		opening := p.next()
		if opening.kind != openBrace {
			p.failf(opening.pos, "%s needs a { here, not %s", owner, opening)
		}
		for p.ahead.kind != closeBrace {
			if p.ahead.kind == end {
				p.failf(opening.pos, "the { of %s has no closing }", owner)
				return
			}
			if !yield(p.ahead.pos) {
				return
			}
		}
		p.next()
	}
}

// placeholder serves for every pass that names no picture.
func (p *parser) placeholder() *texture.Texture {
	if p.blank == nil {
		p.blank = texture.Placeholder("no texture")
	}
	return p.blank
}

func (p *parser) linkShaders() {
	exact, folded := map[string]*sky.Shader{}, map[string]*sky.Shader{}
	for _, shader := range p.shaders {
		if earlier := exact[shader.Name]; earlier != nil {
			p.warnf(shader.Source, "shader %q is defined again, which replaces that of line %d", shader.Name, earlier.Source.Line)
		}
		exact[shader.Name], folded[strings.ToLower(shader.Name)] = shader, shader
	}
	for _, use := range p.uses {
		name := use.name.text
		if *use.into = cmp.Or(exact[name], folded[strings.ToLower(name)]); *use.into == nil {
			p.warnf(use.name.pos, "there is no shader %s; a placeholder is shown", use.name)
			*use.into = &sky.Shader{Name: name, Passes: []sky.Pass{{Texture: p.placeholder()}}, Source: use.name.pos}
			exact[name] = *use.into
		}
	}
}
