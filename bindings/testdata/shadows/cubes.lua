-- A hundred turning cubes.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(2, -21, 12):look_at(0, 0, 0.5)
plane{ size = 200, color = "#cb9" }
for i = 0, 99 do
  cube{ size = 1, color = "#f84" }:pos(i % 10 * 2 - 9, math.floor(i / 10) * 2 - 9, 1):rot(10, 20, i)
end
