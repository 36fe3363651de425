package translate

import (
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/syntax"
)

// expressions lets the last one give any number of values.
func (t *translator) expressions(list []syntax.Expr) (values []value) {
	for i, e := range list {
		if i == len(list)-1 {
			switch e := e.(type) {
			case *syntax.Call:
				return append(values, t.callExpression(e)...)
			case syntax.Dots:
				return append(values, t.call.dots...)
			}
		}
		values = append(values, t.expression(e))
	}
	return values
}

func (t *translator) expression(e syntax.Expr) value {
	t.spend()
	switch e := e.(type) {
	case syntax.Bool:
		return t.constant(glua.LBool(e))
	case syntax.Number:
		return t.constant(glua.LNumber(e))
	case syntax.String:
		return t.constant(glua.LString(e))
	case syntax.Dots:
		return t.nth(t.call.dots, 0)
	case syntax.Paren:
		return t.expression(e.Inner)
	case *syntax.Variable:
		return t.variable(e)
	case *syntax.Global:
		t.onLine(e.Line)
		f := t.call.function
		return t.read(t.must(f.source.Global(f.code, glua.LString(e.Name))), f.nodes[0])
	case *syntax.Index:
		object := t.operand(e.Object)
		key := t.expression(e.Key)
		t.onLine(e.Line)
		return t.index(object, key, e.Object)
	case *syntax.Call:
		return t.nth(t.callExpression(e), 0)
	case *syntax.Unary:
		return t.unary(e)
	case *syntax.Binary:
		return t.binary(e)
	case *syntax.Table:
		t.onLine(e.Line)
		t.refuse("a pixel function cannot make a table; use vec(x, y, z) or several values, or make the table outside it")
	case *syntax.Function:
		return t.only(option{shape: shape{kind: isClosure, closure: &closure{e, t.call.names, t.call.function}}})
	}
	return t.nilValue()
}

func (t *translator) variable(v *syntax.Variable) value {
	if local := t.local(v); local != nil {
		return local.value
	}
	f := t.call.function
	index := slices.Index(compile.DefinitionOf(f.code).Upvalues, v)
	if index < 0 {
		t.refuse("a pixel function has no table '%s'; use `...`", v.Name)
	}
	return t.read(t.must(f.source.Upvalue(f.code, index)), f.nodes[0])
}

// operand is an expression that cannot be nil. An unknown name there is refused, and not left for a pixel to find.
func (t *translator) operand(e syntax.Expr) value {
	v := t.expression(e)
	global, isGlobal := e.(*syntax.Global)
	if !isGlobal || len(v) > 1 || v[0].shape != nilShape || t.Scope() != t.Root && t.suggestionFor(global) == "" {
		return v
	}
	t.refuse("'%s' has no value%s", global.Name, t.suggestionFor(global))
	return nil
}

func (t *translator) suggestionFor(global *syntax.Global) string {
	for _, name := range t.Standard {
		if name == "math."+global.Name {
			return "; did you mean '" + name + "'?"
		}
	}
	var names []string
	for scope := global.Scope; scope != nil; scope = scope.Outer {
		names = append(names, scope.Name)
	}
	return didYouMean(global.Name, append(names, keysOf(t.State.Main().G.Global)...))
}

func keysOf(table *glua.LTable) (keys []string) {
	table.ForEach(func(key, _ glua.LValue) {
		if name, isString := key.(glua.LString); isString {
			keys = append(keys, string(name))
		}
	})
	return keys
}

func didYouMean(name string, known []string) string {
	if nearest := lua.Suggest(name, known); nearest != "" {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

// nameOf spells an expression shortly, for a message. It gives "" for one that has no name.
func nameOf(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Variable:
		return e.Name
	case *syntax.Global:
		return e.Name
	case *syntax.Call:
		if e.Method != "" {
			return nameOf(e.Callee) + ":" + e.Method + "(...)"
		}
		return nameOf(e.Callee) + "(...)"
	case *syntax.Index:
		if key, isString := e.Key.(syntax.String); isString {
			return nameOf(e.Object) + "." + string(key)
		}
		return nameOf(e.Object) + "[...]"
	}
	return ""
}

// described says what an expression has turned out to be.
func described(name string, s shape) string {
	if name == "" {
		return s.noun()
	}
	return "'" + name + "' (" + s.noun() + ")"
}
