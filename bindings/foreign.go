package bindings

import (
	"errors"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/lua"
)

const frameAdvice = `to draw each frame, write frame(function(t, screen) screen:text("HELLO", 8, 8, "#fff") end)`

// foreignCallbacks are the functions that other tools call each frame.
var foreignCallbacks = []struct{ table, name, tool string }{
	{"", "TIC", "TIC-80"},
	{"", "_draw", "PICO-8"},
	{"", "_update", "PICO-8"},
	{"", "_update60", "PICO-8"},
	{"love", "draw", "LÖVE"},
	{"love", "update", "LÖVE"},
	{"lovr", "draw", "LÖVR"},
	{"lovr", "update", "LÖVR"},
}

// warnOfForeignCallbacks speaks up where a script has left its drawing to a function that nothing can call.
func (s *Script) warnOfForeignCallbacks() {
	if s.functions > 0 || len(s.Scene.Parts) > 0 { // one of those may call it
		return
	}
	globals := s.state.Main().G.Global
	for _, callback := range foreignCallbacks {
		owner, name := globals, callback.name
		if callback.table != "" {
			owner, _ = globals.RawGetString(callback.table).(*glua.LTable)
			name = callback.table + "." + name
		}
		if owner == nil {
			continue
		}
		if fn, isDefined := owner.RawGetString(callback.name).(*glua.LFunction); isDefined {
			s.warn(source.Problemf(s.definitionOf(fn), "vexlive never calls %s, as %s does; %s", name, callback.tool, frameAdvice))
			return
		}
	}
}

func (s *Script) definitionOf(fn *glua.LFunction) source.Pos {
	if fn.IsG {
		return s.Scene.Source
	}
	return source.Pos{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
}

// adviseOnForeignTables explains the error that `function love.draw()` gives.
func adviseOnForeignTables(err error) {
	failure, fromLua := errors.AsType[*lua.Error](err)
	if !fromLua {
		return
	}
	for _, callback := range foreignCallbacks {
		if complaint := "attempt to index global '" + callback.table + "' (a nil value)"; strings.HasPrefix(failure.Message, complaint) {
			failure.Message = complaint + "; this is vexlive, not " + callback.tool + ": " + frameAdvice
			return
		}
	}
}
