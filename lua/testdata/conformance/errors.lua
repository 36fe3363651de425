-- Run-time errors, protected calls and metamethods.
for _, source in ipairs{
  "nothing()", "local x x()", "local x; (function() x() end)()", "math.nothing()", "('x'):nothing()", "pass()()", "return nothing()",
  "return nothing.x", "local t = {} t.a.b = 1", "local t = {} return t[1].b", "local s = 'x' s.y = 1", "local n = 1 n:m()",
  "return 1 + nothing", "return {} * 2", "local s = 'a' return s + 1", "local s = '1' return s + {}", "return -nothing",
  "return 2 % nothing", "return 2 ^ math.x", "return -'a'", "return #nothing", "return #5", "return 'a' .. nothing",
  "local t = {} return t .. 'a' .. 'b'", "return nothing .. other", "return 1 < 'a'", "return {} <= {}", "return 1 > nil", "return true < false",
  "local t = {} t[nil] = 1", "local t = {} t[0/0] = 1", "return {[nil] = 1}", "for i = 'a', 2 do end", "for i = 1, nil do end",
  "for i = 1, 2, {} do end", "for k in 5 do end", "for k in pairs(nil) do end", "return next({}, 1.5)",
  "error()", "error(nil)", "error(42)", "error({})", "error('a', 0)", "error('100%d')", "local function f() error('a', 2) end\nf()",
  "local function f() error('a', 2) end\nreturn f()", "error('a', 50)", "assert(false)", "assert(nil, '%s')", "return assert(1, 2, 3)", "assert()",
  "return pcall(nil)", "return pcall(error)", "return pcall(pcall, error, 'x')", "pcall()", "return xpcall(error, function() return 1, 2 end)",
  "return xpcall(function() error('a') end, function() error('b') end)", "return xpcall(pass, print, 1)",
  "local function f() return 1 + f() end return f()", "local function f() f() end return xpcall(f, function(e) return e .. '!' end)",
  "local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return (pcall(function() return t.x end))",
  "setmetatable(1, {})", "setmetatable({})", "setmetatable(setmetatable({}, {__metatable = 1}), {})",
  "return getmetatable(setmetatable({}, {__metatable = 'mine'})), getmetatable('').__index == string, getmetatable(1)",
  "return #setmetatable({1}, {__len = function() return 5 end})",
  "local p = newproxy(true) getmetatable(p).__len = function() return 5 end return #p, #newproxy(p)",
  "local o = setmetatable({}, {__concat = function(a, b) return type(a) .. type(b) end}) return 1 .. 2 .. o .. 3 .. 4, o .. o",
  "local o = setmetatable({}, {__add = function(a, b) return type(a) end, __unm = type}) return '1' + o, 'x' + o, o + '1', -o",
  "local o = setmetatable({}, {__mod = function() error('here', 2) end})\nreturn o % 1",
  "local o = setmetatable({}, {__tostring = function() return 'me' end}) print(o) return tostring(o)",
  "getmetatable('').__mod = function(s, v) return s:format(v) end return '%03d' % 7, '7' % 4",
  "return O(1) == O(1), O(1) ~= O(2), O(1) <= O(2), rawequal(O(1), O(1)), O(1) == 1, pcall(O(3), 4)",
  "return 5 % 3, -5 % 3, 5 % -3, 1 % 0.1, 5.5 % 1, 5 % math.huge, 1e18 % 7, 2 ^ 0.5, '10' / '4', '0x10' * 1, -'3'",
  "return rawset({}, 1, 2)[1], rawget({5}, 1), select(-2, 1, 2, 3)", "return select(0)", "return select(5, 1)", "type()", "tostring()",
  "local i = debug.getinfo(1) return i.currentline, i.short_src, i.what, debug.getinfo(print).what, debug.getinfo(99)",
  "local function named() local i = debug.getinfo(1) return i.name, i.namewhat, i.linedefined end return 1, named()",
  "return debug.traceback('m'):match('^m\\nstack traceback:\\n\\ttry:1: in main chunk'), debug.traceback({})",
} do try(source) end

-- An error at any depth leaves outer upvalues shared and inner ones closed.
local function nest(depth)
  local n, inner = 0, nil
  local function bump() n = n + 1 end
  if depth > 0 then n = nest(depth - 1) end
  pcall(function() local v = depth inner = function() return v end error("x") end)
  pass(1, 2, 3, 4, 5, 6)
  bump()
  return n + inner()
end
show(nest(40), coroutine.wrap(nest)(40))
