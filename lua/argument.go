package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

// The library checks its arguments here, because gopher-lua's checks convert
// and complain in ways of their own.

// maxResults bounds unpack and string.byte, well inside the stack.
const maxResults = maxRegisters / 4

func failArgument(L *glua.LState, n int, problem string) {
	name := "?"
	if origin := calledAs(vm.ThreadOf(L).CurrentFrame); origin != nil {
		if name = origin.Name; origin.Kind == compile.Method {
			n--
		}
	}
	if n == 0 {
		fail(L, "calling '%s' on bad self (%s)", name, problem)
	}
	fail(L, "bad argument #%d to '%s' (%s)", n, name, problem)
}

func failType(L *glua.LState, n int, wanted string) {
	got := "no value"
	if n <= L.GetTop() {
		got = L.Get(n).Type().String()
	}
	failArgument(L, n, wanted+" expected, got "+got)
}

func anyArg(L *glua.LState, n int) glua.LValue {
	if n > L.GetTop() {
		failArgument(L, n, "value expected")
	}
	return L.Get(n)
}

func numberArg(L *glua.LState, n int) float64 {
	x, ok := toNumber(L.Get(n))
	if !ok {
		failType(L, n, "number")
	}
	return x
}

// intArg truncates, and saturates where sums and differences of results cannot overflow.
func intArg(L *glua.LState, n int) int {
	const largest = min(1<<53, math.MaxInt/4)
	x := numberArg(L, n)
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-largest, min(x, largest)))
}

func stringArg(L *glua.LState, n int) string {
	text, ok := toString(L.Get(n))
	if !ok {
		failType(L, n, "string")
	}
	return text
}

func tableArg(L *glua.LState, n int) *glua.LTable {
	table, ok := L.Get(n).(*glua.LTable)
	if !ok {
		failType(L, n, "table")
	}
	return table
}

func functionArg(L *glua.LState, n int) *glua.LFunction {
	fn, ok := L.Get(n).(*glua.LFunction)
	if !ok {
		failType(L, n, "function")
	}
	return fn
}

// optional reads argument n with check, unless it is nil or absent.
func optional[T any](L *glua.LState, n int, check func(*glua.LState, int) T, otherwise T) T {
	if L.Get(n) == glua.LNil {
		return otherwise
	}
	return check(L, n)
}

// push pushes a function's results and returns their number.
func push(L *glua.LState, values ...glua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

func pushNumber(L *glua.LState, x float64) int {
	L.Push(glua.LNumber(x))
	return 1
}

func pushInt(L *glua.LState, n int) int { return pushNumber(L, float64(n)) }

func pushString(L *glua.LState, text string) int { return push(L, glua.LString(text)) }

// pushFailure gives the library's soft failure: nil and a message.
func pushFailure(L *glua.LState, message string) int {
	return push(L, glua.LNil, glua.LString(message))
}

// forbidden stands in for a function that the sandbox leaves out.
func forbidden(name, deed string) glua.LGFunction {
	return func(L *glua.LState) int {
		fail(L, "%s is not available: a script may not %s", name, deed)
		return 0
	}
}
