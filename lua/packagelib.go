package lua

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// modules is the package library and require.
type modules struct {
	state           *State
	library, loaded *glua.LTable
	loading         *glua.LUserData // stands in loaded for a module that has not finished
}

func (s *State) packageLibrary(loaded *glua.LTable) *glua.LTable {
	L := s.main
	m := &modules{state: s, loaded: loaded, loading: L.NewUserData()}
	m.library = s.newLibrary(functions{"loadlib": forbidden("package.loadlib", "load native code"), "seeall": seeAll})
	loaders := L.CreateTable(2, 0)
	loaders.Append(L.NewFunction(m.searchPreload))
	loaders.Append(L.NewFunction(m.searchFiles))
	m.library.RawSetString("loaders", loaders)
	m.library.RawSetString("loaded", loaded)
	m.library.RawSetString("preload", L.CreateTable(0, 1))
	m.library.RawSetString("path", glua.LString("./?.lua;./?/init.lua"))
	m.library.RawSetString("cpath", glua.LString(""))
	m.library.RawSetString("config", glua.LString("/\n;\n?\n!\n-"))
	s.register(L.G.Global, functions{"module": m.module, "require": m.require})
	return m.library
}

// setting returns a field of the package table, which must have the given type.
func (m *modules) setting(L *glua.LState, name string, kind glua.LValueType) glua.LValue {
	value := L.GetField(m.library, name)
	if value.Type() != kind {
		fail(L, "'package.%s' must be a %s", name, kind)
	}
	return value
}

func (m *modules) require(L *glua.LState) int {
	name := stringArg(L, 1)
	if module := L.GetField(m.loaded, name); module == m.loading {
		fail(L, "loop or previous error loading module '%s'", name)
	} else if glua.LVAsBool(module) {
		return push(L, module)
	}
	loader := m.findLoader(L, name)
	L.SetField(m.loaded, name, m.loading)
	if module := call(L, loader, glua.LString(name)); module != glua.LNil {
		L.SetField(m.loaded, name, module)
	}
	if L.GetField(m.loaded, name) == m.loading {
		L.SetField(m.loaded, name, glua.LTrue)
	}
	return push(L, L.GetField(m.loaded, name))
}

func (m *modules) findLoader(L *glua.LState, name string) glua.LValue {
	searchers, tried := m.setting(L, "loaders", glua.LTTable).(*glua.LTable), builder{state: m.state}
	for i := 1; item(searchers, i) != glua.LNil; i++ {
		found := call(L, item(searchers, i), glua.LString(name))
		if found.Type() == glua.LTFunction {
			return found
		}
		excuse, _ := toString(found)
		tried.add(excuse)
	}
	if name == bitName {
		return L.NewFunction(func(L *glua.LState) int { return push(L, m.state.bit) })
	}
	if bare, ok := strings.CutSuffix(name, ".lua"); ok {
		tried.add(fmt.Sprintf("\n\tdid you mean '%s'?", bare))
	}
	fail(L, "module '%s' not found:%s", name, tried.String())
	return nil
}

func (m *modules) searchPreload(L *glua.LState) int {
	name := stringArg(L, 1)
	if loader := L.GetField(m.setting(L, "preload", glua.LTTable), name); loader != glua.LNil {
		return push(L, loader)
	}
	return pushString(L, fmt.Sprintf("\n\tno field package.preload['%s']", name))
}

func (m *modules) searchFiles(L *glua.LState) int {
	stem, tried := strings.ReplaceAll(stringArg(L, 1), ".", "/"), builder{state: m.state}
	for template := range strings.SplitSeq(m.setting(L, "path", glua.LTString).String(), ";") {
		if template == "" {
			continue
		}
		m.state.reserve(int64(len(stem)) * int64(strings.Count(template, "?")))
		name := strings.ReplaceAll(template, "?", stem)
		chunk, err := m.state.loadScript(L, name)
		var inSource *Error
		switch {
		case err == nil:
			return push(L, chunk)
		case errors.As(err, &inSource):
			Raise(L, inSource)
		case errors.Is(err, fs.ErrNotExist):
			tried.add("\n\tno file '" + cleanName(name) + "'")
		default:
			tried.add("\n\t" + err.Error())
		}
	}
	return pushString(L, tried.String())
}

// module makes its caller's globals the named module.
func (m *modules) module(L *glua.LState) int {
	name := stringArg(L, 1)
	module, ok := L.GetField(m.loaded, name).(*glua.LTable)
	if !ok {
		if module, ok = L.FindTable(L.Env, name, 1).(*glua.LTable); !ok {
			fail(L, "name conflict for module '%s'", name)
		}
		L.SetField(m.loaded, name, module)
	}
	if L.GetField(module, "_NAME") == glua.LNil {
		L.SetField(module, "_M", module)
		L.SetField(module, "_NAME", glua.LString(name))
		L.SetField(module, "_PACKAGE", glua.LString(name[:strings.LastIndexByte(name, '.')+1]))
	}
	caller, _ := frameAt(L, 1)
	if caller == nil || caller.Fn.IsG {
		fail(L, "'module' not called from a Lua function")
		return 0
	}
	caller.Fn.Env = module
	for i := 2; i <= L.GetTop(); i++ {
		call(L, L.Get(i), module)
	}
	return 0
}

func seeAll(L *glua.LState) int {
	module := tableArg(L, 1)
	if module.Metatable == glua.LNil {
		module.Metatable = L.CreateTable(0, 1)
	}
	L.SetField(module.Metatable, "__index", L.Env)
	return 0
}
