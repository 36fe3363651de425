-- The methods of textures and screens, for compiled code. A picture's pixel is one word:
-- alpha or a slot, and then r, g and b.

local band, rshift, floor = bit.band, bit.rshift, math.floor

local function channels(word)
  return band(rshift(word, 16), 255), band(rshift(word, 8), 255), band(word, 255)
end

function get_rgb(self, x, y)
  return channels(self.words(x, y))
end

function get_slot(self, x, y)
  return rshift(self.words(x, y), 24)
end

function get_rgba(self, x, y)
  local word = self.words(x, y)
  local r, g, b = channels(word)
  return r, g, b, rshift(word, 24)
end

-- These read as many planes of numbers as their names say.

function get_1(self, x, y)
  return self.plane1(x, y)
end

function get_2(self, x, y)
  return self.plane1(x, y), self.plane2(x, y)
end

function get_3(self, x, y)
  return self.plane1(x, y), self.plane2(x, y), self.plane3(x, y)
end

function get_4(self, x, y)
  return self.plane1(x, y), self.plane2(x, y), self.plane3(x, y), self.plane4(x, y)
end

local function between(top_left, top_right, bottom_left, bottom_right, across, down)
  local top = top_left + (top_right - top_left) * across
  local bottom = bottom_left + (bottom_right - bottom_left) * across
  return top + (bottom - top) * down
end

function sample(self, u, v)
  local x, y = u * self.width - 0.5, v * self.height - 0.5
  local left, top = floor(x), floor(y)
  local across, down = x - left, y - top
  local count, a1, a2, a3, a4 = numbers(self:get(left, top))
  local _, b1, b2, b3, b4 = numbers(self:get(left + 1, top))
  local _, c1, c2, c3, c4 = numbers(self:get(left, top + 1))
  local _, d1, d2, d3, d4 = numbers(self:get(left + 1, top + 1))
  local first = between(a1, b1, c1, d1, across, down)
  if count == 1 then return first end
  local second = between(a2, b2, c2, d2, across, down)
  if count == 2 then return first, second end
  local third = between(a3, b3, c3, d3, across, down)
  if count == 3 then return first, second, third end
  return first, second, third, between(a4, b4, c4, d4, across, down)
end

function screen_depth(self, x, y)
  return 1 / self.nearness(x, y)
end

-- A lens has a row for each of these vectors.
local EYE, FORWARD, CORNER, RIGHT, DOWN = 0, 1, 2, 3, 4

local function lens_vector(screen, row)
  return vec(screen.lens(0, row), screen.lens(1, row), screen.lens(2, row))
end

function screen_forward(self)
  return lens_vector(self, FORWARD)
end

function screen_ray(self, x, y)
  x = math.min(self.width - 1, math.max(0, floor(x)))
  y = math.min(self.height - 1, math.max(0, floor(y)))
  local way = lens_vector(self, CORNER) + lens_vector(self, RIGHT) * x + lens_vector(self, DOWN) * y
  return lens_vector(self, EYE), way:unit()
end

-- These stand in for what cannot be read.

function get_without_feedback()
  error("screen.last needs feedback = true in its effect")
end

function get_sine_plasma()
  error("a sine plasma changes with time, so get cannot read it; make a buffer instead")
end

function get_from_other_part()
  error("this buffer or view belongs to another part; make it outside any part to share it")
end
