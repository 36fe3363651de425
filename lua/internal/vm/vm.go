// Package vm reaches the parts of gopher-lua that it does not export but that
// a correct pcall, coroutine, next and error message need, and interprets the
// common instructions sooner than it does.
//
// Each type here has the layout of one of gopher-lua's, field for field. This is
// the only package that casts between them, and it checks the layouts at start-up,
// so that a gopher-lua laid out differently is refused rather than corrupted.
package vm

import (
	"context"
	"errors"
	"reflect"
	"sort"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// Frame is one running call.
type Frame struct {
	Idx        int
	Fn         *glua.LFunction
	Parent     *Frame
	Pc         int // of the next instruction
	Base       int // the register that held the function
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int // how many callers this frame has replaced
}

// Registers is a thread's stack of values.
type Registers struct {
	Array   []glua.LValue
	Top     int
	GrowBy  int
	MaxSize int
}

type upvalue struct {
	next  *upvalue
	reg   *Registers
	index int
}

// Thread is the inside of a glua.LState.
type Thread struct {
	_            *glua.Global
	_            *glua.LState
	_            *glua.LTable
	_            func(*glua.LState)
	_            bool
	_            glua.Options
	_            int32
	Reg          *Registers
	stack        interface{ Sp() int }
	_            unsafe.Pointer
	CurrentFrame *Frame
	_            bool
	uvcache      *upvalue
	// HasErrorFunc stops an error from closing every upvalue of the thread.
	HasErrorFunc bool
	// MainLoop interprets until base returns or, given nil, until the coroutine yields or ends.
	MainLoop func(L *glua.LState, base *Frame)
	_        context.Context
}

// Table is the inside of a glua.LTable.
type Table struct {
	Metatable glua.LValue
	Array     []glua.LValue
	Dict      map[glua.LValue]glua.LValue
	StrDict   map[string]glua.LValue
	Keys      []glua.LValue       // every key that the two maps ever had, oldest first
	K2I       map[glua.LValue]int // places in Keys
}

// ThreadOf returns the inside of L.
func ThreadOf(L *glua.LState) *Thread { return (*Thread)(unsafe.Pointer(L)) }

// TableOf returns the inside of t.
func TableOf(t *glua.LTable) *Table { return (*Table)(unsafe.Pointer(t)) }

// SetNames gives proto the strings that its global and method instructions index.
func SetNames(proto *glua.FunctionProto, names []string) {
	*(*[]string)(unsafe.Add(unsafe.Pointer(proto), namesField.Offset)) = names
}

// Names returns what [SetNames] gave to proto.
func Names(proto *glua.FunctionProto) []string {
	return *(*[]string)(unsafe.Add(unsafe.Pointer(proto), namesField.Offset))
}

// Unwind abandons the calls above frame and the registers from top up, closing their upvalues.
func (t *Thread) Unwind(frame *Frame, top int) {
	link := &t.uvcache // sorted by register
	for *link != nil && (*link).index < top {
		link = &(*link).next
	}
	for open := *link; open != nil; open = open.next {
		(*glua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	*link = nil

	depth := 0
	if frame != nil {
		depth = frame.Idx + 1
	}
	// A growing stack loses eight frames if it is set to the depth that it has.
	stack := reflect.NewAt(stackField.Type, unsafe.Pointer(&t.stack)).Elem().Interface().(callStack)
	if stack.Sp() > depth {
		stack.SetSp(depth)
	}
	t.CurrentFrame = frame
	clear(t.Reg.Array[top:max(top, t.Reg.Top)])
	t.Reg.Top = top
}

type callStack interface {
	Sp() int
	SetSp(int)
}

var (
	namesField, _ = reflect.TypeFor[glua.FunctionProto]().FieldByName("stringConstants")
	stackField, _ = reflect.TypeFor[glua.LState]().FieldByName("stack")
)

// ErrLayout is nil if gopher-lua is laid out as this package expects. If it is not,
// nothing else here may be called.
var ErrLayout = checkLayout()

func checkLayout() error {
	if namesField.Type == reflect.TypeFor[[]string]() && stockInstructions[glua.OP_NOP] != nil &&
		mirrors(reflect.TypeFor[callFrames](), fixedStackType.Elem()) &&
		mirrors(reflect.TypeFor[Thread](), reflect.TypeFor[glua.LState]()) &&
		mirrors(reflect.TypeFor[Table](), reflect.TypeFor[glua.LTable]()) {
		return nil
	}
	return errors.New("this program is built with a gopher-lua whose private fields differ from those of v1.1.2, " +
		"which vexlive needs; run `go get github.com/yuin/gopher-lua@v1.1.2` and build it again")
}

// Length is "#". It drops the array's trailing nils, so that popping a stack does not scan them again.
func Length(table *glua.LTable) int {
	t := TableOf(table)
	n := len(t.Array)
	for n > 0 && t.Array[n-1] == glua.LNil {
		n--
	}
	t.Array = t.Array[:n]
	if n < glua.MaxArrayIndex-1 {
		return n
	}
	return n + sort.Search(len(t.Dict), func(i int) bool { return table.RawGet(glua.LNumber(n+i+1)) == glua.LNil })
}
