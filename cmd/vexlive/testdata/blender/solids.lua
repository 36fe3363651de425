-- Closed shapes. Those made of boxes have their volume, in grid units, after a "-" in their names.
local parts = require "vex.bricks"

for _, part in ipairs{
  parts.brick(2, 4), parts.brick(3, 3), parts.plate(1, 1), parts.tile(2, 2), parts.corner(3, 4),
  parts.slope(2, 3), parts.inverted_slope(2, 3), parts.ridge(2, 2), parts.wedge(3, 6),
  parts.outer_corner_slope(3, 3), parts.inner_corner_slope(3, 3), parts.arch(6, 1, 6),
  parts.round(1), parts.round(4), parts.cone(2), parts.cone(4, 6, { top = 2 }), parts.stairs(2, 4),
} do
  object{ mesh = part, name = part.name }
end

local function boxes(name, list)
  return object{ name = name, mesh = brick(name, function()
    for _, b in ipairs(list) do genPrimBrick(b[1], b[2], b[3], { b[4], b[5], b[6] }) end
  end) }
end

boxes("stack-8", { { 2, 2, 1, 0, 0, 0 }, { 2, 2, 1, 0, 0, 1 } })
boxes("wall-3.6", { { 2, 1, 1, 0, 0, 0 }, { 2, 0.1, 8, 0, 0.45, 1 } })
boxes("cross-15", { { 3, 1, 3, 0, 1, 0 }, { 1, 3, 3, 1, 0, 0 } }):scale(-1, 1, 1)
boxes("diagonal-3", { { 1, 1, 1, 0, 0, 0 }, { 1, 1, 1, 1, 1, 0 }, { 1, 1, 1, 2, 2, 1 } })
boxes("sandwich-10", { { 2, 2, 1, 0, 0, 0 }, { 1, 1, 1, 0, 0, 1 }, { 1, 1, 1, 1, 1, 1 }, { 2, 2, 1, 0, 0, 2 } })

cube{ name = "cube" }
sphere{ name = "sphere" }:scale(1, 1, -1)
torus{ name = "torus" }
cylinder{ name = "cylinder" }
cone{ name = "cone" }
