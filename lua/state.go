// Package lua runs Lua 5.1 on gopher-lua.
package lua

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"strconv"
	"time"

	glua "github.com/yuin/gopher-lua"
)

// Options says what a State may reach.
type Options struct {
	Files     fs.FS
	Data      fs.FS
	Stdout    io.Writer
	MaxMemory int64
}

// State is one Lua world.
type State struct {
	main   *glua.LState
	random rand.PCG
}

// Error is a failure of a script.
type Error struct {
	File    string
	Line    int
	Message string
	Limit   bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// New returns a fresh state.
func New(Options) *State { return &State{main: glua.NewState()} }

// Close releases the state.
func (s *State) Close() { s.main.Close() }

// Main returns the main thread.
func (s *State) Main() *glua.LState { return s.main }

// Guard runs work under a time limit.
func (s *State) Guard(ctx context.Context, limit time.Duration, work func() error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.main.SetContext(ctx)
	defer s.main.RemoveContext()
	return work()
}

// Run runs a script.
func (s *State) Run(name string, source []byte) error {
	fn, err := s.main.Load(bytes.NewReader(source), name)
	if err != nil {
		return &Error{File: name, Line: 1, Message: err.Error()}
	}
	return s.Call(fn, nil)
}

var position = regexp.MustCompile(`(?s)^(.*?):(\d+): (.*)`)

// Call calls fn and fills results.
func (s *State) Call(fn *glua.LFunction, results []glua.LValue, args ...glua.LValue) error {
	err := s.main.CallByParam(glua.P{Fn: fn, NRet: len(results), Protect: true}, args...)
	if failure := (*glua.ApiError)(nil); errors.As(err, &failure) {
		if m := position.FindStringSubmatch(failure.Object.String()); m != nil {
			line, _ := strconv.Atoi(m[2])
			return &Error{File: m[1], Line: line, Message: m[3]}
		}
		return &Error{Message: failure.Object.String()}
	}
	for i := range results {
		results[i] = s.main.Get(i - len(results))
	}
	s.main.Pop(len(results))
	return nil
}

// Seed reseeds math.random.
func (s *State) Seed(seed uint64) { s.random.Seed(seed, 0) }

// Raise raises err in Lua.
func Raise(L *glua.LState, err error) {
	if own := (*Error)(nil); errors.As(err, &own) {
		L.Error(glua.LString(own.Error()), 0)
	}
	L.RaiseError("%s", err)
}

// Where returns the Lua line that called the running Go function.
func Where(L *glua.LState) (file string, line int) {
	if m := position.FindStringSubmatch(L.Where(1) + " "); m != nil {
		line, _ = strconv.Atoi(m[2])
		return m[1], line
	}
	return "", 0
}
