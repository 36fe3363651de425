package compile

import (
	"cmp"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
)

// Action is what an instruction attempts, in the words of Lua's error messages.
type Action string

// The actions that fail on the wrong type.
const (
	Calling       Action = "call"
	Indexing      Action = "index"
	Arithmetic    Action = "perform arithmetic on"
	Concatenating Action = "concatenate"
	Measuring     Action = "get length of"
	Comparing     Action = "compare"
	CountingFrom  Action = "'for' initial value"
	CountingTo    Action = "'for' limit"
	CountingBy    Action = "'for' step"
)

// Site describes an instruction that can fail.
type Site struct {
	pc     int
	Action Action
	// Operands of a call are the function, then the arguments.
	Operands []Operand
}

// Operand says where a value is and what it was called.
type Operand struct {
	Origin *Origin // nil for a value with no name
	place  int     // a register, or a constant with constantBit
}

// Value returns the operand, given the registers of the function that is stopped at its site.
func (o Operand) Value(proto *glua.FunctionProto, registers []glua.LValue) glua.LValue {
	if o.place&constantBit != 0 {
		return proto.Constants[o.place&^constantBit]
	}
	if o.place < len(registers) && registers[o.place] != nil {
		return registers[o.place]
	}
	return glua.LNil
}

// Kind is a sort of name, in the words of Lua's error messages.
type Kind string

// The sorts of name.
const (
	Global  Kind = "global"
	Local   Kind = "local"
	Upvalue Kind = "upvalue"
	Field   Kind = "field"
	Method  Kind = "method"
)

// Origin is the name by which a value was fetched.
type Origin struct {
	Kind  Kind
	Name  string        // "?" for a field whose key was computed
	Index int           // the register of a Local or of a Method's receiver; the number of an Upvalue
	Table *Origin       // what a Field was read from, if that has a name
	Scope *syntax.Scope // the locals around a Global
}

// SiteAt describes the instruction at pc, or returns nil.
func SiteAt(proto *glua.FunctionProto, pc int) *Site {
	definition := DefinitionOf(proto)
	if definition == nil {
		return nil
	}
	sites := definition.sites
	i, found := slices.BinarySearchFunc(sites, pc, func(s Site, pc int) int { return cmp.Compare(s.pc, pc) })
	if !found {
		return nil
	}
	return &sites[i]
}

// mark describes the next instruction.
func (f *function) mark(line int, action Action, operands ...Operand) {
	f.line = line
	f.sites = append(f.sites, Site{f.pc(), action, operands})
}

func (f *function) named(e syntax.Expr, place int) Operand {
	const longestPath = 6
	return Operand{f.origin(e, longestPath), place}
}

func (f *function) origin(e syntax.Expr, depth int) *Origin {
	switch e := bare(e).(type) {
	case *syntax.Global:
		return &Origin{Kind: Global, Name: e.Name, Scope: e.Scope}
	case *syntax.Variable:
		if e.Owner == f.source {
			return &Origin{Kind: Local, Name: e.Name, Index: e.Register}
		}
		return &Origin{Kind: Upvalue, Name: e.Name, Index: f.upvalue(e)}
	case *syntax.Index:
		if key, ok := bare(e.Key).(syntax.String); ok && depth > 0 {
			return &Origin{Kind: Field, Name: string(key), Table: f.origin(e.Object, depth-1)}
		}
		return &Origin{Kind: Field, Name: "?"}
	}
	return nil
}
