package pixel

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel/internal/machine"
	"github.com/vexlive/vexlive/lua/pixel/internal/translate"
)

// An Exact is a quicker way to call a function of x and y many times, with the very same results.
// It holds only while no Lua runs but that function.
type Exact struct {
	state   *lua.State
	fn      *glua.LFunction
	machine *machine.Exact // nil once Lua has to do the work
	choices []translate.Choice
}

// Exact compiles fn for 64 bits. What cannot be compiled so is left to Lua.
func (c *Compiler) Exact(fn *glua.LFunction) *Exact {
	e := &Exact{state: c.environment.State, fn: fn}
	graph, choices, err := translate.Exact(c.environment, fn)
	if err == nil {
		e.machine = machine.NewExact(graph)
		e.choices = choices
	}
	return e
}

// Call is [lua.State.Call]. x and y are not negative.
func (e *Exact) Call(results []glua.LValue, x, y int) error {
	// Lua raises any error in its own words, and so it is left those.
	if e.machine != nil && (x > 0 || e.state.Main().Context().Err() == nil) {
		if numbers, isDone := e.machine.At(x, y); isDone {
			e.fill(results, numbers)
			return nil
		}
	}
	e.machine = nil
	return e.state.Call(e.fn, results, e.state.Number(float64(x)), e.state.Number(float64(y)))
}

func (e *Exact) fill(results []glua.LValue, numbers []float64) {
	for i := range results {
		results[i] = glua.LNil
	}
	for i, choice := range e.choices {
		switch {
		case numbers[2*i] == 0 || choice.Result >= len(results):
		case choice.Known != nil:
			results[choice.Result] = choice.Known
		default:
			results[choice.Result] = e.state.Number(numbers[2*i+1])
		}
	}
}
