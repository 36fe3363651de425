-- A solid word.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(1, -9, 4):look_at(0, 0, 1)
plane{ size = 200, color = "#cb9" }
text{ "vexlive", depth = 0.4, color = "#fc4" }:pos(0, 0, 1.2):rot(0, 0, 10)
