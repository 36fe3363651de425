-- Six ways to move a node, side by side, each with its path drawn.
scene{ length = 4, background = "#141830", ambient = 0.3 }
camera{ fov = 30 }:pos(0, -32, 0)
light{ kind = "directional", intensity = 0.7 }:pos(-3, -5, 5)

local lanes = {}
local function lane(label, color)
  local origin = group{}:pos(5.4 * (#lanes % 3 - 1), 0, 3.5 - 6 * math.floor(#lanes / 3))
  local ball = sphere{ parent = origin, radius = 0.5, diffuse = color, specular = 0.7, shininess = 40 }
  lanes[#lanes + 1] = { label = label, origin = origin, ball = ball, color = color }
  return ball
end

-- `at` gives the time of the verbs after it. `move` sets a velocity.
lane("move", "#e03848"):pos(-1.6, 0, -1.6):move(3.2, 0, 0)
  :at(1):move(0, 0, 3.2):at(2):move(-3.2, 0, 0):at(3):move(0, 0, -3.2)

lane("accel", "#f09020"):pos(-1.8, 0, -1.6):move(1.8, 0, 6.8):accel(0, 0, -6.8)
  :at(2):move(-1.8, 0, 4):accel(0, 0, -8):at(3):move(-1.8, 0, 4):accel(0, 0, -8)

lane("smove", "#d0c020"):pos(-1.6, 0, -1.6):smove(2, {1.6, 0, 1.6}, {-4, 0, 0})
  :at(2):smove(2, {-1.6, 0, -1.6})

lane("spline", "#30c060")
  :spline{ {0, 0, 1.8}, {1.1, 0, -1.5}, {-1.8, 0, 0.6}, {1.8, 0, 0.6}, {-1.1, 0, -1.5}, duration = 4, loop = true }

lane("function(t)", "#20a0e0")
  :pos(function(t) return 1.8 * math.sin(t * math.pi / 2), 0, 1.6 * math.sin(t * math.pi) end)

lane("ease", "#a060f0"):pos(function(t)
  local u = 1 - math.abs(t / 2 - 1)
  return lerp(-1.8, 1.8, u), 0, lerp(1.6, -1.6, ease("out_bounce", u))
end)

-- A scene can be asked about any time, so each ball's whole path can be drawn.
for _, l in ipairs(lanes) do
  for i = 0, 59 do
    cube{ size = 0.09, color = l.color, shade = "none" }:pos(l.ball:position(i / 15))
  end
end

frame(function(t, screen)
  for _, l in ipairs(lanes) do
    local x, y = screen:project(vec(l.origin:position(t)) - vec(0, 0, 2.3))
    if x and y then screen:text(l.label, x, y, "#fff", { align = "center", scale = 2 }) end
  end
end)
