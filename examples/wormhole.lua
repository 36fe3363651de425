-- The classic tunnel: a pixel's angle and distance from the middle say where it reads a texture.
scene{ size = {640, 360}, length = 8 }
local TURN = 2 * math.pi

local plates = texture{ size = 64, pixel = function(x, y)
  local edge = math.min(x % 32, 31 - x % 32, y % 32, 31 - y % 32)
  if edge < 1 then return "#fff0b0" end
  local color = (x < 32) == (y < 32) and "#e04818" or "#1868a0"
  return lerp("#100818", color, clamp(0.3 + edge / 9) * (0.8 + 0.2 * hash(x, y)))
end }

effect{ pixel = function(t, x, y, screen)
  local phase = TURN * t / 8
  local dx = (x - screen.width / 2) / screen.height - 0.3 * math.sin(phase)
  local dy = y / screen.height - 0.5 - 0.15 * math.sin(2 * phase)
  local angle = math.atan2(dy, dx)
  local radius = math.sqrt(dx * dx + dy * dy) * (1 + 0.08 * math.sin(5 * angle + 2 * phase))
  local depth = 0.4 / (radius + 0.001)
  local r, g, b = plates:sample(5 * angle / TURN + 0.3 * depth * math.sin(phase), depth + 1.5 * t)
  return vec(r, g, b) * smoothstep(0.03, 0.45, radius)
end }
