-- A little of all that the exports hold. Every release must be able to run this.
scene{ size = {160, 120}, length = 4, background = "#102" }
sky.gradient{ "#102050", "#f08060" }
sky.dome{ shader = sky.shader{ texture = plasma{ size = 16, colors = { "#000", "#48f" } } } }

local fire = ramp(16, "#200", "#f80", "#ffc")
fire:at(2):fade(1, "#000", "#08f")

local ship = cube{ name = "ship", size = knob("size", 2, 1, 4), ramp = fire }
ship:pos(-2, 0, 0):smove(2, {1, 2, 1}):rot(20, 0, 45)
cone{ name = "nose", parent = ship, segments = 6, color = "#4c8" }:pos(0, 0, 2):at(3):disable()
plane{ name = "floor", size = 6, texture = plasma{ size = 16, colors = { "#024", "#8cf" } } }:pos(0, 0, -2)

light{}:pos(-3, -5, 4)
camera{}:pos(0, -10, 2):move(0.5, 0, 0)
