package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/number"
	"github.com/vexlive/vexlive/lua/internal/vm"
)

const radiansPerDegree = float64(math.Pi) / 180

var (
	unaryMath = map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "exp": math.Exp, "log": math.Log, "log10": number.Log10,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	}
	binaryMath = map[string]func(a, b float64) float64{"atan2": math.Atan2, "pow": vm.Power, "fmod": math.Mod, "mod": math.Mod}
	extremes   = map[string]func(x, best float64) bool{
		"max": func(x, best float64) bool { return x > best },
		"min": func(x, best float64) bool { return x < best },
	}
)

func (s *State) mathLibrary() *glua.LTable {
	list := functions{
		"modf": modf, "frexp": frexp,
		"ldexp":  func(L *glua.LState) int { return pushNumber(L, math.Ldexp(numberArg(L, 1), intArg(L, 2))) },
		"random": s.mathRandom,
		"randomseed": func(L *glua.LState) int {
			s.Seed(uint64(intArg(L, 1)))
			return 0
		},
	}
	shortcuts := map[string]Shortcut{}
	for name, f := range unaryMath {
		list[name], shortcuts[name] = unary(f), s.unaryShortcut(f)
	}
	for name, f := range binaryMath {
		list[name], shortcuts[name] = binary(f), s.binaryShortcut(f)
	}
	for name, beats := range extremes {
		list[name], shortcuts[name] = extreme(beats), extremeShortcut(beats)
	}
	library := s.newLibrary(list)
	for name, shortcut := range shortcuts {
		SetShortcut(library.RawGetString(name).(*glua.LFunction), shortcut)
	}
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
