-- Water: a buffer keeps two numbers a pixel, height and speed, and its slopes bend the view of the tiles.
scene{ size = {640, 360}, length = 4 }
local WIDTH, HEIGHT = 160, 90

local water = buffer{ size = {WIDTH, HEIGHT}, pixel = function(t, x, y, last)
  local height, speed = last:get(x, y)
  local around = last:get(x - 1, y) + last:get(x + 1, y) + last:get(x, y - 1) + last:get(x, y + 1)
  speed = 0.99 * (speed + 0.3 * (around - 4 * height))

  -- A drop pushes the water down and up again, three times a second.
  local drop = math.floor(3 * t)
  local dx, dy = x - WIDTH * (0.1 + 0.8 * hash(drop, 1)), y - HEIGHT * (0.1 + 0.8 * hash(drop, 2))
  speed = speed + 1.5 * math.sin(18 * math.pi * t) * math.exp(-(dx * dx + dy * dy) / 3)
  return 0.998 * (height + speed), speed
end }

local tiles = texture{ size = 64, pixel = function(x, y)
  if x % 16 == 0 or y % 16 == 0 then return "#70c8d8" end
  return lerp("#1070a0", "#2098b8", hash(math.floor(x / 16), math.floor(y / 16)))
end }

effect{ pixel = function(t, x, y, screen)
  local u, v = x / screen.width, y / screen.height
  local across = water:sample(u + 1 / WIDTH, v) - water:sample(u - 1 / WIDTH, v)
  local down = water:sample(u, v + 1 / HEIGHT) - water:sample(u, v - 1 / HEIGHT)
  local r, g, b = tiles:sample(4.5 * u + 0.03 * across, 2.5 * v + 0.03 * down)
  local slope = across + down
  return vec(r, g, b) * (0.9 + 0.3 * slope) + 200 * smoothstep(0.5, 3, slope)
end }
