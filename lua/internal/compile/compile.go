// Package compile turns a syntax tree into bytecode for gopher-lua's interpreter.
//
// It stands in for gopher-lua's compiler, whose faults are of one kind: it
// writes into registers that are still needed. Here locals take the lowest
// registers, temporaries are a stack above them, and a local is written only by
// the last instruction of its value. Three operators that the interpreter gets
// wrong become calls, and each instruction that can fail records what its
// operands were called in the source.
package compile

import (
	"fmt"
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

const (
	maxRegisters = 250
	maxUpvalues  = 255
	// maxChain bounds a+b+c... and a:b():c()..., which nest in the tree but not in the source.
	maxChain = 50_000
)

// Operators are the functions that compiled code calls for "..", "%" and "#".
type Operators struct {
	Concat, Modulo, Length *glua.LFunction
}

// Chunk compiles a parsed chunk. A failure is a *syntax.Error.
func Chunk(chunk *syntax.Function, name string, operators Operators) (proto *glua.FunctionProto, err error) {
	defer syntax.Catch(&err)
	proto = compileFunction(&unit{name: name, operators: operators}, chunk).proto
	chunk.Body = nil
	return proto, nil
}

// Relay is "function(f, ...) return f(...) end" without the tail call. The
// interpreter needs a Lua frame at the bottom of a coroutine that stays there.
var Relay = &glua.FunctionProto{
	NumParameters:    1,
	IsVarArg:         glua.VarArgIsVarArg,
	NumUsedRegisters: 3,
	Code: []uint32{
		encode(glua.OP_VARARG, 1, 0, 0),
		encode(glua.OP_CALL, 0, 0, 0),
		encode(glua.OP_RETURN, 0, 0, 0),
	},
	DbgSourcePositions: make([]int, 3),
}

// unit is what the functions of a chunk share.
type unit struct {
	name      string
	operators Operators
	depth     int
}

// function is a function being compiled.
type function struct {
	*unit
	source *syntax.Function
	proto  *glua.FunctionProto
	line   int

	locals   []*syntax.Variable // in scope, by register
	free     int                // the first register that holds nothing
	loop     *loop
	upvalues []*syntax.Variable

	constants map[glua.LValue]int
	names     []string
	nameIndex map[string]int
	sites     []Site
}

func compileFunction(u *unit, source *syntax.Function) *function {
	f := &function{
		unit: u, source: source, line: max(source.Line, 1),
		constants: map[glua.LValue]int{}, nameIndex: map[string]int{},
		proto: &glua.FunctionProto{
			SourceName: u.name, LineDefined: source.Line, LastLineDefined: source.EndLine,
			NumParameters: uint8(len(source.Params)),
		},
	}
	f.reserve(len(source.Params))
	f.declare(source.Params...)
	if source.Variadic {
		f.proto.IsVarArg = glua.VarArgIsVarArg
	}
	if source.Arg != nil {
		f.reserve(1)
		f.declare(source.Arg)
		if source.Arg.Used && !source.UsesDots {
			f.proto.IsVarArg |= glua.VarArgNeedsArg
		}
	}
	f.statements(source.Body)
	f.line = source.EndLine
	f.emit(glua.OP_RETURN, 0, 1, 0)

	f.proto.NumUpvalues = uint8(len(f.upvalues))
	f.proto.Constants = append(f.proto.Constants, &glua.LUserData{Value: &Definition{source, f.upvalues, f.sites}})
	vm.SetNames(f.proto, f.names)
	return f
}

func (f *function) fail(format string, args ...any) {
	panic(&syntax.Error{Line: f.line, Message: fmt.Sprintf(format, args...)})
}

// reserve claims count registers and returns the first.
func (f *function) reserve(count int) int {
	first := f.free
	if f.free += count; f.free > maxRegisters {
		f.fail("function or expression too complex")
	}
	// One for the value being made, and one more because a tail call loses the last.
	f.proto.NumUsedRegisters = max(f.proto.NumUsedRegisters, uint8(f.free+2))
	return first
}

// declare names the reserved registers that follow the locals.
func (f *function) declare(variables ...*syntax.Variable) {
	for _, v := range variables {
		v.Register = len(f.locals)
		f.locals = append(f.locals, v)
	}
}

func (f *function) upvalue(v *syntax.Variable) int {
	for i, known := range f.upvalues {
		if known == v {
			return i
		}
	}
	if len(f.upvalues) == maxUpvalues {
		f.fail("function has more than %d upvalues", maxUpvalues)
	}
	f.upvalues = append(f.upvalues, v)
	f.proto.DbgUpvalues = append(f.proto.DbgUpvalues, v.Name)
	return len(f.upvalues) - 1
}

func (f *function) constant(value glua.LValue) int {
	key := value
	if n, ok := value.(glua.LNumber); ok && n == 0 && math.Signbit(float64(n)) {
		key = nil // -0 would otherwise be taken for 0.
	}
	index, known := f.constants[key]
	if !known {
		index = len(f.proto.Constants)
		f.constants[key] = index
		f.proto.Constants = append(f.proto.Constants, value)
	}
	return index
}

// nameOf returns the place of a global's or a method's name, which the interpreter keeps apart from constants.
func (f *function) nameOf(name string) int {
	index, known := f.nameIndex[name]
	if !known {
		index = len(f.names)
		f.nameIndex[name] = index
		f.names = append(f.names, name)
	}
	return index
}
