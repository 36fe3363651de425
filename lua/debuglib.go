package lua

import (
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// debugLibrary has only what libraries use to say where they are: the rest would open the sandbox.
func (s *State) debugLibrary() *glua.LTable {
	return s.newLibrary(functions{"getinfo": s.getInfo, "traceback": traceback})
}

// threadArg returns the thread that the optional first argument names, and the place of the argument after it.
func threadArg(L *glua.LState) (thread *glua.LState, next int) {
	if co, ok := L.Get(1).(*glua.LState); ok {
		return co, 2
	}
	return L, 1
}

func traceback(L *glua.LState) int {
	const mostLines = 22
	thread, arg := threadArg(L)
	message, isText := toString(L.Get(arg))
	if isText {
		message += "\n"
	} else if L.GetTop() >= arg {
		return push(L, L.Get(arg))
	}
	level := 0
	if thread == L {
		level = 1
	}
	shown := slices.Collect(frames(thread))
	shown = shown[max(0, min(optional(L, arg+1, intArg, level), len(shown))):]
	lines := []string{message + "stack traceback:"}
	for i, f := range shown {
		if i < mostLines/2 || i >= len(shown)-mostLines/2 {
			lines = append(lines, describeFrame(f))
		} else if i == mostLines/2 {
			lines = append(lines, "...")
		}
	}
	return pushString(L, strings.Join(lines, "\n\t"))
}

func describeFrame(f *vm.Frame) string {
	position := positionOf(f)
	if f.Fn.IsG {
		position = "[C]: "
	}
	switch origin := calledAs(f); {
	case origin != nil:
		return position + "in function '" + origin.Name + "'"
	case f.Fn.IsG:
		return position + "?"
	case f.Fn.Proto.LineDefined == 0:
		return position + "in main chunk"
	}
	return fmt.Sprintf("%sin function <%s:%d>", position, f.Fn.Proto.SourceName, f.Fn.Proto.LineDefined)
}

// getInfo fills every field that it has, whichever are asked for.
func (s *State) getInfo(L *glua.LState) int {
	thread, arg := threadArg(L)
	info := L.CreateTable(0, 12)
	text := func(name, value string) { info.RawSetString(name, glua.LString(value)) }
	count := func(name string, value int) { info.RawSetString(name, glua.LNumber(value)) }
	text("namewhat", "")
	count("currentline", -1)

	fn, isFunction := L.Get(arg).(*glua.LFunction)
	if !isFunction {
		f, exists := frameAt(thread, intArg(L, arg))
		if !exists {
			return push(L, glua.LNil)
		}
		if f != nil {
			if fn = f.Fn; !fn.IsG {
				count("currentline", lineOf(f))
			}
			if origin := calledAs(f); origin != nil {
				text("name", origin.Name)
				text("namewhat", string(origin.Kind))
			}
		}
	}
	what, name, sigil, first, last := "tail", "(tail call)", "=", -1, -1
	if fn != nil {
		what, name = "C", "[C]"
		info.RawSetString("func", fn)
		count("nups", vm.CountUpvalues(fn))
	}
	if fn != nil && !fn.IsG {
		what, name, first, last = "Lua", fn.Proto.SourceName, fn.Proto.LineDefined, fn.Proto.LastLineDefined
		if first == 0 {
			what, last = "main", 0
		}
		if s.scripts[name] {
			sigil = "@"
		}
	}
	text("what", what)
	text("source", sigil+name)
	text("short_src", name)
	count("linedefined", first)
	count("lastlinedefined", last)
	return push(L, info)
}
