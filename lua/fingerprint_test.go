package lua

import (
	"testing"

	glua "github.com/yuin/gopher-lua"
)

// fingerprintOf runs source in a new state, and takes its global f.
func fingerprintOf(t *testing.T, source string) (Fingerprint, bool) {
	s := newScript(t, Options{})
	s.print(t, source)
	return s.Fingerprint(s.Main().GetGlobal("f").(*glua.LFunction))
}

func TestAFingerprintChangesWithAllThatAFunctionReads(t *testing.T) {
	seen := map[Fingerprint]string{}
	for _, source := range []string{
		`function f(x) return x + 1 end`,
		`function f(x) return x + 2 end`,
		`function f(x) return x % 2, #x, x .. x end`,
		`function f(x) return math.sin(x) end`,
		`math.sin = math.cos function f(x) return math.sin(x) end`,
		`function f() return k end`,
		`k = 0 function f() return k end`,
		`k = "0" function f() return k end`,
		`function f() return k end setfenv(f, { k = 1 })`,
		`local k = 1 function f() return k end`,
		`local k = 1 function f() return k end k = 2`,
		`local k = 1 function f() return (function() return k end)() end`,
		`local k = 2 function f() return (function() return k end)() end`,
		`local k = 1 local function g(n) return n > 0 and g(n - 1) or k end function f() return g(3) end`,
		`local k = 2 local function g(n) return n > 0 and g(n - 1) or k end function f() return g(3) end`,
		`local t = { {1} } function f(i) return t[i][i] end`,
		`local t = { {2} } function f(i) return t[i][i] end`,
		`local t = setmetatable({}, { __index = {1} }) function f(i) return t[i] end`,
		`local t = setmetatable({}, { __index = {2} }) function f(i) return t[i] end`,
		`local t = { a = 1, b = 2 } function f() return next(t) end`,
		`local t = { b = 2, a = 1 } function f() return next(t) end`,
		`local a, b = {}, {} function f() return a == b end`,
		`local a = {} local b = a function f() return a == b end`,
		`local a, b = { k = 1 }, { k = 3 } function f() return (a or b).k end`,
		`local a, b = { k = 2 }, { k = 3 } function f() return (a or b).k end`,
		`function f(s) return s:upper() end`,
		`string.upper = string.lower function f(s) return s:upper() end`,
	} {
		sum, isPure := fingerprintOf(t, source)
		if moved, _ := fingerprintOf(t, "\nunused = {}\n"+source); !isPure || moved != sum {
			t.Errorf("%s\nhas no steady fingerprint", source)
		}
		if other, isTaken := seen[sum]; isTaken {
			t.Errorf("%s\nhas the fingerprint of\n%s", source, other)
		}
		seen[sum] = source
	}
}

func TestAFunctionThatMayHaveEffectsHasNoFingerprint(t *testing.T) {
	for _, source := range []string{
		`function f() return math.random() end`,
		`function f(name) return math[name]() end`,
		`function f() print(1) end`,
		`function f() return tostring({}) end`,
		`function f() n = 1 end`,
		`local n = 0 function f() n = n + 1 end`,
		`local n = 0 function f() (function() n = 1 end)() end`,
		`local t = {} function f(i) t[i] = 1 end`,
		`local t = {} local function g() t.k = 1 end function f() g() end`,
		`local t = {} function f() table.insert(t, 1) end`,
		`local t = setmetatable({}, { __index = print }) function f() return t.k end`,
		`local meta = { __newindex = rawset } local t = setmetatable({}, meta) function f(k) return t, meta[k] end`,
		`local co = coroutine.wrap(print) function f() return co() end`,
		`local words = ("a b"):gmatch("%a") function f() return words() end`,
		`setmetatable(_G, { __index = print }) function f() return k end`,
		`string.say = print function f(s) s:say() end`,
		`local t = {} for i = 1, 1e5 do t = {t} end function f() return t end`,
	} {
		if _, isPure := fingerprintOf(t, source); isPure {
			t.Errorf("%s\nis taken for pure", source)
		}
	}
}
