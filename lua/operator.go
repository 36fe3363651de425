package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/number"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

// installOperators supplies what gopher-lua's interpreter gets wrong. Its ".."
// writes numbers in Go's way and knows no limit, its "%" is fmod, its "#" scans
// the table, and its arithmetic reads the string "010" as 8.
func (s *State) installOperators() {
	s.operators = compile.Operators{
		Concat: hidden(s.concat),
		Length: hidden(lengthOperator),
		Modulo: hidden(func(L *glua.LState) int { return arithmetic(L, "__mod", modulo) }),
	}
	SetShortcut(s.operators.Modulo, s.binaryShortcut(modulo))
	SetShortcut(s.operators.Length, func(args []glua.LValue) glua.LValue {
		if table, ok := args[0].(*glua.LTable); ok {
			return s.Number(float64(length(table)))
		}
		return nil
	})
	// The interpreter tries a metamethod before its own conversion.
	metatable := s.main.CreateTable(0, 8)
	for _, op := range []struct {
		event string
		apply func(a, b float64) float64
	}{
		{"__add", func(a, b float64) float64 { return a + b }},
		{"__sub", func(a, b float64) float64 { return a - b }},
		{"__mul", func(a, b float64) float64 { return a * b }},
		{"__div", func(a, b float64) float64 { return a / b }},
		{"__pow", math.Pow},
		{"__unm", func(a, _ float64) float64 { return -a }},
	} {
		metatable.RawSetString(op.event, hidden(func(L *glua.LState) int {
			if L.GetTop() == 1 {
				L.Push(L.Get(1))
			}
			return arithmetic(L, op.event, op.apply)
		}))
	}
	s.main.SetMetatable(glua.LString(""), metatable)
	s.stringMetatable = metatable
}

// modulo rounds the product, so that no processor fuses it with the subtraction.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

func arithmetic(L *glua.LState, event string, apply func(a, b float64) float64) int {
	left, right := L.Get(1), L.Get(2)
	a, leftOK := toNumber(left)
	b, rightOK := toNumber(right)
	if leftOK && rightOK {
		return pushNumber(L, apply(a, b))
	}
	if handler := binaryHandler(L, event, left, right); handler != nil {
		return push(L, call(L, handler, left, right))
	}
	if leftOK {
		failOperand(L, compile.Arithmetic, 1, right)
	}
	failOperand(L, compile.Arithmetic, 0, left)
	return 0
}

// binaryHandler returns the first operand's metamethod that the script could have set, or nil.
func binaryHandler(L *glua.LState, event string, operands ...glua.LValue) glua.LValue {
	for _, operand := range operands {
		handler := L.GetMetaField(operand, event)
		if fn, ok := handler.(*glua.LFunction); handler != glua.LNil && (!ok || fn.Env != nil) {
			return handler
		}
	}
	return nil
}

// failOperand blames the instruction that called the running operator.
func failOperand(L *glua.LState, action compile.Action, operand int, value glua.LValue) {
	c := wrongType(L, vm.ThreadOf(L).CurrentFrame.Parent, action, operand, value)
	throw(c.value, c.report)
}

// concat joins its arguments from the right, each run of strings and numbers at once.
func (s *State) concat(L *glua.LState) int {
	for last := L.GetTop(); last > 1; {
		first := last + 1
		for first > 1 && glua.LVCanConvToString(L.Get(first-1)) {
			first--
		}
		if first < last {
			L.Replace(first, s.join(L, first, last))
			last = first
			continue
		}
		left, right := L.Get(last-1), L.Get(last)
		handler := binaryHandler(L, "__concat", left, right)
		if handler == nil {
			if glua.LVCanConvToString(left) {
				failOperand(L, compile.Concatenating, last-1, right)
			}
			failOperand(L, compile.Concatenating, last-2, left)
		}
		last--
		L.Replace(last, call(L, handler, left, right))
	}
	return push(L, L.Get(1))
}

func (s *State) join(L *glua.LState, first, last int) glua.LString {
	parts := make([]string, 0, 8)
	for i := first; i <= last; i++ {
		part, _ := toString(L.Get(i))
		parts = append(parts, part)
	}
	return glua.LString(s.joined(parts...))
}

func lengthOperator(L *glua.LState) int {
	value := L.Get(1)
	switch v := value.(type) {
	case *glua.LTable:
		return pushInt(L, length(v))
	case glua.LString:
		return pushInt(L, len(v))
	}
	handler := binaryHandler(L, "__len", value)
	if handler == nil {
		failOperand(L, compile.Measuring, 0, value)
	}
	return push(L, call(L, handler, value))
}

// less is the "<" operator.
func less(L *glua.LState, a, b glua.LValue) bool {
	if !glua.LVCanConvToString(a) || a.Type() != b.Type() {
		handler := L.GetMetaField(a, "__lt")
		if a.Type() != b.Type() || handler == glua.LNil || handler != L.GetMetaField(b, "__lt") {
			throw(glua.LString(orderMessage(a, b)), nil)
		}
	}
	return L.LessThan(a, b)
}

// call calls fn, unprotected, for one result.
func call(L *glua.LState, fn glua.LValue, args ...glua.LValue) glua.LValue {
	requireCallable(L, fn)
	L.Push(fn)
	L.Call(push(L, args...), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

func requireCallable(L *glua.LState, fn glua.LValue) {
	if fn.Type() != glua.LTFunction && L.GetMetaField(fn, "__call").Type() != glua.LTFunction {
		throw(wrongType(L, nil, compile.Calling, 0, fn).value, nil)
	}
}

// toNumber is Lua's coercion to a number.
func toNumber(value glua.LValue) (float64, bool) {
	switch v := value.(type) {
	case glua.LNumber:
		return float64(v), true
	case glua.LString:
		return number.Parse(string(v))
	}
	return 0, false
}

func isNumeric(value glua.LValue) bool {
	_, ok := toNumber(value)
	return ok
}

// toString is Lua's coercion to a string.
func toString(value glua.LValue) (string, bool) {
	switch v := value.(type) {
	case glua.LString:
		return string(v), true
	case glua.LNumber:
		return number.Format(float64(v)), true
	}
	return "", false
}
