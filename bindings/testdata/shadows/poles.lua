-- Thin poles behind bars.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-3, -5, 5)
camera{}:pos(0, -14, 5):look_at(0, 0, 2)
plane{ size = 200, color = "#cb9" }
for i = 0, 11 do cylinder{ radius = 0.015 + 0.01 * i, height = 4, color = "#fff" }:pos(i - 5.5, 0, 2) end
for i = 0, 2 do cube{ size = {14, 0.1, 0.15 + 0.3 * i}, color = "#c33" }:pos(-1, -1.5, 2.5 + 1.3 * i) end
sphere{ radius = 1.5, color = "#4af" }:pos(3, 2.5, 1)
text{ "Hello", depth = 0.3, color = "#fc4" }:pos(-2, -5, 1)
