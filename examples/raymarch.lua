-- A raymarched blob among meshes. Each ray stops at the mesh in its pixel, so either can hide the other.
scene{ size = {640, 360}, length = 2 * math.pi }
local sin, min, max = math.sin, math.min, math.max

camera{ fov = 55 }:pos(function(t) return 9 * sin(t), -9 * math.cos(t), 2.5 end):look_at(0, 0, 0)
torus{ radius = 2.2, tube = 0.16, color = "#50d0ff" }:angle(25, 0, 0)
for i = 1, 6 do
  cube{ size = 0.6, color = "#d0e8ff" }:pos(3.2 * sin(i * math.pi / 3), 3.2 * math.cos(i * math.pi / 3), 0):rot(57.3, 0, 114.6)
end

effect{ behind = true, pixel = function(t, x, y, screen)
  local _, way = screen:ray(x, y)
  return lerp("#482060", "#080818", smoothstep(-0.55, 0.05, way.z))
end }

local function blend(a, b)
  local overlap = max(0.9 - math.abs(a - b), 0)
  return min(a, b) - overlap * overlap / 3.6
end

local function distance(p, t)
  local body = p:length() - 1.1 + 0.07 * sin(4 * p.x + 2 * t) * sin(4 * p.y) * sin(4 * p.z + 3 * t)
  local first = (p - vec(2.2 * sin(2 * t), 0, 0.7 * math.cos(t))):length() - 0.6
  local second = (p - vec(0, 2 * sin(t + 1), 1.5 * sin(2 * t + 2))):length() - 0.5
  return blend(blend(body, first), second)
end

effect{ pixel = function(t, x, y, screen)
  local eye, way = screen:ray(x, y)
  local farthest = min(screen:depth(x, y) / way:dot(screen:forward()), 13)
  local along = 6
  for _ = 1, 40 do
    if along > farthest then return end
    local p = eye + way * along
    local d = distance(p, t)
    if d < 0.005 then
      local normal = vec(distance(p + vec(0.01, 0, 0), t) - d, distance(p + vec(0, 0.01, 0), t) - d, distance(p + vec(0, 0, 0.01), t) - d):unit()
      local light = max(normal:dot((vec(0, 0, 1) - way):unit()), 0)
      local rim = (1 + normal:dot(way)) ^ 3
      return lerp("#500828", "#ff8828", light * light) + vec(90, 60, 160) * rim + 180 * light ^ 40
    end
    along = along + d
  end
end }
