package lua

import (
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

const (
	maxCalls          = 16384 // as deep as Lua 5.1 goes
	maxCoroutineCalls = 8192  // each coroutine pays a byte a call for it
	maxRegisters      = 1 << 20
	// maxNesting bounds the Go stack: pcall, metamethods, callbacks and resume each take a level.
	maxNesting = 1000
)

func init() {
	// A store below this index first fills the array up to it, in one instruction.
	glua.MaxArrayIndex = 1 << 21
}

// thread is our part of a glua.LState. It is the LState's context, which the
// interpreter consults when the watchdog is due, and unlike an ordinary context
// it is live again at the next Guard.
type thread struct {
	state *State

	// Of a coroutine:
	body     *glua.LFunction // until it starts
	nesting  int             // the only level from which it can yield
	wanted   int             // how many values its yield is to return, or glua.MultRet
	panicked any             // what ended it
}

func (t *thread) Deadline() (time.Time, bool) { return time.Time{}, false }
func (t *thread) Value(any) any               { return nil }

var closed = make(chan struct{})

func init() { close(closed) }

func (t *thread) Done() <-chan struct{} {
	if t.state.watchdog.due.Load() && t.state.inspect() {
		return closed
	}
	return nil
}

func (t *thread) Err() error {
	if t.Done() == nil {
		return nil
	}
	return t.state.watchdog.stop
}

func threadOf(L *glua.LState) *thread { return L.Context().(*thread) }

func (s *State) startMainThread() {
	L := glua.NewState(glua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls,
		RegistrySize: 2048, RegistryGrowStep: 8192, RegistryMaxSize: maxRegisters,
	})
	L.Options = glua.Options{ // for its coroutines
		MinimizeStackMemory: true, CallStackSize: maxCoroutineCalls,
		RegistrySize: 48, RegistryGrowStep: 128, RegistryMaxSize: maxRegisters,
	}
	L.G.MainThread, L.G.CurrentThread = L, L
	// The default builds a traceback, in time quadratic in the depth.
	L.Panic = func(L *glua.LState) { throw(L.Get(-1), nil) }
	s.main = L
	s.interpreter.Due = &s.watchdog.due
	s.adopt(L)
}

// adopt puts L under the watchdog, and has each run of its interpreter pass through enter.
func (s *State) adopt(L *glua.LState) *thread {
	t := &thread{state: s}
	L.SetContext(t)
	inside := vm.ThreadOf(L)
	s.stockLoop, inside.MainLoop = inside.MainLoop, s.enter
	inside.HasErrorFunc = true // checkpoint.unwind closes just the right upvalues.
	return t
}

func (s *State) enter(L *glua.LState, base *vm.Frame) {
	outer := s.nesting
	if s.nesting++; base == nil {
		t := threadOf(L)
		t.nesting = s.nesting
		t.panicked = try(func() { s.interpret(L, nil) })
	} else {
		if s.nesting > maxNesting {
			throw(glua.LString("C stack overflow"), nil)
		}
		s.interpret(L, base)
	}
	s.nesting = outer
}

func (s *State) interpret(L *glua.LState, base *vm.Frame) {
	if innermost := vm.ThreadOf(L).CurrentFrame; innermost == nil || innermost.Fn.IsG {
		s.stockLoop(L, base) // which only calls it
		return
	}
	s.interpreter.Run(L, base)
}

// try returns what work panicked with, if it did. The Lua frames stay as they
// were at that moment, to be examined and then unwound.
func try(work func()) (panicked any) {
	defer func() { panicked = recover() }()
	work()
	return nil
}

// checkpoint is a place to go back to after an error.
type checkpoint struct {
	state        *State
	thread       *vm.Thread
	frame        *vm.Frame
	top, nesting int
}

// mark remembers L as it is without its top few values.
func (s *State) mark(L *glua.LState, without int) checkpoint {
	t := vm.ThreadOf(L)
	return checkpoint{s, t, t.CurrentFrame, t.Reg.Top - without, s.nesting}
}

func (c checkpoint) unwind() {
	c.thread.Unwind(c.frame, c.top)
	c.state.nesting = c.nesting
}
