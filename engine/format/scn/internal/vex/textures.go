package vex

import (
	"encoding/binary"
	"math"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/source"
)

type texture struct {
	Subject
	pos   source.Pos
	bytes int // of memory
}

func (r reader) readTextures() {
	for count := r.Between("the number of textures", 0, mostItems); count > 0 && r.OK(); count-- {
		read := [...]func(*texture) (width, height int){r.readImage, r.readPlasma, r.readSinePlasma}[r.Between("the kind of a texture", 0, 2)]
		t := texture{Subject: Subject{Texture, len(r.textures)}, pos: r.Pos()}
		width, height := read(&t)
		t.bytes += width * height
		if width*height > MaxTexels {
			r.faultf(t.pos, t.Subject, "this texture has %dx%d texels, and the engine loads at most %d; make it smaller, such as 256x128", width, height, MaxTexels)
		}
		if len(r.textures) == MaxTextures {
			r.faultf(t.pos, t.Subject, "the engine has room for %d textures, and this is one more; share one", MaxTextures)
		}
		r.textures = append(r.textures, t)
	}
}

func (r reader) readImage(t *texture) (width, height int) {
	const widthAt, heightAt, texelsAt = 12, 14, 786
	name := r.readFileName(t.Subject)
	file, _, err := format.Open(r.fsys, r.dir, name)
	if err != nil {
		return 0, 0 // that is no fault of the scene's own, and its reader tells of it
	}
	defer file.Close()
	data, _ := format.ReadAll(file)
	if len(data) < heightAt+2 {
		return 0, 0
	}
	width, height = int(binary.LittleEndian.Uint16(data[widthAt:])), int(binary.LittleEndian.Uint16(data[heightAt:]))
	if want := texelsAt + width*height; len(data) != want {
		r.faultf(t.pos, t.Subject, "the texture %.80q has %d bytes, and any length but %d garbles the rest of the scene; "+
			"save it with 256 colours, no compression and no footer", name, len(data), want)
	}
	return width, height
}

func (r reader) readPlasma(t *texture) (width, height int) {
	const mostBits = 15
	grid, across, up := r.Between("a plasma's xybit", 0, mostBits), r.Between("a plasma's xaux", 0, mostBits), r.Between("a plasma's yaux", 0, mostBits)
	levelBits, roughness := r.Int("a plasma's cbit"), r.Int("a plasma's roughness")
	r.Int("a plasma's seed")
	if levelBits > 8 || roughness > MaxRoughness {
		r.faultf(t.pos, t.Subject, "this plasma has a cbit of %d and a roughness of %d, and the engine takes at most 8 and %d", levelBits, roughness, MaxRoughness)
	}
	return 1 << (grid + across), 1 << (grid + up)
}

func (r reader) readSinePlasma(t *texture) (width, height int) {
	const mostWaves, fastest = 127, 5760
	width, height = r.Between("a sine plasma's width", 0, mostItems), r.Between("a sine plasma's height", 0, mostItems)
	if levels := r.Int("a sine plasma's number of colours"); levels > 255 {
		r.faultf(t.pos, t.Subject, "this sine plasma has %d levels, and the engine's single byte holds 255; use that many or fewer", levels)
	}
	waves := r.Between("a sine plasma's number of waves", 0, mostItems)
	if waves < 1 || waves > mostWaves {
		r.faultf(t.pos, t.Subject, "this sine plasma has %d waves, and the engine needs 1 to %d", waves, mostWaves)
	}
	t.bytes = 2048 + 16*waves
	for ; waves > 0 && r.OK(); waves-- {
		_, frequency, speed := r.Number("a wave's p"), r.Number("a wave's dp"), r.Number("a wave's f")
		_, turn := r.Number("a wave's a"), r.Number("a wave's w")
		if rate := max(math.Abs(frequency), math.Abs(speed), math.Abs(turn)); rate >= fastest {
			r.faultf(t.pos, t.Subject, "a wave of this sine plasma has a frequency, speed or turn of %g, and the engine's end at %d; use less", rate, fastest)
		}
	}
	return width, height
}
