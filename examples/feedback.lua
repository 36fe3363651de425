-- Video feedback: behind the objects lies the last picture, a little larger, turned, darker and bluer.
scene{ size = {320, 180}, length = 3 }
local TURN = 2 * math.pi

effect{ behind = true, feedback = true, pixel = function(t, x, y, screen)
  local u, v = x + 0.5 - screen.width / 2, y + 0.5 - screen.height / 2
  local angle = 0.035 * math.sin(TURN * t / 3)
  local c, s = 0.965 * math.cos(angle), 0.965 * math.sin(angle)
  local r, g, b = screen.last:sample(0.5 + (c * u - s * v) / screen.width, 0.5 + (s * u + c * v) / screen.height)
  return 0.975 * r, 0.94 * g, 0.935 * b + 0.04 * r
end }

local wheel = group{}:rot(0, 240, 0)
for i = 1, 5 do
  local angle = TURN * i / 5
  cube{ parent = wheel, size = 0.42, color = "#ffe070", ambient = 0.6 }:pos(1.1 * math.cos(angle), 0, 1.1 * math.sin(angle)):rot(120, 0, 120)
end
