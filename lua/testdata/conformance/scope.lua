-- Scope, closures, varargs and constructors.
f = "global"
do local f = function() return f end show(f()) end
do local function f() return f end show(f()) end
do local x = 1 local x = x + 1 show(x) end
do local function g(a, b) b = (pass(b, a)) return a, b end show(g(1, 2)) end
do local function g(a, b) b = a and pass(a + b) return a, b end show(g(1, 2)) end
do local a, b = 1, false a = b or a + 1 and a show(a) a = {a} show(a[1]) end
do local function gcd(a, b) while b ~= 0 do a, b = b, a % b end return a end show(gcd(1071, 462)) end
do local x = "p" show("a" .. (x or "b" .. "c"), "a" .. (nil or "b" .. "c")) end

local made = {}
for i = 1, 3 do
  do local j = i * 10 made[i] = function() j = j + 1 return i, j end if i == 2 then break end end
end
local a, b, c, d, e, g = 0, 0, 0, 0, 0, 0
show(made[1]()) show(made[2]()) show(made[2]())

do local junk = {1, 2, 3, 4} end
for k in next, {7} do show(k) end
for i = 1, 3 do local unset show(unset) unset = i i = 10 end
for i = 3, 1 do show("never") end
for i = 0, 1, 0.1 do show(i) end

show((function(...) return arg.n, arg[1], arg[3] end)(1, nil, 3))
show((function(...) return arg, ... end)(1))
show((function(a, b, ...) local x, y = ... return a, b, x, y, (...) end)(1, 2, 3))
local function count(n, ...) if n == 0 then return select("#", ...) end return count(n - 1, n, ...) end
show(count(300))
local function spin(n) if n == 0 then return "done" end return spin(n - 1) end
show(spin(100000))

-- Constructors on either side of every boundary in their encoding.
for _, size in ipairs{0, 1, 49, 50, 51, 100, 25550, 25551} do
  for _, last in ipairs{"", "x = 1", "pass(1, 2, 3)", "x = pass(1, 2)", "x = 1, y = 2, 9", "(pass(1, 2))"} do
    local t = loadstring("return {" .. ("5,"):rep(size) .. last .. "}")()
    show(size, last, #t, t[size], t[#t], t.x)
  end
end
show(({[1] = "a", "b"})[1], ({"b", [1] = "a"})[1], #{1, nil, 3}, #{nil, nil, 3}, #{1, nil})

-- More constants and names than fit in an operand.
local lines = {"local o = {}"}
for i = 1, 600 do
  lines[#lines + 1] = ("function o:m%d(x) self.f%d = x + %d.5 return self.f%d end o.sum = (o.sum or 0) + o:m%d(%d)"):format(i, i, i, i, i, i)
end
lines[#lines + 1] = "for i = o.f1, o.f2 do o.sum = o.sum + i end return o.sum, o.f600 == 1200.5, ({z = 0.25}).z, pcall(function() o:gone() end)"
show(loadstring(table.concat(lines, "\n"), "=many")())

local function reader() return value end
setfenv(reader, {value = 5})
show(reader(), getfenv(reader).value, getfenv() == _G, getfenv(0) == _G, getfenv(print) == _G)
show((function() setfenv(1, {x = 3}) return x % 2, #"a" .. x end)())
try "module('a.b', package.seeall) x = 1 return _NAME, _PACKAGE, a.b.x, _G.x, package.loaded['a.b'] == _M"
