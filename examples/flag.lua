-- A waving flag: `deform` moves each point of a mesh, and the light follows the folds.
scene{ length = 8, ambient = 0.35 }
local wind = knob("wind", 0.6, 0, 1.2)

-- A striped V with a chequered border, pixel by pixel from the top left.
local STRIPES = {"#ffe040", "#ff9020", "#f03858", "#b030b0"}
local emblem = texture{ size = {240, 160}, pixel = function(x, y)
  if x < 20 or x >= 220 then return (math.floor(x / 10) + math.floor(y / 10)) % 2 == 0 and "#fff8f0" or "#301870" end
  return STRIPES[math.floor((y + 1.3 * math.abs(x - 120) - 52) / 22)] or "#4828a0"
end }

plane{ name = "flag", size = {6, 4}, segments = {36, 20}, texture = emblem, cull = false }
  :angle(90, 0, 0)
  -- The function gets a point as the mesh has it, and returns its place at t.
  :deform(function(t, x, y)
    local loose = (x + 3) / 6 -- 0 at the pole, 1 at the free end
    local phase = 2 * x + 0.9 * y - 2 * math.pi * t * 0.75
    local fold = math.sin(phase) + 0.3 * math.sin(2 * phase - 2 * y)
    return x, y - 0.4 * loose ^ 2, wind * loose ^ 0.7 * fold
  end)

cylinder{ radius = 0.09, height = 12, diffuse = "#889", specular = "#fff", shininess = 8 }:pos(-3.08, 0, -3.8)
sphere{ radius = 0.22, diffuse = "#d90", specular = "#fff", shininess = 12 }:pos(-3.08, 0, 2.35)

local clouds = plasma{ seed = 9, size = 256, grid = 32, levels = 256, roughness = 220,
  colors = {"#3078d8", "#50a0f0", "#b0d8f8", "#fff"} }
sky.face{ shader = sky.shader{ texture = clouds, scroll = {0, -1 / 8} } }
  :rotate(110, 0, 0):scale(1.4, 1, 1):translate(0.2, 0.1, 0)

light{ kind = "directional", intensity = 0.7 }:pos(-5, -6, 3)
camera{ fov = 50 }:pos(-2.5, -8.6, -2.2):look_at{-0.2, 0, 0}
