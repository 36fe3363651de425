-- A ringed planet before a cloud of gas, whose colours go round.
return function(length)
  local gas = ramp(112, "#04000c", "#280848", "#801878", "#102868", "#04000c"):cycle(12)
  local bands = ramp(80, "#000408", "#105860", "#50d0b0", "#f8ffe0")
  local dust = ramp(40, "#201008", "#c09050", "#fff0c8")

  sphere{ radius = 40, cull = false, shade = "none", texture_scale = {4, 2},
    texture = plasma{ seed = 11, size = 256, grid = 64, ramp = gas } }

  local planet = group{}:angle(18, -16, 0)
  local clouds = texture{ size = 128, ramp = bands, pixel = function(x, y)
    return 58 + 20 * math.sin(y / 3 + 0.8 * math.sin(x * math.pi / 16))
  end }
  sphere{ parent = planet, radius = 2, segments = {48, 24}, texture = clouds }:rot(0, 0, 20)
  for i = 1, 3 do
    torus{ parent = planet, radius = 2.4 + 0.55 * i, tube = 0.22, segments = {64, 8}, ramp = dust }:scale(1, 1, 0.15)
  end

  light{ kind = "directional" }:pos(-5, -4, 4)
  camera{}:pos(-3, -18, 1):smove(length, {2, -9, 0}):look_at(planet)

  palette:at(length - 1.5):fade(1.5, "#000")
end
