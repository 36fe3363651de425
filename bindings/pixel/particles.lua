-- This turns what a script's place returns into the results that engine.Particles names.

local min, max, floor = math.min, math.max, math.floor

local NONE = -1

local WRONG_RESULTS = "place returns x, y, z or a vec, then perhaps a size, and then perhaps a colour, r, g, b or an index"

-- level makes NaN into 0.
local function level(value)
  return floor(min(255, max(0, value)))
end

local function packed(r, g, b)
  return level(r + 0.5) * 65536 + level(g + 0.5) * 256 + level(b + 0.5)
end

-- tint gives an index and a colour.
local function tint(options, i, first, second, third)
  if not first then
    if options.has_colors then return level((i - 0.5) * 256 / options.count), NONE end
    return NONE, NONE
  end
  first = first or error(WRONG_RESULTS)  -- which tells the compiler that it is not nil
  if type(first) ~= "number" then
    local _, r, g, b = numbers(first)
    return NONE, packed(r, g, b)
  end
  if second then
    if not third then error(WRONG_RESULTS) end
    return NONE, packed(first, second, third)
  end
  if not options.has_indices then
    error("place returns an index after the size, so particles needs ramp, colors or slots; or return r, g, b")
  end
  return level(first), NONE
end

local function finish(options, i, x, y, z, size, first, second, third)
  if not y or not z then error(WRONG_RESULTS) end
  local index, color = tint(options, i, first, second, third)
  return x, y, z, size or options.size, index, color
end

function finish_particle(place, t, i, options)
  local a, b, c, d, e, f, g = place(t, i)
  if not a then return 0, 0, 0, 0, NONE, NONE end
  a = a or error(WRONG_RESULTS)
  if type(a) == "number" then return finish(options, i, a, b, c, d, e, f, g) end
  local _, x, y, z = numbers(a)
  return finish(options, i, x, y, z, b, c, d, e)
end
