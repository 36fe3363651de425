package pixel

import (
	"testing"
)

var workloads = map[string]string{
	"waves": `local u, v = x / 45, y / 45
		return 31.5 + 7.8 * (math.sin(u + t + math.sin(1.3 * v - t + 0.2 * u)) + math.sin(0.7 * (u + v) - t)
			+ math.sin(2 * math.sqrt((u - 7) ^ 2 + (v - 4) ^ 2) - t) + math.sin(0.1 * u * v + t))`,
	"escape": `local re, im, count = (2 * x - 640) / 360, (2 * y - 360) / 360, 0
		while count < 63 and re * re + im * im < 4 do
			re, im, count = re * re - im * im - 0.8, 2 * re * im + 0.176 + t, count + 1
		end
		return count`,
	"rays": `local function unit(v) return v * (1 / math.sqrt(v:dot(v))) end
		local function distance(p)
			local ring = math.sqrt((math.sqrt(p.x * p.x + p.z * p.z) - 1.2) ^ 2 + p.y * p.y) - 0.35
			local off = p - vec(0.1, 0, 0.3)
			local ball = math.sqrt(off:dot(off)) - 0.6
			local blend = math.max(0.5 - math.abs(ring - ball), 0)
			return math.min(math.min(ring, ball) - blend * blend / 2, p.z + 1.6)
		end |
		local ray, along = unit(vec((2 * x - 640) / 360, 1.8, (360 - 2 * y) / 360)), 0
		for _ = 1, 48 do
			local p = vec(0, -4.5, 0) + ray * along
			local d = distance(p)
			if d < 0.01 then
				return unit(vec(distance(p + vec(0.01, 0, 0)), distance(p + vec(0, 0.01, 0)), distance(p + vec(0, 0, 0.01))) - d).z
			end
			along = along + d
			if along > 20 then break end
		end
		return 0`,
}

// BenchmarkFrame is for one thread, at 640x360.
func BenchmarkFrame(b *testing.B) {
	for name, text := range workloads {
		for set, isPortable := range map[string]bool{"fastest": fastestWay, "portable": portableWay} {
			b.Run(name+"/"+set, func(b *testing.B) {
				w := newWorld(b, scriptOf(text))
				f := w.compiled(isPortable)
				for b.Loop() {
					w.must(f.Bind(0))
					f.Start(b.Context(), Area{Width: 640, Height: 360, Step: 1}, 1, 0)
					for row := range 360 {
						if _, err := f.Run(0, 0, row, 640); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

func BenchmarkCompiling(b *testing.B) {
	for name, text := range workloads {
		b.Run(name, func(b *testing.B) {
			w := newWorld(b, scriptOf(text))
			for b.Loop() {
				f := w.compiled(fastestWay)
				w.must(f.Bind(0))
				f.Start(b.Context(), Area{Width: 640, Height: 360, Step: 1}, 2, 0)
			}
		})
	}
}
