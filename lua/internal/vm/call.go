package vm

import (
	"reflect"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// callFrames is the inside of a main thread's call stack. A coroutine's grows, and is left to gopher-lua.
type callFrames struct {
	Array []Frame
	Sp    int
}

var fixedStackType, fixedStackKind = func() (reflect.Type, unsafe.Pointer) {
	L := glua.NewState(glua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128})
	field := reflect.ValueOf(L).Elem().FieldByName("stack")
	if field.Kind() != reflect.Interface || field.Elem().Kind() != reflect.Pointer {
		return reflect.TypeFor[*int](), nil // which checkLayout refuses
	}
	return field.Elem().Type(), (*boxed)(field.Addr().UnsafePointer()).kind
}()

// fixedStack returns nil for a coroutine.
func (t *Thread) fixedStack() *callFrames {
	if stack := (*boxed)(unsafe.Pointer(&t.stack)); stack.kind == fixedStackKind {
		return (*callFrames)(stack.data)
	}
	return nil
}

// call begins a call and reports true, if it is of a Lua function with fixed parameters and there is room.
func (s *callFrames) call(t *Thread, call instruction) bool {
	caller := t.CurrentFrame
	base := caller.LocalBase + call.a()
	fn, ok := t.Reg.Array[base].(*glua.LFunction)
	if !ok || fn.IsG || fn.Proto.IsVarArg != 0 {
		return false
	}
	count := call.b() - 1
	if count < 0 {
		count = t.Reg.Top - base - 1
	}
	registers := t.Reg.Array[base+1:]
	size := int(fn.Proto.NumUsedRegisters)
	if s.Sp == len(s.Array) || size > len(registers) {
		return false
	}
	for i := min(count, int(fn.Proto.NumParameters)); i < size; i++ {
		registers[i] = glua.LNil
	}
	t.Reg.Top = base + 1 + size
	t.CurrentFrame = &s.Array[s.Sp]
	*t.CurrentFrame = Frame{
		Idx: s.Sp, Fn: fn, Parent: caller,
		Base: base, LocalBase: base + 1, ReturnBase: base,
		NArgs: count, NRet: call.c() - 1,
	}
	s.Sp++
	return true
}

// leave carries out a plain return.
func (s *callFrames) leave(t *Thread, ret instruction) {
	frame, registers := t.CurrentFrame, t.Reg.Array
	first := frame.LocalBase + ret.a()
	count := ret.b() - 1
	if count < 0 {
		count = t.Reg.Top - first
	}
	wanted := frame.NRet
	if wanted == glua.MultRet {
		wanted = count
	}
	for i := range wanted {
		if i < count {
			registers[frame.ReturnBase+i] = registers[first+i]
		} else {
			registers[frame.ReturnBase+i] = glua.LNil
		}
	}
	t.Reg.Top = dropRegisters(registers, frame.ReturnBase+wanted, t.Reg.Top)
	s.Sp--
	t.CurrentFrame = nil
	if s.Sp > 0 {
		t.CurrentFrame = &s.Array[s.Sp-1]
	}
}

// dropRegisters lets go of the values from newTop up to top, and returns newTop.
func dropRegisters(registers []glua.LValue, newTop, top int) int {
	for i := newTop; i < top; i++ {
		registers[i] = nil
	}
	return newTop
}

// isPlainReturn reports whether a frame has room for its results, and makes no closures whose upvalues could be open.
func isPlainReturn(t *Thread, frame *Frame) bool {
	return len(frame.Fn.Proto.FunctionPrototypes) == 0 && frame.ReturnBase+frame.NRet <= len(t.Reg.Array)
}
