package vm

import glua "github.com/yuin/gopher-lua"

// A Shortcut gives a Go function's one result without a frame, or nil to have the function called.
type Shortcut func(args []glua.LValue) glua.LValue

func shortcutOf(value glua.LValue) Shortcut {
	if fn, ok := value.(*glua.LFunction); ok {
		if traits := TraitsOf(fn); traits != nil {
			return traits.Shortcut
		}
	}
	return nil
}

// viaShortcut returns a metamethod's result, or nil if the metamethod has to be called.
func (in *Interpreter) viaShortcut(handler, first, second glua.LValue) glua.LValue {
	shortcut := shortcutOf(handler)
	if shortcut == nil {
		return nil
	}
	in.operands = [2]glua.LValue{first, second}
	return shortcut(in.operands[:])
}

var arithmeticEvents = [...]string{
	glua.OP_ADD: "__add", glua.OP_SUB: "__sub", glua.OP_MUL: "__mul", glua.OP_DIV: "__div", glua.OP_POW: "__pow",
}

func (in *Interpreter) arithmeticShortcut(op int, left, right glua.LValue) glua.LValue {
	owner := left
	if _, isNumber := left.(glua.LNumber); isNumber {
		owner = right
	}
	table, ok := owner.(*glua.LTable)
	if !ok {
		return nil
	}
	return in.viaShortcut(metamethod(table.Metatable, arithmeticEvents[op]), left, right)
}
