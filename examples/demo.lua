-- The built-in demo: 80 seconds of sky, mirrors, tunnel, chrome, bricks and text, in 256 colours.
local LENGTH = 80
scene{ size = {640, 360}, length = LENGTH, bpm = 120, ambient = 0.22, background = "#0c0420" }

-- When each part begins.
local TUNNEL, CHROME, BRICKS, MIRRORS, FLIGHT, FINALE = 10, 22, 34, 48, 60, 73

local sin, cos, abs, floor, TURN = math.sin, math.cos, math.abs, math.floor, 2 * math.pi

---------------------------------------------------------------------------------------------------
-- The palette. Five ramps take 144 slots, and each part gives them new colours.
-- The other slots are fitted to the skies and the text.

local GOLD = {"#400830", "#c02848", "#ff7828", "#ffc840", "#fff4c0"}
local CYAN = {"#101048", "#1850c0", "#20b0f0", "#a0f8ff"}
local PINK = {"#280840", "#901890", "#f040a0", "#ffb0d8"}
local LIME = {"#082838", "#108860", "#60d840", "#e8ff90"}
local DUSK = {"#140830", "#301458", "#702878", "#e06078"}
local HULL = {"#201848", "#6860a0", "#c8c0e0", "#ffffff"}

local wide = ramp(48, DUSK)
local warm, cool, accent = ramp(32, GOLD), ramp(24, CYAN), ramp(24, HULL)
local neon = ramp(16, "#ff2090", "#ffe860", "#ffffff", "#20e0ff", "#6020e0", "#ff2090"):cycle(16)

local function recolour(t, wide_colours, accent_colours)
  wide:at(t):fade(0, wide_colours)
  accent:at(t):fade(0, accent_colours)
end

-- A flash hides each change of part.
for _, t in ipairs{TUNNEL, CHROME, BRICKS, MIRRORS, FLIGHT} do
  palette:at(t - 0.25):fade(0.25, "#fff"):at(t):fade(0.6, "#fff", 0)
end

---------------------------------------------------------------------------------------------------
-- Tools that the parts share.

-- Shows a node or a sky object only from one time to another.
local function during(from, to, thing)
  if from > 0 then thing:disable():at(from):enable() end
  thing:at(to):disable()
  return thing
end

-- Shows one over the sea, where the demo begins and ends.
local function at_sea(thing)
  thing:at(TUNNEL):disable():at(FLIGHT):enable()
  return thing
end

-- Cuts to a new camera. Its verbs apply from the cut.
local function shot(t, options)
  return camera(options or {}):at(t):enable()
end

-- A path round the Z axis, as a function of t.
local function orbit(radius, height, period, phase)
  return function(t)
    local a = TURN * (t / period + phase)
    return radius * sin(a), -radius * cos(a), height
  end
end

local function knot(u)
  local a = TURN * u
  local r = 2 + 0.9 * cos(3 * a)
  return vec(r * cos(2 * a), r * sin(2 * a), 1.1 * sin(3 * a))
end

-- Sweeps a circle along the knot. `paint(ring, side)` may give a face a material of its own.
local function knot_tube(radius, rings, sides, paint)
  local points, normals, uvs, faces = {}, {}, {}, {}
  for ring = 0, rings do
    local centre = knot(ring / rings)
    local ahead = knot((ring + 0.1) / rings) - centre
    local right = ahead:cross{0, 0, 1}:unit()
    local up = right:cross(ahead):unit()
    for side = 0, sides do
      local i, a = #points + 1, TURN * side / sides
      normals[i] = right * cos(a) + up * sin(a)
      points[i], uvs[i] = centre + normals[i] * radius, {side / sides, ring / rings}
      if ring > 0 and side > 0 then
        faces[#faces + 1] = {i, i - sides - 1, i - sides - 2, i - 1, material = paint and paint(ring, side)}
      end
    end
  end
  return mesh{ points = points, normals = normals, uvs = uvs, faces = faces }
end

-- The ship is a handful of stretched octahedra.
local shard = mesh{
  points = { {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -0.4, 0}, {0, 0, 1}, {0, 0, -1} },
  faces = { {1, 2, 5}, {2, 3, 5}, {3, 4, 5}, {4, 1, 5}, {2, 1, 6}, {3, 2, 6}, {4, 3, 6}, {1, 4, 6} },
}
local function ship(parent)
  local body = group{ parent = parent }
  local function piece(colours) return object{ mesh = shard, parent = body, ramp = colours, ambient = 0.4 } end
  piece(accent):scale(0.7, 3.4, 0.45):pos(0, -0.6, 0)
  piece(cool):scale(0.32, 1.3, 0.35):pos(0, 0, 0.3)
  for side = -1, 1, 2 do
    piece(accent):scale(0.7, 2.4, 0.12):angle(-8, 0, -112 * side):pos(0.6 * side, -0.6, 0)
    piece(warm):scale(0.16, 1.7, 0.3):pos(2.5 * side, -1.3, -0.28)
    piece(warm):scale(0.07, 1.4, 0.4):angle(130, 25 * side, 0):pos(0.45 * side, -1.1, 0.3)
    object{ mesh = shard, parent = body, ramp = cool, ambient = 0.85 }
      :angle(0, 0, 180):pos(0.55 * side, -1.7, 0)
      :scale(function(t) return 0.24, 1.6 + 0.3 * sin(50 * t + side), 0.24 end)
  end
  return body
end

-- What a polished ball would show: sky above, a dark horizon, and ground below.
local function chrome(colours)
  local profile = curve{ 0.35, 0.5, 0.75, 1, 0.08, 0.3, 0.6, 0.8, duration = 64 }
  return material{ ramp = colours, shade = "none", environment = texture{ size = 64, ramp = colours, pixel = function(x, y)
    local glint = math.exp(-((x - 20) ^ 2 + (y - 14) ^ 2) / 40)
    return clamp(profile(y + 2 * sin(x / 5)) + glint) * (colours.count - 1)
  end } }
end
local gold, steel = chrome(warm), chrome(cool)

---------------------------------------------------------------------------------------------------
-- The sea: a layered sky, a ring of mountains, and one mirror.

local sea = at_sea(group{ name = "sea" })
do
  -- A wall of sky round the horizon, with a gradient from top to bottom.
  local function band(top, colours)
    local shader = sky.shader{ blend = true, texture = texture{ size = {1, 256}, colors = colours, pixel = function(_, y) return y end } }
    for i = 1, 12 do
      at_sea(sky.face{ shader = shader, vertices = {
        { xyz = {-0.268, 1, -0.02}, st = {0, 0} }, { xyz = {0.268, 1, -0.02}, st = {1, 0} },
        { xyz = {0.268, 1, top}, st = {1, 1} }, { xyz = {-0.268, 1, top}, st = {0, 1} },
      } }:rotate(0, 0, 30 * i))
    end
  end
  local clouds = plasma{ seed = 11, size = 256, grid = 64, levels = 256, roughness = 200,
    colors = {"#180c48", "#1c1058", "#38187c", "#a03898", "#ff88a0"} }
  at_sea(sky.dome{ shader = sky.shader{ texture = clouds, scroll = {0, 1 / LENGTH} }, polys = {8, 24}, s = {0, 4}, t = {0, 6} }:scale(5, 5, 1))
  band(0.4, {"#50188000", "#80209060", "#d03088c0", "#ff6860f8", "#ffc060"})

  local sun = texture{ size = 192, colors = {"#fffce0", "#ffe060", "#ff9040", "#ff3880", "#ff388000"}, pixel = function(x, y)
    local outside = (x - 95.5) ^ 2 + (y - 95.5) ^ 2 > 95 ^ 2
    return (outside or y % 14 < (y - 60) / 14) and 255 or y
  end }
  at_sea(sky.face{ shader = sky.shader{ texture = sun, blend = true } }:rotate(90, 0, 0):translate(0, 4.4, 0.72))

  local points, faces, AROUND = {}, {}, 90
  for i = 0, AROUND do
    local a = TURN * i / AROUND
    local gap = smoothstep(0.1, 0.7, math.min(a, TURN - a)) -- a valley for the sun
    for row = 0, 3 do
      local n, r, jitter = #points + 1, 230 + 28 * row, hash(i % AROUND, row)
      local height = row * gap * (4 + 26 * noise(5 * cos(a), 5 * sin(a), row) ^ 2 + 7 * jitter)
      points[n] = {r * sin(a + jitter / 25), r * cos(a + jitter / 25), height + 0.1}
      if i > 0 and row > 0 then
        faces[#faces + 1] = {n, n - 4, n - 5}
        faces[#faces + 1] = {n, n - 5, n - 1}
      end
    end
  end
  object{ name = "mountains", parent = sea, mesh = mesh{ points = points, faces = faces }, ramp = wide, ambient = 0.05 }
  plane{ name = "water", parent = sea, size = 3000, mirror = true, color = "#201060", mirror_haze = 0.4 }
  light{ parent = sea, kind = "directional", intensity = 0.7 }:pos(-5, -7, 4)
  light{ parent = sea, kind = "directional", intensity = 0.35 }:pos(2, 8, 2)
end

---------------------------------------------------------------------------------------------------
-- The title, in bricks. They burst as the demo begins and gather as it ends, so it loops with no cut.

do
  local LOGO = {
    "#...#.####.#...#.#....#.#...#.####",
    "#...#.#.....#.#..#....#.#...#.#...",
    "#...#.###....#...#....#.#...#.###.",
    ".#.#..#.....#.#..#....#..#.#..#...",
    "..#...####.#...#.####.#...#...####",
  }
  local title = group{ name = "title" }
  title:at(TUNNEL):disable():at(FINALE):enable()
  local dot = brick("dot", function() genPrimBrick(1, 1, 3) end)

  -- Seconds from the loop's seam: below 0 in the finale.
  local function clock(t) return t < FINALE and t or t - LENGTH end

  for row, line in ipairs(LOGO) do
    for column in line:gmatch("()#") do
      local x, z = column - 18, 6.4 - row
      local away = vec(x * 1.5, 70 * hash(column, row, 1) - 45, 4 + 26 * hash(column, row, 2))
      local function burst(t) return ease("in_cubic", (abs(clock(t) - 1.5) - 4.6 - hash(column, row)) / 3.5) end
      object{ mesh = dot, parent = title, ramp = column < 18 and accent or cool, ambient = 0.35 }
        :pos(function(t) return vec(x, 0.7 * sin(TURN * t / 4 - column / 3), z) + away * burst(t) end)
        :angle(function(t) return 90 + 400 * burst(t), 0, 20 * x * burst(t) end)
    end
  end

  local function dolly(t)
    local u = clock(t)
    return 15 * sin((u - 1.5) / 3.2) * (1 - smoothstep(5, 10, u)), -37 + 34 * ease("in_cubic", (u - 4) / 6), 3.2 + (u - 2) ^ 2 / 40
  end
  local lens = shot(0, { name = "title camera", fov = 64 }):pos(dolly):look_at{0, 4, 3.4}
  lens:at(FINALE):enable()
end

---------------------------------------------------------------------------------------------------
-- The tunnel is the inside of a knot. Depth shades its walls, and a cycling ramp runs its lights.

do
  local part = during(TUNNEL, CHROME, group{ name = "tunnel" })
  local SIZE = 22
  recolour(TUNNEL, {"#0c0420", "#301078", "#2060d8", "#30d0f0", "#e0ffff"}, HULL)
  wide:at(TUNNEL + 6):fade(0.5, "#0c0420", "#600850", "#e02850", "#ff9830", "#fff8c0")

  local panels = texture{ size = 64, ramp = wide, pixel = function(x, y)
    local edge = math.max(abs(x - 31.5), abs(y - 31.5))
    return edge > 29 and 47 or edge > 26 and 8 or 14 + edge * 0.6 + 8 * noise(x / 8, y / 8)
  end }
  local lights = {}
  for i = 0, neon.count - 1 do lights[i] = material{ slots = {neon.base + i, 1}, shade = "none", cull = false } end
  local walls = knot_tube(0.3, 240, 12, function(ring, side)
    if (ring + 2 * side) % 24 == 0 then return lights[ring % neon.count] end
  end)
  object{ mesh = walls, parent = part, ramp = wide, texture = panels, texture_scale = {12, 240}, cull = false,
    ambient = 0, fade_distance = 70 }:scale(SIZE)
  light{ parent = part, intensity = 0 }

  local function track(lead)
    return function(t) return knot((t - TUNNEL + lead) / 22) * SIZE + vec(0, 0, 1.6 * sin(2 * (t + lead))) end
  end
  local leader = ship(part):pos(track(0.42)):look_ahead{ bank = 0.5 }
  shot(TUNNEL, { fov = 95 }):pos(function(t) return track(0)(t) + vec(0, 0, 2) end):look_at(leader)
  shot(TUNNEL + 6, { fov = 85 }):pos(function(t) return track(0.75)(t) + vec(0, 0, 2) end):look_at(leader, 20)
  shot(TUNNEL + 9, { fov = curve{ 90, 90, 90, 90, 140, duration = CHROME } }):pos(function(t) return track(0.05)(t) + vec(0, 0, 1.5) end):look_at(leader, -15)
end

---------------------------------------------------------------------------------------------------
-- The same knot from outside, in chrome, before a plasma.

do
  local part = during(CHROME, BRICKS, group{ name = "chrome" })
  recolour(CHROME, {"#0c0420", "#281070", "#a020a0", "#301078", "#0c0420", "#083070", "#10a0c0", "#082860", "#0c0420"}, HULL)
  wide:at(CHROME):cycle(16):at(BRICKS):cycle(0)

  local spin = group{ parent = part }:rot(21, 33, 12)
  object{ mesh = knot_tube(0.42, 160, 14), parent = spin, material = gold }
  local bead = sphere{ parent = part, radius = 0.8, material = steel }
    :scale(function(t) return 1 + 0.25 * (1 - t / beat(1) % 1) ^ 3 end)
  for i = 1, 24 do
    object{ mesh = bead.mesh, parent = part, material = steel }:scale(0.32):pos(function(t)
      local a = TURN * i / 24 + t / 2
      return 4.8 * cos(a), 4.8 * sin(a), 1.2 * sin(3 * a + 2 * t)
    end)
  end

  local plasma_waves = sineplasma{ size = {320, 180}, ramp = wide }
  local function backed(lens)
    plane{ parent = lens, size = {64, 36}, texture = plasma_waves, shade = "none" }:angle(90, 0, 0):pos(0, 40, 0)
    return lens
  end
  local lens = during(CHROME, BRICKS, camera{ parent = part, fov = 70 })
  backed(lens):look_at{0, 0, 0}
  lens:at(CHROME):spline{ {0, -4.2, 1}, {4, -8, 2.5}, {9, -4, 3}, duration = 6 }
  lens:at(CHROME + 6):spline{ {-3, -3, 7}, {-7, -5, 2}, {-3, -9, -2}, {0, -6, 0}, duration = 6 }
end

---------------------------------------------------------------------------------------------------
-- A tower builds itself on a rippling floor of bricks.

do
  local part = during(BRICKS, MIRRORS, group{ name = "bricks" })
  recolour(BRICKS, PINK, LIME)
  local colours = {warm, wide, cool, accent}
  local square = brick("brick2x2", function() genPrimBrick(2, 2, 6) end)
  local long = brick("brick2x4", function() genPrimBrick(4, 2, 3) end)

  -- Bricks at one distance from the middle rise together, so they share a group.
  local rings = {}
  for x = -13, 13 do
    for y = -13, 13 do
      local r = floor(math.sqrt(x * x + y * y) + 0.5)
      if r <= 13 then
        rings[r] = rings[r] or group{ parent = part }:pos(function(t)
          return 0, 0, -2.4 + smoothstep(3, 7, r) * 1.1 * sin(r * 0.7 - TURN * t / beat(4))
        end)
        object{ mesh = square, parent = rings[r], ramp = colours[floor(r / 2) % 4 + 1] }:pos(2 * x - 1, 2 * y - 1, 0)
      end
    end
  end

  local spire = group{ parent = part }:rot(0, 0, -20)
  for level = 0, 15 do
    for arm = 0, 3 do
      local lands = BRICKS + (level - 3 + arm / 4) * beat(1.5)
      local spoke = group{ parent = spire }:angle(0, 0, 90 * arm + 14 * level)
      during(math.max(lands - 1, BRICKS), MIRRORS, object{ mesh = long, parent = spoke, ramp = colours[arm + 1] })
        :pos(function(t) return -2, 3.2 - level / 12, 1.2 * level + 12 * (1 - ease("out_bounce", t - lands + 1)) end)
    end
  end

  light{ parent = part, kind = "directional", intensity = 0.65 }:pos(-3, -4, 6)
  light{ parent = part, kind = "directional", intensity = 0.3 }:pos(5, 2, 1)
  shot(BRICKS, { fov = 70 }):pos(orbit(19, 11, 30, 0)):look_at{0, 0, 1}
  shot(BRICKS + 5, { fov = 80 }):pos(orbit(4, 27, -14, 0)):look_at{0, 0, 0}
  shot(BRICKS + 9, { fov = 80 }):spline{ {-20, -8, 4}, {-10, -22, 10}, {14, -26, 19}, duration = 5 }:look_at({0, 0, 7}, 6)
end

---------------------------------------------------------------------------------------------------
-- Mirrors, in a nebula.

do
  local part = during(MIRRORS, FLIGHT, group{ name = "mirrors" })
  recolour(MIRRORS, DUSK, HULL)
  local gas = plasma{ seed = 5, size = 256, grid = 64, levels = 256, roughness = 260,
    colors = {"#0c0420", "#0c0420", "#180c48", "#38187c", "#a03898", "#ff88a0"} }
  during(BRICKS, FLIGHT, sky.dome{ shader = gas, polys = {8, 16}, s = {0, 2}, t = {0, 2} })
  during(BRICKS, FLIGHT, sky.dome{ shader = gas, polys = {8, 16}, s = {0, 2}, t = {0, 2} }:scale(1, 1, -1))

  object{ mesh = shard, parent = part, mirror = true, color = "#70a0ff", mirror_haze = 0.25 }:scale(3.4, 3.4, 4.2):rot(0, 0, 20)
  for i, finish in ipairs{gold, steel} do
    local hoop = group{ parent = part }:angle(30 * i - 45, 20, 0):rot(0, 0, 12 * i)
    for k = 1, 20 do
      local a = TURN * k / 20
      sphere{ parent = hoop, radius = 0.5, segments = 16, material = finish }
        :pos(function(t) return (3.6 + 1.4 * i) * cos(a + t / i), (3.6 + 1.4 * i) * sin(a + t / i), 0 end)
    end
  end
  light{ parent = part, kind = "directional", intensity = 0.7 }:pos(-3, -4, 6)
  shot(MIRRORS, { fov = 70 }):pos(orbit(14, 3, 24, 0)):look_at{0, 0, 0}
end

---------------------------------------------------------------------------------------------------
-- Three ships race over the sea, through gates that stand on their spline.

do
  local part = during(FLIGHT, FINALE, group{ name = "flight" })
  local course = curve{ {-150, -90, 7}, {-70, -110, 5}, {-10, -70, 10}, {40, -90, 6}, {70, -30, 12}, {20, 10, 6}, {-10, 70, 6}, {0, 170, 22}, duration = 14 }
  local function racer(delay, x, z)
    local path = group{ parent = part }:pos(function(t) return course(t - FLIGHT + 0.9 - delay) end):look_ahead{ bank = 0.3 }
    ship(path):pos(x, 0, z)
    return path
  end
  local leader = racer(0, 0, 0)
  racer(0.16, -3.6, 0.6)
  racer(0.26, 3.6, -0.4)
  for i = 1, 16 do
    local gate = group{ parent = part }:pos(course(i * 0.8)):look_at{course(i * 0.8 + 0.01)}
    torus{ parent = gate, radius = 9.5, tube = 0.6, segments = {40, 8}, material = gold }:angle(90, 0, 0)
  end
  local function behind(delay, offset)
    return function(t) return vec(course(t - FLIGHT + 0.9 - delay)) + offset end
  end
  shot(FLIGHT, { fov = 75 }):pos(behind(0.55, vec(0, 0, 2.5))):look_at(leader)
  shot(FLIGHT + 4, { fov = 70 }):pos(behind(-0.25, vec(0, 0, 2))):look_at(leader)
  shot(FLIGHT + 8, { fov = 75 }):pos(behind(0.6, vec(0, 0, 2))):look_at(leader)
end

---------------------------------------------------------------------------------------------------
-- Captions type themselves out.

local CAPTIONS = {
  { 0, "edit  -  save  -  see" },
  { TUNNEL, "ship:pos(track):look_ahead{ bank = 0.5 }" },
  { CHROME, "sineplasma{ ramp = wide:cycle(16) }" },
  { BRICKS, "genPrimBrick(4, 2, 3)" },
  { MIRRORS, "object{ mesh = gem, mirror = true }" },
  { FLIGHT, "shot(t):look_at(leader)" },
}
frame(function(t, screen)
  for _, caption in ipairs(CAPTIONS) do
    local age = t - caption[1]
    if age >= 0 and age < 6 then
      screen:text(caption[2]:sub(1, floor(age * 30)), 16, screen.height - 30, "#fff", { shadow = 0 })
    end
  end
end)
