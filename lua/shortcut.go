package lua

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// A Shortcut gives the one result of a Go function for its usual arguments, without the cost
// of a call. For any others it returns nil, and the function is called. It may not fail,
// call Lua, keep or change args, or take long.
type Shortcut func(args []glua.LValue) glua.LValue

// SetShortcut lets the interpreter use shortcut in place of the Go function fn.
func SetShortcut(fn *glua.LFunction, shortcut Shortcut) {
	vm.EditTraits(fn).Shortcut = vm.Shortcut(shortcut)
}

// Number is glua.LNumber(x) as a value, with no allocation of its own.
func (s *State) Number(x float64) glua.LValue { return s.interpreter.Box(x) }

// NewList returns a table of the items.
func NewList(items ...glua.LValue) *glua.LTable {
	table := vm.NewTable(len(items), 0)
	inside := vm.TableOf(table)
	inside.Array = append(inside.Array, items...)
	return table
}

// Items returns a table's values from the key 1 to its last that is not nil, as [glua.LTable.Len]
// counts them. The result must not be changed, and holds until the table is.
func Items(table *glua.LTable) []glua.LValue {
	items := vm.TableOf(table).Array
	for len(items) > 0 && items[len(items)-1].Type() == glua.LTNil {
		items = items[:len(items)-1]
	}
	return items
}

// IsList reports whether a table has no values but its [Items].
func IsList(table *glua.LTable) bool {
	inside := vm.TableOf(table)
	return len(inside.StrDict)+len(inside.Dict) == 0
}

func (s *State) unaryShortcut(f func(float64) float64) Shortcut {
	return func(args []glua.LValue) glua.LValue {
		if len(args) != 1 {
			return nil
		}
		x, isNumber := args[0].(glua.LNumber)
		if !isNumber {
			return nil
		}
		return s.Number(f(float64(x)))
	}
}

func (s *State) binaryShortcut(f func(a, b float64) float64) Shortcut {
	return func(args []glua.LValue) glua.LValue {
		if len(args) != 2 {
			return nil
		}
		a, isFirstNumber := args[0].(glua.LNumber)
		b, isSecondNumber := args[1].(glua.LNumber)
		if !isFirstNumber || !isSecondNumber {
			return nil
		}
		return s.Number(f(float64(a), float64(b)))
	}
}

func extremeShortcut(beats func(x, best float64) bool) Shortcut {
	return func(args []glua.LValue) (best glua.LValue) {
		for _, arg := range args {
			x, isNumber := arg.(glua.LNumber)
			if !isNumber {
				return nil
			}
			if best == nil || beats(float64(x), float64(best.(glua.LNumber))) {
				best = arg
			}
		}
		return best
	}
}
