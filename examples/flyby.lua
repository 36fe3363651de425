-- A Dark Forces fly-by, for .vue: two ships bank round towers on a spline.
--   vexlive export flyby.lua -o out/FLYBY.VUE --fps 20 --set level=0
local LAP = 12
scene{ length = LAP, ambient = 0.5 }

-- Every part of the ship is this one shape, stretched.
local shard = mesh{
  points = { {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -0.4, 0}, {0, 0, 1}, {0, 0, -1} },
  faces = { {1, 2, 5}, {2, 3, 5}, {3, 4, 5}, {4, 1, 5}, {2, 1, 6}, {3, 2, 6}, {4, 3, 6}, {1, 4, 6} },
}

-- A named group becomes one track, and the unnamed objects on it one .3do. Its nose is +Y.
local function ship(name, trim, parent)
  local body = group{ name = name, parent = parent }
  local function part(color) return object{ mesh = shard, parent = body, color = color } end
  part("#e8e8f8"):scale(1.6, 7, 1.1):pos(0, -1.2, 0)
  part("#2080e0"):scale(0.7, 2.6, 0.8):pos(0, 0, 0.7)
  for side = -1, 1, 2 do
    part("#c0c4e0"):scale(1.9, 5, 0.3):angle(-8, 0, -112 * side):pos(1.2 * side, -1.2, 0)
    part(trim):scale(0.4, 3.4, 0.6):pos(5 * side, -2.6, -0.56)
    part(trim):scale(0.15, 2.8, 0.8):angle(130, 25 * side, 0):pos(0.9 * side, -2.2, 0.6)
    part("#60f0ff"):scale(0.5, 2.4, 0.5):angle(0, 0, 180):pos(1.1 * side, -3.4, 0)
  end
  return body
end

-- A figure of eight, in the level's units.
local ROUTE = {
  {78, 0, 16}, {40, -34, 14}, {0, 0, 14}, {-40, 34, 18}, {-78, 0, 26}, {-40, -34, 32}, {0, 0, 30}, {40, 34, 24},
  duration = LAP, loop = true,
}

-- `look_ahead` points the nose along the path, and `bank` leans it into the turns.
local leader = ship("leader", "#f03828"):spline(ROUTE):look_ahead{ bank = 0.25 }

local route = curve(ROUTE) -- the same spline, as a function of t
local trail = group{}:pos(function(t) return route(t - 0.3) end):look_ahead{ bank = 0.25 }
ship("wingman", "#ffc020", trail):pos(-9, -3, 0) -- an export is in world space, so parents are fine

-- A camera that moves is exported too, as FLYBYCAM.VUE.
camera{ fov = 66 }:pos(function(t) return vec(route(t + 0.5)) * 1.04 + vec(0, 0, 3.5) end):look_at(leader)

-- A stand-in for the level. Leave it out of an export with `--set level=0`.
if knob("level", 1, 0, 1, 1) == 1 then
  sky.gradient{ "#203070", "#203070", "#5050a0", "#d070a0", "#ffc080" }
  light{ kind = "directional", intensity = 0.5 }:pos(2, -3, 4)
  light{ kind = "directional", intensity = 0.35 }:pos(-3, 3, 2)
  local tiles = texture{ size = 32, pixel = function(x, y) return x * y == 0 and "#f8b060" or "#503868" end }
  plane{ size = 1200, texture = tiles, texture_scale = 50 }
  local windows = texture{ size = 32, pixel = function(x, y)
    return x % 4 > 0 and y % 2 == 0 and hash(math.floor(x / 4), y) > 0.5 and "#ffe090" or "#605890"
  end }
  local function tower(x, y, width, height)
    cube{ size = {width, width, height}, texture = windows, ambient = 0.65 }:pos(x, y, height / 2)
  end
  tower(-44, 0, 16, 60)
  tower(44, 0, 16, 48)
  for i = 1, 40 do
    local a, r = i * math.pi / 20, 130 + 110 * hash(i)
    tower(r * math.cos(a), r * math.sin(a), 16 + 12 * hash(i, 1), 25 + 70 * hash(i, 2))
  end
end
