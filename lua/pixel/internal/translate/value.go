package translate

import (
	"errors"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/outer"
)

type kind uint8

const (
	isKnown kind = iota // nil, a string, a Go function or a userdata
	isNumber
	isBoolean
	isVec
	isTable    // of Lua's world; its node is a handle
	isFunction // likewise
	isClosure  // made by the pixel function
)

// A shape is all that is settled about a value when it is compiled.
type shape struct {
	kind    kind
	known   glua.LValue
	source  *outer.Source
	code    *glua.FunctionProto
	closure *closure
}

var nilShape = shape{known: glua.LNil}

// width is how many nodes hold the rest.
func (s shape) width() int {
	return [...]int{isNumber: 1, isBoolean: 1, isVec: 3, isTable: 1, isFunction: 1, isClosure: 0}[s.kind]
}

func (s shape) typeName() string {
	if s.kind == isKnown {
		return s.known.Type().String()
	}
	return [...]string{isNumber: "number", isBoolean: "boolean", isVec: "table", isTable: "table", isFunction: "function", isClosure: "function"}[s.kind]
}

// noun is for messages.
func (s shape) noun() string {
	if s.kind == isVec {
		return "a vec"
	}
	return "a " + s.typeName() + " value"
}

// An option is what a value is for some pixels.
type option struct {
	shape
	when  *ir.Node
	nodes [3]*ir.Node
}

// A value has one option of each shape that it can take. Just one of them holds for a pixel. It is never modified.
type value []option

func (v value) find(s shape) *option {
	if i := slices.IndexFunc(v, func(o option) bool { return o.shape == s }); i >= 0 {
		return &v[i]
	}
	return nil
}

// only returns the value that is always as an option is.
func (t *translator) only(o option) value {
	o.when = t.True
	return value{o}
}

func (t *translator) ofNode(n *ir.Node) value {
	if n.Type == ir.Truth {
		return t.only(option{shape: shape{kind: isBoolean}, nodes: [3]*ir.Node{n}})
	}
	return t.only(option{shape: shape{kind: isNumber}, nodes: [3]*ir.Node{n}})
}

func (t *translator) ofVec(nodes [3]*ir.Node) value {
	return t.only(option{shape: shape{kind: isVec}, nodes: nodes})
}

func (t *translator) nilValue() value { return t.only(option{shape: nilShape}) }

// constant returns a Lua value. What a table or a function holds may still change.
func (t *translator) constant(v glua.LValue) value {
	switch v := v.(type) {
	case glua.LNumber:
		return t.ofNode(t.Number(float64(v)))
	case glua.LBool:
		if v {
			return t.ofNode(t.True)
		}
		return t.ofNode(t.False)
	case *glua.LTable:
		return t.read(t.world.Constant(v), t.Number(0))
	case *glua.LFunction:
		if !v.IsG {
			return t.read(t.world.Constant(v), t.Number(0))
		}
	}
	return t.only(option{shape: shape{known: v}})
}

// read returns what a source has under a handle.
func (t *translator) read(source *outer.Source, handle *ir.Node) value {
	if len(source.Classes) > outer.MaxClasses {
		t.refuse("a pixel can choose among at most %d strings, functions or textures; for colours, use {r, g, b} or vecs", outer.MaxClasses)
	}
	if len(source.Classes) == 0 {
		return t.nilValue()
	}
	var from func(class int) []value
	from = func(class int) []value {
		own := func() []value { return []value{t.readClass(source, source.Classes[class], handle)} }
		if class == len(source.Classes)-1 {
			return own()
		}
		return t.choose(source.Is(class, handle), own, func() []value { return from(class + 1) })
	}
	return from(0)[0]
}

func (t *translator) readClass(source *outer.Source, class outer.Class, handle *ir.Node) value {
	table := option{shape: shape{kind: isTable, source: source}, nodes: [3]*ir.Node{handle}}
	switch class.Kind {
	case outer.Number:
		return t.ofNode(source.Number(handle))
	case outer.Vec:
		return t.ofVec(t.vecOf(table, "a vec"))
	case outer.Table:
		return t.only(table)
	case outer.Function:
		return t.only(option{shape: shape{kind: isFunction, source: source, code: class.Code}, nodes: table.nodes})
	case outer.Failed:
		cause, _ := errors.AsType[*lua.Error](source.Failure)
		t.fail("%s", cause.Message)
	}
	return t.constant(class.Value)
}

// merge returns the value that is yes where a condition holds, and otherwise no.
func (t *translator) merge(condition *ir.Node, yes, no value) value {
	if slices.Equal(yes, no) {
		return yes
	}
	var merged value
	for _, o := range yes {
		otherwise := t.False
		if other := no.find(o.shape); other != nil {
			otherwise = other.when
			for i := range o.width() {
				o.nodes[i] = t.Do(ir.Select, condition, o.nodes[i], other.nodes[i])
			}
		}
		o.when = t.Do(ir.Select, condition, o.when, otherwise)
		merged = append(merged, o)
	}
	for _, o := range no {
		if yes.find(o.shape) == nil {
			o.when = t.Do(ir.And, t.Do(ir.Not, condition), o.when)
			merged = append(merged, o)
		}
	}
	return merged
}

// mapped returns the value with other nodes.
func (v value) mapped(change func(*ir.Node) *ir.Node) value {
	result := v
	for i, o := range v {
		o.when = change(o.when)
		for k := range o.width() {
			o.nodes[k] = change(o.nodes[k])
		}
		if o != v[i] {
			result = slices.Clone(result)
			result[i] = o
		}
	}
	return result
}

// isTrue returns whether a value is neither nil nor false.
func (t *translator) isTrue(v value) *ir.Node {
	isTrue := t.False
	isAlways := true
	for _, o := range v {
		switch {
		case o.shape == nilShape:
			isAlways = false
		case o.kind == isBoolean:
			isAlways = isAlways && o.nodes[0] == t.True
			isTrue = t.Do(ir.Or, isTrue, t.Do(ir.And, o.when, o.nodes[0]))
		default:
			isTrue = t.Do(ir.Or, isTrue, o.when)
		}
	}
	if isAlways {
		return t.True
	}
	return isTrue
}

// narrowed returns a value as it is for the pixels that take it for true, or for false.
func (t *translator) narrowed(v value, truth bool) (kept value) {
	for _, o := range v {
		if o.kind == isBoolean {
			wanted := t.constant(glua.LBool(truth))[0].nodes[0]
			if o.nodes[0].Op == ir.Constant && o.nodes[0] != wanted {
				continue
			}
			o.nodes[0] = wanted
		} else if (o.shape == nilShape) == truth {
			continue
		}
		kept = append(kept, o)
	}
	if len(kept) == 1 {
		return t.only(kept[0])
	}
	return kept
}

// number returns a value that has to be one, in order to do something.
func (t *translator) number(v value, purpose string) *ir.Node {
	return t.eachOne(v, func(o option) value {
		if o.kind != isNumber {
			t.mistyped("%s needs a number, not %s", purpose, o.noun())
		}
		return t.only(o)
	})[0].nodes[0]
}

// vecOf reads a vec, or the first three numbers of a table.
func (t *translator) vecOf(o option, purpose string) (nodes [3]*ir.Node) {
	if o.kind == isVec {
		return o.nodes
	}
	for i := range nodes {
		nodes[i] = t.number(t.field(o, glua.LNumber(i+1)), purpose)
	}
	return nodes
}
