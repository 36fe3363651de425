// Package outer reads what a pixel function uses of Lua's world: outer variables, tables, and
// the results of Go functions. It does so once a frame, into lists that threads can share.
//
// The code is compiled for the classes of value that were there at the time. A value of another
// class makes its step fail to hold, and the function is compiled again.
package outer

import (
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// A Kind is a sort of value.
type Kind uint8

// The kinds.
const (
	Known Kind = iota // nil, a boolean, a string, a Go function or a userdata: each value is a class of its own
	Number
	Vec
	Table
	Function // in Lua
	Failed   // a call that raised an error
)

// A Class is the values that the same code can serve.
type Class struct {
	Kind  Kind
	Value glua.LValue         // that is Known
	Code  *glua.FunctionProto // of a Function
}

// MaxClasses bounds those of one source.
const MaxClasses = 256

// A World has the sources of one graph.
type World struct {
	Builder *ir.Builder
	State   *lua.State
	VecMeta *glua.LTable
	// Index is a Lua function that returns its first argument indexed by its second. With none, a metatable is an error.
	Index *glua.LFunction

	constants  map[glua.LValue]*Source
	identities map[glua.LValue]float64
}

// A Source is the values that one expression can have in a frame. A handle, which is an index
// into them, tells a pixel's. Where a value does not apply it is a Go nil.
type Source struct {
	Values  []glua.LValue
	Classes []Class
	// Failure is why a value Failed.
	Failure error

	world    *World
	fill     func(s *Source) error
	children map[childKey]*Source
	lists    map[property]*ir.Data
	ranges   []keyRange // of elements: one for each of the parent's values
}

var failed = &glua.LUserData{}

func (w *World) classOf(v glua.LValue) Class {
	switch v := v.(type) {
	case glua.LNumber:
		return Class{Kind: Number}
	case *glua.LTable:
		if meta, hasMeta := v.Metatable.(*glua.LTable); hasMeta && meta == w.VecMeta {
			return Class{Kind: Vec}
		}
		return Class{Kind: Table}
	case *glua.LFunction:
		if !v.IsG {
			return Class{Kind: Function, Code: v.Proto}
		}
	case *glua.LUserData:
		if v == failed {
			return Class{Kind: Failed}
		}
	}
	return Class{Value: v}
}

// newSource takes what appends the values.
func (w *World) newSource(fill func(s *Source) error) (*Source, error) {
	s := &Source{world: w, fill: fill}
	if err := fill(s); err != nil {
		return nil, err
	}
	for _, v := range s.Values {
		if class := w.classOf(v); v != nil && len(s.Classes) <= MaxClasses && !slices.Contains(s.Classes, class) {
			s.Classes = append(s.Classes, class)
		}
	}
	w.Builder.Steps = append(w.Builder.Steps, s)
	return s, nil
}

// Run reads the values anew.
func (s *Source) Run() (holds bool, err error) {
	s.Values = s.Values[:0]
	if err := s.fill(s); err != nil {
		return false, err
	}
	for _, v := range s.Values {
		if v != nil && !slices.Contains(s.Classes, s.world.classOf(v)) {
			return false, nil
		}
	}
	return true, nil
}

// Constant returns the source of just one value.
func (w *World) Constant(v glua.LValue) *Source {
	if w.constants[v] == nil {
		if w.constants == nil {
			w.constants = map[glua.LValue]*Source{}
		}
		w.constants[v], _ = w.newSource(func(s *Source) error { // which cannot fail
			s.Values = append(s.Values, v)
			return nil
		})
	}
	return w.constants[v]
}
