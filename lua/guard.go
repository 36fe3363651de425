package lua

import (
	"context"
	"fmt"
	"time"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// watchdog stops a script. Its stopwatch only raises a flag; the script's own
// goroutine sees that at its next call or turn of a loop, and does the checking.
type watchdog struct {
	stopwatch
	allowance
	stop *Error // once set, nothing more runs until the Guard is over
}

// allowance is the terms of one Guard.
type allowance struct {
	ctx   context.Context // nil outside a Guard
	limit time.Duration
}

// Guard runs work, which may make any number of Run and Call calls, under one
// time limit (0 means none), the memory limit and ctx. Once one of them is hit,
// every call fails with an [*Error] that the script cannot catch, and Guard
// returns that error whatever work does. If ctx was the cause, the error wraps
// ctx.Err(). Afterwards the state is usable again.
//
// Time for which the process is suspended does not count. A Guard inside another
// is only a call of work.
func (s *State) Guard(ctx context.Context, limit time.Duration, work func() error) error {
	if s.unusable != nil {
		return s.unusable
	}
	w := &s.watchdog
	if w.ctx != nil {
		return work()
	}
	w.allowance = allowance{ctx, limit}
	w.start()
	s.memory.begin()
	w.due.Store(true)
	defer func() {
		w.end()
		w.allowance, w.stop = allowance{}, nil
	}()
	err := work()
	if w.stop != nil {
		return w.stop
	}
	return err
}

// inspect reports whether the script must stop.
func (s *State) inspect() bool {
	w := &s.watchdog
	if w.ctx != nil && !s.expired() && s.overdrawn(0) {
		w.stop = s.outOfMemory()
	}
	if w.stop != nil {
		return true
	}
	w.due.Store(false)
	// gopher-lua grows a stack by a fixed step, which is quadratic in a deep recursion.
	registers := vm.ThreadOf(s.main.G.CurrentThread).Reg
	registers.GrowBy = max(registers.GrowBy, len(registers.Array))
	return false
}

// expired checks the context and the clock, and reports whether the script must stop.
func (s *State) expired() bool {
	switch w := &s.watchdog; {
	case w.stop != nil || w.ctx == nil:
	case w.ctx.Err() != nil:
		w.stop = s.errorHere("stopped: "+w.ctx.Err().Error(), w.ctx.Err())
	case w.limit > 0 && w.elapsed() > w.limit:
		w.stop = s.errorHere(fmt.Sprintf("time limit exceeded: still running after %v", w.limit), nil)
		w.stop.Limit = true
	}
	return s.watchdog.stop != nil
}

// poll is the check between instructions, for library functions that may take long.
func (s *State) poll() {
	if s.watchdog.due.Load() {
		s.obey()
	}
}

func (s *State) obey() {
	if s.inspect() {
		throwError(s.watchdog.stop)
	}
}

// halt ends the script with a limit error.
func (s *State) halt(failure *Error) {
	if w := &s.watchdog; w.ctx != nil && w.stop == nil {
		w.stop = failure
		w.due.Store(true)
	}
	throwError(failure)
}
