package vm

import glua "github.com/yuin/gopher-lua"

// NewTable makes room for some items and named fields. A short list shares its table's allocation.
func NewTable(items, named int) *glua.LTable {
	var table *glua.LTable
	switch items {
	case 0:
		table = &glua.LTable{}
	case 1, 2, 3:
		block := &struct {
			table glua.LTable
			items [3]glua.LValue
		}{}
		table = &block.table
		TableOf(table).Array = block.items[:0]
	default:
		table = &glua.LTable{}
		TableOf(table).Array = make([]glua.LValue, 0, items)
	}
	table.Metatable = glua.LNil
	if named > 0 {
		TableOf(table).StrDict = make(map[string]glua.LValue, named)
	}
	return table
}

// metamethod returns nil for none.
func metamethod(metatable glua.LValue, event string) glua.LValue {
	if table, ok := metatable.(*glua.LTable); ok {
		return TableOf(table).StrDict[event]
	}
	return nil
}

// index returns object[key], or nil if that takes a call or a long chain of metatables.
func (in *Interpreter) index(object, key glua.LValue) glua.LValue {
	for range 4 {
		table, ok := object.(*glua.LTable)
		if !ok {
			if userdata, ok := object.(*glua.LUserData); ok {
				return in.viaShortcut(metamethod(userdata.Metatable, "__index"), object, key)
			}
			return nil
		}
		if value := rawGet(table, key); !isNil(value) {
			return value
		}
		handler := metamethod(table.Metatable, "__index")
		if handler == nil {
			return glua.LNil
		}
		if _, isFunction := handler.(*glua.LFunction); isFunction {
			return in.viaShortcut(handler, object, key)
		}
		object = handler
	}
	return nil
}

func rawGet(table *glua.LTable, key glua.LValue) glua.LValue {
	if n, isNumber := key.(glua.LNumber); isNumber {
		if items := TableOf(table).Array; n >= 1 && n <= glua.LNumber(len(items)) && n == glua.LNumber(int(n)) {
			return items[int(n)-1]
		}
	}
	return table.RawGet(key)
}

// store sets object[key] and reports true, if that calls nothing and adds at most an item to the list.
func store(object, key, value glua.LValue) bool {
	table, ok := object.(*glua.LTable)
	if !ok || metamethod(table.Metatable, "__newindex") != nil {
		return false
	}
	t := TableOf(table)
	switch key := key.(type) {
	case glua.LNumber:
		if !(key >= 1 && key <= glua.LNumber(min(cap(t.Array), len(t.Array)+1, glua.MaxArrayIndex-1))) || key != glua.LNumber(int(key)) {
			return false
		}
		t.Array = t.Array[:max(len(t.Array), int(key))]
		t.Array[int(key)-1] = value
		return true
	case glua.LString:
		if isNil(value) {
			delete(t.StrDict, string(key))
			return true
		}
		if _, exists := t.StrDict[string(key)]; exists {
			t.StrDict[string(key)] = value
			return true
		}
	}
	return false
}
