-- Twelve trees of cutouts.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(2, -16, 6):look_at(0, 0, 1.5)
plane{ size = 200, color = "#9b7" }
local leaves = texture{ size = 64, pixel = function(x, y)
  local isInCrown = (x - 32) ^ 2 + (y - 32) ^ 2 < 900
  return isInCrown and hash(math.floor(x / 6), math.floor(y / 6)) > 0.35 and "#3a3" or "#0000"
end }
for i = 0, 11 do
  local x, y = i % 4 * 4 - 6, math.floor(i / 4) * 4 - 4
  cylinder{ radius = 0.15, height = 2, color = "#642" }:pos(x, y, 1)
  for side = 0, 1 do
    plane{ size = 3, texture = leaves, cutout = true }:pos(x, y, 3):angle(90, 0, 90 * side + 20 * i)
  end
end
