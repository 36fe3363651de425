-- Two scrolling passes, the second blended, over the whole picture.
sky.cube{ shader = sky.shader{
  { texture = plasma{ seed = 1, size = 256, colors = {"#204080", "#ffffff"} }, scroll = {0.02, 0} },
  { texture = plasma{ seed = 2, size = 256, colors = {"#fff0", "#fdbf"} }, scroll = {0.03, 0.05}, blend = true },
} }
camera{ fov = 80 }:rot(0, 0, 10)
