package lua

import (
	"fmt"
	"io"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"weak"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/number"
)

func (s *State) baseLibrary() *glua.LTable {
	nextFunction, ipairsStep := s.main.NewFunction(baseNext), s.main.NewFunction(nextItem)
	globals := s.register(s.main.G.Global, functions{
		"assert":         baseAssert,
		"collectgarbage": s.collectGarbage,
		"dofile":         s.doFile,
		"error":          baseError,
		"getfenv":        getEnvironment,
		"getmetatable":   func(L *glua.LState) int { return push(L, L.GetMetatable(anyArg(L, 1))) },
		"ipairs":         func(L *glua.LState) int { return push(L, ipairsStep, tableArg(L, 1), glua.LNumber(0)) },
		"load":           s.load,
		"loadfile":       s.loadFile,
		"loadstring":     s.loadString,
		"newproxy":       newProxy,
		"pairs":          func(L *glua.LState) int { return push(L, nextFunction, tableArg(L, 1), glua.LNil) },
		"pcall":          s.pcall,
		"print":          s.print,
		"rawequal":       func(L *glua.LState) int { return push(L, glua.LBool(anyArg(L, 1) == anyArg(L, 2))) },
		"rawget":         func(L *glua.LState) int { return push(L, tableArg(L, 1).RawGet(anyArg(L, 2))) },
		"rawset":         rawSet,
		"select":         baseSelect,
		"setfenv":        setEnvironment,
		"setmetatable":   setMetatable,
		"tonumber":       baseToNumber,
		"tostring":       func(L *glua.LState) int { return push(L, s.display(L, anyArg(L, 1))) },
		"type":           func(L *glua.LState) int { return pushString(L, anyArg(L, 1).Type().String()) },
		"unpack":         s.unpack,
		"xpcall":         s.xpcall,
	})
	globals.RawSetString("next", nextFunction)
	globals.RawSetString("_VERSION", glua.LString("Lua 5.1"))
	return globals
}

func baseAssert(L *glua.LState) int {
	if glua.LVIsFalse(anyArg(L, 1)) {
		fail(L, "%s", optional(L, 2, stringArg, "assertion failed!"))
	}
	return L.GetTop()
}

func baseError(L *glua.LState) int {
	value, level := L.Get(1), optional(L, 2, intArg, 1)
	if text, ok := toString(value); ok && level > 0 {
		value = glua.LString(positionAt(L, level) + text)
	}
	throw(value, nil)
	return 0
}

// protected calls the first value on L's stack with the others, leaving the results in their place.
func protected(L *glua.LState) (panicked any) {
	return try(func() {
		requireCallable(L, L.Get(1))
		L.Call(L.GetTop()-1, glua.MultRet)
	})
}

func (s *State) pcall(L *glua.LState) int {
	anyArg(L, 1)
	mark := s.mark(L, L.GetTop())
	if panicked := protected(L); panicked != nil {
		c := s.intercept(L, panicked)
		mark.unwind()
		return push(L, glua.LFalse, c.value)
	}
	L.Insert(glua.LTrue, 1)
	return L.GetTop()
}

func (s *State) xpcall(L *glua.LState) int {
	handler := anyArg(L, 2)
	L.SetTop(1)
	mark := s.mark(L, 1)
	panicked := protected(L)
	if panicked == nil {
		L.Insert(glua.LTrue, 1)
		return L.GetTop()
	}
	// The handler runs on top of the failed calls, so that it can trace them.
	c := s.intercept(L, panicked)
	if s.nesting = mark.nesting; c.overflow {
		mark.unwind()
	}
	if panicked := try(func() { c.value = call(L, handler, c.value) }); panicked != nil {
		s.intercept(L, panicked)
		c.value = glua.LString("error in error handling")
	}
	mark.unwind()
	return push(L, glua.LFalse, c.value)
}

func (s *State) print(L *glua.LState) int {
	line, convert := builder{state: s}, L.GetField(L.Env, "tostring")
	for i := range L.GetTop() {
		text, ok := toString(call(L, convert, L.Get(i+1)))
		if !ok {
			fail(L, "'tostring' must return a string to 'print'")
		}
		if i > 0 {
			line.add("\t")
		}
		line.add(text)
	}
	line.add("\n")
	_, _ = io.WriteString(s.options.Stdout, line.String()) // As in Lua, a closed pipe is no error here.
	return 0
}

// display is tostring.
func (s *State) display(L *glua.LState, value glua.LValue) glua.LValue {
	if show := L.GetMetaField(value, "__tostring"); show != glua.LNil {
		return call(L, show, value)
	}
	switch v := value.(type) {
	case glua.LString:
		return value
	case glua.LNumber:
		return glua.LString(number.Format(float64(v)))
	case glua.LBool, *glua.LNilType:
		return glua.LString(v.String())
	}
	return glua.LString(fmt.Sprintf("%s: 0x%08x", value.Type(), s.addresses.of(value)))
}

// addressBook numbers objects as they are first shown, since true addresses differ at every load.
type addressBook struct {
	numbers       map[weak.Pointer[byte]]int
	last, pruneAt int
}

func (b *addressBook) of(object glua.LValue) int {
	if b.numbers == nil {
		b.numbers = map[weak.Pointer[byte]]int{}
	}
	if len(b.numbers) > b.pruneAt {
		maps.DeleteFunc(b.numbers, func(p weak.Pointer[byte], _ int) bool { return p.Value() == nil })
		b.pruneAt = 2*len(b.numbers) + 1024
	}
	key := weak.Make((*byte)(reflect.ValueOf(object).UnsafePointer()))
	if b.numbers[key] == 0 {
		b.last++
		b.numbers[key] = b.last
	}
	return b.numbers[key]
}

func baseToNumber(L *glua.LState) int {
	base := optional(L, 2, intArg, 10)
	if base == 10 {
		if x, ok := toNumber(anyArg(L, 1)); ok {
			return pushNumber(L, x)
		}
		return push(L, glua.LNil)
	}
	digits := strings.ToLower(strings.Trim(stringArg(L, 1), number.Space))
	if base < 2 || base > 36 {
		failArgument(L, 2, "base out of range")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), base, 64)
	if err != nil {
		return push(L, glua.LNil)
	}
	return pushNumber(L, float64(n))
}

func baseSelect(L *glua.LState) int {
	count := L.GetTop() - 1
	if text, ok := L.Get(1).(glua.LString); ok && strings.HasPrefix(string(text), "#") {
		return pushInt(L, count)
	}
	first := intArg(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		failArgument(L, 1, "index out of range")
	}
	return max(count-first+1, 0)
}

func (s *State) unpack(L *glua.LState) int {
	table := tableArg(L, 1)
	first, last := optional(L, 2, intArg, 1), optional(L, 3, intArg, length(table))
	if last-first >= maxResults {
		fail(L, "too many results to unpack")
	}
	for i := first; i <= last; i++ {
		s.poll()
		L.Push(item(table, i))
	}
	return max(last-first+1, 0)
}

func baseNext(L *glua.LState) int {
	key, value := next(tableArg(L, 1), L.Get(2))
	if key == glua.LNil {
		return push(L, key)
	}
	return push(L, key, value)
}

func nextItem(L *glua.LState) int {
	i := intArg(L, 2) + 1
	if value := item(tableArg(L, 1), i); value != glua.LNil {
		return push(L, glua.LNumber(i), value)
	}
	return 0
}

func rawSet(L *glua.LState) int {
	table := tableArg(L, 1)
	L.RawSet(table, anyArg(L, 2), anyArg(L, 3))
	return push(L, table)
}

func setMetatable(L *glua.LState) int {
	table, metatable := tableArg(L, 1), L.Get(2)
	if L.GetTop() < 2 || metatable != glua.LNil && metatable.Type() != glua.LTTable {
		failArgument(L, 2, "nil or table expected")
	}
	if L.GetMetaField(table, "__metatable") != glua.LNil {
		fail(L, "cannot change a protected metatable")
	}
	table.Metatable = metatable
	return push(L, table)
}

func newProxy(L *glua.LState) int {
	proxy := L.NewUserData()
	if model, ok := L.Get(1).(*glua.LUserData); ok && model.Value == nil {
		proxy.Metatable = model.Metatable
	} else if L.Get(1) == glua.LTrue {
		proxy.Metatable = L.CreateTable(0, 1)
	} else if L.ToBool(1) {
		failArgument(L, 1, "boolean or proxy expected")
	}
	return push(L, proxy)
}

// functionOrLevel reads the first argument of getfenv and setfenv.
func functionOrLevel(L *glua.LState) *glua.LFunction {
	if fn, ok := L.Get(1).(*glua.LFunction); ok {
		return fn
	}
	level := optional(L, 1, intArg, 1)
	if level < 0 {
		failArgument(L, 1, "level must be non-negative")
	}
	f, exists := frameAt(L, level)
	if !exists {
		failArgument(L, 1, "invalid level")
	}
	if f == nil {
		fail(L, "no function environment for tail call at level %d", level)
	}
	return f.Fn
}

func getEnvironment(L *glua.LState) int {
	if fn := functionOrLevel(L); !fn.IsG {
		return push(L, fn.Env)
	}
	return push(L, L.Env)
}

func setEnvironment(L *glua.LState) int {
	environment, fn := tableArg(L, 2), functionOrLevel(L)
	if L.Get(1) == glua.LNumber(0) {
		L.Env = environment
		return 0
	}
	if fn.IsG {
		fail(L, "'setfenv' cannot change environment of given object")
	}
	fn.Env = environment
	return push(L, fn)
}

// collectGarbage never collects: Go's collector serves the whole process, and a forced one would drop frames.
func (s *State) collectGarbage(L *glua.LState) int {
	switch option := optional(L, 1, stringArg, "collect"); option {
	case "count":
		return pushNumber(L, float64(s.weigh())/1024)
	case "step":
		return push(L, glua.LTrue)
	case "setpause", "setstepmul":
		return pushInt(L, 200)
	case "collect", "stop", "restart":
	default:
		failArgument(L, 1, "invalid option '"+option+"'")
	}
	return pushInt(L, 0)
}
