-- A rotozoomer: each pixel reads a texture through a turn and a scale. Two layers, one with holes.
scene{ size = {640, 360}, length = 4 * math.pi }

local cloth = ramp(128, "#080420", "#402080", "#20a0c0", "#e0ffe0")
local gold = ramp(64, "#401000", "#f08010", "#fff8c0")

local squares = texture{ size = 128, pixel = function(x, y) return bit.bxor(x, y) end }
local rings = texture{ size = 128, pixel = function(x, y)
  local across = (math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) - 32) / 9
  if math.abs(across) >= 1 then return 0 end
  return 1 + 62 * math.sqrt(1 - across * across) * (0.75 - (x + y - 128) / 240)
end }

local function turned(picture, x, y, angle, zoom, slide)
  local c, s = zoom * math.cos(angle), zoom * math.sin(angle)
  return picture:get(c * x - s * y + slide, s * x + c * y)
end

-- With no `ramp`, a number is a raw slot, so one effect can draw from two ramps.
effect{ pixel = function(t, x, y, screen)
  local u, v = (x - screen.width / 2) / screen.height, y / screen.height - 0.5
  local zoom, slide = 280 + 170 * math.sin(t), 128 * t / math.pi
  local ring = turned(rings, u, v, -t / 2, zoom, slide)
  if ring > 0 then return gold.base + math.min(ring, 63) end
  local isShadowed = turned(rings, u - 0.025, v - 0.035, -t / 2, zoom, slide) > 0
  return cloth.base + turned(squares, u, v, t / 2, 260 + 120 * math.cos(t), slide) * (isShadowed and 0.35 or 1)
end }
