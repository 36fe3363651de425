-- Down a shaft of fire, after a ring of hot iron.
return function(length)
  local fire = ramp(144, "#000", "#500800", "#d83000", "#ffa010", "#ffffd0")
  local iron = ramp(80, "#080410", "#403858", "#c8a8a0", "#fff")

  -- Time starts at 0 in each part, so this is its last three seconds, wherever it lies.
  fire:at(length - 3):fade(3, "#000", "#400020", "#d01050", "#ff7060", "#fff0e0")

  cylinder{
    radius = 4, height = 60, segments = {24, 20}, caps = false, cull = false,
    texture = plasma{ seed = 5, grid = 16, ramp = fire }, texture_scale = {3, 6},
    texture_offset = function(t) return t / 10, 0.8 * t end,
    fade_distance = 34,
  }:angle(-90, 0, 0):pos(0, 30, 0)

  for i = 1, 3 do
    torus{ radius = 2.3 - 0.6 * i, tube = 0.2, segments = {48, 12}, ramp = iron }
      :pos(0, 5, 0):angle(30 * i, 0, 50 * i):rot(25 * i, 0, 70 - 45 * i)
  end

  light{ kind = "point", half_distance = 6, intensity = 1.5 }:pos(-1, 1.5, 1.5)
  camera{ fov = 85 }:pos(0, 0, 0):rot(0, 12, 0)
end
