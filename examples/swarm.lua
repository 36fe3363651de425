-- A galaxy of 40,000 dots, with a ring of lit rocks: each is placed by a function of t and its number.
scene{ size = {640, 360}, background = "#02030a" }
local sin, cos, pi = math.sin, math.cos, math.pi

camera{ fov = 55 }:pos(function(t) return 11 * sin(t / 9), -11 * cos(t / 9), 4.5 + 2 * sin(t / 3) end):look_at(0, 0, -0.6)
sphere{ radius = 0.55, color = "#ffe9b0", ambient = 0.75 }

particles{ count = 40000, colors = { "#fff2c8", "#ffa54a", "#e0468c", "#5a48d8", "#123c78" }, place = function(t, i)
  local out = hash(i) ^ 1.3                          -- from the core, 0, to the rim, 1
  local radius = 0.7 + 5.5 * out
  local stray = (hash(i, 1) - 0.5) ^ 3 * 8           -- most keep close to their arm
  local turn = i % 3 * 2 * pi / 3 - 4.5 * out + stray + t / 3
  local height = (hash(i, 2) - 0.5) * 0.5 * (1 - out) + 0.45 * out * sin(2 * turn - t)
  local size = 0.02 + 0.07 * hash(i, 3) ^ 40
  return radius * cos(turn), radius * sin(turn), height, size, 210 * out + 70 * math.abs(stray)
end }

local rock = sphere{ radius = 1, segments = {5, 3} }:disable().mesh
particles{ count = 240, mesh = rock, shade = "flat", place = function(t, i)
  local turn, radius = i * 2 * pi / 240 - t / 2, 2.6 + 0.6 * hash(i)
  return radius * cos(turn), radius * sin(turn), 0.3 * hash(i, 1), 0.03 + 0.1 * hash(i, 2) ^ 3, lerp("#4fd8c8", "#e8fff8", hash(i, 3))
end }:angle(0, 35, 0):rot(0, 0, 12)
