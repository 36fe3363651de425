package lua

import (
	"crypto/sha256"
	byteorder "encoding/binary"
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// A Fingerprint stands for all that a function's results depend on, in any state of this process.
type Fingerprint [sha256.Size]byte

// DeclarePure says that the Go function fn changes nothing, and that its results depend only on its arguments
// and on the text that identity gives. A userdata's pure __index may also read what the userdata stands for.
func DeclarePure(fn *glua.LFunction, identity func() string) { vm.EditTraits(fn).Identity = identity }

// declarePureLibraries leaves out math.random and tostring, which keep counts.
func (s *State) declarePureLibraries() {
	declare := func(name string, value glua.LValue) {
		if fn, ok := value.(*glua.LFunction); ok {
			DeclarePure(fn, func() string { return name })
		}
	}
	for _, name := range []string{"assert", "error", "ipairs", "next", "pairs", "select", "tonumber", "type", "unpack"} {
		declare(name, s.main.GetGlobal(name))
	}
	for prefix, library := range map[string]glua.LValue{
		"bit.": s.bit, "math.": s.main.GetGlobal("math"), "string.": s.main.GetGlobal("string"), "string's ": s.stringMetatable,
	} {
		library.(*glua.LTable).ForEach(func(key, value glua.LValue) {
			if name := key.String(); name != "random" && name != "randomseed" {
				declare(prefix+name, value)
			}
		})
	}
	declare("..", s.operators.Concat)
	declare("#", s.operators.Length)
	declare("%", s.operators.Modulo)
}

// Fingerprint takes fn's code and all the values that it can reach as they are now. The metatables
// are those that pure Go functions give to their results.
//
// It reports false if calling fn might change something or depend on anything else, or if fn reaches too much.
func (s *State) Fingerprint(fn *glua.LFunction, metatables ...*glua.LTable) (sum Fingerprint, isPure bool) {
	f := fingerprinter{state: s, serials: map[glua.LValue]int{}, opened: map[visit]bool{}}
	f.addMetatable(s.stringMetatable)
	for _, metatable := range metatables {
		f.addMetatable(metatable)
	}
	f.add(fn)
	if f.hasFailed() {
		return sum, false
	}
	return sha256.Sum256(f.record), true
}

// A fingerprinter writes values down so that different ones never give the same record.
type fingerprinter struct {
	state    *State
	record   []byte
	serials  map[glua.LValue]int // which show whether two tables or functions are the same one
	opened   map[visit]bool
	isImpure bool
}

type visit struct {
	value       glua.LValue
	asMetatable bool
}

// longestRecord bounds the work, and the depth of the recursion.
const longestRecord = 256 << 10

func (f *fingerprinter) hasFailed() bool { return f.isImpure || len(f.record) > longestRecord }

func (f *fingerprinter) addInt(n int) {
	f.record = byteorder.LittleEndian.AppendUint64(f.record, uint64(n))
}

func (f *fingerprinter) addText(text string) {
	f.addInt(len(text))
	f.record = append(f.record, text[:min(len(text), longestRecord)]...)
}

func (f *fingerprinter) add(value glua.LValue) {
	if f.hasFailed() {
		return
	}
	f.record = append(f.record, byte(value.Type()))
	switch v := value.(type) {
	case *glua.LNilType, glua.LBool, glua.LString:
		f.addText(v.String())
	case glua.LNumber:
		f.record = byteorder.LittleEndian.AppendUint64(f.record, math.Float64bits(float64(v)))
	case *glua.LTable:
		f.addTable(v, false)
	case *glua.LFunction:
		f.addFunction(v)
	default:
		f.isImpure = true
	}
}

// open writes a value's serial number, and reports whether its contents are still to be written.
func (f *fingerprinter) open(v visit) bool {
	if f.serials[v.value] == 0 {
		f.serials[v.value] = len(f.serials) + 1
	}
	f.addInt(f.serials[v.value])
	isNew := !f.opened[v]
	f.opened[v] = true
	return isNew && !f.hasFailed()
}

func (f *fingerprinter) addMetatable(metatable glua.LValue) {
	if table, ok := metatable.(*glua.LTable); ok {
		f.addTable(table, true)
	} else {
		f.addInt(0)
	}
}

func (f *fingerprinter) addTable(table *glua.LTable, asMetatable bool) {
	if !f.open(visit{table, asMetatable}) {
		return
	}
	f.addMetatable(table.Metatable)
	for key, value := next(table, glua.LNil); key != glua.LNil && !f.hasFailed(); key, value = next(table, key) {
		if !asMetatable || key != glua.LString("__newindex") { // which only an assignment calls
			f.add(key)
			f.add(value)
		}
	}
	f.add(glua.LNil)
}

func (f *fingerprinter) addFunction(fn *glua.LFunction) {
	if !f.open(visit{value: fn}) {
		return
	}
	if fn.IsG {
		if !isPure(fn) {
			f.isImpure = true
			return
		}
		f.addText("Go " + vm.TraitsOf(fn).Identity())
		return
	}
	f.addText("Lua")
	f.addCode(fn.Proto)
	if f.hasFailed() {
		return
	}
	reads, isReadOnly := vm.ReadsOf(fn.Proto)
	f.isImpure = !isReadOnly
	for _, read := range reads {
		var value glua.LValue
		if read.Upvalue >= 0 {
			value = fn.Upvalues[read.Upvalue].Value()
		} else {
			value = f.field(fn.Env, read.Global)
		}
		if read.Field != "" {
			value = f.field(value, read.Field)
		}
		f.add(value)
	}
}

func isPure(value glua.LValue) bool {
	fn, ok := value.(*glua.LFunction)
	return ok && vm.TraitsOf(fn) != nil && vm.TraitsOf(fn).Identity != nil
}

// field returns owner[name], which it fetches without running any of the script's code.
func (f *fingerprinter) field(owner glua.LValue, name string) glua.LValue {
	if table, ok := owner.(*glua.LTable); ok {
		if value := table.RawGetString(name); value != glua.LNil || table.Metatable == glua.LNil {
			return value
		}
	}
	result := []glua.LValue{glua.LNil}
	handler := f.state.main.GetMetaField(owner, "__index")
	if !isPure(handler) || f.state.Call(handler.(*glua.LFunction), result, owner, glua.LString(name)) != nil {
		f.isImpure = true
	}
	return result[0]
}

func (f *fingerprinter) addCode(proto *glua.FunctionProto) {
	names := vm.Names(proto)
	f.record = append(f.record, proto.NumParameters, proto.IsVarArg, proto.NumUpvalues)
	for _, count := range []int{len(proto.Code), len(names), len(proto.Constants), len(proto.FunctionPrototypes)} {
		f.addInt(count)
	}
	for _, word := range proto.Code {
		f.record = byteorder.LittleEndian.AppendUint32(f.record, word)
	}
	for _, name := range names {
		f.addText(name)
	}
	for _, constant := range proto.Constants {
		if constant.Type() != glua.LTUserData { // which holds the compiler's notes for messages
			f.add(constant)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		f.addCode(inner)
	}
}
