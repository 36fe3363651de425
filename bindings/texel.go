package bindings

import (
	"math"

	"github.com/vexlive/vexlive/engine/texture"
)

// A texel is the numbers that a texture has at one pixel.
type texel struct {
	numbers [maxPlanes]float64
	count   int
}

func getTexel(a *args) {
	found := a.texelAt(a.readableTexture(), a.next("x").number(), a.next("y").number())
	a.pushNumbers(found.numbers[:found.count]...)
}

func sampleTexel(a *args) {
	t := a.readableTexture()
	x := a.next("u").number()*float64(t.Width) - 0.5
	y := a.next("v").number()*float64(t.Height) - 0.5
	top := a.texelAt(t, x, y).mix(a.texelAt(t, x+1, y), x-math.Floor(x))
	bottom := a.texelAt(t, x, y+1).mix(a.texelAt(t, x+1, y+1), x-math.Floor(x))
	found := top.mix(bottom, y-math.Floor(y))
	a.pushNumbers(found.numbers[:found.count]...)
}

func (t texel) mix(other texel, share float64) texel {
	for i := range t.numbers {
		t.numbers[i] += float64((other.numbers[i] - t.numbers[i]) * share)
	}
	return t
}

func (a *args) readableTexture() *texture.Texture {
	t := self[*texture.Texture](a)
	if t.Sine != nil {
		a.fail("a sine plasma changes with time, so %s cannot read it", a.name)
	}
	if t.Feed != texture.NoFeed && a.loading {
		a.fail("a buffer or a view changes with time, so %s cannot read it as the script loads; read it in a function of t", a.name)
	}
	a.checkFeed(t)
	return t
}

// texelAt rounds down, and wraps.
func (s *Script) texelAt(t *texture.Texture, x, y float64) (found texel) {
	wrap := func(place float64, side int) int {
		return (int(math.Mod(math.Floor(place), float64(side))) + side) % side
	}
	at := wrap(y, t.Height)*t.Width + wrap(x, t.Width)
	switch t.Feed {
	case texture.BufferFeed:
		for _, plane := range s.feeds[t].buffer.Planes {
			found.numbers[found.count] = float64(plane[at])
			found.count++
		}
		return found
	case texture.ViewFeed:
		word := s.feeds[t].view.Words[at]
		return texel{[maxPlanes]float64{float64(word >> 16 & 255), float64(word >> 8 & 255), float64(word & 255)}, 3}
	case texture.NoFeed:
	}
	if t.Picture == nil {
		return texel{[maxPlanes]float64{float64(t.Indices[at])}, 1}
	}
	c := t.Picture.Pix[4*at:][:4]
	return texel{[maxPlanes]float64{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3])}, 4}
}
