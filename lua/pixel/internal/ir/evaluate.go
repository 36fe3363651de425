package ir

import (
	"math"

	"github.com/vexlive/vexlive/lua/internal/number"
)

// Run works out a node that is not Varying from its operands' values.
func (n *Node) Run() (holds bool, err error) {
	var args [3]float64
	for i, arg := range n.Args {
		args[i] = arg.Value
	}
	n.Value = n.Evaluate(args[0], args[1], args[2])
	return true, nil
}

var ofOneNumber = [...]func(float64) float64{
	Floor: math.Floor, Sqrt: math.Sqrt, Abs: math.Abs, Exp: math.Exp, Log: math.Log, Log10: number.Log10,
	Sin: math.Sin, Cos: math.Cos, Tan: math.Tan, Asin: math.Asin, Acos: math.Acos, Atan: math.Atan,
	Sinh: math.Sinh, Cosh: math.Cosh, Tanh: math.Tanh,
}

// Evaluate gives Lua's own result.
func (n *Node) Evaluate(a, b, c float64) float64 {
	switch n.Op {
	case Add:
		return Unsigned(a + b)
	case Sub:
		return Unsigned(a - b)
	case Mul:
		return Unsigned(a * b)
	case Negate:
		return -a
	case Div:
		return Unsigned(a / b)
	case Min:
		return choose(b < a, b, a)
	case Max:
		return choose(b > a, b, a)
	case Mod:
		return a - float64(math.Floor(a/b)*b)
	case Pow:
		return Unsigned(math.Pow(a, b))
	case Fmod:
		return math.Mod(a, b)
	case Atan2:
		return math.Atan2(a, b)
	case Trips:
		return trips(a, b, c)
	case ToInteger:
		return float64(number.ToBits(a))
	case FromInteger:
		return a
	case BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight, ShiftSigned:
		return float64(onBits(n.Op, int32(a), int32(b)))
	case Less:
		return choose(a < b, 1, 0)
	case LessEqual:
		return choose(a <= b, 1, 0)
	case Equal:
		return choose(a == b, 1, 0)
	case Not:
		return 1 - a
	case And:
		return a * b
	case Or:
		return max(a, b)
	case Select:
		return choose(a != 0, b, c)
	case Lookup:
		return n.Data.List[int(min(choose(a > 0, a, 0), float64(len(n.Data.List)-1)))]
	}
	return ofOneNumber[n.Op](a)
}

// Unsigned turns -0 into 0, as the interpreter does with a result of arithmetic.
func Unsigned(x float64) float64 { return choose(x == 0, 0, x) }

func choose(takesFirst bool, first, second float64) float64 {
	if takesFirst {
		return first
	}
	return second
}

func onBits(op Op, a, b int32) int32 {
	switch op {
	case BitAnd:
		return a & b
	case BitOr:
		return a | b
	case BitXor:
		return a ^ b
	case ShiftLeft:
		return a << (b & 31)
	case ShiftRight:
		return int32(uint32(a) >> (b & 31))
	}
	return a >> (b & 31)
}

// trips counts as Lua does, by adding the step again and again, where that can round otherwise than a division.
func trips(start, limit, step float64) float64 {
	const mostCounted = 1 << 16
	isWithin := func(value float64) bool { return step > 0 && value <= limit || step <= 0 && value >= limit }
	if !isWithin(start) {
		return 0
	}
	if step == 0 {
		return math.Inf(1)
	}
	estimate := math.Floor((limit-start)/step) + 1
	if !(estimate < mostCounted) || start == math.Floor(start) && step == math.Floor(step) {
		return estimate
	}
	count := 0.0
	for value := start; isWithin(value) && count <= mostCounted; value += step {
		count++
	}
	return count
}
