-- Bricks for the brick formats. Every release must be able to run this.
brick("plate2x4", function() genPrimBrick(2, 4, 1) end)
brick("wedge", function()
  genBottom("1 0 0", "0 0 0", "0 2 0", "1 2 0")
  genSlope("0 0 0", "1 0 0", "1 2 3", "0 2 3")
  genSide("0 2 3", "1 2 3", "1 2 0", "0 2 0")
  genQuad("0 0 0", "0 2 3", "0 2 0", "0 2 0")
  genQuad("1 0 0", "1 2 0", "1 2 3", "1 2 3")
end)
