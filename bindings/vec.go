package bindings

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/mesh"
)

// A vec is a plain table of three numbers with a metatable, so whatever takes a
// table takes one. A brick's point is a vec to which a number may be added.

type mathState struct {
	vecMeta, pointMeta *glua.LTable
}

var axisNames = []glua.LValue{glua.LString("x"), glua.LString("y"), glua.LString("z")}

func vecClass() *class {
	other := []field{{"other", "Vector", ""}}
	method := func(name string, params []field, returns, doc, example string, run func(*args, mgl64.Vec3)) call {
		return call{name: name, params: params, returns: returns, doc: doc, example: "print(" + example + ")", anyTime: true, run: func(a *args) {
			run(a, a.next("the vector (call it with a colon)").vector())
		}}
	}
	return &class{
		name: "Vec", plain: true,
		doc: "A table of three numbers that also has `x`, `y` and `z`, and takes `+`, `-`, `==`, and `*` and `/` by a number or a vector.",
		methods: []call{
			method("length", nil, "number", "Its length.", "vec(3, 4, 0):length()", func(a *args, v mgl64.Vec3) { a.pushNumbers(v.Len()) }),
			method("unit", nil, "Vec", "It with a length of 1; zero stays zero.", "vec(3, 4, 0):unit()", func(a *args, v mgl64.Vec3) { a.push(a.newVec(mesh.Unit(v))) }),
			method("dot", other, "number", "The dot product.", "vec(1, 2, 3):dot{1, 0, 0}", func(a *args, v mgl64.Vec3) { a.pushNumbers(v.Dot(a.vector("the other"))) }),
			method("cross", other, "Vec", "The cross product.", "vec(1, 0, 0):cross{0, 1, 0}", func(a *args, v mgl64.Vec3) { a.push(a.newVec(v.Cross(a.vector("the other")))) }),
			method("unpack", nil, "number, number, number", "Its three numbers.", "vec(1, 2, 3):unpack()", func(a *args, v mgl64.Vec3) { a.pushNumbers(v[:]...) }),
		},
	}
}

func (s *Script) newVec(v mgl64.Vec3) *glua.LTable { return s.newVector(v, s.vecMeta) }

func (s *Script) newVector(v mgl64.Vec3, meta *glua.LTable) *glua.LTable {
	t := s.state.Main().CreateTable(3, 0)
	for i, n := range v {
		t.RawSetInt(i+1, glua.LNumber(n))
	}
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
		meta.RawSetString(event, s.bind(&call{name: name, anyTime: true, run: run}, nil))
	}
	arithmetic := func(event, sign string, number func(value) mgl64.Vec3, op func(a, b float64) float64) {
		on(event, "a vector's "+sign, func(a *args) {
			var operands [2]mgl64.Vec3
			for i := range operands {
				if v := a.next("each side"); v.isNumber() {
					operands[i] = number(v)
				} else {
					operands[i] = v.vector()
				}
			}
			l, r := operands[0], operands[1]
			a.push(a.newVector(mgl64.Vec3{op(l[0], r[0]), op(l[1], r[1]), op(l[2], r[2])}, meta))
		})
	}
	all := func(v value) mgl64.Vec3 { return spread(v, value.number, "x", "y", "z") }
	added := all
	if point {
		added = func(v value) mgl64.Vec3 { return mgl64.Vec3{0, 0, v.number()} }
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
	on("__index", "a vector", func(a *args) {
		t, key := a.next("the vector").table(), a.next("the key").lua
		if axis := slices.Index(axisNames, key); axis >= 0 {
			a.push(t.RawGetInt(axis + 1))
		} else {
			a.push(methods.RawGet(key))
		}
	})
	on("__newindex", "a vector", func(a *args) {
		t, key := a.next("the vector").table(), a.next("the key").lua
		if axis := slices.Index(axisNames, key); axis >= 0 {
			key = glua.LNumber(axis + 1)
		}
		a.L.RawSet(t, key, a.next("the value").lua)
	})
	return meta
}
