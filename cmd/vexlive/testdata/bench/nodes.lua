-- Cubes, each moved by a Lua function.
local sin, cos = math.sin, math.cos
for i = 1, knob("count", 2000, 1, 100000) do
  cube{ size = 0.15, color = "#ffa040" }:pos(function(t)
    return 4 * cos(t + i), 3 * sin(0.7 * t + 2 * i), 3 * sin(t + 3 * i)
  end)
end
