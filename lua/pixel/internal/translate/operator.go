package translate

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

var arithmeticOps = map[string]ir.Op{"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "%": ir.Mod, "^": ir.Pow}

func (t *translator) unary(e *syntax.Unary) value {
	if e.Op == "not" {
		return t.ofNode(t.Do(ir.Not, t.isTrue(t.expression(e.Operand))))
	}
	operand := t.operand(e.Operand)
	t.onLine(e.Line)
	return t.eachOne(operand, func(o option) value {
		if e.Op == "#" {
			return t.ofNode(t.length(o, e.Operand))
		}
		if o.kind == isNumber {
			return t.ofNode(t.negative(o.nodes[0]))
		}
		return t.arithmetic(ir.Mul, side{o, e.Operand}, side{option: t.ofNode(t.Number(-1))[0]})
	})
}

func (t *translator) length(o option, e syntax.Expr) *ir.Node {
	text, isString := o.known.(glua.LString)
	switch {
	case isString:
		return t.Number(float64(len(text)))
	case o.kind == isVec:
		return t.Number(3)
	case o.kind != isTable:
		t.fail("attempt to get length of %s", described(nameOf(e), o.shape))
	}
	return o.source.Length(o.nodes[0])
}

// A side is one operand.
type side struct {
	option
	syntax syntax.Expr
}

func (t *translator) binary(e *syntax.Binary) value {
	evaluate := t.operand
	switch e.Op {
	case "and", "or":
		return t.logical(e)
	case "..":
		t.onLine(e.Line)
		t.refuse("a pixel function cannot make a string; for a colour, return r, g, b")
	case "==", "~=":
		evaluate = t.expression
	}
	left := evaluate(e.Left)
	right := evaluate(e.Right)
	t.onLine(e.Line)
	return t.eachOne(left, func(l option) value {
		return t.eachOne(right, func(r option) value {
			if op, isArithmetic := arithmeticOps[e.Op]; isArithmetic {
				return t.arithmetic(op, side{l, e.Left}, side{r, e.Right})
			}
			return t.ofNode(t.comparison(e.Op, l, r))
		})
	})
}

func (t *translator) logical(e *syntax.Binary) value {
	left := t.expression(e.Left)
	right := func() []value { return []value{t.expression(e.Right)} }
	kept := func() []value { return []value{t.narrowed(left, e.Op == "or")} }
	if e.Op == "or" {
		return t.choose(t.isTrue(left), kept, right)[0]
	}
	return t.choose(t.isTrue(left), right, kept)[0]
}

func (t *translator) arithmetic(op ir.Op, left, right side) value {
	if left.kind == isNumber && right.kind == isNumber {
		return t.ofNode(t.Do(op, left.nodes[0], right.nodes[0]))
	}
	takesVecs := op != ir.Mod && op != ir.Pow && (left.kind == isVec || right.kind == isVec)
	partsOf := func(s side) [3]*ir.Node {
		switch {
		case s.kind == isNumber:
			return [3]*ir.Node{s.nodes[0], s.nodes[0], s.nodes[0]}
		case s.kind == isTable && !takesVecs:
			t.refuse("a pixel function can do arithmetic on numbers and vecs, but not on %s; write vec(...) round it", described(nameOf(s.syntax), s.shape))
		case s.kind == isVec && !takesVecs:
			t.mistyped("a vec takes + - * and /, but not %% or ^; work on its x, y and z in turn")
		case s.typeName() == "string":
			t.mistyped("attempt to perform arithmetic on %s; to work on a colour, write it as vec(r, g, b)", described(nameOf(s.syntax), s.shape))
		case !takesVecs || s.kind != isVec && s.kind != isTable:
			t.mistyped("attempt to perform arithmetic on %s", described(nameOf(s.syntax), s.shape))
		}
		return t.vecOf(s.option, "arithmetic with a vec")
	}
	result, other := partsOf(left), partsOf(right)
	for i := range result {
		result[i] = t.Do(op, result[i], other[i])
	}
	return t.ofVec(result)
}

func (t *translator) comparison(op string, left, right option) *ir.Node {
	switch op {
	case "==":
		return t.equal(left, right)
	case "~=":
		return t.Do(ir.Not, t.equal(left, right))
	case ">", ">=":
		left, right = right, left
	}
	if left.typeName() == "string" && right.typeName() == "string" {
		t.refuse("a pixel function can tell whether strings are equal, but not their order; use numbers")
	}
	if left.kind != isNumber || right.kind != isNumber {
		t.mistyped("attempt to compare %s with %s", left.noun(), right.noun())
	}
	if op == "<" || op == ">" {
		return t.Do(ir.Less, left.nodes[0], right.nodes[0])
	}
	return t.Do(ir.LessEqual, left.nodes[0], right.nodes[0])
}

func (t *translator) equal(left, right option) *ir.Node {
	l, r := left.nodes, right.nodes
	switch {
	case left.kind != right.kind:
		return t.False
	case left.kind == isNumber && l[0].Op == ir.FromInteger && r[0].Op == ir.FromInteger:
		// As floats, two that differ only in their low bits would be equal.
		return t.Do(ir.Equal, t.Do(ir.FromInteger, t.Do(ir.BitXor, l[0].Args[0], r[0].Args[0])), t.Number(0))
	case left.kind == isNumber:
		return t.Do(ir.Equal, l[0], r[0])
	case left.kind == isBoolean:
		return t.Do(ir.Select, l[0], r[0], t.Do(ir.Not, r[0]))
	case left.kind == isVec:
		return t.Do(ir.And, t.Do(ir.Equal, l[0], r[0]), t.Do(ir.And, t.Do(ir.Equal, l[1], r[1]), t.Do(ir.Equal, l[2], r[2])))
	case left.source != nil:
		t.inexact("== on tables") // which may have an __eq
		return t.Do(ir.Equal, left.source.Identity(l[0]), right.source.Identity(r[0]))
	case left.shape == right.shape:
		return t.True
	}
	return t.False
}
