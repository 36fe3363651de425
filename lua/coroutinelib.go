package lua

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

// gopher-lua's create and resume do the switching of threads. Ours check what
// they do not, and take errors out of their hands.
var stockCreate, stockResume = func() (create, resume glua.LGFunction) {
	L := glua.NewState(glua.Options{SkipOpenLibs: true})
	defer L.Close()
	glua.OpenCoroutine(L)
	stock := func(name string) glua.LGFunction { return L.GetField(L.Get(-1), name).(*glua.LFunction).GFunction }
	return stock("create"), stock("resume")
}()

func (s *State) coroutineLibrary() *glua.LTable {
	return s.newLibrary(functions{
		"create": func(L *glua.LState) int { return push(L, s.newCoroutine(L)) },
		"resume": func(L *glua.LState) int {
			if c := s.resume(L, coroutineArg(L)); c != nil {
				return push(L, glua.LFalse, c.value)
			}
			return L.GetTop() - 1
		},
		"running": func(L *glua.LState) int {
			if L == s.main {
				return push(L, glua.LNil)
			}
			return push(L, L)
		},
		"status": func(L *glua.LState) int { return pushString(L, status(coroutineArg(L))) },
		"wrap":   func(L *glua.LState) int { return push(L, L.NewClosure(s.resumeWrapped, s.newCoroutine(L))) },
		"yield":  s.yield,
	})
}

func coroutineArg(L *glua.LState) *glua.LState {
	co, ok := L.Get(1).(*glua.LState)
	if !ok {
		failArgument(L, 1, "coroutine expected")
	}
	return co
}

func (s *State) newCoroutine(L *glua.LState) *glua.LState {
	body, ok := L.Get(1).(*glua.LFunction)
	if !ok {
		failArgument(L, 1, "Lua function expected")
	}
	L.Replace(1, &glua.LFunction{Proto: compile.Relay})
	stockCreate(L)
	co := L.Get(-1).(*glua.LState)
	s.adopt(co).body = body
	return co
}

func status(co *glua.LState) string {
	switch {
	case co.Dead:
		return "dead"
	case co == co.G.CurrentThread:
		return "running"
	case co.Parent != nil:
		return "normal"
	}
	return "suspended"
}

// resume turns L's stack from co and the arguments into co, true and the results, or returns the error.
func (s *State) resume(L, co *glua.LState) *caught {
	t := threadOf(co)
	switch state := status(co); {
	case state != "suspended":
		return &caught{value: glua.LString("cannot resume " + state + " coroutine")}
	case s.nesting >= maxNesting:
		return &caught{value: glua.LString("C stack overflow")}
	case t.body != nil:
		L.Insert(t.body, 2)
		t.body = nil
	case t.wanted != glua.MultRet:
		L.SetTop(1 + t.wanted)
	}
	// Whatever goes wrong from here on, L must be the running thread afterwards.
	defer func() { L.G.CurrentThread, co.Parent = L, nil }()
	stockResume(L)
	if t.panicked == nil {
		return nil
	}
	co.Dead = true
	c := s.intercept(co, t.panicked)
	c.report = s.locate(co, c)
	return &c
}

func (s *State) resumeWrapped(L *glua.LState) int {
	co := L.Get(glua.UpvalueIndex(1)).(*glua.LState)
	L.Insert(co, 1)
	if c := s.resume(L, co); c != nil {
		if text, ok := toString(c.value); ok {
			c.value = glua.LString(positionAt(L, 1) + text)
		}
		throw(c.value, c.report)
	}
	return L.GetTop() - 2
}

func (s *State) yield(L *glua.LState) int {
	t := threadOf(L)
	if L == s.main || s.nesting != t.nesting {
		throw(glua.LString("attempt to yield across metamethod/C-call boundary"), nil)
	}
	t.wanted = vm.ThreadOf(L).CurrentFrame.NRet
	return -1
}
