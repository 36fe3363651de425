-- These turn what a script's pixel function returns into a slot, so that this work is compiled too.
-- The results are as effect.Program says.

local min, max, floor = math.min, math.max, math.floor

local LEAVE, NO_COLOR = -1, -1

-- hold makes NaN into 0.
local function hold(value, high)
  return min(high, max(0, value))
end

-- threshold runs evenly from 0 to 1 over each 8 by 8 of the pixels that are worked out.
local function threshold(options, x, y)
  return options.thresholds(x / options.scale, y / options.scale)
end

local function nearest_slot(options, x, y, r, g, b)
  local offset = 0.5
  if options.dithers_colors then
    local noise = options.noise(x / options.scale, y / options.scale)
    r, g, b = r + bit.rshift(noise, 16), g + bit.band(bit.rshift(noise, 8), 255), b + bit.band(noise, 255)
    offset = offset - 128
  end
  local red, green = floor(hold((r + offset) * 0.25, 63)), floor(hold((g + offset) * 0.25, 63))
  return options.slots((b + offset) * 0.25, red * 64 + green)
end

-- Feedback rounds up and down by turns. Otherwise a slow fade would stop short of black.
local function rounding(options, t)
  if not options.has_feedback then return 0.5 end
  local GOLDEN_RATIO = 1.618034
  return 0.02 + 0.96 * (t * 60 * GOLDEN_RATIO % 1)
end

local function finish_color(options, t, x, y, r, g, b)
  r, g, b = hold(r, 255), hold(g, 255), hold(b, 255)
  local up = rounding(options, t)
  return nearest_slot(options, x, y, r, g, b), floor(r + up) * 65536 + floor(g + up) * 256 + floor(b + up)
end

local function finish_over(options, t, x, y, screen, r, g, b, alpha)
  local share = hold(alpha, 255) / 255
  if share == 0 then return LEAVE, NO_COLOR end
  local under_r, under_g, under_b = screen:get(x, y)
  return finish_color(options, t, x, y,
    under_r + (hold(r, 255) - under_r) * share,
    under_g + (hold(g, 255) - under_g) * share,
    under_b + (hold(b, 255) - under_b) * share)
end

-- index_of gives a number's place in the ramp or among the colours, or else its raw slot.
local function index_of(options, x, y, value)
  if options.dithers_numbers then value = value + threshold(options, x, y) end
  if options.is_raw then return floor(value) % 256 end
  return hold(value, options.last)
end

local function finish_number(options, t, x, y, screen, value)
  if options.gradient == nil then
    local index = index_of(options, x, y, value)
    if options.is_raw then return index, NO_COLOR end
    return floor(index) + options.base, NO_COLOR
  end
  if options.has_alpha then
    return finish_over(options, t, x, y, screen, options.gradient:get(index_of(options, x, y, value), 0))
  end
  if options.dithers_numbers then
    local r, g, b = options.gradient:get(index_of(options, x, y, value), 0)
    return finish_color(options, t, x, y, r, g, b)
  end
  return options.places(value, 0), NO_COLOR
end

local WRONG_RESULTS = "a pixel function returns a number, a colour, r, g, b with or without alpha, or nothing"

-- This goes by types and not by a count, since the compiler then drops each way that no pixel can take.
-- An effect that never gives alpha thus never reads the screen.
function finish_effect(pixel, t, x, y, screen, options)
  local first, second, third, fourth = pixel(t, x, y, screen)
  if not first then return LEAVE, NO_COLOR end
  first = first or error(WRONG_RESULTS)  -- which tells the compiler that it is not nil
  if type(first) ~= "number" then
    local count, r, g, b, alpha = numbers(first, second)
    if count == 3 then return finish_color(options, t, x, y, r, g, b) end
    return finish_over(options, t, x, y, screen, r, g, b, alpha)
  end
  if not second then return finish_number(options, t, x, y, screen, first) end
  if not third then error(WRONG_RESULTS) end
  if not fourth then return finish_color(options, t, x, y, first, second, third) end
  return finish_over(options, t, x, y, screen, first, second, third, fourth)
end

function finish_transition(pixel, u, x, y, screen)
  local count, share = numbers(pixel(u, x, y, screen))
  if count > 1 then error("a transition's function returns one number: the new part's share, from 0 to 1") end
  return hold(share, 1) * 255 + 0.5
end

-- A NaN that is kept would spread to every pixel, and outlast the save that mends it.
local function kept(value)
  return value == value and value or 0
end

local CLEAR_TEXEL = 0

local function buffer_texel(options, x, y, first, second, third, alpha)
  if not options.is_in_color then return index_of(options, x, y, first) end
  if options.has_alpha and alpha < 128 then return CLEAR_TEXEL end
  return nearest_slot(options, x, y, hold(first, 255), hold(second, 255), hold(third, 255))
end

local function step_buffer(pixel, t, x, y, last, options)
  local count, first, second, third, fourth = numbers(pixel(t, x, y, last))
  if count > 4 then error("a buffer's function returns at most four numbers") end
  if count > options.planes then
    error("this buffer's function returns more numbers than at its first step; return as many each time")
  end
  if count == 0 then
    local _, old_first, old_second, old_third, old_fourth = numbers(last:get(x, y))
    return old_first, old_second, old_third, old_fourth
  end
  if options.has_alpha and count == 3 then fourth = 255 end
  return kept(first), kept(second), kept(third), kept(fourth)
end

function finish_buffer(pixel, t, x, y, last, options)
  local first, second, third, fourth = step_buffer(pixel, t, x, y, last, options)
  return buffer_texel(options, x, y, first, second, third, fourth), first, second, third, fourth
end
