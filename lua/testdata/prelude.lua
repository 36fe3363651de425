--[[ For scripts that are compared with lua5.1. It must work with its lines joined. ]]
function N(x)
  if x ~= x then return 7 elseif x == 0 then return 0 end
  return x
end

function pass(...) return ... end

function show(...)
  local shown = {}
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    if type(v) == "number" then shown[i] = ("%.17g"):format(N(v))
    elseif type(v) == "string" then shown[i] = ("%q"):format(v)
    elseif type(v) == "boolean" then shown[i] = tostring(v)
    else shown[i] = type(v) end
  end
  print(table.concat(shown, " "))
end

function try(source)
  local chunk, message = loadstring(source, "=try")
  if chunk then show(source, pcall(chunk)) else show(source, message) end
end

local object = {
  __add = function(a, b) return a.v + b end,
  __mod = function(a, b) return a - b.v end,
  __concat = function(a, b) return a.v .. b end,
  __eq = function(a, b) return a.v == b.v end,
  __lt = function(a, b) return a.v < b.v end,
  __call = function(self, ...) return self.v, ... end,
  __index = function(self, key) return key end,
  __newindex = function(self, key, value) show("set", self.v, key, value) end,
}

function O(v) return setmetatable({v = N(v)}, object) end
