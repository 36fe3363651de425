package bindings

import (
	"image"
	"sync"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/lua"
)

// Most saves leave a texture's pixel function as it was. If that is pure, its texels are kept for the next load.
const (
	fewestKeptTexels = 256 // Fewer are painted sooner than a fingerprint is taken.
	generationBytes  = 32 << 20
)

// A paintingKey is all that a painted texture's texels depend on.
type paintingKey struct {
	pixel         lua.Fingerprint
	width, height int
	rampCount     int // 0 without a ramp
	isGraded      bool
	plasma        texture.Plasma // in place of a function
}

// texels are shared between loads, and never modified.
type texels struct {
	indices []uint8
	picture *image.NRGBA
}

func (t texels) bytes() int {
	if t.picture != nil {
		return len(t.picture.Pix)
	}
	return len(t.indices)
}

// A paintingCache has two generations. When the newer is full, the older is dropped.
type paintingCache struct {
	mutex        sync.Mutex
	newer, older map[paintingKey]texels
	newerBytes   int
}

var paintings paintingCache

func (c *paintingCache) get(key paintingKey) (kept texels, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if kept, ok = c.newer[key]; !ok {
		kept, ok = c.older[key]
	}
	return kept, ok
}

func (c *paintingCache) put(key paintingKey, t texels) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if _, isKept := c.newer[key]; isKept || t.bytes() > generationBytes {
		return
	}
	if c.newer == nil || c.newerBytes+t.bytes() > generationBytes {
		c.older = c.newer
		c.newer = map[paintingKey]texels{}
		c.newerBytes = 0
	}
	c.newer[key] = t
	c.newerBytes += t.bytes()
}

// paintOnce gives t the texels of an earlier painting that must have the same ones, or else has paint make them.
func paintOnce(t *texture.Texture, pixel *function, ramp *palette.Ramp, isGraded bool, paint func() error) error {
	if t.Width*t.Height < fewestKeptTexels {
		return checked(paint)
	}
	fingerprint, isPure := pixel.state.Fingerprint(pixel.lua, pixel.vecMeta, pixel.pointMeta)
	if !isPure {
		return checked(paint)
	}
	key := paintingKey{pixel: fingerprint, width: t.Width, height: t.Height, isGraded: isGraded}
	if ramp != nil {
		key.rampCount = ramp.Count
	}
	if kept, ok := paintings.get(key); ok {
		t.Indices, t.Picture = kept.indices, kept.picture
	} else if err := checked(paint); err != nil {
		return err
	}
	paintings.put(key, texels{t.Indices, t.Picture})
	return nil
}

// plasmaOnce is [texture.NewPlasma], with the texels of an earlier one that is the same.
func plasmaOnce(p texture.Plasma) (*texture.Texture, error) {
	key := paintingKey{plasma: p, width: 1 << (p.GridBits + p.CellsX), height: 1 << (p.GridBits + p.CellsY)}
	if kept, ok := paintings.get(key); ok {
		paintings.put(key, kept)
		return &texture.Texture{Width: key.width, Height: key.height, Indices: kept.indices, Plasma: &p}, nil
	}
	t, err := texture.NewPlasma(p)
	if err == nil && len(t.Indices) >= fewestKeptTexels {
		paintings.put(key, texels{indices: t.Indices})
	}
	return t, err
}
