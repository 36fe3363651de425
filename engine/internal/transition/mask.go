package transition

import (
	"image"

	"github.com/vexlive/vexlive/engine/palette"
)

// Under a mask two slots do not settle a pixel's colour. So a pixel of one picture alone has the
// key of a wipe, and a mixed one has a key above those: its colour, dithered into a cube.
const (
	firstMixedKey = 2 << 8
	cubeSide      = 40
)

// Mask gives the picture that enters its own share of each pixel, from 0 to 255. It overwrites the shares.
func (m *Mixer) Mask(leaving, entering Picture, shares *image.Paletted) palette.Table {
	for y := range shares.Rect.Dy() {
		maskRow(leaving, entering, rowOf(shares, y), y)
	}
	colors := [...]*palette.Table{leaving.Colors, entering.Colors}
	k := keys{shares, entering.Slots}
	pairs := m.census.take(k)
	for i := range pairs {
		key := pairs[i].key
		if key < firstMixedKey {
			pairs[i].color = fixedColorOf(colors[key>>8][key&255], 1)
		} else {
			pairs[i].color = colorInCube(key - firstMixedKey)
		}
	}
	return m.finish(k)
}

// maskRow writes each key over the share and the slot that enters.
func maskRow(leaving, entering Picture, shares []uint8, y int) {
	const whole = 255 * 255
	under := rowOf(leaving.Slots, y)[:len(shares)]
	over := rowOf(entering.Slots, y)[:len(shares)]
	for x, share := range shares {
		switch share {
		case 0:
			over[x] = under[x]
		case 255:
			shares[x] = 1
		default:
			from, to := &leaving.Colors[under[x]], &entering.Colors[over[x]]
			threshold := uint32(2*bayer[y&3*4|x&3]+1) * whole / (2 * levels)
			level := func(k int) uint32 {
				mixed := uint32(from[k])*uint32(255-share) + uint32(to[k])*uint32(share)
				return (mixed*(cubeSide-1) + threshold) / whole
			}
			key := firstMixedKey + (level(0)*cubeSide+level(1))*cubeSide + level(2)
			shares[x], over[x] = uint8(key>>8), uint8(key)
		}
	}
}

func colorInCube(index uint16) fixedColor {
	channel := func(level uint16) fixedColor { return fixedColor(level%cubeSide) * 255 * 256 / (cubeSide - 1) }
	return channel(index/cubeSide/cubeSide)<<32 | channel(index/cubeSide)<<16 | channel(index)
}
