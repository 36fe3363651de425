package outer

import (
	"errors"
	"fmt"
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

type relation uint8

const (
	asField relation = iota
	asGlobal
	asUpvalue
	asElements
)

type childKey struct {
	relation relation
	key      glua.LValue
	code     *glua.FunctionProto
	index    int
}

func (s *Source) child(key childKey, fill func(child *Source) error) (*Source, error) {
	if s.children[key] != nil {
		return s.children[key], nil
	}
	child, err := s.world.newSource(fill)
	if s.children == nil {
		s.children = map[childKey]*Source{}
	}
	s.children[key] = child
	return child, err
}

// mapped returns the child that has a value for each of s's, under the same handle.
func (s *Source) mapped(key childKey, of func(child *Source, v glua.LValue) (glua.LValue, error)) (*Source, error) {
	return s.child(key, func(child *Source) error {
		for _, v := range s.Values {
			result, err := of(child, v)
			if err != nil {
				return err
			}
			child.Values = append(child.Values, result)
		}
		return nil
	})
}

// Field returns what the tables and the userdata hold under a key.
func (s *Source) Field(key glua.LValue) (*Source, error) {
	return s.mapped(childKey{relation: asField, key: key}, func(child *Source, v glua.LValue) (glua.LValue, error) {
		return child.index(v, key)
	})
}

// Global returns a global of the functions that have the given code.
func (s *Source) Global(code *glua.FunctionProto, name glua.LValue) (*Source, error) {
	return s.mapped(childKey{relation: asGlobal, code: code, key: name}, func(child *Source, v glua.LValue) (glua.LValue, error) {
		if fn, isFunction := v.(*glua.LFunction); isFunction && fn.Proto == code {
			return child.index(fn.Env, name)
		}
		return nil, nil
	})
}

// Upvalue returns an outer variable of the functions that have the given code.
func (s *Source) Upvalue(code *glua.FunctionProto, index int) (*Source, error) {
	return s.mapped(childKey{relation: asUpvalue, code: code, index: index}, func(_ *Source, v glua.LValue) (glua.LValue, error) {
		if fn, isFunction := v.(*glua.LFunction); isFunction && fn.Proto == code {
			return fn.Upvalues[index].Value(), nil
		}
		return nil, nil
	})
}

// index leaves a metatable to Lua.
func (s *Source) index(object, key glua.LValue) (glua.LValue, error) {
	switch object := object.(type) {
	case *glua.LTable:
		if v := object.RawGet(key); v != glua.LNil || object.Metatable == glua.LNil {
			return v, nil
		}
	case *glua.LUserData:
	default:
		return nil, nil
	}
	if s.world.Index == nil {
		return nil, errMetatable
	}
	var result [1]glua.LValue
	err := s.call(s.world.Index, result[:], object, key)
	return result[0], err
}

// call returns only the errors that end a frame. Any other makes the first result Failed, since no pixel may need it.
func (s *Source) call(fn *glua.LFunction, results []glua.LValue, args ...glua.LValue) error {
	err := s.world.State.Call(fn, results, args...)
	if failure, isLua := errors.AsType[*lua.Error](err); !isLua || failure.Limit {
		return err
	}
	s.Failure = err
	results[0] = failed
	return nil
}

// MaxResults is how many of a Go function's can be had.
const MaxResults = 9

// Call returns a Go function's results. It is called once a frame, with what args then gives.
func (w *World) Call(fn *glua.LFunction, args func() []glua.LValue) (results []*Source, err error) {
	values := make([]glua.LValue, MaxResults)
	for i := range values {
		result, err := w.newSource(func(s *Source) (err error) {
			if i == 0 {
				err = s.call(fn, values, args()...)
			}
			s.Values = append(s.Values, values[i])
			return err
		})
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// A keyRange says where one table's elements are among a source's values.
type keyRange struct{ low, high, start int }

// maxElements keeps a handle within what a 32-bit float counts exactly.
const maxElements = 1 << 24

// Elements returns what the tables hold under whole numbers. See [Source.Locate].
func (s *Source) Elements() (*Source, error) {
	return s.child(childKey{relation: asElements}, func(child *Source) error {
		child.ranges = child.ranges[:0]
		for _, v := range s.Values {
			keys := keyRange{low: 1, start: len(child.Values)}
			if table, isTable := v.(*glua.LTable); isTable {
				if err := child.appendElements(table, &keys); err != nil {
					return err
				}
			}
			child.ranges = append(child.ranges, keys)
		}
		return nil
	})
}

var errMetatable = errors.New("a table with an __index can be indexed only by a constant here; copy its values into a plain list first")

func (s *Source) appendElements(table *glua.LTable, keys *keyRange) error {
	if meta, hasMeta := table.Metatable.(*glua.LTable); hasMeta && meta != s.world.VecMeta && s.world.inheritsElements(meta) {
		return errMetatable
	}
	inside := vm.TableOf(table)
	low, high := 1.0, float64(len(inside.Array))
	for key := range inside.Dict {
		if n, isNumber := key.(glua.LNumber); isNumber {
			if float64(n) != math.Floor(float64(n)) {
				return fmt.Errorf("this table has the key %v, so it can be indexed only by a constant here; give it whole numbers as keys", n)
			}
			low, high = min(low, float64(n)), max(high, float64(n))
		}
	}
	if float64(len(s.Values))+high-low >= maxElements {
		return fmt.Errorf("a pixel function can index at most %d elements, counting those between the least key and the greatest", maxElements)
	}
	keys.low, keys.high = int(low), int(high)
	for key := keys.low; key <= keys.high; key++ {
		element := glua.LNil
		if key >= 1 && key <= len(inside.Array) {
			element = inside.Array[key-1]
		}
		s.Values = append(s.Values, element)
	}
	for key, element := range inside.Dict {
		if n, isNumber := key.(glua.LNumber); isNumber {
			s.Values[keys.start+int(n)-keys.low] = element
		}
	}
	return nil
}

// inheritsElements reports whether a metatable may give a table more than methods.
func (w *World) inheritsElements(meta *glua.LTable) bool {
	index := meta.RawGetString("__index")
	class, isTable := index.(*glua.LTable)
	if !isTable || w.Index == nil {
		return index != glua.LNil
	}
	return len(vm.TableOf(class).Array) > 0 || len(vm.TableOf(class).Dict) > 0
}
