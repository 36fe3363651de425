-- Run `vexlive main.lua`, change anything here, and save: the picture follows.
scene{ length = 16, bpm = 120, background = "#0a0618" }

local fire = ramp(64, "#200010", "#e03818", "#ffb030", "#ffffe0")

torus{ name = "ring", radius = 2.2, tube = knob("tube", 0.7, 0.1, 1.5), ramp = fire, segments = {64, 32} }
  :angle(60, 0, 0):rot(22.5, 45, 0)

for i = 1, 12 do
  cube{ size = 0.6, color = lerp("#30c0ff", "#c060ff", i % 3 / 2) }
    :rot(90, 0, 45)
    :pos(function(t)
      local a = (t / 8 + i / 12) * 2 * math.pi
      return 4.2 * math.cos(a), 3 * math.sin(a), 1.6 * math.sin(2 * a)
    end)
end

stars{ count = 3000 }:setspeed(-0.125)
fire:at(beat(12)):fade(beat(4), "#001020", "#1060e0", "#40f0d0", "#ffffff")
fire:at(beat(28)):fade(beat(4), "#200010", "#e03818", "#ffb030", "#ffffe0")
