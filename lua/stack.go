package lua

import (
	"fmt"
	"iter"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

// Where returns the nearest line of a script file that led to the running Go
// function, looking through pcall, coroutines and code made by loadstring.
// It returns "", 0 if no script is running.
func Where(L *glua.LState) (file string, line int) {
	scripts := threadOf(L).state.scripts
	for ; L != nil; L = L.Parent {
		for f := vm.ThreadOf(L).CurrentFrame; f != nil; f = f.Parent {
			if !f.Fn.IsG && scripts[f.Fn.Proto.SourceName] {
				return f.Fn.Proto.SourceName, lineOf(f)
			}
		}
	}
	return "", 0
}

// lineOf returns the line that a Lua function is running.
func lineOf(f *vm.Frame) int { return f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)] }

// hidden returns a function that is part of the language rather than a call
// the script made, and so is no level of the stack. Its mark is a nil Env.
func hidden(fn glua.LGFunction) *glua.LFunction { return &glua.LFunction{IsG: true, GFunction: fn} }

// frames yields the calls that a script can see, the innermost first.
func frames(L *glua.LState) iter.Seq[*vm.Frame] {
	return func(yield func(*vm.Frame) bool) {
		for f := vm.ThreadOf(L).CurrentFrame; f != nil; f = f.Parent {
			if f.Fn.Env != nil && !yield(f) {
				return
			}
		}
	}
}

// frameAt returns a level of the stack, where 0 is the running function.
// A level that a tail call replaced exists but has no frame.
func frameAt(L *glua.LState, level int) (frame *vm.Frame, exists bool) {
	for f := range frames(L) {
		if level == 0 {
			return f, true
		}
		if level -= 1 + f.TailCall; level < 0 {
			return nil, true
		}
	}
	return nil, false
}

// positionAt is positionOf for a level of the stack.
func positionAt(L *glua.LState, level int) string {
	f, _ := frameAt(L, level)
	return positionOf(f)
}

// positionOf returns "file:line: " for a Lua function's frame, and otherwise "".
func positionOf(f *vm.Frame) string {
	if f == nil || f.Fn.IsG || f.Fn.Env == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", f.Fn.Proto.SourceName, lineOf(f))
}

// siteOf describes the instruction that f is running, if it can.
func siteOf(f *vm.Frame) *compile.Site {
	if f == nil || f.Fn.IsG {
		return nil
	}
	return compile.SiteAt(f.Fn.Proto, f.Pc-1)
}

// calledAs returns the name by which f's function was called, or nil.
func calledAs(f *vm.Frame) *compile.Origin {
	if site := siteOf(f.Parent); site != nil && site.Action == compile.Calling && f.TailCall == 0 {
		return site.Operands[0].Origin
	}
	return nil
}

// registersOf returns the registers of f, a frame of L.
func registersOf(L *glua.LState, f *vm.Frame) []glua.LValue {
	return vm.ThreadOf(L).Reg.Array[f.LocalBase:]
}
