package bindings

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua"
)

// The calls that scripts make in their inner loops have a [lua.Shortcut] for plain
// arguments. Anything else, and so every error, is left to the call itself.

// plainNumber accepts what [value.number] does, except a string.
func plainNumber(v glua.LValue) (n float64, ok bool) {
	number, ok := v.(glua.LNumber)
	return float64(number), ok && math.Abs(float64(number)) <= largest
}

// plainNumbers fills numbers from the start, and reports whether all the values were plain and had room.
func plainNumbers(numbers []float64, values []glua.LValue) (ok bool) {
	if len(values) > len(numbers) {
		return false
	}
	for i, v := range values {
		if numbers[i], ok = plainNumber(v); !ok {
			return false
		}
	}
	return true
}

// plainList fills all of numbers from a table that lists as many.
func plainList(numbers []float64, v glua.LValue) bool {
	table, ok := v.(*glua.LTable)
	if !ok {
		return false
	}
	items := lua.Items(table)
	return len(items) == len(numbers) && plainNumbers(numbers, items)
}

func plainVector(v glua.LValue) (vector mgl64.Vec3, ok bool) {
	ok = plainList(vector[:], v)
	return vector, ok
}

// numberShortcut is for a function of least to three numbers. The defaults stand for those left out.
func numberShortcut(least int, defaults [3]float64, f func(a, b, c float64) float64) func(*Script) lua.Shortcut {
	return func(s *Script) lua.Shortcut {
		return func(args []glua.LValue) glua.LValue {
			numbers := defaults
			if len(args) < least || !plainNumbers(numbers[:], args) {
				return nil
			}
			return s.state.Number(f(numbers[0], numbers[1], numbers[2]))
		}
	}
}

// vectorShortcut is for a function of count vectors, one or two.
func vectorShortcut(count int, f func(s *Script, a, b mgl64.Vec3) glua.LValue) func(*Script) lua.Shortcut {
	return func(s *Script) lua.Shortcut {
		return func(args []glua.LValue) glua.LValue {
			if len(args) != count {
				return nil
			}
			var vectors [2]mgl64.Vec3
			for i, arg := range args {
				if !plainList(vectors[i][:], arg) {
					return nil
				}
			}
			return f(s, vectors[0], vectors[1])
		}
	}
}
