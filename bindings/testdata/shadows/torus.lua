-- A torus of 16,384 triangles.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(0, -8, 4):look_at(0, 0, 1.5)
plane{ size = 200, color = "#cb9" }
torus{ segments = {128, 64}, color = "#6c6" }:pos(0, 0, 2.2):rot(30, 0, -50)
