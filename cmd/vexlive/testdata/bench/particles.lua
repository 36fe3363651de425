-- A turning cloud that fills the screen, in colours. kind: 0 for dots, 1 for sprites, 2 for flat cubes, 3 for smooth balls.
local kind = knob("kind", 0, 0, 3)
local count = knob("count", kind < 2 and 100000 or 10000, 0, 1000000)
local size = knob("size", kind < 2 and 0.07 or 0.12, 0, 10)
scene{ size = {640, 360} }

local star = texture{ size = 16, pixel = function(x, y)
  local away = math.abs(x - 7.5) + math.abs(y - 7.5)
  return 255, 255 - 16 * away, 255 - 24 * away, away < 9 and 255 or 0
end }
local meshes = { [2] = cube{ size = 1 }:disable().mesh, [3] = sphere{ radius = 0.6, segments = {6, 4} }:disable().mesh }

particles{ count = count, size = size, sprite = kind == 1 and star or nil, mesh = meshes[kind], place = function(t, i)
  local radius, turn = 5 * math.sqrt(hash(i)), i + t * (0.2 + hash(i, 1))
  return radius * math.cos(turn), radius * math.sin(turn), 5 * hash(i, 2) - 2.5, nil, hsv(360 * hash(i, 2), 0.7, 1)
end }
