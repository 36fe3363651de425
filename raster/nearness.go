package raster

import "unsafe"

// nearnessOf returns part of a row of the list's Nearness, as the bits that a tile's depth has.
func (p *painter) nearnessOf(left, y, width int) []int32 {
	row := p.list.Nearness[y*p.dst.Rect.Dx()+left:][:width]
	return unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(row))), width)
}

func (p *painter) clearNearness() {
	if len(p.list.Nearness) == 0 {
		return
	}
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		clear(p.nearnessOf(p.area.Min.X, y, p.area.Dx()))
	}
}

// copyNearness hands out the tile's depth buffer. One that is not the first lies over those before it.
func (p *painter) copyNearness(isFirst bool) {
	if len(p.list.Nearness) == 0 {
		return
	}
	left, width := p.bounds.Min.X, p.bounds.Dx()
	for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
		to := p.nearnessOf(left, y, width)
		from := p.main.Depth[p.offset(left, y):][:width]
		if isFirst {
			copy(to, from)
			continue
		}
		for x, near := range from {
			if near != 0 {
				to[x] = near
			}
		}
	}
}
