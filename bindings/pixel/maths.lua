-- vexlive's maths, for compiled code. Each must agree with the plain call of the same name.

local min, max, floor = math.min, math.max, math.floor

local function vector(...)
  local count, x, y, z = numbers(...)
  if count < 3 then error("a vector needs three numbers") end
  return x, y, z
end

function new_vec(...)
  if select("#", ...) == 0 then return vec(0, 0, 0) end
  return vec(vector(...))
end

function vec_unpack(v)
  return v.x, v.y, v.z
end

function vec_dot(v, ...)
  local x, y, z = vector(...)
  return v.x * x + v.y * y + v.z * z
end

function vec_cross(v, ...)
  local x, y, z = vector(...)
  return vec(v.y * z - v.z * y, v.z * x - v.x * z, v.x * y - v.y * x)
end

function vec_length(v)
  return math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z)
end

function vec_unit(v)
  -- The least length keeps zero at zero.
  local scale = 1 / max(vec_length(v), 1e-30)
  return vec(v.x * scale, v.y * scale, v.z * scale)
end

local function mix(a, b, u)
  return a + (b - a) * u
end

function lerp(a, b, u)
  if type(a) == "number" then return mix(a, b, u) end
  local count, a1, a2, a3, a4 = numbers(a)
  local other, b1, b2, b3, b4 = numbers(b)
  if count == 3 and other == 3 then
    return vec(mix(a1, b1, u), mix(a2, b2, u), mix(a3, b3, u))
  end
  if count < 3 or count > 4 or other < 3 or other > 4 then
    error("in a pixel function lerp takes two numbers, vectors or colours; use it on each number in turn")
  end
  -- A colour with alpha is no vec, so it comes as four numbers.
  if count == 3 then a4 = 255 end
  if other == 3 then b4 = 255 end
  return mix(a1, b1, u), mix(a2, b2, u), mix(a3, b3, u), mix(a4, b4, u)
end

function clamp(x, low, high)
  if low == nil and high == nil then return min(max(x, 0), 1) end
  low, high = low or 0, high or 1
  if x < low then return low end
  return min(x, high)
end

function smoothstep(from, to, x)
  -- Where from equals to, the quotient is infinite, or NaN at the edge itself, which min makes 1.
  local u = max(min(1, (x - from) / (to - from)), 0)
  return u * u * (3 - 2 * u)
end

local function hsv_channel(place, saturation, value)
  place = place % 6
  return floor(255 * value * (1 - saturation * clamp(min(place, 4 - place))) + 0.5)
end

function hsv(hue, saturation, value)
  saturation, value = clamp(saturation or 1), clamp(value or 1)
  local sector = hue / 60
  return vec(hsv_channel(sector + 5, saturation, value), hsv_channel(sector + 3, saturation, value), hsv_channel(sector + 1, saturation, value))
end

local function exponential(u)
  return (math.exp(10 * math.log(2) * u) - 1) / 1023
end

-- Each shape is given as it eases in.
local shapes = {
  quad = function(u) return u * u end,
  cubic = function(u) return u * u * u end,
  sine = function(u) return 1 - math.sin((1 - u) * math.pi / 2) end,
  expo = exponential,
  back = function(u) return u * u * (u + 1.7 * (u - 1)) end,
  elastic = function(u) return exponential(u) * math.cos((1 - u) * 6.5 * math.pi) end,
  bounce = function(u)
    -- The fall and three hops, of which just one is above the ground.
    local time = (1 - u) * 2.75
    return max(1 - time ^ 2, 1 / 4 - (time - 1.5) ^ 2, 1 / 16 - (time - 2.25) ^ 2, 1 / 64 - (time - 2.625) ^ 2)
  end,
}

local curves = { linear = function(u) return u end }
for _, name in ipairs{ "quad", "cubic", "sine", "expo", "back", "elastic", "bounce" } do
  local shape = shapes[name]
  curves["in_" .. name] = shape
  curves["out_" .. name] = function(u) return 1 - shape(1 - u) end
  curves["in_out_" .. name] = function(u)
    local half = shape(min(2 * u, 2 - 2 * u)) / 2
    return u < 0.5 and half or 1 - half
  end
end

function ease(name, u)
  local curve = curves[name]
  if curve == nil then error("ease has no such easing; there are linear, in_quad, out_sine, in_out_cubic and the like") end
  return curve(clamp(u))
end
