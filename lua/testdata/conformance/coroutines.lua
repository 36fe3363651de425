local create, resume, yield, status, wrap = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status, coroutine.wrap

local co = create(function(...)
  local a, b, c = yield(...)
  show(a, b, c)
  show(yield())
  local t = {yield(nil, nil)}
  yield(#t)
  return yield("tail")
end)
show(resume(co, 1, 2)) show(resume(co)) show(resume(co, 1, nil, 3)) show(resume(co, 4, 5)) show(resume(co, 6, 7, 8))
show(status(co), resume(co, "a", "b")) show(status(co), resume(co))
show(resume(create(function() end)))
show(resume(create(function() return math.floor(1.5) end)))

local outer
outer = create(function()
  show(status(outer), coroutine.running() == outer, resume(outer))
  show(resume(create(function() return status(outer), resume(outer) end)))
  show(pcall(function() return coroutine.running() == outer end))
end)
resume(outer)
show(coroutine.running(), pcall(yield))

for _, across in ipairs{
  function() return pcall(yield) end,
  function() return setmetatable({}, {__index = function() yield() end}).x end,
  function() table.sort({1, 2}, function() yield() end) end,
  function() ("x"):gsub(".", yield) end,
  function() for _ in function() yield() end do end end,
} do show(resume(create(across))) end

local failing = wrap(function() yield(1) error("late") end)
show(failing(), pcall(failing)) show(pcall(failing))
show(pcall(function() wrap(function() error({}) end)() end))
show(pcall(function() wrap(function() local x = nil + 1 end)() end))
show(resume(create(function() error("up", 2) end)))
show(resume(create(function() local function f() f() end f() end)))
show(pcall(resume, 1))

local function walk(n) if n > 0 then walk(n - 1) yield(n) walk(n - 1) end end
local order = {}
for n in wrap(function() walk(4) end) do order[#order + 1] = n end
show(table.concat(order))

local get
show(resume(create(function() local v = 9 get = function() v = v + 1 return v end error() end)))
show(get(), get())
local function deep(n) if n == 0 then return yield() end return 1 + deep(n - 1) end
local diver = wrap(deep)
diver(5000)
show(diver(1))
