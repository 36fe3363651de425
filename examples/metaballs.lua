-- Metaballs: `before` moves the balls in plain Lua, and each pixel adds up their fields.
scene{ size = {640, 360}, length = 4 * math.pi }

local balls = {}
for i = 1, 7 do balls[i] = { x = 0, y = 0, size = 0.006 + 0.012 * hash(i), color = hsv(300 + 24 * i, 0.85) } end

local function move(t)
  for i, ball in ipairs(balls) do
    ball.x = 0.62 * math.sin(t / 2 * (1 + i % 3) + 2.4 * i)
    ball.y = 0.3 * math.cos(t / 2 * (1 + i % 2) + 1.3 * i)
  end
end

effect{ before = move, pixel = function(t, x, y, screen)
  local u, v = (x - screen.width / 2) / screen.height, y / screen.height - 0.5
  local field, color, slope = 0, vec(0, 0, 0), vec(0, 0, 0)
  for _, ball in ipairs(balls) do
    local away = vec(u - ball.x, v - ball.y, 0)
    local nearness = 1 / (away:dot(away) + 0.002)
    local pull = ball.size * nearness
    field, color, slope = field + pull, color + ball.color * pull, slope + away * (pull * nearness)
  end
  color = color / field

  -- The skin lies where the field is 1. Its slope gives a normal to light.
  local normal = (slope / (field * field) + vec(0, 0, 0.3 + 4 * math.sqrt(math.max(1 - 1 / field, 0)))):unit()
  local light = math.max(normal:dot(vec(-0.4, -0.55, 0.73)), 0)
  local skin = color * (0.25 + 0.8 * light) + 200 * light ^ 24
  return lerp(vec(8, 6, 24) + color * (0.3 * field * field), skin, smoothstep(0.98, 1.02, field))
end }
