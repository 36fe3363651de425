package pixel

import (
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
)

// plainVecs is a host's vec for plain Lua. Its Go function is what compiled code has a twin for.
const plainVecs = `local meta = ...
local methods, axes = {}, { x = 1, y = 2, z = 3 }
function meta.__index(v, key) return axes[key] and v[axes[key]] or methods[key] end
local function part(v, i) return type(v) == "number" and v or v[i] end
for event, op in pairs{ __add = function(a, b) return a + b end, __sub = function(a, b) return a - b end,
  __mul = function(a, b) return a * b end, __div = function(a, b) return a / b end } do
  meta[event] = function(a, b) return vec(op(part(a, 1), part(b, 1)), op(part(a, 2), part(b, 2)), op(part(a, 3), part(b, 3))) end
end
function meta.__unm(v) return v * -1 end
function meta.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function methods.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end`

const library = `function newVec(x, y, z) return vec(x, y, z) end
function vec_dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function opened(pixel, ...) return numbers(pixel(...)) end`

// A world is a script that has set the global pixel.
type world struct {
	t        testing.TB
	state    *lua.State
	compiler *Compiler
	library  *glua.LTable
	calls    int // of the Go function triple
}

func newWorld(t testing.TB, script string) *world {
	t.Helper()
	w := &world{t: t, state: lua.New(lua.Options{})}
	L := w.state.Main()
	meta := L.NewTable()
	vec := L.NewFunction(func(L *glua.LState) int {
		v := L.CreateTable(3, 0)
		for i := range 3 {
			v.Append(L.Get(i + 1))
		}
		v.Metatable = meta
		L.Push(v)
		return 1
	})
	triple := L.NewFunction(func(L *glua.LState) int {
		w.calls++
		L.Push(3 * L.CheckNumber(1))
		return 1
	})
	twins := map[glua.LValue]glua.LValue{}
	w.compiler = NewCompiler(w.state, Host{
		VecMeta: meta,
		Twin:    func(v glua.LValue) glua.LValue { return twins[v] },
		IsPure:  func(fn *glua.LFunction) bool { return fn == triple },
	})
	var err error
	w.library, err = w.compiler.Library(library)
	w.must(err)
	twins[vec] = w.library.RawGetString("newVec")
	for name, v := range map[string]glua.LValue{
		"vec": vec, "meta": meta, "triple": triple,
		"impure": L.NewFunction(func(*glua.LState) int { return 0 }),
		"held":   &glua.LUserData{Value: &Grid{Width: 3, Height: 2, Numbers: []float32{1, 2, 3, 4, 5, 6}}},
		"round":  &glua.LUserData{Value: &Grid{Width: 3, Height: 2, Wraps: true, HasWords: true, Words: []uint32{1, 2, 3, 4, 5, 0xff000006}}},
		"swap": &glua.LUserData{Value: &Native{Results: 2, Run: func(results, args [][]float32) {
			copy(results[0], args[1])
			copy(results[1], args[0])
		}}},
	} {
		L.SetGlobal(name, v)
	}
	w.must(w.state.Run("vec.lua", []byte("(function(...) "+plainVecs+" end)(meta)")))
	w.must(w.state.Run("a.lua", []byte(script)))
	twins[glua.LString("red")] = L.GetGlobal("red")
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) pixel() *glua.LFunction { return w.state.Main().GetGlobal("pixel").(*glua.LFunction) }

const fastestWay, portableWay = false, true

func (w *world) compiled(isPortable bool) *Function {
	f := w.compiler.Function(w.pixel(), Time, X, Y)
	f.isPortable = isPortable
	return f
}

// testArea has a row that is not a whole number of chunks.
var testArea = Area{Width: 75, Height: 5, Step: 1}

// draw returns each pixel's results, row by row.
func (w *world) draw(f *Function, t float64) (pixels [][]float32, err error) {
	if err := f.Bind(t); err != nil {
		return nil, err
	}
	f.Start(w.t.Context(), testArea, 2, 200*time.Millisecond)
	for y := range testArea.Height {
		results, err := f.Run(y%2, 0, y, testArea.Width)
		if err != nil {
			return nil, err
		}
		for x := range testArea.Width {
			var numbers []float32
			for _, result := range results {
				numbers = append(numbers, result[x])
			}
			pixels = append(pixels, numbers)
		}
	}
	return pixels, nil
}
