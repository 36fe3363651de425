-- Moving textures: one screen shows a second camera's view, and the other a buffer.
scene{ size = {640, 360}, length = 4, background = "#141828" }

camera{ fov = 55 }:pos(0, -10, 2):look_at(0, 0, 0.4)
local ring = torus{ radius = 0.9, tube = 0.3, color = "#ff9030" }:pos(0, -2, -0.4):rot(90, 0, 90)
local checks = texture{ size = 16, pixel = function(x, y) return (x + y) % 2 == 0 and "#607098" or "#283050" end }
plane{ size = 24, texture = checks }:pos(0, 0, -1.7)

local circling = camera{ fov = 50 }:look_at(ring)
circling:pos(function(t) return 3.5 * math.sin(t * math.pi / 2), -2 - 3.5 * math.cos(t * math.pi / 2), 0.6 end)

-- This buffer never reads `last`, so it is just a picture that moves.
local rings = buffer{ size = {128, 96}, colors = { "#102", "#c2a", "#fe8" }, pixel = function(t, x, y)
  local slide = 30 * math.sin(t * math.pi / 2)
  local left, right = vec(x - 64 - slide, y - 48, 0):length(), vec(x - 64 + slide, y - 40, 0):length()
  return 128 + 127 * math.sin(left / 2) * math.sin(right / 2)
end }

for i, picture in ipairs{ view{ camera = circling, size = {160, 120} }, rings } do
  local side = 2 * i - 3
  local set = cube{ size = {4.2, 0.4, 3.2}, color = "#9098a8" }:pos(2.9 * side, 1, 0.8):angle(0, 0, -20 * side)
  plane{ parent = set, size = {3.8, 2.85}, texture = picture, shade = "none" }:pos(0, -0.21, 0):angle(90, 0, 0)
end
