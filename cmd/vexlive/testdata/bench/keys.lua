-- One cube with many keys, over two seconds.
local count = knob("count", 10000, 1, 1000000)
local box = cube{}
for i = 0, count - 1 do
  box:at(2 * i / count):move(math.sin(i), 0, math.cos(i))
end
