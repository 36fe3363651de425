package ir

import (
	"math"
	"slices"
)

// expand builds an operation out of those that have kernels.
func (b *Builder) expand(op Op, args []*Node) *Node {
	x := args[0]
	y := args[len(args)-1]
	one := b.Number(1)
	switch op {
	case Mod:
		return b.remainder(x, y)
	case Fmod:
		return b.negatedWhere(b.isNegative(x), b.Do(Mod, b.Do(Abs, x), b.Do(Abs, y)))
	case Pow:
		return b.power(x, y)
	case Negate:
		return b.times(-1, x)
	case Abs:
		return b.share(Node{Op: BitAnd, Args: []*Node{x, b.Integer(math.MaxInt32)}})
	case Sin:
		return b.Do(SinPi, x, b.Number(1/math.Pi), b.Number(0))
	case Cos:
		return b.Do(SinPi, x, b.Number(1/math.Pi), b.Number(0.5))
	case Tan:
		return b.Do(Div, b.Do(Sin, x), b.Do(Cos, x))
	case Asin:
		return b.Do(Atan2, x, b.otherSide(x))
	case Acos:
		return b.Do(Atan2, b.otherSide(x), x)
	case Atan:
		return b.Do(Atan2, x, one)
	case Atan2:
		return b.angle(x, y)
	case Sinh:
		return b.times(0.5, b.Do(Sub, b.Do(Exp, x), b.Do(Exp, b.times(-1, x))))
	case Cosh:
		return b.times(0.5, b.Do(Add, b.Do(Exp, x), b.Do(Exp, b.times(-1, x))))
	case Tanh:
		return b.Do(Sub, one, b.Do(Div, b.Number(2), b.Do(Add, b.Do(Exp, b.times(2, x)), one)))
	case Exp:
		return b.Do(Exp2, b.times(math.Log2E, x))
	case Log:
		return b.times(math.Ln2, b.Do(Log2, x))
	case Log10:
		return b.times(math.Ln2/math.Ln10, b.Do(Log2, x))
	}
	start, limit, step := x, args[1], y // of Trips
	return b.Do(Add, b.Do(Floor, b.Do(Div, b.Do(Sub, limit, start), step)), one)
}

func (b *Builder) times(factor float64, x *Node) *Node { return b.Do(Mul, x, b.Number(factor)) }
func (b *Builder) isNegative(x *Node) *Node            { return b.Do(Less, x, b.Number(0)) }
func (b *Builder) hasNoFraction(x *Node) *Node         { return b.Do(Equal, b.Do(Floor, x), x) }

// remainder stays short of the divisor, which rounding alone would not: scripts index tables with it.
func (b *Builder) remainder(x, divisor *Node) *Node {
	const belowOne = 1 - 0x1p-24
	rest := b.Do(Sub, x, b.Do(Mul, b.Do(Floor, b.Do(Div, x, divisor)), divisor))
	edge := b.times(belowOne, divisor)
	return b.Do(Min, b.Do(Max, rest, b.Do(Min, edge, b.Number(0))), b.Do(Max, edge, b.Number(0)))
}

func (b *Builder) negatedWhere(condition, x *Node) *Node {
	return b.Do(Select, condition, b.times(-1, x), x)
}

// otherSide is that of a right triangle whose longest is 1.
func (b *Builder) otherSide(x *Node) *Node {
	return b.Do(Sqrt, b.Do(Mul, b.Do(Sub, b.Number(1), x), b.Do(Add, b.Number(1), x)))
}

// atanSeries is atan(x) / x in x squared, for x from 0 to 1, the lowest power first.
var atanSeries = []float64{0.999999882, -0.333318127, 0.199669618, -0.140032902, 0.0986886546, -0.0588297531, 0.0237805186, -0.00455979199}

// angle works in the first eighth of the circle, and mirrors the result back.
func (b *Builder) angle(y, x *Node) *Node {
	const leastFloat = 0x1p-126 // for the angle of 0, 0
	across := b.Do(Abs, x)
	up := b.Do(Abs, y)
	slope := b.Do(Div, b.Do(Min, up, across), b.Do(Max, b.Do(Max, across, up), b.Number(leastFloat)))
	square := b.Do(Mul, slope, slope)
	sum := b.Number(atanSeries[len(atanSeries)-1])
	for _, k := range slices.Backward(atanSeries[:len(atanSeries)-1]) {
		sum = b.Do(Add, b.Do(Mul, sum, square), b.Number(k))
	}
	angle := b.Do(Mul, sum, slope)
	angle = b.Do(Select, b.Do(Less, across, up), b.Do(Sub, b.Number(math.Pi/2), angle), angle)
	angle = b.Do(Select, b.isNegative(x), b.Do(Sub, b.Number(math.Pi), angle), angle)
	sign := b.share(Node{Op: BitAnd, Args: []*Node{y, b.Integer(math.MinInt32)}})
	return b.share(Node{Op: BitXor, Args: []*Node{angle, sign}})
}

func (b *Builder) power(base, exponent *Node) *Node {
	const mostMultiplied = 64
	switch n := exponent.Value; {
	case base.Is(2):
		return b.Do(Exp2, exponent)
	case exponent.Op != Constant:
		return b.anyPower(base, exponent)
	case n == 0.5:
		return b.Do(Sqrt, base)
	case n != math.Floor(n):
		return b.Do(Exp2, b.Do(Mul, b.log2(base), exponent))
	case math.Abs(n) > mostMultiplied:
		return b.anyPower(base, exponent)
	case n < 0:
		return b.Do(Div, b.Number(1), b.wholePower(base, int(-n)))
	default:
		return b.wholePower(base, int(n))
	}
}

func (b *Builder) wholePower(base *Node, exponent int) *Node {
	switch {
	case exponent == 0:
		return b.Number(1)
	case exponent%2 == 1:
		return b.Do(Mul, b.wholePower(base, exponent-1), base)
	}
	half := b.wholePower(base, exponent/2)
	return b.Do(Mul, half, half)
}

func (b *Builder) log2(x *Node) *Node {
	if x.Varying() {
		return b.Do(Log2, x)
	}
	return b.times(math.Log2E, b.Do(Log, x))
}

func (b *Builder) anyPower(base, exponent *Node) *Node {
	size := b.Do(Exp2, b.Do(Mul, b.log2(b.Do(Abs, base)), exponent))
	// Scripts count on 3 ^ 2 being 9, and not a little under.
	isWholeExponent := b.hasNoFraction(exponent)
	isWholeResult := b.Do(And, b.hasNoFraction(base), b.Do(And, isWholeExponent, b.Do(Less, b.Number(0), exponent)))
	size = b.Do(Select, isWholeResult, b.Do(Floor, b.Do(Add, size, b.Number(0.5))), size)

	isOdd := b.Do(Not, b.hasNoFraction(b.times(0.5, exponent)))
	signed := b.Do(Mul, size, b.Do(Select, isWholeExponent, b.negatedWhere(isOdd, b.Number(1)), b.Number(math.NaN())))
	return b.Do(Select, b.Do(Equal, exponent, b.Number(0)), b.Number(1), b.Do(Select, b.isNegative(base), signed, size))
}
