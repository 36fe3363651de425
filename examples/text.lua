-- 2D over the scene: copper bars, a sine scroller, and a label that follows an object.
scene{ length = 16, background = "#0a0620" }
local MESSAGE = "EVERY FRAME IS A FUNCTION OF T ... SO SCRUB IT, LOOP IT, RECORD IT ... "

local copper = ramp(32, "#300828", "#b01830", "#ff8020")
local ice = ramp(32, "#101050", "#1848c0", "#30b0ff")
local rainbow = ramp(60, "#f44", "#fd3", "#4f6", "#3df", "#a6f", "#f44"):cycle(30)

stars{ count = 3000 }:setspeed(-0.25)
sphere{ radius = 1, segments = {10, 6}, shade = "flat", ramp = ice }:angle(20, 20, 0):rot(0, 0, 45)
local moon = cube{ size = 0.5, ramp = copper }:rot(90, 45, 0):pos(function(t)
  local a = t * math.pi / 4
  return 3.4 * math.cos(a), 0, 1.6 * math.sin(a)
end)

-- A bar is a stack of lines that run up a ramp and down again. A number is a palette slot.
local function bar(screen, y, colors)
  for i = 0, 19 do
    screen:rect(0, y + i, screen.width, 1, colors.base + (colors.count - 1) * math.sin(math.pi * i / 20))
  end
end

frame(function(t, screen)
  for i = 1, 6 do bar(screen, 56 + 46 * math.sin(t * math.pi / 2 + i * 0.55), i % 2 == 0 and ice or copper) end
  screen:text("HELLO, WORLD", screen.width / 2, 30, "#fff", { scale = 5, align = "center", shadow = "#000" })
end)

-- `project` turns a place in the world into a pixel.
frame(function(t, screen)
  local place = vec(moon:position(t))
  local x, y = screen:project(place)
  if not (x and y) then return end
  screen:circle(x, y, 32, "#8f8", false)
  screen:line(x + 23, y - 23, x + 40, y - 40, "#8f8")
  screen:text(("%.1f away"):format(place:length()), x + 44, y - 50, "#8f8", { shadow = "#000" })
end)

frame(function(t, screen)
  local WIDTH = 32 -- of a letter at scale 4
  local scrolled = t / 16 * #MESSAGE
  for i = math.floor(scrolled), scrolled + screen.width / WIDTH do
    local x, n = (i - scrolled) * WIDTH, i % #MESSAGE + 1
    local y = screen.height - 110 + 30 * math.sin(x / 80 + t * math.pi)
    screen:text(MESSAGE:sub(n, n), x, y, rainbow.base + x / 12 % rainbow.count, { scale = 4, shadow = "#000" })
  end
end)
