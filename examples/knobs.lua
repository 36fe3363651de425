-- Knobs: a flower with a slider for each of its numbers.
--   vexlive knobs.lua --set angle=99.5 --set hue=200
scene{ length = 24, background = "#101828", ambient = 0.3 }

-- A knob is a plain number: name, default, least, most, and perhaps a step.
-- Turning one runs the script again, so it can change anything, even how many objects there are.
local seeds = knob("seeds", 320, 20, 600, 1)
local angle = knob("angle", 137.5, 90, 180, 0.1)
local dome = knob("dome", 1.8, -3, 3)
local size = knob("size", 1, 0.3, 2)
local hue = knob("hue", 50, 0, 360, 1)

camera{}:pos(0, -11.8, 0)
light{ kind = "directional", intensity = 0.68 }:pos(-4, -5, 5)

local flower = group{ name = "flower" }:angle(68, 0, 12)
local head = group{ parent = flower }:rot(0, 0, 15)
local seed = sphere{ segments = {12, 8} }:disable().mesh

for i = 1, seeds do
  local out, a = math.sqrt(i / seeds), math.rad(i * angle) -- out is 0 in the middle and 1 at the rim
  local band = math.floor(out * 7.99) -- a few colours leave each one more shades
  local radius = size * (3.6 + 1.4 * out) / math.sqrt(seeds)
  object{ mesh = seed, parent = head, diffuse = hsv(hue - 17 * band, 0.85, 1), specular = 0.5, shininess = 40 }
    :pos(4.1 * out * math.cos(a), 4.1 * out * math.sin(a), dome * (0.6 - out * out))
    :angle(0, 0, i * angle)
    :scale(radius * (1 + 0.6 * out), radius, radius)
end
