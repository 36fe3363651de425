scene{ length = 32, bpm = 125 }

local fire = ramp(64, "#100008", "#ff6010", "#ffffd0")
local ship = torus{ name = "ship", radius = 2, tube = 0.7,
                    texture = plasma{ seed = 1994, ramp = fire } }
ship:pos(0, 200, 0):rot(knob("spin", 40, 0, 180), 0, 15)
    :at(beat(4)):smove(beat(8), {0, 0, 0})

local plate = brick("plate2x4", function() genPrimBrick(2, 4, 1) end)
for i = 1, 12 do
  object{ mesh = plate, color = "#90b0ff", parent = ship }:scale(0.3)
    :pos(function(t)
      local a = t + i * math.pi / 6
      return 4 * math.cos(a), 4 * math.sin(a), math.sin(3 * a)
    end)
end

stars{}:setspeed(0.5)
fire:at(28):fade(4, "#000")
