-- Fire: at each step a pixel of a buffer takes the heat from below it, and cools a little.
scene{ size = {640, 360}, length = 4 }
local WIDTH, HEIGHT = 160, 90

local flames = ramp(200, "#000", "#300408", "#a01808", "#f06010", "#ffb830", "#fff0a0", "#fff")

local heat = buffer{ size = {WIDTH, HEIGHT}, ramp = flames, pixel = function(t, x, y, last)
  if y >= HEIGHT - 2 then return 60 + 260 * noise(x / 9, 3 * t) end
  local swirl = noise(x / 11, (y + 70 * t) / 14)
  local from = x + 0.5 + 3 * (swirl - 0.5)
  local below = last:sample(from / WIDTH, (y + 2) / HEIGHT)
  return math.max(below - 20 * swirl ^ 3 - 0.6, 0)
end }

effect{ ramp = flames, dither = true, pixel = function(t, x, y, screen)
  -- A texture wraps, so the top and bottom rows are kept from blending.
  return heat:sample(x / screen.width, lerp(1 / HEIGHT, 1 - 2 / HEIGHT, y / screen.height))
end }
