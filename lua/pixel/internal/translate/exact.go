package translate

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// A Choice is one thing that a result can be. It has two of the graph's results: whether it is so, and its number.
type Choice struct {
	Result int
	Known  glua.LValue // nil for a number
}

// Exact translates a call of fn with x and y into a graph that gives just what Lua would. It
// refuses all that the host has added to Lua, and anything that could have a side effect.
func Exact(env Environment, fn *glua.LFunction) (graph *ir.Graph, choices []Choice, err error) {
	env.VecMeta = nil
	env.Index = nil
	env.Twin = func(glua.LValue) glua.LValue { return nil }
	env.IsPure = func(*glua.LFunction) bool { return false }
	t := newTranslator(&env, 0)
	t.IsExact = true
	graph, err = t.function(fn, []Argument{{Input: ir.X}, {Input: ir.Y}}, func(index int, result value) {
		for _, o := range result {
			if o.kind != isNumber && o.kind != isKnown {
				t.refuse("it returns %s", o.noun())
			}
			number := t.Number(0)
			if o.kind == isNumber {
				number = o.nodes[0]
			}
			choices = append(choices, Choice{index, o.known})
			t.Results = append(t.Results, t.Do(ir.Select, o.when, t.Number(1), t.Number(0)), number)
		}
	})
	return graph, choices, err
}

// inexact refuses, in an exact graph, what might differ from Lua in some rare case.
func (t *translator) inexact(what string) {
	if t.IsExact {
		t.refuse("%s may not be just as in Lua", what)
	}
}
