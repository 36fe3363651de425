package translate

import (
	"math"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// The functions that only the host's own code sees.
const (
	VecFunction     = "vec"
	NumbersFunction = "numbers"
)

// builtIn translates a call of the standard library, if a pixel function may make it.
func (t *translator) builtIn(name string, args []value) (results []value, isBuiltIn bool) {
	switch name {
	case "type":
		return []value{t.eachOne(t.nth(args, 0), func(o option) value { return t.constant(glua.LString(o.typeName())) })}, true
	case "select":
		return t.selectArguments(args), true
	case "unpack":
		return t.unpack(args), true
	case "error":
		t.raise(t.nth(args, 0), "error")
	case "assert":
		t.branch(t.isTrue(t.nth(args, 0)), func() {}, func() { t.raise(t.nth(args, 1), "assertion failed!") })
		return args, true
	case VecFunction:
		return []value{t.ofVec([3]*ir.Node(t.numbersOf([]value{t.nth(args, 0), t.nth(args, 1), t.nth(args, 2)}, name)))}, true
	case NumbersFunction:
		return t.numbers(nil, args), true
	}
	arguments := numberArguments{t, args, name}
	nodes := arguments.math()
	if nodes == nil {
		nodes = arguments.bit()
	}
	for _, n := range nodes {
		results = append(results, t.ofNode(n))
	}
	return results, nodes != nil
}

func (t *translator) raise(message value, otherwise string) {
	t.each(message, func(o option) []value {
		if text, isString := o.known.(glua.LString); isString {
			t.fail("%s", string(text))
		}
		t.fail("%s", otherwise)
		return nil
	})
}

// pinnedCount returns a whole number that must be the same for every pixel.
func (t *translator) pinnedCount(n *ir.Node, purpose string) int {
	t.inexact(purpose)
	const most = 256
	if n.Varying() || !(math.Abs(n.Value) <= most) {
		t.refuse("in a pixel function, %s needs a count of at most %d that is the same for every pixel; index a list instead", purpose, most)
	}
	return int(t.Pin(n))
}

func (t *translator) selectArguments(args []value) []value {
	if t.nth(args, 0)[0].known == glua.LString("#") {
		return []value{t.ofNode(t.Number(float64(len(args) - 1)))}
	}
	first := t.pinnedCount(t.number(t.nth(args, 0), "select"), "select")
	if first < 0 {
		first += len(args)
	}
	if first < 1 {
		t.fail("bad argument #1 to 'select' (index out of range)")
	}
	return args[min(first, len(args)):]
}

func (t *translator) unpack(args []value) []value {
	return t.each(t.nth(args, 0), func(list option) (values []value) {
		if list.kind != isTable && list.kind != isVec {
			t.fail("unpack needs a table, not %s", list.noun())
		}
		bounds := []*ir.Node{t.Number(1), t.length(list, nil)}
		if bounds[1].Varying() { // the shorter lists give nil for the rest
			bounds[1] = list.source.GreatestLength()
		}
		copy(bounds, t.numbersOf(args[1:], "unpack"))
		last := t.pinnedCount(bounds[1], "unpack")
		for key := t.pinnedCount(bounds[0], "unpack"); key <= last; key++ {
			values = append(values, t.element(list, t.Number(float64(key)), false))
		}
		return values
	})
}

// numbers opens values up into numbers, after those that are done. It gives their count, and then always as many values.
func (t *translator) numbers(done []*ir.Node, rest []value) []value {
	const width = 8
	finish := func() []value {
		results := []value{t.ofNode(t.Number(float64(len(done))))}
		for _, n := range slices.Concat(done, slices.Repeat([]*ir.Node{t.Number(0)}, width))[:width] {
			results = append(results, t.ofNode(n))
		}
		return results
	}
	if len(rest) == 0 || len(done) > width {
		return finish()
	}
	goOn := func(nodes ...*ir.Node) []value { return t.numbers(slices.Concat(done, nodes), rest[1:]) }
	return t.each(rest[0], func(o option) []value {
		if text, isString := o.known.(glua.LString); isString {
			twin, isColor := t.Twin(text).(*glua.LTable)
			if !isColor {
				t.refuse("%q is not a colour", string(text))
			}
			o = t.constant(twin)[0]
		}
		switch {
		case o.kind == isNumber || o.kind == isVec:
			return goOn(o.nodes[:o.width()]...)
		case o.kind == isTable:
			parts := t.vecOf(o, "each part of a colour or a vector")
			fourth := t.field(o, glua.LNumber(4))
			withFourth := func() []value { return goOn(append(parts[:], t.number(t.narrowed(fourth, true), "alpha"))...) }
			return t.choose(t.isTrue(fourth), withFourth, func() []value { return goOn(parts[:]...) })
		case o.kind == isBoolean:
			t.branch(o.nodes[0], func() { t.fail("a pixel function cannot return true; write `condition and 1 or 0`") }, func() {})
		case o.shape != nilShape:
			t.fail("a pixel function must return numbers or a colour, not %s", o.noun())
		}
		return finish()
	})
}
