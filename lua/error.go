package lua

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// Error is the failure of a script.
type Error struct {
	// File is the name given to Run, or a module's path within Options.Files.
	// It is empty, and Line is 0, only if no script was running.
	File    string
	Line    int
	Message string
	// Limit says that time or memory ran out.
	Limit bool

	cause error
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Unwrap returns the error given to [Raise] or that of a Guard's context, if either was the cause.
func (e *Error) Unwrap() error { return e.cause }

// Raise raises err in Lua, from a Go function that Lua called, and does not return.
// An error that is or wraps an [*Error] keeps that one's position and Limit; any
// other gets the position of [Where].
func Raise(L *glua.LState, err error) {
	s := threadOf(L).state
	var inner *Error
	if !errors.As(err, &inner) {
		throwError(s.errorHere(withArgumentHint(L, err.Error()), err))
	}
	failure := *inner
	failure.Message = strings.Replace(err.Error(), inner.Error(), inner.Message, 1)
	failure.cause = err
	if failure.File == "" {
		failure.File, failure.Line = Where(L)
	}
	throwError(&failure)
}

// errorHere blames the line that is running.
func (s *State) errorHere(message string, cause error) *Error {
	file, line := Where(s.main.G.CurrentThread)
	return &Error{File: file, Line: line, Message: message, cause: cause}
}

// throw raises a Lua value. If there is a report, it is what the host will be told.
func throw(value glua.LValue, report *Error) {
	thrown := &glua.ApiError{Type: glua.ApiErrorRun, Object: value}
	if report != nil {
		thrown.Cause = report
	}
	panic(thrown)
}

func throwError(failure *Error) { throw(glua.LString(failure.Error()), failure) }

// fail raises a library function's error, at the line that called it.
func fail(L *glua.LState, format string, args ...any) {
	throw(glua.LString(positionAt(L, 1)+fmt.Sprintf(format, args...)), nil)
}

// caught is an error on its way up the stack.
type caught struct {
	value    glua.LValue // what pcall returns
	report   *Error      // what the host is told, if that is settled
	overflow bool        // the stack has no room for a handler
}

func caughtError(failure *Error) caught {
	return caught{value: glua.LString(failure.Error()), report: failure}
}

// catch makes sense of a panic. L's frames must still be as the panic left them.
func (s *State) catch(L *glua.LState, panicked any) caught {
	if stop := s.watchdog.stop; stop != nil {
		return caughtError(stop)
	}
	thrown, ok := panicked.(*glua.ApiError)
	switch {
	case panicked == "lua callstack overflow":
		return stackOverflow(L)
	case !ok:
		cause, _ := panicked.(error)
		return caughtError(s.errorHere(fmt.Sprint("internal error: ", panicked), cause))
	}
	c := caught{value: thrown.Object}
	if errors.As(thrown.Cause, &c.report) {
		return c
	}
	return reword(L, c)
}

// intercept is catch for the script's own pcall and resume, from which a limit escapes.
func (s *State) intercept(L *glua.LState, panicked any) caught {
	c := s.catch(L, panicked)
	if c.report != nil && (c.report.Limit || c.report == s.watchdog.stop) {
		throwError(c.report)
	}
	return c
}

var positioned = regexp.MustCompile(`^(.+?):(\d+): `)

// locate words an error for the host, unless its value is an object, for which
// that would run Lua. L's frames must still be as the error left them.
func (s *State) locate(L *glua.LState, c caught) *Error {
	if c.report != nil {
		return c.report
	}
	text, _ := toString(c.value)
	failure := s.errorHere(shorten(text), nil)
	// A position in the text wins: error() may have blamed a caller, or be passing an error on.
	if m := positioned.FindStringSubmatch(failure.Message); m != nil && s.scripts[m[1]] {
		failure.File, failure.Message = m[1], failure.Message[len(m[0]):]
		failure.Line, _ = strconv.Atoi(m[2])
	}
	failure.Message = withArgumentHint(L, failure.Message)
	return failure
}

// report is locate for an error that has reached the host.
func (s *State) report(L *glua.LState, c caught) *Error {
	failure := s.locate(L, c)
	if glua.LVCanConvToString(c.value) {
		return failure
	}
	failure.Message = fmt.Sprintf("error object is a %s value", c.value.Type())
	if show := L.GetMetaField(c.value, "__tostring"); show != glua.LNil {
		_ = try(func() { // If this fails too, the type will have to do.
			if text, ok := toString(call(L, show, c.value)); ok {
				failure.Message = shorten(text)
			}
		})
	}
	return failure
}

// shorten cuts a message to a size that is fit to show.
func shorten(message string) string {
	const longest = 8192
	if len(message) > longest {
		return message[:longest] + "..."
	}
	return message
}
