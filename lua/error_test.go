package lua

import (
	"errors"
	"fmt"
	"io"
	"testing"

	glua "github.com/yuin/gopher-lua"
)

func TestErrorsNameTheLineAndTheLikelySlip(t *testing.T) {
	for source, want := range map[string]string{
		"function cube() end\ncueb{}":              "2: attempt to call global 'cueb' (a nil value); did you mean 'cube'?",
		"x = math.flor(1)":                         "1: attempt to call field 'flor' (a nil value); did you mean 'floor'?",
		"x = mtah.pi":                              "1: attempt to index global 'mtah' (a nil value); did you mean 'math'?",
		"local speed = 1 x = 2 * sped":             "1: attempt to perform arithmetic on global 'sped' (a nil value); did you mean 'speed'?",
		"local o = {name=1} x = o.nmae..''":        "1: attempt to concatenate field 'nmae' (a nil value); did you mean 'name'?",
		"x = ('a')\n:upper()\n:lowr()":             "3: attempt to call method 'lowr' (a nil value); did you mean 'lower'?",
		"local phase = 1 math.sin(phaes)":          "1: bad argument #1 to 'sin' (number expected, got nil); did you mean 'phase'?",
		"coroutine.wrap(function()\nprnt() end)()": "2: attempt to call global 'prnt' (a nil value); did you mean 'print'?",
		"table.unpack{}":                           "1: attempt to call field 'unpack' (a nil value); Lua 5.1 has no table.unpack: write unpack",
		"local unpack = table.unpack unpack{}":     "1: attempt to call local 'unpack' (a nil value); Lua 5.1 has no table.unpack: write unpack",
		"math.tointeger(1)":                        "1: attempt to call field 'tointeger' (a nil value); Lua 5.1 has no math.tointeger: write math.floor, since its numbers are all of one kind",
		"bit32.band(1, 2)":                         "1: attempt to index global 'bit32' (a nil value); Lua 5.1 has no bit32: write bit, whose results are signed",
		"x = a & 255":                              "1: unexpected symbol near '&'; Lua 5.1 has no '&': write bit.band(a, b)",
		"f(a | 1)":                                 "1: ')' expected near '|'; Lua 5.1 has no '|': write bit.bor(a, b)",
		"if a && b then end":                       "1: 'then' expected near '&'; Lua writes 'and'",
		"x = 1 << 4":                               "1: unexpected symbol near '<'; Lua 5.1 has no '<<': write bit.lshift(a, n)",
		"x = a >> 4":                               "1: unexpected symbol near '>'; Lua 5.1 has no '>>': write bit.rshift(a, n)",
		"local n <const> = 1":                      "1: unexpected symbol near '<'; Lua 5.1 has no <const> or <close>: leave it out",
		"zebra()":                                  "1: attempt to call global 'zebra' (a nil value)",
		"\nerror({})":                              "2: error object is a table value",
		"\nerror('x', 0)":                          "2: x",
		"error(setmetatable({}, {__tostring = function() return 'mine' end}))": "1: mine",
		"function f() error('x', 2) end\nf()":                                  "2: x",
		"\nloadstring('error(1)')()":                                           `2: [string "error(1)"]:1: 1`,
		"if x then\n  y()\n\n\n":                                               "2: 'end' expected (to close 'if' at line 1) near '<eof>'",
		"x += 1":                                                               "1: '=' expected near '+'; Lua has no '+='",
		"x = “a”":                                                              "1: unexpected symbol near '“'; U+201C is allowed only in strings and comments",
	} {
		newScript(t, Options{}).expectError(t, source, "main.lua:"+want)
	}
}

// bound returns a state with Go functions such as a host has.
func bound(t *testing.T) *script {
	s := newScript(t, Options{})
	s.register(s.Main().G.Global, functions{
		"here": func(L *glua.LState) int {
			file, line := Where(L)
			fmt.Fprintf(&s.output, "%s:%d ", file, line)
			return push(L, L.Get(1))
		},
		"relay": func(L *glua.LState) int {
			results := make([]glua.LValue, 2)
			if err := s.Call(L.CheckFunction(1), results, L.Get(2)); err != nil {
				Raise(L, fmt.Errorf("in relay: %w", err))
			}
			return push(L, results...)
		},
		"refuse":  func(L *glua.LState) int { Raise(L, io.EOF); return 0 },
		"exhaust": func(L *glua.LState) int { Raise(L, &Error{Message: "too big", Limit: true}); return 0 },
		"crash":   func(*glua.LState) int { panic("bug") },
	})
	return s
}

func TestWhereFollowsChainsTailCallsAndCoroutines(t *testing.T) {
	bound(t).expect(t, "local o = {m = here}\no:m()\n:m{\n}\nlocal function f() return here() end\nf()\ncoroutine.wrap(here)()\npcall(here)",
		"main.lua:2 main.lua:3 main.lua:5 main.lua:7 main.lua:8 ")
}

func TestCallIsReentrantAndLeavesUpvaluesSound(t *testing.T) {
	bound(t).expect(t, `coroutine.wrap(function()
		local n, get = 0
		print(relay(function(x) n = n + 1 return (relay(math.abs, x)) end, -5))
		print(pcall(relay, function(v) get = function() n = n + 1 return v end error('x') end, 7))
		print(get(), n, pcall(relay, coroutine.yield))
	end)()`, "5\tnil\nfalse\tmain.lua:4: in relay: x\n7\t2\tfalse\tmain.lua:5: in relay: attempt to yield across metamethod/C-call boundary")
}

func TestGoErrorsKeepTheirPositionCauseAndLimit(t *testing.T) {
	s := bound(t)
	s.expectError(t, "\ncrash()", "main.lua:2: internal error: bug")
	s.expectError(t, "\npcall(exhaust)", "main.lua:2: too big")
	err := s.Run("a.lua", []byte("relay(function()\nrefuse() end)"))
	if !errors.Is(err, io.EOF) || err.Error() != "a.lua:2: in relay: EOF" {
		t.Errorf("got %v", err)
	}
}

func TestSuggestOffersOnlyPlausibleNames(t *testing.T) {
	known := []string{"radius", "tube", "pos", "rot", "x", "genPrimBrick"}
	for name, want := range map[string]string{"raduis": "radius", "tbue": "tube", "pso": "pos", "genprimbrick": "genPrimBrick", "y": "", "colour": "", "pos": ""} {
		if got := Suggest(name, known); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestEveryLoadIsTheSame(t *testing.T) {
	const source = "for k, t in pairs(package.loaded) do for n, v in pairs(t) do print(k, n, v, math.random()) end end"
	if diff := differences(newScript(t, Options{}).print(t, source), newScript(t, Options{}).print(t, source)); diff != "" {
		t.Error(diff)
	}
}
