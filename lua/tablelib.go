package lua

import (
	"sort"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// gopher-lua keeps the integer keys from 1 to below MaxArrayIndex in an array,
// and its Len, RawGetInt, Insert and Remove know of no others.

func item(table *glua.LTable, i int) glua.LValue {
	if 0 < i && i < glua.MaxArrayIndex {
		return table.RawGetInt(i)
	}
	return table.RawGetH(glua.LNumber(i))
}

func length(table *glua.LTable) int { return vm.Length(table) }

// next goes through the array, then through the other keys in the order they were first set.
func next(table *glua.LTable, key glua.LValue) (nextKey, value glua.LValue) {
	t := vm.TableOf(table)
	inArray, inKeys := 0, 0
	if n, ok := key.(glua.LNumber); ok && 1 <= n && n < glua.LNumber(glua.MaxArrayIndex) && n == glua.LNumber(int(n)) {
		inArray = int(n)
	} else if key != glua.LNil {
		place, known := t.K2I[key]
		if !known {
			throw(glua.LString("invalid key to 'next'"), nil)
		}
		inArray, inKeys = len(t.Array), place+1
	}
	for i := inArray; i < len(t.Array); i++ {
		if t.Array[i] != glua.LNil {
			return glua.LNumber(i + 1), t.Array[i]
		}
	}
	for _, key := range t.Keys[inKeys:] {
		if value := table.RawGetH(key); value != glua.LNil {
			return key, value
		}
	}
	return glua.LNil, glua.LNil
}

func (s *State) tableLibrary() *glua.LTable {
	return s.newLibrary(functions{
		"concat":   s.tableConcat,
		"foreach":  s.forEach,
		"foreachi": s.forEachItem,
		"getn":     func(L *glua.LState) int { return pushInt(L, length(tableArg(L, 1))) },
		"insert":   s.tableInsert,
		"maxn":     tableMaxN,
		"remove":   s.tableRemove,
		"sort":     s.tableSort,
	})
}

func (s *State) tableConcat(L *glua.LState) int {
	separator, table := optional(L, 2, stringArg, ""), tableArg(L, 1)
	first, last := optional(L, 3, intArg, 1), optional(L, 4, intArg, length(table))
	result := builder{state: s}
	for i := first; i <= last; i++ {
		text, ok := toString(item(table, i))
		if !ok {
			fail(L, "invalid value (%s) at index %d in table for 'concat'", item(table, i).Type(), i)
		}
		if result.add(text); i < last {
			result.add(separator)
		}
	}
	return pushString(L, result.String())
}

func (s *State) tableInsert(L *glua.LState) int {
	table := tableArg(L, 1)
	end := length(table) + 1
	place, value := end, L.Get(-1)
	if L.GetTop() == 3 {
		place = intArg(L, 2)
	} else if L.GetTop() != 2 {
		fail(L, "wrong number of arguments to 'insert'")
	}
	if 1 <= place && place < end && end < glua.MaxArrayIndex {
		table.Insert(place, value)
		return 0
	}
	for i := end; i > place; i-- {
		s.poll()
		table.RawSetInt(i, item(table, i-1))
	}
	table.RawSetInt(place, value)
	return 0
}

func (s *State) tableRemove(L *glua.LState) int {
	table := tableArg(L, 1)
	last := length(table)
	place := optional(L, 2, intArg, last)
	if place < 1 || place > last {
		return 0
	}
	if last < glua.MaxArrayIndex {
		return push(L, table.Remove(place))
	}
	removed := item(table, place)
	for i := place; i <= last; i++ {
		s.poll()
		table.RawSetInt(i, item(table, i+1))
	}
	return push(L, removed)
}

func tableMaxN(L *glua.LState) int {
	table, largest := tableArg(L, 1), glua.LNumber(0)
	table.ForEach(func(key, _ glua.LValue) {
		if n, ok := key.(glua.LNumber); ok {
			largest = max(largest, n)
		}
	})
	return push(L, largest)
}

// tableSort sorts a copy, since the comparison may change the table.
func (s *State) tableSort(L *glua.LState) int {
	table, before := tableArg(L, 1), optional(L, 2, functionArg, nil)
	items := make([]glua.LValue, length(table))
	for i := range items {
		items[i] = item(table, i+1)
	}
	sort.Slice(items, func(i, j int) bool {
		if s.poll(); before == nil {
			return less(L, items[i], items[j])
		}
		return glua.LVAsBool(call(L, before, items[i], items[j]))
	})
	for i, value := range items {
		table.RawSetInt(i+1, value)
	}
	return 0
}

func (s *State) forEach(L *glua.LState) int {
	table, visit := tableArg(L, 1), functionArg(L, 2)
	for key, value := next(table, glua.LNil); key != glua.LNil; key, value = next(table, key) {
		s.poll()
		if result := call(L, visit, key, value); result != glua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func (s *State) forEachItem(L *glua.LState) int {
	table, visit := tableArg(L, 1), functionArg(L, 2)
	for i := range length(table) {
		s.poll()
		if result := call(L, visit, glua.LNumber(i+1), item(table, i+1)); result != glua.LNil {
			return push(L, result)
		}
	}
	return 0
}
