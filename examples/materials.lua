-- Fifteen materials side by side, each labelled with the option that makes it.
scene{ length = 12, background = "#181830", ambient = 0.35 }
camera{ fov = 30 }:pos(0, -30, 0)
light{ kind = "directional", intensity = 0.65 }:pos(-3, -7, 4)

local checks = texture{ size = 8, pixel = function(x, y)
  return (x + y) % 2 == 0 and "#fff0d0" or "#e03838"
end }

-- Alpha under a half is a hole, where the material asks for a cutout.
local lattice = texture{ size = 32, pixel = function(x, y)
  return (x % 16 < 5 or y % 16 < 5) and "#60e0a0" or "#0000"
end }

-- An environment map is what a polished ball would show: here, sky over sand.
local horizon = texture{
  colors = {"#1848c0", "#50a0f0", "#ffffff", "#402010", "#c08040", "#ffe0a0"},
  pixel = function(x, y) return clamp(4 * y + 8 * math.sin(x / 4), 0, 255) end,
}

local fire = ramp(32, "#300828", "#c02030", "#ff8020", "#ffe070")
local waves = ramp(24, "#301078", "#e040a0", "#40e0ff")

local function slide(t) return t / 2, 0 end

local SAMPLES = {
  { "shade: none", { color = "#50a0f0", shade = "none" } },
  { "shade: flat", { color = "#50a0f0", shade = "flat" } },
  { "color", { color = "#50a0f0" } },
  { "gradients: 4", { color = "#50a0f0", gradients = 4 } },
  { "specular", { diffuse = "#1860c0", specular = "#fff", shininess = 20 } },

  { "ramp", { ramp = fire } },
  { "texture", { texture = checks, texture_scale = {2, 1} } },
  { "texture_offset", { texture = checks, texture_scale = {2, 0.125}, texture_offset = slide } },
  { "plasma", { texture = plasma{ seed = 3, ramp = fire }, texture_scale = {2, 1} } },
  { "sineplasma", { texture = sineplasma{ size = 128, ramp = waves }, shade = "none" } },

  { "environment", { environment = horizon, shade = "none" } },
  { "+ texture", { environment = horizon, texture = checks, texture_scale = {2, 1}, environment_mode = "multiply" } },
  { "cutout", { texture = lattice, texture_scale = {6, 3}, cutout = true, cull = false, backlit = true } },
  { "transparent", { color = "#60e0a0", transparent = 0.7, cull = false, backlit = true } },
  { "mirror", { color = "#305890", mirror = true } },
}

local ring = torus{ radius = 0.88, tube = 0.42, segments = {24, 12} }:disable().mesh

local function place(i) return 3.15 * ((i - 1) % 5 - 2), 0, 4.2 - 3.8 * math.floor((i - 1) / 5) end

for i, sample in ipairs(SAMPLES) do
  local look = material(sample[2])
  if sample[2].mirror then
    -- A mirror is flat, and needs something to show.
    plane{ size = 2, material = look }:pos(vec(place(i)) - vec(0, 0, 0.55)):angle(25, 0, 0):scale(1, 1.5, 1)
    object{ mesh = ring, ramp = fire }:scale(0.5):pos(vec(place(i)) + vec(0, 0.3, 0.5)):angle(55, 20, 0):rot(0, 30, 0)
  else
    object{ mesh = ring, material = look }:pos(place(i)):angle(55, 20, 0):rot(0, 30, 0)
  end
  if sample[2].transparent then
    cube{ size = {2.4, 0.2, 0.5}, texture = checks, texture_scale = {1.25, 0.25} }:pos(vec(place(i)) + vec(0, 1.4, 0))
  end
end

frame(function(_, screen)
  for i, sample in ipairs(SAMPLES) do
    local x, y = screen:project(vec(place(i)) - vec(0, 0, 1.55))
    if x and y then screen:text(sample[1], x, y, "#fff", { align = "center" }) end
  end
end)
