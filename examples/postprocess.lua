-- A post-process: an effect reads the finished scene, and shows it as a worn television would.
scene{ size = {640, 360}, length = 6, background = "#182850" }

camera{ fov = 50 }:pos(0, -11, 3):look_at(0, 0, 0)
torus{ radius = 1.7, tube = 0.6, color = "#ff9030" }:rot(60, 0, 60)
cube{ size = 1.6, color = "#40e0c0" }:pos(-3.6, 0, 0):rot(0, 60, 60)
sphere{ radius = 1.1, color = "#f050a0" }:pos(function(t) return 3.6, 0, 1.6 * math.abs(math.sin(t * math.pi / 1.5)) - 0.8 end)

-- This comes before the effect, so it is bent too.
frame(function(_, screen)
  screen:text("CHANNEL 8", screen.width * 0.09, screen.height * 0.09, "#80ff80", { scale = math.max(math.floor(screen.height / 180), 1) })
end)

effect{ pixel = function(t, x, y, screen)
  local u, v = 2 * x / screen.width - 1, 2 * y / screen.height - 1
  u, v = u * (1.03 + 0.06 * v * v), v * (1.03 + 0.1 * u * u)
  if math.abs(u) > 1 or math.abs(v) > 1 then return "#000" end

  -- A band of bad signal rolls down the tube, and the three guns miss one another.
  local band = smoothstep(0.12, 0, math.abs(v - (t % 3 - 1.5)))
  local across = (u + 1 + 0.06 * band * (hash(y, t) - 0.5)) / 2 * screen.width
  local down = (v + 1) / 2 * screen.height
  local miss = screen.width * (0.002 + 0.004 * u * u + 0.01 * band)
  local r = screen:get(across - miss, down)
  local _, g = screen:get(across, down)
  local _, _, b = screen:get(across + miss, down)

  local scanline = y % 3 == 0 and 0.65 or 1.15
  local vignette = ((1 - u * u) * (1 - v * v)) ^ 0.25
  return (vec(r, g, b) + 30 * band) * (scanline * vignette)
end }
