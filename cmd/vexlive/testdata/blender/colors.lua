-- Squares in a row, each with a material of its own. blender_test.go lists their colours.
local function plain(color) return texture{ size = 4, pixel = function() return color end } end
local holed = texture{ size = 8, pixel = function(x) return x < 6 and "#60e0a0" or "#0000" end }

for i, options in ipairs{
  { name = "plain", color = "#804020" },
  { name = "dark", color = "#010307" },
  { name = "unlit", color = "#2060c0", shade = "none" },
  { name = "glow", color = "#400000", ambient = "#006080" },
  { name = "glass", color = "#ff8000", transparent = 1 },
  { name = "picture", texture = plain "#c86432" },
  { name = "tinted", texture = plain "#c86432", color = "#80ff80" },
  { name = "lamp", texture = plain "#3296c8", shade = "none" },
  { name = "cutout", texture = holed, cutout = true },
  { name = "mirrored", color = "#20a040" },
} do
  options.size = 1
  plane(options):pos(i - 0.5, 0, 0):scale(options.name == "mirrored" and -1 or 1, 1, 1)
end
