-- Literals, and the words of syntax errors.
for _, source in ipairs{
  "return 010, 0x10, 0XfF, 1e2, 1E+2, .5, 5., 3e-2, 1e999, 0xFFFFFFFFFFFFFFFFF, 123456789012345678901",
  [[return "\a\b\f\n\r\t\v\\\"\'\65\0651\q\x41"]], "return 'a\\\nb'", "return [[\na\r\nb\n\rc]], [==[]]]=]]==]",
  "--[==[ x\n ]==] return 1 --[[ y ]] + 2 -- z", "--[ x\nreturn 1", "--[=x\nreturn 2", "return;", "return 1;", "",
  "return 2^3^2, -2^2, 2^-1, not 1 == 2, 1 .. 2 .. 3, 1 + 2 .. 3, 1 < 2 == true, #'ab' + 1, - - 1, 2 * 3 % 4",
  "local goto = 1 return goto", "return ({f = function(s, t) return t[1] end}):f{4}, ('x'):rep'3'",
  "return 1..2", "return 0x", "return 1e", "return 3x", "return 1_0", "return 'a", "return 'a\nb'", "return '\\256'",
  "return [[a", "--[[a", "return [=a", "x =", "x = = 1", "x", "x y", "x, f() = 1", "(x) = 1", "f() = 1", "1 = 2", ";", "x = 1;;",
  "if x then", "if x\nend", "if x then\n\nelse else end", "while x end", "for i do end", "for i, j = 1, 2 do end",
  "for i = 1 do end", "for 1 in x do end", "repeat\nx()", "function f(\n1) end", "function f(..., a) end", "function f(a,) end",
  "function f()\nx = 1", "function() end", "local function a.b() end", "function a:b.c() end", "local 1", "local x.y",
  "return 1 x = 2", "break", "while x do break x() end", "while x do f = function() break end end", "end", "x = {1 2}",
  "x = {\n1,\n2 y", "x = {[1] 2}", "x = {,}", "f(1,)", "f(\n1\n2)", "a.1 = 2", "a:b", "a:b.c()", "x = (1", "x = a[1", "x = $",
  "x = \1", "f\n(g)()", "function f() return ... end", "x = 1 'a'", "x = $1",
} do try(source) end

show(loadstring("error('x')", "@file.lua"), pcall(loadstring("error('x')", "name")))
show(pcall(loadstring("error('x')\n")))
show(pcall(loadstring("error('x') -- " .. ("long "):rep(20))))
local pieces = {"return ", 1, "+ 2", ""}
show(load(function() return table.remove(pieces, 1) end)())
show(pcall(load, function() error("no", 0) end))
show((loadstring("return " .. ("("):rep(300) .. "1" .. (")"):rep(300))))
