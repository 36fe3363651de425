package raster

// The shadow maps are drawn in bands of rows, each by one thread and straight into the map.

import (
	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A band is some rows of one map, in whole cells.
type band struct{ octave, top, bottom int }

// cutBands gives each map bands by its share of the work. They are few, since a caster is gone through in each that it touches.
func (s *shadows) cutBands(threads int) {
	total := 0
	for octave := range s.maps {
		total += s.maps[octave].work()
	}
	for octave := range s.maps {
		m := &s.maps[octave]
		if m.size.X == 0 {
			continue
		}
		count := max((threads*m.work()+total/2)/total, 1)
		rows := min(roundedUp((m.size.Y+count-1)/count, kernel.CellSize), kernel.TallestBand)
		for top := 0; top < m.size.Y; top += rows {
			s.bands = append(s.bands, band{octave, top, min(top+rows, m.size.Y)})
		}
		s.bandsLeft[octave].Store(int32((m.size.Y + rows - 1) / rows))
	}
	s.bandsTaken.Store(0)
}

// drawBands draws those that no other thread has taken.
func (r *Rasterizer) drawBands(thread int) {
	s := &r.shadows
	for int(s.bandsTaken.Load()) < len(s.bands) {
		if index := int(s.bandsTaken.Add(1)) - 1; index < len(s.bands) {
			r.mappers[thread].drawBand(s.bands[index])
		}
	}
}

// work is counted in triangles.
func (m *shadowMap) work() int {
	const texelsAsDear = 32
	if m.size.X == 0 {
		return 0
	}
	return 1 + m.triangles + m.size.X*m.size.Y/texelsAsDear
}

func (p *mapper) drawBand(b band) {
	s := &p.shadows
	m := &s.maps[b.octave]
	stride := m.stride()
	p.into, p.heights = m, s.heights[m.start:]
	p.band = kernel.Band{Top: float32(b.top), Bottom: float32(b.bottom), Width: float32(m.size.X), Stride: float32(stride)}
	clear(p.heights[b.top*stride : b.bottom*stride])
	rows := interval{float64(b.top) - 1, float64(b.bottom)}.shifted(-m.offset[kernel.AxisV]).times(m.texel)
	for i := range s.bodies {
		body := &s.bodies[i]
		if own := body.inLight[kernel.AxisV]; body.octaves&(1<<b.octave) != 0 && own.high+body.slack >= rows.low && own.low-body.slack <= rows.high {
			p.drawBody(body)
		}
	}
	p.flush()

	corners := m.corners()
	firstCell := m.sumStart + (b.top/kernel.CellSize+1)*corners.X + 1
	p.kernels.CountLayers(p.heights[b.top*stride:], s.sums[firstCell:], stride, (b.bottom-b.top)/kernel.CellSize)
	if s.bandsLeft[b.octave].Add(-1) == 0 {
		p.finishMap()
	}
}

func (p *mapper) finishMap() {
	m := p.into
	clear(p.heights[m.size.Y*m.stride() : m.length()])
	corners, sums := m.corners(), p.shadows.sums[m.sumStart:]
	clear(sums[:corners.X])
	for y := range corners.Y {
		sums[y*corners.X] = 0
	}
	p.kernels.SumCells(sums, corners.X-1, corners.Y-1)
}
