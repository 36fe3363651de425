package bindings

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/lua"
)

// A vec is a plain table of three numbers with a metatable, so whatever takes a
// table takes one. A brick's point is a vec to which a number may be added.

type mathState struct {
	vecMeta, pointMeta *glua.LTable
}

// axisOf returns the index that the key x, y or z stands for, and 0 for any other.
func axisOf(key glua.LValue) int {
	if name, _ := key.(glua.LString); len(name) == 1 && name[0] >= 'x' && name[0] <= 'z' {
		return int(name[0]-'x') + 1
	}
	return 0
}

func vecClass() *class {
	other := []field{{"other", "Vector", ""}}
	const self = "the vector (call it with a colon)"
	method := func(name string, params []field, returns, doc, example string) call {
		return call{name: name, params: params, returns: returns, doc: doc, example: "print(" + example + ")", anyTime: true, identity: named("vec:" + name)}
	}
	giving := func(c call, result func(s *Script, v, other mgl64.Vec3) glua.LValue) call {
		c.shortcut = vectorShortcut(1+len(c.params), result)
		c.run = func(a *args) {
			v := a.next(self).vector()
			var other mgl64.Vec3
			if c.params != nil {
				other = a.vector("the other")
			}
			a.push(result(a.Script, v, other))
		}
		return c
	}
	unpack := method("unpack", nil, "number, number, number", "Its three numbers.", "vec(1, 2, 3):unpack()")
	unpack.run = func(a *args) {
		v := a.next(self).vector()
		a.pushNumbers(v[:]...)
	}
	return &class{
		name: "Vec", plain: true,
		doc: "A table of three numbers that also has `x`, `y` and `z`, and takes `+`, `-`, `==`, and `*` and `/` by a number or a vector.",
		methods: []call{
			giving(method("length", nil, "number", "Its length.", "vec(3, 4, 0):length()"),
				func(s *Script, v, _ mgl64.Vec3) glua.LValue { return s.state.Number(v.Len()) }),
			giving(method("unit", nil, "Vec", "It with a length of 1; zero stays zero.", "vec(3, 4, 0):unit()"),
				func(s *Script, v, _ mgl64.Vec3) glua.LValue { return s.newVec(mesh.Unit(v)) }),
			giving(method("dot", other, "number", "The dot product.", "vec(1, 2, 3):dot{1, 0, 0}"),
				func(s *Script, v, other mgl64.Vec3) glua.LValue { return s.state.Number(v.Dot(other)) }),
			giving(method("cross", other, "Vec", "The cross product.", "vec(1, 0, 0):cross{0, 1, 0}"),
				func(s *Script, v, other mgl64.Vec3) glua.LValue { return s.newVec(v.Cross(other)) }),
			unpack,
		},
	}
}

func (s *Script) newVec(v mgl64.Vec3) *glua.LTable { return s.newVector(v, s.vecMeta) }

func (s *Script) newVector(v mgl64.Vec3, meta *glua.LTable) *glua.LTable {
	t := lua.NewList(s.state.Number(v[0]), s.state.Number(v[1]), s.state.Number(v[2]))
	t.Metatable = meta
	return t
}

func (s *Script) registerVectors(c *class) {
	methods := s.state.Main().NewTable()
	for i := range c.methods {
		methods.RawSetString(c.methods[i].name, s.bind(&c.methods[i], nil))
	}
	s.vecMeta, s.pointMeta = s.vectorMetatable(methods, false), s.vectorMetatable(methods, true)
}

func (s *Script) vectorMetatable(methods *glua.LTable, point bool) *glua.LTable {
	meta := s.state.Main().NewTable()
	on := func(event, name string, run func(*args)) {
		c := &call{name: name, anyTime: true, run: run}
		if event != "__newindex" {
			c.identity = named(fmt.Sprint("vec ", event, point))
		}
		meta.RawSetString(event, s.bind(c, nil))
	}
	shortcut := func(event string, shortcut lua.Shortcut) {
		lua.SetShortcut(meta.RawGetString(event).(*glua.LFunction), shortcut)
	}
	arithmetic := func(event, sign string, widen func(float64) mgl64.Vec3, op func(a, b float64) float64) {
		result := func(l, r mgl64.Vec3) glua.LValue {
			return s.newVector(mgl64.Vec3{op(l[0], r[0]), op(l[1], r[1]), op(l[2], r[2])}, meta)
		}
		on(event, "a vector's "+sign, func(a *args) {
			var operands [2]mgl64.Vec3
			for i := range operands {
				if v := a.next("each side"); v.isNumber() {
					operands[i] = widen(v.number())
				} else {
					operands[i] = v.vector()
				}
			}
			a.push(result(operands[0], operands[1]))
		})
		shortcut(event, func(args []glua.LValue) glua.LValue {
			var operands [2]mgl64.Vec3
			if len(args) != len(operands) {
				return nil
			}
			for i, arg := range args {
				if n, ok := plainNumber(arg); ok {
					operands[i] = widen(n)
				} else if !plainList(operands[i][:], arg) {
					return nil
				}
			}
			return result(operands[0], operands[1])
		})
	}
	all := func(n float64) mgl64.Vec3 { return mgl64.Vec3{n, n, n} }
	added := all
	if point {
		added = func(n float64) mgl64.Vec3 { return mgl64.Vec3{0, 0, n} }
	}
	arithmetic("__add", "+", added, func(a, b float64) float64 { return a + b })
	arithmetic("__sub", "-", added, func(a, b float64) float64 { return a - b })
	arithmetic("__mul", "*", all, func(a, b float64) float64 { return a * b })
	arithmetic("__div", "/", all, func(a, b float64) float64 { return a / b })
	on("__unm", "a vector's -", func(a *args) { a.push(a.newVector(a.next("the vector").vector().Mul(-1), meta)) })
	on("__eq", "a vector's ==", func(a *args) { a.push(glua.LBool(a.next("each side").vector() == a.next("each side").vector())) })
	on("__tostring", "tostring", func(a *args) {
		v := a.next("the vector").vector()
		a.push(glua.LString(fmt.Sprintf("%.14g %.14g %.14g", v[0]+0, v[1]+0, v[2]+0)))
	})
	index := func(t *glua.LTable, key glua.LValue) glua.LValue {
		if axis := axisOf(key); axis > 0 {
			return t.RawGetInt(axis)
		}
		return methods.RawGet(key)
	}
	on("__index", "a vector", func(a *args) { a.push(index(a.next("the vector").table(), a.next("the key").lua)) })
	shortcut("__index", func(args []glua.LValue) glua.LValue {
		if len(args) != 2 || args[0].Type() != glua.LTTable {
			return nil
		}
		return index(args[0].(*glua.LTable), args[1])
	})
	on("__newindex", "a vector", func(a *args) {
		t, key := a.next("the vector").table(), a.next("the key").lua
		if axis := axisOf(key); axis > 0 {
			key = glua.LNumber(axis)
		}
		a.L.RawSet(t, key, a.next("the value").lua)
	})
	return meta
}
