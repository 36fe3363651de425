-- Mirrors: a polished floor and two panes, which reflect a ring and bouncing balls.
scene{ length = 12, background = "#180c38", ambient = 0.45 }

-- A mirror is a flat face that shows the scene over its own colour. Haze mixes that colour in.
cylinder{ name = "stage", radius = 6.6, height = 0.5, segments = 48, color = "#ffc040" }:pos(0, 0, -0.27)
local points, corners = {}, {}
for i = 1, 48 do
  points[i], corners[i] = {6.4 * math.cos(i * math.pi / 24), 6.4 * math.sin(i * math.pi / 24), 0}, i
end
local disc = mesh{ points = points, faces = {corners} }
object{ name = "floor", mesh = disc, mirror = true, color = "#4030a0", mirror_haze = 0.3 }

for side = -1, 1, 2 do
  local stand = group{}:pos(2.9 * side, 3.4, 2.9):angle(90, 0, -38 * side)
  cube{ parent = stand, size = {5.4, 5.8, 0.2}, color = "#ffc040" }
  plane{ parent = stand, size = {5, 5.4}, mirror = true, color = "#58b0e0" }:pos(0, 0, 0.12)
end

local function glossy(color) return material{ diffuse = color, specular = "#fff", shininess = 40 } end

torus{ radius = 1.15, tube = 0.42, material = glossy("#e02060") }:pos(0, 0, 1.8):angle(70, 0, 0):rot(30, 0, 60)

local balls = {glossy("#10a0e0"), glossy("#f09010"), glossy("#30c050")}
for i = 1, 6 do
  sphere{ radius = 0.5, material = balls[i % 3 + 1] }:pos(function(t)
    local a = 2 * math.pi * (t / 12 + i / 6)
    return 2.6 * math.cos(a), 2.6 * math.sin(a), 0.5 + 2.4 * math.abs(math.sin(math.pi * (t + i / 3)))
  end)
end

light{ kind = "directional", intensity = 0.55 }:pos(-3, -5, 6)
camera{ fov = 58 }:look_at{0, 0, 1.2}:pos(function(t) return 4 * math.sin(2 * math.pi * t / 12), -13, 4.6 end)
