-- Sixty-four towers that shadow each other.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -3, 4)
camera{}:pos(6, -30, 14):look_at(0, 0, 0)
plane{ size = 300, color = "#aaa" }
for i = 0, 63 do
  local height = 1 + 6 * hash(i)
  cube{ size = {2.5, 2.5, height}, color = "#cba" }:pos(i % 8 * 5 - 17.5, math.floor(i / 8) * 5 - 17.5, height / 2)
end
