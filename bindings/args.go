package bindings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/lua"
)

// args is one call from Lua. Its methods raise a Lua error on a bad argument, and
// then do not return.
type args struct {
	*Script
	L     *glua.LState
	name  string
	call  *call
	count int // of arguments
	taken int
	this  *glua.LUserData

	// Set while checking what one of the script's functions returned.
	returned *source.Pos
}

// A badResult unwinds from a check on a function's result, where there is no Lua to raise in.
type badResult struct{ *source.Problem }

func (a *args) fail(format string, values ...any) { a.check(fmt.Errorf(format, values...)) }

func (a *args) check(err error) {
	switch {
	case err == nil:
	case a.returned != nil:
		panic(badResult{&source.Problem{Pos: *a.returned, Err: err}})
	default:
		lua.Raise(a.L, err)
	}
}

// where returns the line of the script that made the call.
func (a *args) where() source.Pos {
	file, line := lua.Where(a.L)
	return source.Pos{File: file, Line: line}
}

func (a *args) push(values ...glua.LValue) {
	for _, v := range values {
		a.L.Push(v)
	}
}

func (a *args) pushNumbers(numbers ...float64) {
	for _, n := range numbers {
		a.L.Push(a.state.Number(n))
	}
}

// chain ends a verb: it returns the handle again.
func (a *args) chain() {
	a.done()
	a.push(a.this)
}

// done refuses arguments that are left over.
func (a *args) done() {
	for ; a.taken < a.count; a.taken++ {
		if extra := a.L.Get(a.taken + 1); extra != glua.LNil {
			a.fail("%s was given more than it takes: %s is left over", a.name, describe(extra))
		}
	}
}

func (a *args) takeSelf(c *class) {
	handle, ok := a.L.Get(1).(*glua.LUserData)
	if !ok || handle.Metatable != a.metas[c] {
		a.fail("%s is a method of a %s: call it with a colon, as in x:%s(...)", a.name, strings.ToLower(c.name), a.name)
	}
	a.this, a.taken = handle, 1
}

func self[T any](a *args) T { return a.this.Value.(T) }

func (a *args) peek() glua.LValue {
	if a.taken >= a.count {
		return glua.LNil
	}
	return a.L.Get(a.taken + 1)
}

// next takes an argument, which is nil past the last.
func (a *args) next(name string) value {
	v := value{a, a.peek(), name}
	a.taken++
	return v
}

// rest takes all the arguments that are left.
func (a *args) rest() (values []glua.LValue) {
	for a.taken < a.count {
		values = append(values, a.next("").lua)
	}
	return values
}

// vector takes three numbers or one table.
func (a *args) vector(name string) mgl64.Vec3 {
	if a.peek().Type() != glua.LTNumber {
		return a.next(name).vector()
	}
	return mgl64.Vec3{a.next("x").number(), a.next("y").number(), a.next("z").number()}
}

// A table is a table of options whose keys have been checked.
type table struct {
	*args
	lua *glua.LTable
}

// options takes the call's one table. A string stands for a table that holds just that.
func (a *args) options() table {
	v := a.next("options")
	if !v.given() || v.isText() && a.call.items != "" {
		wrapped := a.L.NewTable()
		wrapped.Append(v.lua)
		v.lua = wrapped
	}
	if _, ok := v.lua.(*glua.LTable); !ok {
		a.fail("%s takes a table of options, as in %s{ ... }, not %s", a.name, a.name, describe(v.lua))
	}
	a.done()
	return v.options(a.name, a.call.options, a.call.items != "")
}

// options checks a table's keys. The owner is what messages call the table.
func (v value) options(owner string, known []field, items bool) table {
	t := v.table()
	length := 0
	if items {
		length = len(lua.Items(t))
	}
	if items && lua.IsList(t) {
		return table{v.args, t}
	}
	for key, entry := t.Next(glua.LNil); key != glua.LNil; key, entry = t.Next(key) {
		switch key := key.(type) {
		case glua.LString:
			if !slices.ContainsFunc(known, func(f field) bool { return f.name == string(key) }) {
				v.fail("%s has no option '%s'%s", owner, key, didYouMean(string(key), namesOf(known)))
			}
		default:
			if index, ok := key.(glua.LNumber); !ok || index < 1 || int(index) > length {
				v.fail("%s takes named options, as in name = value; %s has no name", owner, describe(entry))
			}
		}
	}
	return table{v.args, t}
}

func (t table) get(key string) value { return value{t.args, t.lua.RawGetString(key), key} }

func (t table) item(index int, name string) value { return value{t.args, t.lua.RawGetInt(index), name} }

func (t table) items(name string) []value { return value{t.args, t.lua, name}.list() }

// named returns an option that may also stand, unnamed, at an index.
func (t table) named(key string, index int) value {
	if v := t.get(key); v.given() {
		return v
	}
	return t.item(index, key)
}

// read sets a variable from an option, if that is given.
func read[T any](variable *T, v value, convert func(value) T) {
	if v.given() {
		*variable = convert(v)
	}
}

// or converts a value, or gives a default for one that is not given.
func or[T any](v value, convert func(value) T, fallback T) T {
	read(&fallback, v, convert)
	return fallback
}

// pointerTo makes a conversion for an option that is nil when it is not given.
func pointerTo[T any](convert func(value) T) func(value) *T {
	return func(v value) *T { return new(convert(v)) }
}
