package pixel

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	glua "github.com/yuin/gopher-lua"
)

// isExact compares errors, and numbers to the bit. It reports whether compiled code did all the work.
func isExact(t *testing.T, script string) (isCompiled bool) {
	t.Helper()
	script += "\ndo local whole = pixel function pixel(x, y) return whole(2, x, y) end end"
	compiled, plain := newWorld(t, script), newWorld(t, script)
	exact := compiled.compiler.Exact(compiled.pixel())
	got, want := make([]glua.LValue, 4), make([]glua.LValue, 4)
	for i := range 60 {
		x, y := i%20*3, i/20
		gotErr := exact.Call(got, x, y)
		wantErr := plain.state.Call(plain.pixel(), want, glua.LNumber(x), glua.LNumber(y))
		isSame := func(a, b glua.LValue) bool {
			m, isNumber := a.(glua.LNumber)
			n, _ := b.(glua.LNumber)
			return a.String() == b.String() && (!isNumber || m != m || math.Float64bits(float64(m)) == math.Float64bits(float64(n)))
		}
		if !slices.EqualFunc(got, want, isSame) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Fatalf("at %d, %d: got %v, %v; want %v, %v\n%s", x, y, got, gotErr, want, wantErr, script)
		}
	}
	return exact.machine != nil
}

func TestExactCodeGivesLuasBitsOrLeavesItToLua(t *testing.T) {
	for text, wantCompiled := range map[string]bool{
		`return math.sin(x / 7) * math.exp(y / 3) + x ^ 1.3, (x / 3) ^ 3, -x % 0.7, math.atan2(y, x - 9)`: true,
		`return math.ceil(-x / 99), x / 8, math.log10(x), bit.bxor(x * 374761393, y * 668265263)`:         true,
		`for i = -0, 0 do x = x * i end return -y, y * -1, math.rad(-y), math.atan2(-y * 1, -1)`:          true,
		`return (x + y) % 2 == 0 and "#fff" or x > 30 and 4 or nil`:                                       true,
		`local a = {0.1, 0.2} | local n = 0 for i = 1, x do n = n + a[i % 2 + 1] end return n`:            true,
		`local n = 0 for u = 0.1, x, 0.3 do n = n + u end return n`:                                       false,
		`return math.random(100)`:                       false,
		`return triple(x)`:                              false,
		`local n = 0 | n = n + 1 return n`:              false,
		`local a = {1, 2, 3} | return a[y] + x`:         false,
		`return x > 20 and "5" + x or 0`:                false,
		`for i = 1, x * 1000 do y = y + 1 end return y`: false,
		`local n, a = 0, {} setmetatable(a, { __index = function() n = n + 1 return n end }) | return a.next`: false,
		`local base = {7} local a = setmetatable({}, { __index = base }) | return a[x + 1] or 0`:              false,
	} {
		if isExact(t, scriptOf(text)) != wantCompiled {
			t.Errorf("%s: compiled is not %v", text, wantCompiled)
		}
	}
}

func TestGeneratedFunctionsAreExact(t *testing.T) {
	compiled := 0
	for seed := range uint64(programCount()) {
		// Without vecs, which exact code leaves to Lua.
		script := strings.NewReplacer("(vec(", "(math.min(", ":dot(rows[1].at)", " / 7", "at = vec", "at = (function(_, y) return { y = y } end)").Replace(generated(seed))
		if isExact(t, script) {
			compiled++
		}
	}
	if compiled < programCount()/2 {
		t.Errorf("only %d were compiled", compiled)
	}
}
