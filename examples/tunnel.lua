-- A flowing tunnel: nothing moves forward, but `texture_offset` slides the walls past.
scene{ length = 16, ambient = 0 }
local DEPTH, TURN = 60, 2 * math.pi

local glow = ramp(160, "#000", "#401060", "#e03060", "#ffa030", "#ffffe0")
glow:at(6):fade(2, "#000", "#102070", "#1080c0", "#40f0c0", "#ffffff")
glow:at(14):fade(2, "#000", "#401060", "#e03060", "#ffa030", "#ffffe0")

-- Whole waves in both directions make a texture that tiles.
local scales = texture{ size = 128, ramp = glow, pixel = function(x, y)
  local u, v = TURN * x / 128, TURN * y / 128
  local ridge = 1 - math.abs(math.cos(u) + math.cos(v) + 0.3 * math.sin(2 * u + v)) / 2.3
  return 40 + 119 * ridge ^ 3
end }

-- Where the tunnel's middle is, some way ahead of the camera.
local function bend(t, ahead)
  local a, reach = TURN * t / 16, ahead ^ 2 / 130
  return reach * math.sin(2 * a + ahead / 25), 0.7 * reach * math.cos(3 * a + ahead / 20)
end

cylinder{
  radius = 3, height = DEPTH, segments = {24, 36}, caps = false,
  cull = false, -- we are inside it
  texture = scales, texture_scale = {6, 14},
  texture_offset = function(t) return t / 4, 2 * t end,
  fade_distance = 42, -- the only light: near is bright, and far is black
}:angle(-90, 0, 0):pos(0, DEPTH / 2, 0)
  :deform(function(t, x, y, z)
    local dx, dy = bend(t, z + DEPTH / 2)
    return x + dx, y + dy, z
  end)

light{ intensity = 0 } -- in place of the default lights
camera{ fov = 90 }:pos(0, 0, 0)
