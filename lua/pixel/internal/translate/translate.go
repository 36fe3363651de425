// Package translate turns a Lua function's syntax tree into a graph.
//
// It runs the function once, with nodes in place of numbers. So each call is inlined, each type is
// known, and a vec is just three nodes. Where the way depends on a pixel or a frame, it goes both
// ways and merges what the variables became.
//
//	value.go        what an expression can be
//	flow.go         going both ways
//	statement.go    loop.go
//	expression.go   operator.go, index.go
//	call.go         builtin.go
package translate

import (
	"errors"
	"fmt"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/outer"
)

// An Environment is what functions are translated in. See package pixel's Host.
type Environment struct {
	State   *lua.State
	VecMeta *glua.LTable
	Twin    func(glua.LValue) glua.LValue
	IsPure  func(*glua.LFunction) bool
	// VecMethods are Lua functions, by name.
	VecMethods map[string]*glua.LFunction
	// Index is a Lua function that indexes its first argument by its second.
	Index *glua.LFunction
	// Standard has the names of the standard library's functions, such as "math.sin".
	Standard map[*glua.LFunction]string
}

// LibraryFile is the name of the host's own code. An error there is put down to the script's line that led to it.
const LibraryFile = "(library)"

// An Argument is an input, such as [ir.X], or else a Lua value.
type Argument struct {
	Input ir.Op
	Value glua.LValue
}

type translator struct {
	*ir.Builder
	*Environment
	world *outer.World
	state
	call *activation
	loop *loop // the innermost of the present call, while its own exits are taken
	// facts are conditions that are true of every pixel that is here.
	facts    []*ir.Node
	at       ir.Position
	grids    map[*ir.Grid]*ir.Data
	declared int
	unrolled int // how many copies there are of what is being translated
	work     int
}

// These are the panics that end a translation, or one way through it.
type (
	// A refusal is of what cannot be compiled.
	refusal struct{ err error }
	// A failure is an error that Lua too would raise, if a pixel came that way.
	failure struct{ *ir.Fault }
	// unreachable is a place that no pixel gets past.
	unreachable struct{}
)

// Function translates a call of fn. Its steps have been run for the given time.
func Function(env *Environment, fn *glua.LFunction, args []Argument, time float64) (*ir.Graph, error) {
	t := newTranslator(env, time)
	return t.function(fn, args, func(_ int, result value) { t.Results = append(t.Results, t.number(result, "return")) })
}

func newTranslator(env *Environment, time float64) *translator {
	t := &translator{Builder: ir.NewBuilder(time), Environment: env, grids: map[*ir.Grid]*ir.Data{}, unrolled: 1}
	t.world = &outer.World{Builder: t.Builder, State: env.State, VecMeta: env.VecMeta, Index: env.Index}
	t.carryOn()
	return t
}

func (t *translator) function(fn *glua.LFunction, args []Argument, keep func(index int, result value)) (graph *ir.Graph, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.err
		case failure:
			err = cause.Fault
		case unreachable:
			graph = &t.Graph
		default:
			panic(cause)
		}
	}()
	t.blame(fn)
	var values []value
	for _, arg := range args {
		values = append(values, t.argument(arg))
	}
	for i, result := range t.invoke(t.constant(fn), values, "the pixel function") {
		keep(i, result)
	}
	return &t.Graph, nil
}

func (t *translator) argument(arg Argument) value {
	switch {
	case arg.Value != nil:
		t.blame(arg.Value)
		return t.constant(arg.Value)
	case arg.Input == ir.Time:
		return t.ofNode(t.Time)
	}
	return t.ofNode(t.Input(arg.Input))
}

// blame takes the line of a script's function, for errors that come before any other.
func (t *translator) blame(v glua.LValue) {
	if fn, isFunction := v.(*glua.LFunction); isFunction && !fn.IsG && fn.Proto.SourceName != LibraryFile {
		t.at = ir.Position{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
	}
}

func (t *translator) onLine(line int) {
	if t.call.file != LibraryFile && line > 0 {
		t.at = ir.Position{File: t.call.file, Line: line}
	}
}

func (t *translator) fault(format string, args ...any) *ir.Fault {
	return &ir.Fault{Position: t.at, Message: fmt.Sprintf(format, args...)}
}

func (t *translator) refuse(format string, args ...any) { panic(refusal{t.fault(format, args...)}) }
func (t *translator) fail(format string, args ...any)   { panic(failure{t.fault(format, args...)}) }

// mistyped is fail for a value of the wrong type. Inside the host's code, it names the script's call that led there.
func (t *translator) mistyped(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	for call := t.call; call != nil && call.file == LibraryFile; call = call.caller {
		if call.caller != nil && call.caller.file != LibraryFile {
			t.fail("'%s' was given an argument of the wrong type: %s", call.name, message)
		}
	}
	t.fail("%s", message)
}

// must refuses what could not be read of Lua's world.
func (t *translator) must(source *outer.Source, err error) *outer.Source {
	if _, isLua := errors.AsType[*lua.Error](err); isLua {
		panic(refusal{err})
	}
	if err != nil {
		t.refuse("%v", err)
	}
	return source
}

// spend keeps the compiling quick, whatever the script.
func (t *translator) spend() {
	const mostWork = 500_000
	t.work++
	if t.work+t.Size > mostWork {
		t.refuse("this pixel function is too large once its calls are put in line; call its big helpers from fewer places, or from a loop")
	}
}
