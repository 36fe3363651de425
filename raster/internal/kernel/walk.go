package kernel

import "math"

// A span is the pixels of one triangle in one row.
type span struct {
	packet      *Packet
	lane        int
	row         int
	left, right int     // in the tile
	x, y        float32 // of the first pixel, as the planes measure
}

// next moves to the next row that has pixels. The first call follows begin.
func (s *span) next() bool {
	p, lane := s.packet, s.lane%Lanes
	for s.row++; s.row < int(p.Bottom[lane]); s.row++ {
		down := int32(s.row) - p.Top[lane]
		left, right := int32(0), p.Right[lane]-p.Left[lane]
		for i := range p.Edges {
			e := &p.Edges[i]
			switch at, dx := e.At[lane]+e.DY[lane]*down, e.DX[lane]; {
			case dx > 0:
				left = max(left, (dx-1-at)/dx)
			case at < 0:
				right = 0
			case dx < 0:
				right = min(right, at/-dx+1)
			}
		}
		if left < right {
			s.left, s.right = int(p.Left[lane]+left), int(p.Left[lane]+right)
			s.x, s.y = p.X[lane]+float32(left), p.Y[lane]+float32(down)
			return true
		}
	}
	return false
}

func (p *Packet) begin(lane int) span { return span{packet: p, lane: lane, row: int(p.Top[lane]) - 1} }

// A line is a plane along a span.
type line struct{ at, dx, down float32 }

// A limits is a plane's range.
type limits struct{ low, high float32 }

func (s *span) line(plane int) (line, limits) {
	p, lane := &s.packet.Planes[plane], s.lane%Lanes
	return line{p.At[lane], p.DX[lane], float32(p.DY[lane] * s.y)}, limits{p.Low[lane], p.High[lane]}
}

func (l line) value(x float32) float32 { return l.at + float32(l.dx*x) + l.down }

func (l limits) clamp(v float32) float32 { return atMost(atLeast(v, l.low), l.high) }

func depthBits(w float32) int32 { return int32(math.Float32bits(w)) }
