// Package source says where in a user's files something was written, and what
// is wrong there.
package source

import "fmt"

// A Pos is a place in a file.
type Pos struct {
	File string // with slashes; relative to the scene's folder, or absolute
	Line int    // from 1; 0 for the file as a whole
}

// String gives "file:line", or just the file.
func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Problem is an error or a warning about a place.
type Problem struct {
	Pos Pos
	Err error
}

// Problemf formats a problem as [fmt.Errorf] does.
func Problemf(pos Pos, format string, args ...any) *Problem {
	return &Problem{Pos: pos, Err: fmt.Errorf(format, args...)}
}

// Error gives "file:line: what is wrong".
func (p *Problem) Error() string {
	if p.Pos.File == "" {
		return p.Err.Error()
	}
	return p.Pos.String() + ": " + p.Err.Error()
}

// Unwrap gives the problem without its place.
func (p *Problem) Unwrap() error { return p.Err }
