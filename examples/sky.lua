-- A layered, scrolling sky: a gradient, a sun, two decks of cloud, haze and a line of hills.
scene{ length = 40 }

-- A wall round the horizon, from one height to another.
local function wall(bottom, top, picture)
  local shader = sky.shader{ texture = picture, blend = true }
  for i = 0, 11 do
    sky.face{ shader = shader, vertices = {
      { xyz = {-0.268, 1, bottom}, st = {i / 12, 0} }, { xyz = {0.268, 1, bottom}, st = {(i + 1) / 12, 0} },
      { xyz = {0.268, 1, top}, st = {(i + 1) / 12, 1} }, { xyz = {-0.268, 1, top}, st = {i / 12, 1} },
    } }:rotate(0, 0, -30 * i)
  end
end

local function clouds(seed, colors)
  return plasma{ seed = seed, size = 256, grid = 32, levels = 256, roughness = 200, colors = colors }
end

-- The sky lies behind everything, and its objects are drawn in the order made.
sky.gradient{ "#102060", "#102870", "#183890", "#2058b0", "#4890d8", "#a0c8e0", "#ffd8a0", below = "#402858" }

-- A colour's fourth digit is its alpha.
local veil = clouds(4, {"#fff0", "#fff0", "#fff0", "#fde6", "#fffa"})
local heaps = clouds(9, {"#fff0", "#fff0", "#fff0", "#fec0", "#fedf", "#eaaf", "#a8bf"})

-- Passes blend in true colour, and `scroll` is in repeats a second.
sky.dome{
  polys = {12, 24}, s = {0, 5}, t = {0, 5},
  shader = sky.shader{
    { texture = veil, blend = true, scroll = {0.025, 0} },
    { texture = heaps, blend = true, scroll = {0.025, 0.05} },
  },
}:scale(6, 6, 1) -- flattened, so that far clouds look small

local HAZE = {"#ffc09000", "#ffb88880", "#ffa870f0", "#ff9060"}
wall(-0.1, 0.3, texture{ size = {1, 256}, colors = HAZE, pixel = function(_, y) return y end })

-- GL_ONE, GL_ONE adds light.
local glow = texture{ size = 128, colors = {"#000", "#402008", "#a07030", "#fff"}, pixel = function(x, y)
  local r = math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64
  return 255 * clamp(1.15 * (1 - r)) ^ 3
end }
sky.face{ shader = sky.shader{ texture = glow, blend = {"GL_ONE", "GL_ONE"} } }
  :rotate(90, 0, 0):translate(0.4, 3.2, 0.4)

-- Noise that is sampled round a circle joins up with itself.
for i, color in ipairs{"#c87878", "#805078", "#402858"} do
  local ridge = {}
  for x = 0, 1023 do
    local a = 2 * math.pi * x / 1024
    ridge[x] = 26 * noise(6 * math.cos(a), 6 * math.sin(a), i) + 5 * noise(24 * math.cos(a), 24 * math.sin(a), i)
  end
  local hills = texture{ size = {1024, 48}, colors = {"#0000", color}, pixel = function(x, y)
    return y > ridge[x] and 255 or 0
  end }
  wall(-0.02 - 0.07 * i, 0.18 - 0.06 * i, hills)
end

camera{ fov = 80 }:ypr(function(t) return 30 * math.sin(2 * math.pi * t / 40), 20, 0 end)
