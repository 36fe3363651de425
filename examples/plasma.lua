-- A plasma: four waves, added up for every pixel and looked up in a ramp.
scene{ size = {640, 360}, length = 4 * math.pi }
local sin, sqrt = math.sin, math.sqrt

-- The ramp ends as it begins, so the sum may wrap round it.
local colors = ramp(240, "#10042c", "#7018a0", "#f04070", "#ffc050", "#fffce0", "#40d0c0", "#1050a0", "#10042c")

effect{ ramp = colors, dither = true, pixel = function(t, x, y, screen)
  local u, v = (x - screen.width / 2) / screen.height * 7, (y / screen.height - 0.5) * 7
  local dx, dy = u - 4 * sin(t / 2), v - 2 * math.cos(t)
  local sum = sin(0.8 * u + t + sin(0.9 * v - t))
    + sin(0.5 * (u + v) - t / 2)
    + sin(1.1 * sqrt(dx * dx + dy * dy) - 2 * t)
    + sin(0.7 * v + sin(0.6 * u + t / 2))
  return (sum / 5 + t / (2 * math.pi)) % 1 * colors.count
end }
