-- A cottage with a tower builds itself from the brick library, course by course.
local parts = require "vex.bricks"
scene{ length = 30, ambient = 0.42 }

local CREAM, RED, STONE, WOOD = "#fff0d0", "#e84830", "#b8bcc8", "#a86030"
local GRASS, LEAF, BLUE, YELLOW = "#68c050", "#289858", "#3888e8", "#ffd030"

-- Lays a part with the front left of its footprint at (x, y), however it is turned.
-- It drops into place, the lowest first, and at the end flies off again.
local function lay(part, color, x, y, plates, turns)
  turns = turns or 0
  local w, d = part.size.x, part.size.y
  local corner = ({ {0, 0}, {d, 0}, {w, d}, {0, w} })[turns + 1] -- :grid turns about the part's corner
  local arrives = plates * 0.3 + (x + y) * 0.035 + hash(x, y, plates) * 0.25
  local leaves = 28.6 - plates * 0.04 + hash(y, x, plates) * 0.3
  local hoist = group{}:pos(0, 0, 6):disable()
  hoist:at(arrives):enable():smove(0.6, {0, 0, 0})
  hoist:at(leaves):accel(0, 0, 70):at(leaves + 0.9):disable():move(0, 0, 0)
  object{ mesh = part, color = color, parent = hoist }:grid(x + corner[1], y + corner[2], plates, turns)
end

-- Lays a wall from a picture of it: a row a course, from the top, and "#" for each stud.
local function wall(x, y, turns, rows)
  for i, row in ipairs(rows) do
    local course, at = #rows - i, 0
    while at < #row do
      local run = #row:match("^#*", at + 1)
      local length = math.min(run, (at + course % 2 * 2) % 4 == 0 and 4 or 2) -- so that the joints alternate
      if length > 0 then
        lay(parts.brick(length, 1), course == 0 and STONE or CREAM, x + at * (1 - turns), y + at * turns, 3 * course, turns)
      end
      at = at + math.max(length, 1)
    end
  end
end

-- An arch 4 studs wide and 2 courses high, with a lit pane behind it.
local function window(x, y, plates, turns, inward)
  lay(parts.arch(4, 1, 6), BLUE, x, y, plates, turns)
  lay(parts.tile(4, 1, 6), YELLOW, x + inward * turns, y + inward * (1 - turns), plates, turns)
end

-- The ground, the path and the pond.
object{ mesh = parts.plate(32, 28), color = GRASS }:grid(0, 0, -1)
for y = 0, 8, 2 do lay(parts.tile(2, 2), y % 4 == 0 and CREAM or STONE, 12, y, 0) end
for i = 0, 5 do lay(parts.tile(2, 2), BLUE, 21 + i % 3 * 2, 2 + math.floor(i / 3) * 2, 0) end
lay(parts.round(1, 1), YELLOW, 23, 3, 1)

-- The cottage: 16 studs by 10, and 5 courses high.
wall(5, 13, 0, { "################", "#....#....#....#", "#....#....#....#", "######....######", "################" })
wall(5, 22, 0, { "################", "##....####....##", "##....####....##", "################", "################" })
wall(5, 14, 1, { "########", "##....##", "##....##", "########", "########" })
wall(20, 14, 1, { "########", "########", "########", "########", "########" })
for _, x in ipairs { 6, 16 } do
  window(x, 13, 6, 0, 1)
  lay(parts.inverted_slope(4, 1), WOOD, x, 12, 2)
  for i = 0, 3 do lay(parts.round(1, 1), i % 2 == 0 and RED or LEAF, x + i, 12, 5) end
end
window(7, 22, 6, 0, -1)
window(15, 22, 6, 0, -1)
window(5, 16, 6, 1, 1)
lay(parts.stairs(4, 3), STONE, 11, 10, 0)
lay(parts.arch(4, 1, 9), BLUE, 11, 13, 3)
lay(parts.tile(4, 1, 9), WOOD, 11, 14, 3)

-- The roof steps in by a stud a course, over a gable at each end.
for step = 0, 4 do
  local z = 15 + 3 * step
  for x = 4, 20, 2 do
    local color = ({ RED, RED, "#d03828", "#f86038" })[math.floor(4 * hash(x, step)) + 1]
    lay(parts.slope(2, 2), color, x, 12 + step, z)
    lay(parts.slope(2, 2), color, x, 22 - step, z, 2)
  end
  for _, x in ipairs(step < 4 and { 5, 20 } or {}) do
    lay(parts.brick(8 - 2 * step, 1), CREAM, x, 14 + step, z, 1)
  end
end
for x = 4, 20, 2 do lay(parts.ridge(2, 2), RED, x, 17, 30) end
for z = 21, 33, 3 do lay(parts.brick(2, 2), STONE, 7, 19, z) end
lay(parts.round(2, 2), WOOD, 7, 19, 36)

-- The tower.
for course = 0, 9 do
  lay(parts.round(6, { segments = 24 }), course % 3 == 0 and STONE or CREAM, 21, 12, 3 * course)
end
lay(parts.round(8, 1, { segments = 24 }), WOOD, 20, 11, 30)
lay(parts.cone(8, 15, { segments = 24 }), BLUE, 20, 11, 31)

-- Fir trees, a fence and flowers.
for _, tree in ipairs { {0, 8, 2}, {27, 22, 4}, {0, 23, 3}, {28, 6, 2} } do
  local x, y, tiers = unpack(tree)
  lay(parts.round(2), WOOD, x + 1, y + 1, 0)
  for tier = 1, tiers do
    lay(parts.cone(4, tier < tiers and 4 or 8, { top = tier < tiers and 2 or 0 }), LEAF, x, y, 4 * tier - 1)
  end
end
for _, x in ipairs { 0, 4, 8, 14, 18, 22, 26 } do lay(parts.arch(4, 1), CREAM, x, 0, 0) end
for i = 0, 11 do
  local x, y = (i < 6 and 5 or 9) + i, 3 + (i * 3) % 7
  lay(parts.round(1, 2), LEAF, x, y, 0)
  lay(parts.round(1, 1), ({ RED, YELLOW, CREAM })[i % 3 + 1], x, y, 2)
end

-- Smoke, once there is a chimney.
for i = 1, 5 do
  local function age(t) return (t / 4 + i / 5) % 1 end
  object{ mesh = parts.round(2, 2), color = CREAM }
    :pos(function(t) return 7.4 - 5 * age(t) ^ 2, 19.4, 15.2 + 4 * age(t) end)
    :scale(function(t) return math.sin(math.pi * age(t)) * smoothstep(13, 14, t) * (1 - smoothstep(26, 27, t)) end)
    :disable():at(13):enable():at(27):disable()
end

-- Clouds drift round, under a sky that pales towards the ground.
local wind = group{}:pos(16, 14, 0):rot(0, 0, 12)
for i = 1, 14 do
  local a = i / 14 * 2 * math.pi
  local cloud = group{ parent = wind }:pos(75 * math.cos(a), 75 * math.sin(a), 44 * hash(i) - 20):angle(0, 0, 90 + math.deg(a))
  for layer, width in ipairs { 12, 8, 4 } do
    cube{ size = {width, 4, 1.2}, parent = cloud, color = "#fff", ambient = 0.85 }:pos(layer * (i % 3 - 1), 0, 1.2 * layer)
  end
end
local function air(from, to)
  return texture{ size = {4, 64}, colors = { "#2060d0", "#2870e0", "#70b8f8", "#d8f0ff", "#d8f0ff" },
                  pixel = function(_, y) return lerp(from, to, y / 63) end }
end
sky.cube{ shader = air(0, 255), up = air(0, 0), dn = air(255, 255) }
light{ kind = "directional", intensity = 0.68 }:pos(-3, -6, 7)
light{ kind = "directional", intensity = 0.25 }:pos(4, 6, 2)

-- The camera swings round the site, and comes down to the gate when the house is done.
local aim = group{}:spline{ {16, 14, 0}, {15, 15, 3}, {16, 15, 6}, {16, 15, 6.5}, {15, 14, 6.5}, {15, 15, 5}, duration = 30, loop = true }
camera{ fov = 52 }:look_at(aim)
  :spline{ {-8, -18, 26}, {20, -24, 22}, {46, -16, 20}, {14, -25, 10}, {-12, -16, 10}, {-26, 4, 22}, duration = 30, loop = true }
