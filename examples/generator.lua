-- A brick configurator: knobs shape a curved ramp, ready to export to .brk or .blb.
scene{ length = 12, background = "#182038", ambient = 0.35 }

local width = knob("width", 4, 1, 8, 1)    -- studs
local run = knob("run", 4, 1, 8, 1)        -- studs of slope
local deck = knob("deck", 2, 1, 4, 1)      -- rows of studs behind it
local height = knob("height", 9, 2, 18, 1) -- plates
local bend = knob("bend", 0.8, -1, 1, 0.1) -- from a bulge, through straight, to a scoop
local depth, LIP, STRIPS = run + deck, 0.5, 10

-- The y and z of the slope, i strips up from its foot.
local function profile(i)
  local u = i / STRIPS
  return run * u, lerp(LIP, height, u - bend * u * (1 - u))
end

-- Corners go counter-clockwise, seen from outside. `vexlive check` finds any that do not.
local part = brick(("ramp%dx%dx%d"):format(width, depth, height), function()
  local w = width
  local function flanks(y0, z0, y1, z1)
    genQuad({0, y0, 0}, {0, y0, z0}, {0, y1, z1}, {0, y1, 0})
    genQuad({w, y0, 0}, {w, y1, 0}, {w, y1, z1}, {w, y0, z0})
  end
  for i = 1, STRIPS do
    local y0, z0 = profile(i - 1)
    local y1, z1 = profile(i)
    genSlope({0, y0, z0}, {w, y0, z0}, {w, y1, z1}, {0, y1, z1})
    flanks(y0, z0, y1, z1)
  end
  flanks(run, height, depth, height)
  genTop({0, run, height}, {w, run, height}, {w, depth, height}, {0, depth, height})
  genSide({w, 0, LIP}, {0, 0, LIP}, {0, 0, 0}, {w, 0, 0})
  genSide({0, depth, height}, {w, depth, height}, {w, depth, 0}, {0, depth, 0})
  genBottom({w, 0, 0}, {0, 0, 0}, {0, depth, 0}, {w, depth, 0})
end)

-- The rest only shows it off: a turn, with a roll to show the underside, framed at any size.
local turntable = group{}:angle(function(t)
  return 360 * smoothstep(5, 11, t), 0, 30 * t - 35
end)
object{ name = part.name, mesh = part, parent = turntable, color = "#ff8820" }:pos(part.center * -1)
camera{ fov = 40 }:pos(vec(0, -4.2, 2.1) * part.center:length()):look_at(0, 0, 0)

frame(function(_, screen)
  screen:text(part.name, screen.width / 2, 16, "#fff", { scale = 2, align = "center" })
  screen:text("vexlive export generator.lua -o ramp.blb --only " .. part.name,
    screen.width / 2, screen.height - 28, "#8898c8", { align = "center" })
end)
