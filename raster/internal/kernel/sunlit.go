package kernel

// Most of a picture lies in full light, and reading the maps for each pixel is dear. So each small
// triangle, and each patch of a large one, first asks the maps' cells whether a shadow may fall on it.

import "math"

// These pick, from a sum of cells, what can shadow a surface. On one that is in the maps itself, that takes two layers.
const (
	AnyCasters         int32 = -OneLayer
	OverlappingCasters int32 = -TwoLayers
)

const (
	// DepthSlack is the share by which rounding may move a pixel's depth.
	DepthSlack = 0.001
	// PlaceSlack is how far it may move a place in a map.
	PlaceSlack = Texel / 8
	// FarAbove is how many texels over a corner, and its bias, a caster is surely another surface.
	FarAbove = 4
)

// A spot is where a point of the screen lies: in light space, and then its depth.
type spot [spotDepth + 1]float32

const spotDepth = AxisH + 1

// spotAt takes a pixel's column and row, and its 1/depth.
func (s *Shadow) spotAt(x, y, w float32) (at spot) {
	at[spotDepth] = 1 / w
	for axis := range s.Rays {
		ray := &s.Rays[axis]
		at[axis] = (float32(ray[0]*x) + float32(ray[1]*y) + ray[2]) * at[spotDepth]
	}
	return at
}

func (s *Shadow) inMap(at *spot, axis int, octave uint32) float32 {
	return float32(at[axis]*s.Scale[octave]) + s.Offset[axis][octave]
}

// mayFallOn reports whether the casters that are asked for may shadow any point between some corners.
func (s *Shadow) mayFallOn(corners []spot, casters int32) bool {
	low, high := corners[0], corners[0]
	for _, corner := range corners[1:] {
		for axis, at := range corner {
			low[axis], high[axis] = atMost(low[axis], at), atLeast(high[axis], at)
		}
	}
	if !(low[spotDepth] > 0 && high[spotDepth] < math.MaxFloat32) { // its plane reaches the horizon
		return true
	}
	last := s.exponentOf(high[spotDepth] * (1 + DepthSlack))
	for exponent := s.exponentOf(low[spotDepth] * (1 - DepthSlack)); ; exponent++ {
		octave := exponent % Lanes
		cell := func(at *spot, axis int, beyond float32) int32 {
			return int32(atMost(atLeast((s.inMap(at, axis, octave)+beyond)*(1.0/(CellSize*Texel)), 0), s.Cells[axis][octave]))
		}
		// A pixel also reads the texels to its right and below.
		left, right := cell(&low, AxisU, -PlaceSlack), cell(&high, AxisU, PlaceSlack+(1+CellSize)*Texel)
		top, bottom := cell(&low, AxisV, -PlaceSlack), cell(&high, AxisV, PlaceSlack+(1+CellSize)*Texel)
		row := func(y int32) int32 {
			sums := s.Sums[s.SumStart[octave]+y*s.SumStride[octave]:]
			return sums[right] - sums[left]
		}
		if (row(bottom)-row(top))&casters != 0 {
			return true
		}
		if exponent >= last {
			return false
		}
	}
}

// isFarUnder reports whether a caster is well above a spot. What is thinner than a texel may have left no layer there.
func (s *Shadow) isFarUnder(at *spot, bias int16) bool {
	octave := s.exponentOf(at[spotDepth]) % Lanes
	nearest := func(axis int) int32 { return s.held(s.inMap(at, axis, octave)+Texel/2, axis, octave) >> FractionBits }
	height := s.Heights[s.Start[octave]+nearest(AxisV)*int32(s.Steps[octave][AxisV])+nearest(AxisU)]
	return float32(height) > atLeast(s.inMap(at, AxisH, octave), 0)+(float32(bias)+float32(FarAbove*s.HeightScale))
}

// FacesTheSun reports whether the light adds anything to a triangle that has been set up.
func (p *Packet) FacesTheSun(lane int, flags Flags) bool {
	if flags&Gouraud == 0 {
		return p.Level[lane]&255 != p.Level[lane]>>8
	}
	lit, dark := &p.Planes[PlaneLevel], &p.Planes[PlaneDark]
	return lit.At[lane] != dark.At[lane] || lit.DX[lane] != dark.DX[lane] || lit.DY[lane] != dark.DY[lane]
}

// darkTriangles follows Tilt, and gives a bit for each lane that a shadow may darken. Those past Count mean nothing.
func darkTriangles(p *Packet, paint *Paint, vertices []Vertex) (dark uint8) {
	s := paint.Shadow
	for lane := range min(p.Count, Lanes) {
		if !p.FacesTheSun(lane, paint.Flags) {
			continue
		}
		var corners [3]spot
		isUnder := false
		for i := range corners {
			v := &vertices[p.Corners[i][lane]]
			corners[i] = s.spotAt(float32(v.X-Subpixels/2)*(1.0/Subpixels), float32(v.Y-Subpixels/2)*(1.0/Subpixels), v.W)
			isUnder = isUnder || s.isFarUnder(&corners[i], p.Tilt.Biases[lane][0])
		}
		if isUnder || s.mayFallOn(corners[:], paint.Casters) {
			dark |= 1 << lane
		}
	}
	return dark
}

// Patches are eight rectangles in a tile: the first and the last of their pixels, across and down.
type Patches struct{ X, Y [2]Ints }

// darkPatches gives such a bit for each patch. The packet has one piece.
func darkPatches(p *Packet, s *Shadow, patches *Patches, casters int32) (dark uint8) {
	w := &p.Planes[PlaneW]
	for lane := range Lanes {
		var corners [4]spot
		for i := range corners {
			x, y := patches.X[i%2][lane], patches.Y[i/2][lane]
			near := w.At[0] + float32(w.DX[0]*float32(x-p.Left[0])) + float32(w.DY[0]*float32(y-p.Top[0]))
			corners[i] = s.spotAt(float32(x+p.Low[0]), float32(y+p.Low[1]), near)
		}
		if s.mayFallOn(corners[:], casters) {
			dark |= 1 << lane
		}
	}
	return dark
}
