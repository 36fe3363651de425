-- A ball bounces on a mirror in the 1994 VEX engine, and exports to .scn with no loss.
--   vexlive export vex1994.lua -o out/VEX.SCN --strict
-- The target shows that engine's picture, and each save names whatever .scn cannot hold.
scene{ target = "scn", length = 16 }

-- The palette is laid out by hand. Slots 0 to 32 are the stars'. Each run of slots has
-- a dim twin 96 slots higher, which the mirror shows.
local RED, WHITE, BLUE, DIM, FLOOR = 40, 72, 104, 96, 36
palette:setpali(0, 33, "#080418", "#d0e0ff"):setpali(FLOOR, 1, "#302888", "#302888")

local function paint(t, base, dark, bright)
  palette:at(t):fadepali(t > 0 and 2 or 0, base, 32, dark, bright)
    :fadepali(t > 0 and 2 or 0, base + DIM, 32, lerp(dark, "#302888", 0.5), lerp(bright, "#302888", 0.5))
end
paint(0, RED, "#400818", "#ff3030")
paint(0, WHITE, "#383050", "#ffffff")
paint(0, BLUE, "#102060", "#40e0ff")
paint(6, RED, "#402000", "#ffb000")
paint(14, RED, "#400818", "#ff3030")

stars{}:setspeed(-0.25)

-- A lamp is at full strength within 5 units.
light{ kind = "lamp" }:pos(-4, -5, 5)
light{ kind = "lamp" }:pos(3, -9, 3)

-- The engine has no camera, so the world turns instead.
local tilt = group{}:pos(0, 5.5, -0.7):angle(24, 0, 0)
local world = group{ parent = tilt }:rot(0, 0, 22.5)

-- A mirror is filled with one slot, and adds its shift to the slots of what it reflects.
-- Objects are painted far to near by their origins. The floor's lies deep below it, so it comes first.
local DEEP = 20
local square = mesh{ points = { {-5, -5, DEEP}, {5, -5, DEEP}, {5, 5, DEEP}, {-5, 5, DEEP} }, faces = { {1, 2, 3, 4} } }
object{ name = "floor", parent = world, mesh = square, mirror = true, slots = {FLOOR, 1}, mirror_shift = DIM }:pos(0, 0, -DEEP)

-- A texel is added to the lit slot, so 0 is red and 32 is white.
local checks = texture{ size = {64, 32}, pixel = function(x, y)
  return (math.floor(x / 4) + math.floor(y / 4)) % 2 * (WHITE - RED)
end }
local hop = group{ parent = world }
sphere{ name = "ball", parent = hop, radius = 1.6, segments = {16, 8}, slots = {RED, 31}, texture = checks }
  :angle(0, 20, 0):rot(0, 0, 90)

-- .scn's own verbs are written to the file just as they stand here.
for t = 0, 14, 2 do
  hop:at(t):pos(0, 0, 3.6):accel(0, 0, -4):at(t + 1):move(0, 0, 4):accel(0, 0, -4)
end

for i = 1, 4 do
  local a = (i + 0.5) * math.pi / 2
  sphere{ name = "gem" .. i, parent = world, radius = 0.9, segments = {4, 2}, shade = "flat", slots = {BLUE, 31} }
    :pos(4.8 * math.cos(a), 4.8 * math.sin(a), 1.1):rot(0, 0, -90)
end
