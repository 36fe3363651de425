-- A glowing ring with bricks in orbit: a first script to edit, which exports to .scn, .vue and .brk.
-- Change any number and save. The picture follows, and the clock runs on.
scene{ length = 16, bpm = 120, background = "#0a0620" }

-- A ramp is a run of palette slots. Light picks from it, dark to bright.
local fire = ramp(64, "#200820", "#801030", "#e03820", "#ff9020", "#ffe880")
local ice = ramp(32, "#101050", "#1848c0", "#2898f0", "#90f0ff")
local mint = ramp(32, "#082838", "#087060", "#30c060", "#c0f890")

-- X is right, Y is forward and Z is up.
camera{ fov = 49.8 }:pos(0, -15, 0)
stars{ color = "#c0d0ff" }:setspeed(-0.25)

-- Verbs chain. `angle` turns a node, and `rot` keeps it turning, in degrees a second.
local tube = knob("tube", 0.75, 0.1, 1.4) -- a slider in the window
torus{ name = "ring", ramp = fire, radius = 2.3, tube = tube, segments = {21, 12} }
  :angle(55, 25, 0):rot(0, 45, 0)

-- `at` picks a time, and `smove` glides from there: the core leaps out and comes back.
local core = sphere{ name = "core", ramp = ice, radius = 0.9, segments = {6, 4}, shade = "flat" }
core:rot(0, 45, 90)
core:at(beat(8)):smove(beat(4), {0, -9, 0})
core:at(beat(12)):smove(beat(4), {0, 0, 0})

-- A brick is a mesh, 2 by 2 studs and 3 plates high. Any number of objects can share it.
local block = brick("brick2x2", function() genPrimBrick(2, 2, 3) end)

-- Children move with their parent.
local orbit = group{ name = "orbit" }:angle(32, -14, 0)
local wheel = group{ name = "wheel", parent = orbit }:rot(0, 0, 22.5)
local count = knob("bricks", 10, 1, 16, 1)
for i = 1, count do
  local a = 2 * math.pi * i / count
  object{ name = "brick" .. i, mesh = block, parent = wheel, ramp = i % 2 == 0 and ice or mint }
    :scale(0.5)
    :pos(4.7 * math.cos(a), 4.7 * math.sin(a), 0)
    :angle(36 * i, 0, 70 * i):rot(45, 0, 67.5)
end

-- Colours have a timeline too. Only the palette changes; the pixels stay as they are.
fire:at(beat(14)):fade(beat(2), "#100830", "#401890", "#a028c0", "#f850b0", "#ffd0e8")
fire:at(beat(28)):fade(beat(4), "#200820", "#801030", "#e03820", "#ff9020", "#ffe880")
