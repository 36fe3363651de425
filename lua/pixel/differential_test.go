package pixel

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 50, "how many pixel functions to generate")

func programCount() int {
	if testing.Short() {
		return *programs / 5
	}
	return *programs
}

// A generator writes Lua whose numbers are all small whole ones, which 32 bits and 64 hold alike.
type generator struct {
	*rand.Rand
	names, writable []string // the variables in scope
	declared        int
	helpers         int // that may be called
	loops           int // around this place
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// number stays within 1000 of 0.
func (g *generator) number(depth int) string {
	if depth == 0 {
		return g.pick(g.pick(g.names...), g.pick(g.names...), fmt.Sprintf("(%d)", g.IntN(19)-9), "outer")
	}
	a, b := g.number(depth-1), g.number(g.IntN(depth))
	divisor := g.pick("3", "4", "7", "-5", "-8", "13", "(y + 2)", "(-1 - t)")
	switch g.IntN(13) {
	case 0, 1, 2:
		return fmt.Sprintf("((%s %s %s) %% %s)", a, g.pick("+", "-", "*"), b, g.pick("101", "-64", "37"))
	case 3:
		return fmt.Sprintf("(%s %% %s)", a, divisor)
	case 4:
		return fmt.Sprintf("math.%s(%s / %s)", g.pick("floor", "ceil"), a, divisor)
	case 5:
		return fmt.Sprintf("math.%s(%s, %s)", g.pick("min", "max"), a, b)
	case 6:
		return fmt.Sprintf("(%s and %s or %s)", g.condition(depth-1), a, b)
	case 7:
		return fmt.Sprintf("(list[%s] or %s)", a, b)
	case 8:
		return fmt.Sprintf("(rows[%s %% #rows + 1].%s or 0)", a, g.pick("size", "cells[1]", "cells["+b+" % 4]", "at.y"))
	case 9:
		return fmt.Sprintf("(bit.%s(%s, %s) %% 99)", g.pick("band", "bor", "bxor"), a, b)
	case 10:
		return fmt.Sprintf("((vec(%s, %s, 1) * 2 - 3):dot(rows[1].at) %% 91)", a, b)
	}
	if g.helpers == 0 {
		return "(-" + a + ")"
	}
	return fmt.Sprintf("(helper%d(%s, %s, t) or 5)", g.IntN(g.helpers), a, "math.abs("+b+") % 5")
}

func (g *generator) condition(depth int) string {
	switch {
	case depth > 0 && g.IntN(3) == 0:
		return fmt.Sprintf("(%s %s %s%s)", g.condition(depth-1), g.pick("and", "or"), g.pick("", "not "), g.condition(depth-1))
	case g.IntN(8) == 0:
		return "rows[" + g.number(0) + " % 3 + 1].on"
	}
	return fmt.Sprintf("(%s %s %s)", g.number(depth), g.pick("<", "<=", ">", ">=", "==", "~="), g.number(0))
}

func (g *generator) newName() string {
	g.declared++
	return fmt.Sprint("v", g.declared)
}

// block takes any variables that start with it.
func (g *generator) block(depth int, given ...string) string {
	names, writable := len(g.names), len(g.writable)
	defer func() { g.names, g.writable = g.names[:names], g.writable[:writable] }()
	g.names = append(g.names, given...)
	var lines []string
	for range 1 + g.IntN(3) {
		lines = append(lines, g.statement(depth))
	}
	return strings.Join(lines, "\n")
}

func (g *generator) loopBody(depth int, given ...string) string {
	g.loops++
	defer func() { g.loops-- }()
	return g.block(depth-1, given...)
}

func (g *generator) ending() string {
	if g.loops > 0 && g.IntN(2) == 0 {
		return " break"
	}
	return g.pick("", "", " return "+g.number(1))
}

func (g *generator) statement(depth int) string {
	name := g.newName()
	switch choice := g.IntN(3 + 7*min(depth, 1)); choice {
	case 0:
		text := fmt.Sprintf("local %s = %s", name, g.number(2))
		g.names, g.writable = append(g.names, name), append(g.writable, name)
		return text
	case 1, 2:
		return fmt.Sprintf("%s = %s", g.pick(g.writable...), g.number(2))
	case 3, 4:
		return fmt.Sprintf("if %s then %s%s end", g.condition(1), g.block(depth-1), g.ending())
	case 5:
		return fmt.Sprintf("if %s then %s%s elseif %s then %s%s else %s end", g.condition(1), g.block(depth-1), g.ending(), g.condition(1), g.block(depth-1), g.ending(), g.block(depth-1))
	case 6:
		return fmt.Sprintf("for %s = %s %% 3, %s %% 5, %s do %s end", name, g.number(0), g.number(1), g.pick("1", "2", "-1"), g.loopBody(depth, name))
	case 7:
		return fmt.Sprintf("for _, %s in ipairs(rows[%s %% 3 + 1].cells) do %s end", name, g.number(0), g.loopBody(depth, name))
	case 8:
		return fmt.Sprintf("local %s = 0 while %[1]s < 6 and %s do %[1]s = %[1]s + 1 %[3]s end", name, g.condition(1), g.loopBody(depth, name))
	default:
		return fmt.Sprintf("local %s = 0 repeat %[1]s = %[1]s + 1 %s until %[1]s > 3 or %[3]s", name, g.loopBody(depth, name), g.condition(1))
	}
}

func (g *generator) function(name string, depth int, ending string) string {
	g.names = []string{"x", "x", "y", "t", "a", "b"}
	g.writable = []string{"a", "b"}
	return fmt.Sprintf("function %s\nlocal a, b = x, 1\n%s\n%s end\n", name, g.block(depth), ending)
}

func generated(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 13))}
	script := `local outer, list = 0, { [0] = 4, 8, -3, 5, [5] = 9, [-2] = -7 }
local rows = { { size = 2, cells = {1, -2, 3}, at = vec(1, -2, 3), on = true }, { cells = {}, at = vec(0, 4, 0) }, { size = -6, cells = {7}, at = vec(2, 2, 2), on = false } }
function before(t) outer = t * 3 - 4 rows[2].cells[1] = t > 1 and t or nil end
`
	for range g.IntN(3) {
		script += "local " + g.function(fmt.Sprintf("helper%d(x, y, t)", g.helpers), 2-g.helpers, g.pick("", "return a", "return b, a"))
		g.helpers++
	}
	return script + g.function("pixel(t, x, y)", 3, "return (a + 31 * b) % 997")
}

func TestGeneratedFunctionsGiveTheSameInTheKernelsInGoAndInLua(t *testing.T) {
	for seed := range uint64(programCount()) {
		script := generated(seed)
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { newWorld(t, script).agree(0, 0, 2) }) {
			t.Fatal(script)
		}
	}
}
