for _, x in ipairs{0, 1, -1, 0.1, 1/3, 1e14, 1e15, 123456789012345, 2^53, 2^63, -2^63, 1e100, 1e-4, 1e-5, 5e-324, 1/0, -1/0, 99999999999999.5} do
  show(tostring(x), x .. "", table.concat{x}, ("%g %5.1f %e %+G %s"):format(x, x, x, x, x))
end
for _, text in ipairs{"", " ", "1 2", " 12\n", "\v1\r", "+1", "--1", "1e", "1e+1", ".", "1.", "0x", "0x1e", "-0x10", "0x1p4", "0b1", "0o7", "1_000", "1,5", "inf", "1f", "1e400"} do
  show(text, tonumber(text))
end
for _, source in ipairs{
  "return tonumber('ff', 16), tonumber('0xFF', 16), tonumber(' 101 ', 2), tonumber('z', 36), tonumber('8', 8), tonumber(11, 2), tonumber({})",
  "return tonumber('1', 99)", "return tonumber()",
  "return ('%5s|%-5s|%.1s|%c%c|%%|%i|%s'):format('é', 'a', 'xyz', 65, 200, -3.9, 1.5)",
  "return ('%x|%d|%u|%#x|%5.3d|%o'):format(-1, 2^63, 2^63, 0, 5, 8)", "return ('%q'):format('a\\n\\r\\0\\\"\\\\\\200')",
  "return ('%d'):format('x')", "return ('%s'):format({})", "return ('%s %s'):format(1)", "return ('%y'):format(1)", "return ('%100d'):format(1)",
  "return ('%------d'):format(1)", "return ('%.0f %.0f %.2f'):format(0.5, 1.5, 2.675)",
  "return ('é'):upper(), ('ÉA'):lower(), #'é', ('é'):reverse(), string.len(12), ('x'):rep(-1), (''):rep(1e6), string.char(), string.char(0, 255)",
  "return string.char(256)", "return ('abc'):byte(-2, 10)", "return ('abc'):byte(0)", "return ('abc'):byte(4)", "return ('abc'):sub(1.9, -1.9)", "return ('abc'):sub()",
  "return ('a.b'):find('.', 1, true)", "return ('abc'):find('', 10)", "return ('abc'):find('b', -2)", "return ('a)'):find(')')", "return ('^a'):find('^', 1, 1)",
  "return ('a'):find('[a')", "return ('a'):find('%')", "return ('a'):find('(a')", "return ('a'):match('a)')", "return ('a'):find('%1')",
  "return ('a'):find('%b')", "return ('a'):find('%fa')", "return ('a'):find(('()'):rep(33))", "return ('a'):find('[]')", "return ('a-]'):match('[a-]+[%]]')",
  "return ('a$b'):match('a$b'), ('x\"q\"y'):match('%b\"\"'), ('aab'):match('a-b'), ('A1'):match('%U'), ('a*'):match('*')",
  "return ('abc'):gsub('', '-')", "return ('abc'):gsub('%w*', 'x')", "return ('aaa'):gsub('^a', 'b')", "return ('abc'):gsub('b', '%2')",
  "return ('abc'):gsub('()b', '%1')", "return ('abc'):gsub('.', {a = true})", "return ('abc'):gsub('.', 5, 0)", "return ('abc'):gsub('.')",
  "return ('abc'):gsub('b', '%')", "return ('ab'):gsub('.', setmetatable({}, {__index = function(_, k) return k:byte() end}))",
  "local t = {} for w in ('^a^a'):gmatch('^a') do t[#t + 1] = w end for w in ('ab c'):gmatch('%a*') do t[#t + 1] = w end return unpack(t)",
  "string.rep()", "('x'):rep({})", "local t = {rep = string.rep} t:rep(1)",
  "return table.concat({1, 2, 3}, ', ', 2), table.concat({}, 'x'), table.concat({1}, 'x', 3, 2)", "return table.concat({1, {}})", "return table.concat({}, '', 1, 1)",
  "local t = {1, 2} table.insert(t, 5, 9) table.insert(t, 0, 7) return t[0], t[1], t[2], t[3]", "table.insert({})", "table.insert({}, 1, 2, 3)",
  "local t = {1} table.insert(t, nil) table.insert(t, 2) return #t", "return table.remove({})", "return table.remove({1}, 0)",
  "return table.maxn{1, [7.5] = 1, x = 1}, table.getn{1, 2}, unpack({1, 2}, -1, 3)", "return unpack({}, 1, 1e7)",
  "table.sort{1, 'a'}", "table.sort{{}, {}}", "table.sort({1, 2}, 3)", "local t = {O(2), O(1)} table.sort(t) return t[1].v",
  "local t = {'b', 'B', 'a', 'ab', ''} table.sort(t) return unpack(t)", "return table.foreachi({5, 6}, function(i, v) if i == 2 then return v end end), table.foreach({a = 1}, pass)",
  "local t, n = {1, 2, 3, a = 1, b = 2, [0] = 1, [1.5] = 1}, 0 for k in pairs(t) do t[k] = nil n = n + 1 + #t * 0 end return n, next(t)",
  "local t, n = {1, 2, 3, a = 1, b = 2}, 0 for k in pairs(t) do if k == 3 then table.remove(t) table.remove(t) end n = n + 1 end return n",
  "local t = {} t[6e7] = 1 t[2^53] = 2 t[-1] = 3 return #t, t[6e7], t[2^53], unpack(t, 6e7, 6e7)", "return select('#', next({}))",
  "return math.floor(-0.5), math.ceil('1.2'), math.fmod(-7, 3), math.mod(7, -3), math.ldexp(1, 4), math.frexp(10)", "return math.modf(-1/0)",
  "return math.log10(1000), math.log10(1e15), math.log10(0.001), math.deg(math.pi), math.rad(90), math.deg(1), math.pow(2, 10), 10^15, 10^-3, math.sqrt(2)",
  "return math.sin(1) .. ' ' .. math.cos(100) .. ' ' .. math.tan(1) .. ' ' .. math.exp(1) .. ' ' .. math.log(10) .. ' ' .. math.atan2(1, -2) .. ' ' .. math.acos(0.3)",
  "math.max()", "math.floor(nil)", "math.random(0)", "math.random(2, 1)", "math.random(1, 2, 3)", "return math.random(1), math.random(-4, -4)",
  "return os.date('!%Y-%m-%d %H:%M:%S %a %b %j %p %y %w %% %c|%x', 86400 * 400 + 5), os.date('!*t', 1e9).yday, os.difftime(5, 3)",
  "return os.time{year = 2001, month = 2, day = 4} - os.time{year = 2001, month = 1, day = 34, hour = 11}", "os.time{year = 1}",
  "return io.write(1.5, ' a\\n'), io.type(io.stdout), io.type(1)", "collectgarbage('x')",
} do try(source) end
