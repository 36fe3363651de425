package bindings

import (
	"math/bits"

	"github.com/vexlive/vexlive/engine/texture"
)

var waveOptions = []field{{name: "phase"}, {name: "frequency"}, {name: "speed"}, {name: "angle"}, {name: "turn"}}

func plasmaCall() call {
	return call{
		name: "plasma", run: plasma, returns: "Texture",
		doc: ".scn's cloudy noise, which tiles.",
		options: []field{
			{"seed", "integer", "1"},
			{"size", "integer|Pair", "powers of two; 128"},
			{"grid", "integer", "pixels between its random points, a power of two; a quarter of the size"},
			{"levels", "integer", "how many values it has, a power of two; enough for the ramp, or 64"},
			{"roughness", "integer", "twice levels"},
			rampOption, colorsOption,
		},
		example: `sphere{ radius = 3, texture = plasma{ seed = 7, colors = {"#028", "#2a4", "#fff"} } }:rot(0, 0, 20)`,
	}
}

func sinePlasmaCall() call {
	return call{
		name: "sineplasma", run: sinePlasma, returns: "Texture",
		doc: ".scn's sum of turning sine waves, which flows with time.",
		options: []field{
			{"size", "integer|Pair", "64"},
			{"levels", "integer", "how many values it has; the ramp's count, or 64"},
			{"waves", "Wave[]", "each has `phase`, `frequency` (phase a pixel), `speed` (phase a second), `angle` and `turn` (angle a second), in degrees; three that look good"},
			rampOption, colorsOption,
		},
		example: `cube{ size = 4, texture = sineplasma{ ramp = ramp(96, "#204", "#f2a", "#ff8") } }:rot(20, 0, 30)`,
	}
}

func (t table) log2(what string, n int) int {
	if bits.OnesCount(uint(n)) != 1 {
		t.fail("%s needs a power of two for %s, such as %d, not %d", t.name, what, 1<<bits.Len(uint(n)), n)
	}
	return bits.TrailingZeros(uint(n))
}

func (t table) rampCount() int {
	if v := t.get("ramp"); v.given() {
		return v.ramp().Count
	}
	return 64
}

func plasma(a *args) {
	o := a.options()
	width, height := o.textureSize(128)
	widthBits, heightBits, side := o.log2("size", width), o.log2("size", height), min(width, height)
	levels := or(o.get("levels"), whole(1, 256), 1<<bits.Len(uint(o.rampCount()-1)))
	p := texture.Plasma{
		GridBits:  o.log2("grid", or(o.get("grid"), whole(1, side), max(side/4, 1))),
		LevelBits: o.log2("levels", levels),
		Roughness: or(o.get("roughness"), whole(-1<<15, 1<<15), 2*levels),
		Seed:      uint32(int64(or(o.get("seed"), value.number, 1))),
	}
	p.CellsX, p.CellsY = widthBits-p.GridBits, heightBits-p.GridBits
	t, err := plasmaOnce(p)
	a.check(err)
	o.pushIndexed(t, levels)
}

func sinePlasma(a *args) {
	o := a.options()
	width, height := o.textureSize(64)
	perPixel := 64 / float64(max(width, height))
	s := texture.SinePlasma{Levels: or(o.get("levels"), whole(1, 256), o.rampCount()), Waves: []texture.Wave{
		{Frequency: 7 * perPixel, Speed: 90, Angle: 10, Turn: 13},
		{Phase: 120, Frequency: 11 * perPixel, Speed: -70, Angle: 75, Turn: -9},
		{Phase: 250, Frequency: 5 * perPixel, Speed: 50, Angle: 140, Turn: 21},
	}}
	if v := o.get("waves"); v.given() {
		s.Waves = listOf(v, func(v value) (w texture.Wave) {
			wave := v.options("a wave", waveOptions, true)
			for i, part := range []*float64{&w.Phase, &w.Frequency, &w.Speed, &w.Angle, &w.Turn} {
				read(part, wave.named(waveOptions[i].name, i+1), value.number)
			}
			return w
		})
	}
	t, err := texture.NewSinePlasma(width, height, s)
	a.check(err)
	o.pushIndexed(t, s.Levels)
}
