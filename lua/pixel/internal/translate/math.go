package translate

import (
	"math"
	"slices"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// numberArguments are those of a call of math or bit.
type numberArguments struct {
	*translator
	values []value
	name   string
}

func (a numberArguments) arg(i int) *ir.Node { return a.number(a.nth(a.values, i), a.name) }

var (
	ofOneNumber = map[string]ir.Op{
		"math.abs": ir.Abs, "math.floor": ir.Floor, "math.sqrt": ir.Sqrt, "math.exp": ir.Exp, "math.log": ir.Log, "math.log10": ir.Log10,
		"math.sin": ir.Sin, "math.cos": ir.Cos, "math.tan": ir.Tan, "math.asin": ir.Asin, "math.acos": ir.Acos, "math.atan": ir.Atan,
		"math.sinh": ir.Sinh, "math.cosh": ir.Cosh, "math.tanh": ir.Tanh,
	}
	ofTwoNumbers = map[string]ir.Op{"math.atan2": ir.Atan2, "math.pow": ir.Pow, "math.fmod": ir.Fmod, "math.mod": ir.Fmod}
	ofManyBits   = map[string]ir.Op{"bit.band": ir.BitAnd, "bit.bor": ir.BitOr, "bit.bxor": ir.BitXor}
	shifts       = map[string]ir.Op{"bit.lshift": ir.ShiftLeft, "bit.rshift": ir.ShiftRight, "bit.arshift": ir.ShiftSigned}
)

// math returns nil for a function that is not of that library, or that cannot be compiled.
func (a numberArguments) math() []*ir.Node {
	const radiansPerDegree = float64(math.Pi) / 180
	if slices.Contains([]string{"math.pow", "math.modf", "math.ldexp", "math.frexp"}, a.name) {
		a.inexact(a.name)
	}
	if op, isKnown := ofOneNumber[a.name]; isKnown {
		return []*ir.Node{a.Do(op, a.arg(0))}
	}
	if op, isKnown := ofTwoNumbers[a.name]; isKnown {
		return []*ir.Node{a.Do(op, a.arg(0), a.arg(1))}
	}
	switch a.name {
	case "math.min":
		return []*ir.Node{a.fold(ir.Min, a.arg)}
	case "math.max":
		return []*ir.Node{a.fold(ir.Max, a.arg)}
	case "math.ceil":
		return []*ir.Node{a.ceiling(a.arg(0))}
	case "math.deg":
		return []*ir.Node{a.keepingZero(a.Do(ir.Div, a.arg(0), a.Number(radiansPerDegree)))}
	case "math.rad":
		return []*ir.Node{a.keepingZero(a.Do(ir.Mul, a.arg(0), a.Number(radiansPerDegree)))}
	case "math.modf":
		x := a.arg(0)
		whole := a.Do(ir.Select, a.Do(ir.Less, x, a.Number(0)), a.ceiling(x), a.Do(ir.Floor, x))
		return []*ir.Node{whole, a.Do(ir.Select, a.Do(ir.Equal, x, whole), a.Number(0), a.Do(ir.Sub, x, whole))}
	case "math.ldexp":
		return []*ir.Node{a.Do(ir.Mul, a.arg(0), a.Do(ir.Pow, a.Number(2), a.Do(ir.Floor, a.arg(1))))}
	case "math.frexp":
		return a.frexp(a.arg(0))
	}
	return nil
}

// keepingZero gives exact code the argument's own zero, whose sign an operator would lose.
func (a numberArguments) keepingZero(result *ir.Node) *ir.Node {
	if !a.IsExact {
		return result
	}
	return a.Do(ir.Select, a.Do(ir.Equal, a.arg(0), a.Number(0)), a.arg(0), result)
}

func (a numberArguments) fold(op ir.Op, arg func(int) *ir.Node) *ir.Node {
	result := arg(0)
	for i := 1; i < len(a.values); i++ {
		result = a.Do(op, result, arg(i))
	}
	return result
}

func (t *translator) negative(x *ir.Node) *ir.Node { return t.Do(ir.Negate, x) }
func (t *translator) ceiling(x *ir.Node) *ir.Node  { return t.negative(t.Do(ir.Floor, t.negative(x))) }

// frexp starts from a logarithm, which may be one off at a power of two.
func (t *translator) frexp(x *ir.Node) []*ir.Node {
	size := t.Do(ir.Abs, x)
	exponent := t.Do(ir.Floor, t.Do(ir.Add, t.Do(ir.Mul, t.Do(ir.Log, size), t.Number(math.Log2E)), t.Number(0.5)))
	isOver := t.Do(ir.LessEqual, t.Do(ir.Pow, t.Number(2), exponent), size)
	exponent = t.Do(ir.Select, isOver, t.Do(ir.Add, exponent, t.Number(1)), exponent)
	exponent = t.Do(ir.Select, t.Do(ir.Equal, x, t.Number(0)), x, exponent)
	return []*ir.Node{t.Do(ir.Div, x, t.Do(ir.Pow, t.Number(2), exponent)), exponent}
}

func (a numberArguments) integer(i int) *ir.Node { return a.Do(ir.ToInteger, a.arg(i)) }

// bit is as math, for that library.
func (a numberArguments) bit() []*ir.Node {
	var result *ir.Node
	if op, isKnown := ofManyBits[a.name]; isKnown {
		result = a.fold(op, a.integer)
	}
	if op, isKnown := shifts[a.name]; isKnown {
		result = a.Do(op, a.integer(0), a.integer(1))
	}
	switch a.name {
	case "bit.tobit":
		result = a.integer(0)
	case "bit.bnot":
		result = a.Do(ir.BitXor, a.integer(0), a.Integer(-1))
	case "bit.rol":
		result = a.rotated(a.integer(0), a.integer(1), ir.ShiftLeft, ir.ShiftRight)
	case "bit.ror":
		result = a.rotated(a.integer(0), a.integer(1), ir.ShiftRight, ir.ShiftLeft)
	case "bit.bswap":
		const everyOtherByte = 0x00ff00ff
		x := a.integer(0)
		left := a.Do(ir.BitAnd, a.rotated(x, a.Integer(8), ir.ShiftLeft, ir.ShiftRight), a.Integer(everyOtherByte))
		right := a.Do(ir.BitAnd, a.rotated(x, a.Integer(8), ir.ShiftRight, ir.ShiftLeft), a.Integer(^everyOtherByte))
		result = a.Do(ir.BitOr, left, right)
	}
	if result == nil {
		return nil
	}
	return []*ir.Node{a.Do(ir.FromInteger, result)}
}

// rotated shifts the other way by 1 and then by 31 less the count, since a shift by 32 is none.
func (t *translator) rotated(x, count *ir.Node, way, back ir.Op) *ir.Node {
	wrapped := t.Do(back, t.Do(back, x, t.Integer(1)), t.Do(ir.BitXor, count, t.Integer(31)))
	return t.Do(ir.BitOr, t.Do(way, x, count), wrapped)
}
