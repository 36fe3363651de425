-- A demo in four parts, each in a module of its own, with its own clock and its own 256 slots.
-- Reorder the parts, or play one alone with `--part ocean`.
scene{ size = {640, 360}, bpm = 120 }

local parts = {
  part{ name = "furnace", length = beat(16), ambient = 0, build = require "parts.furnace" },
  part{ name = "ocean", length = beat(16), ambient = 0.1, enter = { "fade", beat(4) }, build = require "parts.ocean" },
  part{ name = "garden", length = beat(16), ambient = 0.05, enter = { "wipe", beat(2) }, build = require "parts.garden" },
  part{ name = "nebula", length = beat(16), ambient = 0.05, enter = { "dissolve", beat(3) }, build = require "parts.nebula" },
}

-- What is made outside any part is in all of them, on the whole scene's clock.
frame(function(t, screen)
  local width = screen.width / #parts
  for i, p in ipairs(parts) do
    local x, y = (i - 1) * width + 8, screen.height - 10
    screen:text(p.name, x, y - 18, "#fff", { shadow = "#000" })
    screen:rect(x, y, width - 16, 3, "#000")
    screen:rect(x, y, (width - 16) * clamp((t - p.start) / p.length), 3, "#fff")
  end
end)
