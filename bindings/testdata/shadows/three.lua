-- Three shapes on a ground.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(2, -11, 6):look_at(0, 0, 0.5)
plane{ size = 200, color = "#cb9" }
cube{ color = "#f84" }:pos(-3, 0, 1)
sphere{ color = "#4af" }:pos(-0.5, -2, 1)
torus{ color = "#6c6" }:pos(2, 1, 2):angle(70, 0, -50)
