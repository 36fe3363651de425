-- A buoy on the swell, while the day ends.
local function swell(t, x, y)
  return 0.35 * math.sin(0.8 * x + 0.4 * y + 1.6 * t) + 0.25 * math.sin(1.1 * y - 0.5 * x - 2.1 * t)
end

return function(length)
  local air = ramp(96, "#fff0d0", "#70c8f0", "#1848a8")
  local water = ramp(88, "#001030", "#004878", "#10a0b0", "#e0fff8")
  local paint = ramp(56, "#300008", "#f03020", "#ffe0c0")

  -- The sky is drawn with a ramp, so it follows that ramp's fade.
  local heights = texture{ size = {2, 384}, ramp = air, pixel = function(_, y) return math.min(383 - y, 95) end }
  sky.face{ shader = heights, vertices = {
    { xyz = {-2, 1, -0.1}, st = {0, 0.01} }, { xyz = {2, 1, -0.1}, st = {1, 0.01} },
    { xyz = {2, 1, 1.2}, st = {1, 0.99} }, { xyz = {-2, 1, 1.2}, st = {0, 0.99} },
  } }
  air:at(length / 2):fade(length / 2, "#ffd060", "#e05870", "#201858")
  water:at(length / 2):fade(length / 2, "#080418", "#302058", "#b05070", "#ffe0a0")

  plane{ size = {56, 40}, segments = {56, 40}, ramp = water }:pos(0, 12, 0)
    :deform(function(t, x, y) return x, y, swell(t, x, y) end)

  local buoy = group{}:pos(function(t) return 0, 0, swell(t, 0, -12) end)
    :angle(function(t) return 12 * math.sin(2.1 * t), 14 * math.cos(1.6 * t), 0 end)
  sphere{ parent = buoy, radius = 0.8, ramp = paint }:scale(1, 1, 0.6)
  cone{ parent = buoy, radius = 0.5, height = 2, ramp = paint }:pos(0, 0, 1.2)

  light{ kind = "directional", intensity = 1.45 }:pos(-6, -3, 3)
  camera{}:pos(-2, -8, 2.4):move(0.4, 0, 0):look_at(0, 0, 1.4)
end
