package pixel

import (
	"context"
	"errors"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
	"github.com/vexlive/vexlive/lua/pixel/internal/machine"
	"github.com/vexlive/vexlive/lua/pixel/internal/translate"
)

// Span is the most pixels in one [Function.Run].
const Span = kernel.Span

// An Argument is what a function is called with.
type Argument struct{ argument translate.Argument }

// The arguments that change.
var (
	Time = Argument{translate.Argument{Input: ir.Time}}
	X    = Argument{translate.Argument{Input: ir.X}}
	Y    = Argument{translate.Argument{Input: ir.Y}}
	// Index counts an [Area]'s lanes row by row, from 1.
	Index = Argument{translate.Argument{Input: ir.Index}}
)

// Value is an argument that is always the same Lua value. What a table holds may change.
func Value(v glua.LValue) Argument { return Argument{translate.Argument{Value: v}} }

// An Area is the lanes of a frame. [X] is a lane's column times the Step, and [Y] is its row times the Step.
type Area = machine.Area

// A Function is a Lua function that returns only numbers, and as many for each pixel.
//
// For each frame, call Bind on the state's goroutine, then Start, and then Run for each span.
type Function struct {
	compiler *Compiler
	lua      *glua.LFunction
	args     []translate.Argument
	// isPortable keeps to Go, as a processor without AVX2 does.
	isPortable bool
	graph      *ir.Graph
	machine    *machine.Machine
}

// Function returns fn as called with the given arguments. It is compiled by its first Bind.
func (c *Compiler) Function(fn *glua.LFunction, args ...Argument) *Function {
	f := &Function{compiler: c, lua: fn}
	for _, arg := range args {
		f.args = append(f.args, arg.argument)
	}
	return f
}

// Bind reads what the function uses of Lua's world, and works out all that does not depend on
// the pixel. It compiles the function anew if a type has changed. An error is a [*lua.Error].
func (f *Function) Bind(t float64) error {
	if f.graph != nil && f.holdsAt(t) {
		return nil
	}
	f.graph = nil
	if err := f.compiler.prepare(); err != nil {
		return err
	}
	graph, err := translate.Function(&f.compiler.environment, f.lua, f.args, t)
	if err != nil {
		return asLuaError(err)
	}
	f.graph = graph
	f.machine = machine.New(graph, !f.isPortable)
	return nil
}

// holdsAt leaves an error for the translation to find again, and to give its line.
func (f *Function) holdsAt(t float64) bool {
	f.graph.Time.Value = t
	for _, step := range f.graph.Steps {
		if holds, _ := step.Run(); !holds {
			return false
		}
	}
	return true
}

func asLuaError(err error) error {
	if fault, isFault := errors.AsType[*ir.Fault](err); isFault {
		return &lua.Error{File: fault.File, Line: fault.Line, Message: fault.Message, Limit: fault.IsLimit}
	}
	return err
}

// Reads reports whether the function, as last bound, needs a grid filled.
func (f *Function) Reads(g *Grid) bool { return f.machine.Reads(g) }

// Start readies so many threads for the last Bind. Neither it nor Run touches a Lua value.
// A loop that outlasts the context or the limit, of which 0 is none, is an error from Run.
func (f *Function) Start(ctx context.Context, area Area, threads int, limit time.Duration) {
	f.machine.Start(ctx, area, threads, limit)
}

// Run works out up to [Span] pixels of one row. Calls for different threads may overlap.
// The results hold until the thread's next Run, and must not be modified. An error is the
// context's or a [*lua.Error], and the thread gives it again until the next Start.
func (f *Function) Run(thread, column, row, count int) (results [][]float32, err error) {
	results, err = f.machine.Run(thread, column, row, count)
	if err != nil {
		return nil, asLuaError(err)
	}
	return results, nil
}

// Bytes rounds numbers down into dst, modulo 256. Where one is negative or NaN, dst is left as it was.
func Bytes(dst []uint8, numbers []float32) { kernel.ToBytes(dst[:len(numbers)], numbers) }
