package raster

import (
	"image"
	"math"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// A shadowMap serves one octave of depth.
type shadowMap struct {
	casters, seen [3]interval // in light space
	depths        interval
	texel         float64
	offset        vector      // of light space, in texels
	size          image.Point // in whole cells down
	start         int         // in the heights
	sumStart      int         // in the sums
	triangles     int
}

func (s *shadows) octaveOf(depth float64) int {
	exponent := int(math.Float64bits(depth)>>52) - 1023
	return min(max(exponent-s.firstOctave, 0), octaves-1)
}

// fillMaps shares the casters out, and finds what of light space each map must cover.
func (s *shadows) fillMaps(view *View, size image.Point) {
	none := [3]interval{nowhere, nowhere, nowhere}
	for octave := range s.maps {
		s.maps[octave] = shadowMap{casters: none, seen: none, depths: nowhere}
	}
	for _, f := range s.falls {
		// A pixel's depth is rounded, and may fall into the next octave.
		b, depths := &s.bodies[f.body], interval{f.depths.low * 0.99, f.depths.high * 1.01}
		for octave := s.octaveOf(depths.low); octave <= s.octaveOf(depths.high); octave++ {
			m := &s.maps[octave]
			b.octaves |= 1 << octave
			m.depths, m.triangles = m.depths.union(depths), m.triangles+b.triangles()
			for axis, span := range &b.inLight {
				m.casters[axis] = m.casters[axis].union(span)
			}
		}
	}
	across, down := view.slopes(size)
	for octave := range s.maps {
		m := &s.maps[octave]
		if octave > 0 {
			m.depths.low = max(m.depths.low, math.Ldexp(1, s.firstOctave+octave))
		}
		if octave < octaves-1 {
			m.depths.high = min(m.depths.high, math.Ldexp(2, s.firstOctave+octave))
		}
		for i := 0; !m.depths.isEmpty() && i < len(s.sights); i++ {
			s.addSeen(m, &s.sights[i], across, down)
		}
	}
}

// addSeen widens a map to the corners of its slice of a sight.
func (s *shadows) addSeen(m *shadowMap, t *sight, across, down interval) {
	for _, depth := range [...]float64{m.depths.low, m.depths.high} {
		for _, x := range [...]float64{across.low, across.high} {
			for _, z := range [...]float64{down.low, down.high} {
				corner := moved(t.origin, t.turn(vector{x, 1, z}), depth)
				for axis := range m.seen {
					at := inner(corner, s.axes[axis])
					m.seen[axis] = m.seen[axis].union(interval{at, at})
				}
			}
		}
	}
}

func (s *shadows) layOutMaps(view *View, size image.Point) {
	// The focal length counts as the nearest power of two, so that a zoom does not move the texels.
	sharpness := math.Ilogb(math.Sqrt2 * float64(max(abs(view.FocalX), abs(view.FocalY))))
	mostTexels := min(texelsPerPixel*float64(max(size.X*size.Y, 1<<14)), largestMap)
	mostHeight := min(4*float64(max(size.X+size.Y, 256)), tallestMap)
	// Zeros come first, for the lanes that read an empty map. A whole vector of them keeps the rows aligned.
	total, sums, tallest := kernel.StrideUnit, 1, 0.0
	for octave := range s.maps {
		m := &s.maps[octave]
		m.texel = math.Ldexp(3, s.firstOctave+octave-sharpness)
		if s.fit(m, mostTexels, mostHeight) {
			m.start, m.sumStart = total, sums
			total += m.length()
			sums += m.corners().X * m.corners().Y
			tallest = max(tallest, m.height())
		}
	}
	s.heightScale = min((kernel.HighestExact-kernel.LowestExact)/tallest, kernel.FinestHeightScale)
	s.heights, s.sums = resized(s.heights, total), resized(s.sums, sums)
}

// tallestMap is the most texels of height that a map tells apart, however large the frame.
const tallestMap = 1 << 14

// height gives the range, in texels, over which a caster and a face may be either way round.
func (m *shadowMap) height() float64 {
	both := m.casters[kernel.AxisH].overlap(m.seen[kernel.AxisH])
	return clamp((both.high-both.low)/m.texel, 0, math.MaxFloat32)
}

// fit gives a map its size and its place, and reports whether it has any.
func (s *shadows) fit(m *shadowMap, mostTexels, mostHeight float64) bool {
	const margin = 2 // texels
	var sides [2]interval
	for axis := range sides {
		sides[axis] = m.casters[axis].overlap(m.seen[axis]).shifted(s.eye[axis])
		if sides[axis].isEmpty() || !finite(float32(sides[axis].low), float32(sides[axis].high)) || !(m.texel > 0) {
			return false
		}
	}
	var size [2]float64
	for ; ; m.texel *= 2 {
		for axis, side := range sides {
			first := math.Floor(side.low/m.texel) - margin
			size[axis] = math.Ceil(side.high/m.texel) + margin - first
			m.offset[axis] = s.eye[axis]/m.texel - first
		}
		if size[0]*size[1] <= mostTexels && max(size[0], size[1]) <= maxSize && m.height() <= mostHeight {
			break
		}
	}
	// What lies below all that is seen is cut off, which keeps the heights small and precise.
	m.offset[kernel.AxisH] = -max(m.seen[kernel.AxisH].low, m.casters[kernel.AxisH].low) / m.texel
	if min(size[0], size[1]) < 2*margin { // it is too far out for its numbers
		return false
	}
	m.size = image.Pt(int(size[0]), roundedUp(int(size[1]), kernel.CellSize))
	return true
}

// heightOf turns one in a map's texels into what the map holds.
func (s *shadows) heightOf(texels float64) float64 {
	return float64(texels*s.heightScale) + kernel.LowestExact
}

func roundedUp(n, to int) int { return (n + to - 1) / to * to }

// A map has empty texels after each row, and two empty rows at its end, which is where a place outside it reads.
func (m *shadowMap) stride() int { return roundedUp(m.size.X+kernel.Lanes, kernel.StrideUnit) }
func (m *shadowMap) length() int { return (m.size.Y + 2) * m.stride() }

// corners gives the size of a map's table of sums.
func (m *shadowMap) corners() image.Point {
	return image.Pt(m.stride(), m.size.Y).Div(kernel.CellSize).Add(image.Pt(1, 1))
}
