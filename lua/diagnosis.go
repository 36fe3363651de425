package lua

import (
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

// reword puts an error of gopher-lua's interpreter into Lua's words, with the culprit's name.
func reword(L *glua.LState, c caught) caught {
	text, _ := c.value.(glua.LString)
	if strings.HasSuffix(string(text), " registry overflow") {
		return stackOverflow(L)
	}
	f := vm.ThreadOf(L).CurrentFrame
	if f == nil {
		return c
	}
	message, site := strings.TrimPrefix(string(text), positionOf(f)), siteOf(f)
	says := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	switch {
	case message == "stack overflow" && !f.Fn.IsG:
		return stackOverflow(L)
	case site == nil:
		return c
	}
	operand := func(i int) glua.LValue { return site.Operands[i].Value(f.Fn.Proto, registersOf(L, f)) }
	switch {
	case says("attempt to compare"):
		culprit := site.Operands[0]
		if operand(0) != glua.LNil {
			culprit = site.Operands[1]
		}
		return diagnosed(L, f, orderMessage(operand(0), operand(1)), culprit.Origin)
	case says("cannot perform") && isNumeric(operand(0)):
		return wrongType(L, f, site.Action, 1, operand(1))
	case says("cannot perform"), says("__unm undefined"), says("attempt to call a non-function"),
		says(fmt.Sprintf("attempt to index a non-table object(%s)", operand(0).Type())):
		return wrongType(L, f, site.Action, 0, operand(0))
	}
	return c
}

func stackOverflow(L *glua.LState) caught {
	for f := range frames(L) {
		if !f.Fn.IsG {
			return caught{value: glua.LString(positionOf(f) + "stack overflow"), overflow: true}
		}
	}
	return caught{value: glua.LString("stack overflow"), overflow: true}
}

func orderMessage(a, b glua.LValue) string {
	if a.Type() == b.Type() {
		return fmt.Sprintf("attempt to compare two %s values", a.Type())
	}
	return fmt.Sprintf("attempt to compare %s with %s", a.Type(), b.Type())
}

// wrongType is the error for an operand, with the given value, of the instruction that f is running.
func wrongType(L *glua.LState, f *vm.Frame, action compile.Action, operand int, value glua.LValue) caught {
	var origin *compile.Origin
	if site := siteOf(f); site != nil && operand < len(site.Operands) {
		action, origin = site.Action, site.Operands[operand].Origin
	}
	message := fmt.Sprintf("attempt to %s a %s value", action, value.Type())
	switch {
	case action == compile.CountingFrom || action == compile.CountingTo || action == compile.CountingBy:
		message = string(action) + " must be a number"
	case origin != nil:
		message = fmt.Sprintf("attempt to %s %s '%s' (a %s value)", action, origin.Kind, origin.Name, value.Type())
	}
	return diagnosed(L, f, message, origin)
}

// diagnosed gives the script Lua's own message, and the host a hint as well.
func diagnosed(L *glua.LState, f *vm.Frame, message string, culprit *compile.Origin) caught {
	c := caught{value: glua.LString(positionOf(f) + message)}
	if hint := hintFor(L, f, culprit); hint != "" {
		c.report = threadOf(L).state.locate(L, c)
		c.report.Message += hint
	}
	return c
}

// withArgumentHint adds a hint to a Go function's complaint about a nil, if it was passed a misspelt name.
func withArgumentHint(L *glua.LState, message string) string {
	f := vm.ThreadOf(L).CurrentFrame
	if f == nil || !f.Fn.IsG || !strings.Contains(message, " nil") || strings.Contains(message, "did you mean") {
		return message
	}
	if site := siteOf(f.Parent); site != nil && site.Action == compile.Calling {
		for _, argument := range site.Operands[1:] {
			if hint := hintFor(L, f.Parent, argument.Origin); hint != "" {
				return message + hint
			}
		}
	}
	return message
}

// hintFor returns "; did you mean ...?" if origin names nothing but is close to a name that
// exists, or advice if it is a name from another Lua.
func hintFor(L *glua.LState, f *vm.Frame, origin *compile.Origin) string {
	const mostNames = 2000 // A larger table is data, not a namespace.
	if origin == nil || origin.Name == "?" || valueOf(L, f, origin) != glua.LNil {
		return ""
	}
	if hint := dialectHint(origin); hint != "" {
		return hint
	}
	var known []string
	for scope := origin.Scope; scope != nil; scope = scope.Outer {
		known = append(known, scope.Name)
	}
	for _, table := range namespaces(L, f, origin) {
		keys := vm.TableOf(table).Keys
		for _, key := range keys[:min(len(keys), mostNames)] {
			if name, ok := key.(glua.LString); ok && table.RawGetH(key) != glua.LNil {
				known = append(known, string(name))
			}
		}
	}
	if name := Suggest(origin.Name, known); name != "" {
		return fmt.Sprintf("; did you mean '%s'?", name)
	}
	return ""
}

// valueOf fetches origin again, without running any metamethod.
func valueOf(L *glua.LState, f *vm.Frame, origin *compile.Origin) glua.LValue {
	switch origin.Kind {
	case compile.Local:
		return registersOf(L, f)[origin.Index]
	case compile.Upvalue:
		return f.Fn.Upvalues[origin.Index].Value()
	}
	for _, table := range namespaces(L, f, origin) {
		if value := table.RawGetString(origin.Name); value != glua.LNil {
			return value
		}
	}
	return glua.LNil
}

// namespaces returns the tables in which origin's name was looked for, following __index.
func namespaces(L *glua.LState, f *vm.Frame, origin *compile.Origin) (tables []*glua.LTable) {
	const longestChain = 20
	owner := glua.LNil
	switch {
	case origin.Kind == compile.Global:
		owner = f.Fn.Env
	case origin.Kind == compile.Method:
		owner = registersOf(L, f)[origin.Index]
	case origin.Table != nil:
		owner = valueOf(L, f, origin.Table)
	}
	for i := 0; i < longestChain && owner != nil && owner != glua.LNil; i++ {
		if table, ok := owner.(*glua.LTable); ok {
			tables = append(tables, table)
		}
		owner = L.GetMetaField(owner, "__index")
	}
	return tables
}
