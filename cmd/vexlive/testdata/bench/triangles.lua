-- One smooth torus.
local across = math.floor(math.sqrt(knob("count", 1000000, 100, 4000000) / 4) + 0.5)
torus{ radius = 2.5, tube = 1, segments = {2 * across, across}, color = "#ffa040" }:rot(60, 0, 120)
