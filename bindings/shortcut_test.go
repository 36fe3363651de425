package bindings

import "testing"

// pcall reaches a Go function without its shortcut.
func TestShortcutsGiveWhatTheirCallsGive(t *testing.T) {
	printed := play(t, `
local v, meta = vec(1, -2, 0.5), getmetatable(vec())
local calls = { vec, lerp, clamp, smoothstep, hash, v.length, v.unit, v.dot, v.cross,
  meta.__add, meta.__sub, meta.__mul, meta.__div, meta.__index,
  math.sin, math.floor, math.pow, math.fmod, math.min, math.max }
local values = { 0.25, -3, 0/0, 1e16, "2", "y", v, {4, 5, 6}, {1, 2}, {1, "2", 3}, false }
local compared = 0
local function show(ok, result) return ok and tostring(result) or "fails" end
local function compare(...)
  for i, f in ipairs(calls) do
    local direct = show(pcall(function(...) local result = f(...) return result end, ...))
    local tail = show(pcall(function(...) return f(...) end, ...))
    local called = show(pcall(f, ...))
    local isNewList = called:find("^table")
    if not isNewList and (direct ~= called or tail ~= called) then print(i, direct, tail, called, ...) end
    compared = compared + 1
  end
end
compare()
for _, a in ipairs(values) do
  compare(a)
  for _, b in ipairs(values) do
    compare(a, b)
    compare(a, b, 0.5)
    compare(0.5, a, b, 1)
  end
end
print(compared)`).printed.String()
	if printed != "7500\n" {
		t.Error(printed)
	}
}
