// Package brk reads and writes FreeBuild's .brk files, which define bricks by calls
// of six generators.
package brk

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/source"
)

// maxStatements bounds a file's bricks, points and calls together. Even if all are
// boxes in one brick, its mesh is within the limit on triangles.
const maxStatements = 300_000

// Decode reads the bricks of the file with the given name, as they are written:
// whether each is a solid is for [brick.Brick.Check] to say. It also returns warnings.
func Decode(r io.Reader, name string) ([]*brick.Brick, []*source.Problem, error) {
	text, err := format.ReadText(r)
	if err != nil {
		return nil, nil, &source.Problem{Pos: source.Pos{File: name}, Err: err}
	}
	d := decoder{scanner: scanner{rest: text, pos: source.Pos{File: name, Line: 1}}, defined: map[string]source.Pos{}}
	for d.take(0); d.rest != ""; {
		d.definition()
	}
	if len(d.bricks) == 0 {
		d.fail(source.Pos{File: name}, "there is no brick in this file; one looks like: brick2x4x3 { genPrimBrick(2,4,3); }")
	}
	if d.err != nil {
		return nil, nil, d.err
	}
	return d.bricks, d.warnings, nil
}

type decoder struct {
	scanner
	bricks      []*brick.Brick
	warnings    []*source.Problem
	defined     map[string]source.Pos // the bricks, by name
	points      map[int]mgl64.Vec3    // the present brick's p[]
	statements  int
	sawFunction bool
}

func (d *decoder) warn(pos source.Pos, format string, args ...any) {
	d.warnings = append(d.warnings, source.Problemf(pos, format, args...))
}

func (d *decoder) count() {
	if d.statements++; d.statements > maxStatements {
		d.fail(d.pos, "the file has more than the limit of %d bricks, points and calls", maxStatements)
	}
}

func (d *decoder) definition() {
	if d.accept(";") {
		return
	}
	d.count()
	start := d.pos
	name := d.word()
	switch {
	case name == "":
		d.expected("a brick's name")
	case d.accept("{"):
		d.brick(name, start)
	case strings.EqualFold(name, "function"):
		if !d.sawFunction {
			d.warn(start, "'function' blocks describe FreeBuild's engine, and are passed over")
		}
		d.sawFunction = true
		d.skipBlock(start)
	case strings.HasPrefix(d.rest, "(") || strings.HasPrefix(d.rest, "["):
		d.fail(start, "this statement is outside any brick; put it within name { ... }")
	default:
		d.expect("{", "after the brick's name, which is one word")
	}
}

func (d *decoder) brick(name string, start source.Pos) {
	if first, ok := d.defined[name]; ok {
		d.warn(start, "there is already a brick '%s', on line %d", name, first.Line)
	} else {
		d.defined[name] = start
	}
	b := &brick.Brick{Name: name, Source: start}
	d.bricks, d.points = append(d.bricks, b), map[int]mgl64.Vec3{}
	for d.err == nil && !d.accept("}") {
		if !d.accept(";") {
			d.statement(b)
		}
	}
	b.Calls = joinBoxes(b.Calls)
}

func (d *decoder) statement(b *brick.Brick) {
	d.count()
	start := d.pos
	word := d.word()
	switch {
	case word == "" && d.rest == "", strings.HasPrefix(d.rest, "{"):
		d.fail(b.Source, "brick '%s' is never closed with '}'", b.Name)
	case word == "":
		d.expected("p[N] = ... or a call such as genQuad(...)")
	case strings.EqualFold(word, "p"):
		index := d.index()
		d.expect("=", "and a point")
		d.points[index] = d.point(d.argument())
	default:
		b.Calls = append(b.Calls, d.call(d.generator(word, start), start))
	}
}

// generator ignores letter case, as TorqueScript does.
func (d *decoder) generator(word string, pos source.Pos) brick.Generator {
	const mostSlips = 3
	nearest, fewest := brick.Prim, mostSlips+1
	for g := brick.Prim; g <= brick.Quad; g++ {
		if strings.EqualFold(word, g.String()) {
			return g
		}
	}
	for g := brick.Prim; g <= brick.Quad && len(word) < 32; g++ {
		if slips := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(g.String())); slips < fewest {
			nearest, fewest = g, slips
		}
	}
	if fewest <= mostSlips {
		d.fail(pos, "there is no generator '%s'; did you mean '%v'?", word, nearest)
	}
	d.fail(pos, "there is no generator '%.40s'; a brick calls genPrimBrick, genTop, genSide, genBottom, genSlope and genQuad", word)
	return nearest
}

func (d *decoder) call(generator brick.Generator, pos source.Pos) brick.Call {
	var arguments []argument
	d.expect("(", "after "+generator.String())
	for d.err == nil && len(arguments) <= 4 && !d.accept(")") {
		arguments = append(arguments, d.argument())
		if !d.accept(",") && !strings.HasPrefix(d.rest, ")") {
			d.expected("',' or ')'")
		}
	}
	call := brick.Call{Generator: generator, Source: pos}
	if generator == brick.Prim {
		call.Points[0], call.Points[1] = d.box(arguments, pos)
	} else if len(arguments) != len(call.Points) {
		d.fail(pos, "%v takes four points; for a triangle, repeat one", generator)
	} else {
		for i, a := range arguments {
			call.Points[i] = d.point(a)
		}
	}
	if err := call.Validate(); err != nil {
		d.fail(pos, "%w", err)
	}
	return call
}

// box reads genPrimBrick's arguments: the proposal's three and, as in Lua, an origin.
func (d *decoder) box(arguments []argument, pos source.Pos) (size, origin mgl64.Vec3) {
	if n := len(arguments); n < 3 || n > 4 || arguments[0].isPoint || arguments[1].isPoint || arguments[2].isPoint || n == 4 && !arguments[3].isPoint {
		d.fail(pos, "genPrimBrick takes three numbers, as in genPrimBrick(2,4,3)")
		return size, origin
	}
	if len(arguments) == 4 {
		origin = arguments[3].value
	}
	return mgl64.Vec3{arguments[0].value[2], arguments[1].value[2], arguments[2].value[2]}, origin
}

// An argument is a point, or a number, which is kept as a z since that is what it adds to.
type argument struct {
	value   mgl64.Vec3
	isPoint bool
	pos     source.Pos
}

func (d *decoder) point(a argument) mgl64.Vec3 {
	if !a.isPoint {
		d.fail(a.pos, `expected a point, such as p[1] or "2 0 0.5" with its quotes, not the number %g`, a.value[2])
	}
	return a.value
}

func (d *decoder) argument() argument {
	a := argument{pos: d.pos}
	if text := d.match(stringPattern); text != "" {
		_, opening := utf8.DecodeRuneInString(text)
		_, closing := utf8.DecodeLastRuneInString(text)
		var err error
		if a.value, err = brick.ParsePoint(text[opening : len(text)-closing]); err != nil {
			d.fail(a.pos, "%w", err)
		}
		a.isPoint = true
	} else if d.accept("p") || d.accept("P") {
		index := d.index()
		if a.value, a.isPoint = d.points[index]; !a.isPoint {
			d.fail(a.pos, "p[%d] has not been set in this brick", index)
		}
	} else if strings.HasPrefix(d.rest, `"`) {
		d.fail(a.pos, "this point has no closing quote")
	} else {
		a.value[2] = d.number("a number or a point")
	}
	for strings.HasPrefix(d.rest, "+") || strings.HasPrefix(d.rest, "-") {
		a.value[2] += d.number("a number to add or take away")
	}
	return a
}

func (d *decoder) number(what string) float64 {
	sign := 1.0
	for strings.HasPrefix(d.rest, "+") || strings.HasPrefix(d.rest, "-") {
		if d.take(1) == "-" {
			sign = -sign
		}
	}
	text := d.match(numberPattern)
	if text == "" {
		d.expected(what)
	}
	value, _ := strconv.ParseFloat(text, 64) // too large gives infinity, which no call accepts
	return sign * value
}

// index reads the brackets after p.
func (d *decoder) index() int {
	d.expect("[", "after p")
	pos := d.pos
	index, err := strconv.Atoi(d.match(numberPattern))
	if err != nil {
		d.fail(pos, "a point's index is a whole number, as in p[1]")
	}
	d.expect("]", "after the index")
	return index
}
