-- A sunflower's spiral of blooms, each of which opens in its turn.
return function()
  local ground = ramp(64, "#001408", "#186020", "#b0e060")
  local petals = {
    ramp(60, "#300020", "#f03890", "#fff0f8"),
    ramp(60, "#402000", "#ffb010", "#ffffe0"),
    ramp(60, "#100840", "#7060ff", "#f0f0ff"),
  }

  plane{ size = 60, shade = "none", texture = plasma{ seed = 3, ramp = ground }, texture_scale = 3 }

  local bloom = sphere{ radius = 0.6, segments = {16, 8} }:disable().mesh
  for i = 1, 90 do
    local angle, reach = math.rad(137.5) * i, 0.72 * math.sqrt(i)
    -- Each part has its own random numbers, so the others can be changed freely.
    local size = 0.8 + 0.3 * math.random()
    object{ mesh = bloom, ramp = petals[i % 3 + 1] }
      :scale(function(t) return size * ease("out_elastic", (t + 0.8 - i / 30) / 1.5) end)
      :pos(function(t)
        return reach * math.cos(angle), reach * math.sin(angle), 1 + 0.5 * math.sin(3 * t - reach)
      end)
  end

  camera{}:pos(function(t) return 11 * math.sin(t / 4), -11 * math.cos(t / 4), 11 end):look_at(0, 0, 0)
end
