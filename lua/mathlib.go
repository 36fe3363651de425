package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/number"
)

const radiansPerDegree = float64(math.Pi) / 180

func (s *State) mathLibrary() *glua.LTable {
	library := s.newLibrary(functions{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
		"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
		"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan), "atan2": binary(math.Atan2),
		"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
		"exp": unary(math.Exp), "log": unary(math.Log), "log10": unary(number.Log10), "pow": binary(math.Pow),
		"fmod": binary(math.Mod), "mod": binary(math.Mod), "modf": modf, "frexp": frexp,
		"ldexp":  func(L *glua.LState) int { return pushNumber(L, math.Ldexp(numberArg(L, 1), intArg(L, 2))) },
		"deg":    unary(func(x float64) float64 { return x / radiansPerDegree }),
		"rad":    unary(func(x float64) float64 { return x * radiansPerDegree }),
		"max":    extreme(func(x, best float64) bool { return x > best }),
		"min":    extreme(func(x, best float64) bool { return x < best }),
		"random": s.mathRandom,
		"randomseed": func(L *glua.LState) int {
			s.Seed(uint64(intArg(L, 1)))
			return 0
		},
	})
	library.RawSetString("pi", glua.LNumber(math.Pi))
	library.RawSetString("huge", glua.LNumber(math.Inf(1)))
	return library
}

func unary(f func(float64) float64) glua.LGFunction {
	return func(L *glua.LState) int { return pushNumber(L, f(numberArg(L, 1))) }
}

func binary(f func(a, b float64) float64) glua.LGFunction {
	return func(L *glua.LState) int { return pushNumber(L, f(numberArg(L, 1), numberArg(L, 2))) }
}

func extreme(beats func(x, best float64) bool) glua.LGFunction {
	return func(L *glua.LState) int {
		best := numberArg(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			if x := numberArg(L, i); beats(x, best) {
				best = x
			}
		}
		return pushNumber(L, best)
	}
}

func modf(L *glua.LState) int {
	whole, fraction := math.Modf(numberArg(L, 1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return push(L, glua.LNumber(whole), glua.LNumber(fraction))
}

func frexp(L *glua.LState) int {
	fraction, exponent := math.Frexp(numberArg(L, 1))
	return push(L, glua.LNumber(fraction), glua.LNumber(exponent))
}

func (s *State) mathRandom(L *glua.LState) int {
	unit := float64(s.random.Uint64()>>11) / (1 << 53)
	low, count := 1, L.GetTop()
	switch {
	case count == 0:
		return pushNumber(L, unit)
	case count == 2:
		low = intArg(L, 1)
	case count > 2:
		fail(L, "wrong number of arguments")
	}
	high := intArg(L, count)
	if low > high {
		failArgument(L, count, "interval is empty")
	}
	return pushInt(L, low+int(unit*float64(high-low+1)))
}
