-- Palette cycling: every pixel stands still, and only the colours of its slot move.
scene{ length = 16 }
local WIDTH, HEIGHT, TURN = 320, 240, 2 * math.pi

-- A ramp that ends as it begins cycles with no seam. The speed is in slots a second.
local petals = ramp(135, "#200840", "#c02080", "#ff8030", "#fff0a0", "#ff8030", "#c02080", "#200840"):cycle(67.5)
local rays = ramp(120, "#081030", "#104090", "#20c0d0", "#104090", "#081030"):cycle(-60)

-- A fade changes the colours while they go on cycling.
petals:at(6):fade(2, "#082830", "#109060", "#a0e040", "#ffffe0", "#a0e040", "#109060", "#082830")
petals:at(14):fade(2, "#200840", "#c02080", "#ff8030", "#fff0a0", "#ff8030", "#c02080", "#200840")

local function slot(colors, u) return colors.base + math.floor(u % 1 * colors.count) end

-- The picture is made once. With no `ramp` or `colors`, a number is a raw slot.
local flower = texture{ size = {WIDTH, HEIGHT}, pixel = function(x, y)
  local dx, dy = x - WIDTH / 2 + 0.5, y - HEIGHT / 2 + 0.5
  local r, a = math.sqrt(dx * dx + dy * dy), math.atan2(dy, dx)
  local edge = 72 + 30 * math.abs(math.cos(4 * a))
  if r < edge then return slot(petals, 2.5 * (r / edge) ^ 0.8 + a / TURN) end
  return slot(rays, 8 * a / TURN + 3 * math.log(r / edge))
end }

frame(function(_, screen)
  screen:sprite(flower, 0, 0, { scale = screen.width / WIDTH })

  -- The 256 slots themselves.
  local step = screen.width / 256
  for i = 0, 255 do screen:rect(i * step, screen.height - 16, step + 1, 16, i) end
end)
