-- A table in the corner of a room.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-4, -3, 5)
camera{}:pos(3, -7, 4):look_at(0, 0, 1)
cube{ size = {12, 12, 0.3}, color = "#cb9" }:pos(0, 0, -0.15)
cube{ size = {12, 0.3, 4}, color = "#ccc" }:pos(0, 6, 2)
cube{ size = {0.3, 12, 4}, color = "#ccc" }:pos(-6, 0, 2)
cube{ size = {3, 2, 0.15}, color = "#a63" }:pos(0, 0, 1.5)
for i = 0, 3 do
  cylinder{ radius = 0.1, height = 1.5, color = "#a63" }:pos(i % 2 * 2.6 - 1.3, math.floor(i / 2) * 1.6 - 0.8, 0.75)
end
sphere{ radius = 0.5, color = "#4af" }:pos(0, 0, 2.07)
