-- A cloud of 2,000 cubes.
scene{ size = {640, 360}, background = "#9ab", ambient = 0.3 }
light{ kind = "directional", shadows = knob("shadows", 0, 0, 1, 1) > 0 }:pos(-5, -2, 5)
camera{}:pos(2, -16, 8):look_at(0, 0, 2)
plane{ size = 200, color = "#cb9" }
particles{ count = 2000, mesh = cube{ size = 0.25 }:disable().mesh, place = function(t, i)
  local turn, out = 2 * math.pi * hash(i) + t, 2 + 4 * hash(i, 1)
  return out * math.cos(turn), out * math.sin(turn), 1 + 3 * hash(i, 2)
end }
