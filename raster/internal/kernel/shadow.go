package kernel

import "math"

// Light space has u and v across the light, and the height h towards it, all measured from the eye.
const (
	AxisU = iota
	AxisV
	AxisH
)

// A place in a map is a fixed-point number.
const (
	FractionBits = 7
	Texel        = 1 << FractionBits
)

// A Shadow is the heights of what casts shadows, as the light sees them. It has a map for each
// of eight octaves of depth. The first also serves all that is nearer, and the last all that is farther.
type Shadow struct {
	Nearest, Farthest Floats // in every lane: a depth in the first octave, and one in the last
	RaysDown          [3]Floats

	// These are by the lowest three bits of a depth's exponent. A place in a map is Scale * light space + Offset.
	Scale  Floats
	Offset [3]Floats
	Last   [2]Ints // a place along u and v at which two texels are empty; 0 for an empty map
	Start  Ints
	Steps  [Lanes][2]int16 // in the heights, along u and v

	SumStart, SumStride Ints
	Cells               [2]Floats // how many there are along u and v

	// A pixel lies in light space at depth * (Rays · (column, row, 1)). RaysDown has the second column in every lane.
	Rays [3][3]float32
	// Normals · (a, b, c) is normal there to the plane on which 1/depth is a·column + b·row + c.
	Normals [3][3]float32
	// HeightScale is the height in the maps of a texel's width.
	HeightScale float32

	// Heights holds the maps. It starts with zeros, for the empty ones.
	Heights []int16
	// Sums has a summed-area table of each map's cells: at each corner, the sum of those above it and to its left.
	Sums []int32
}

// A Tilt is how a packet's triangles lie in light space. Its heights are as in the maps.
type Tilt struct {
	Rays   [3]Floats       // at the point from which the planes measure
	Slopes [Lanes][2]int16 // to the next texel along u and v
	Biases [Lanes][2]int16 // how much higher a caster must be; the second has the slope along u added
}

// A Bias is how much higher than a face a caster must be, in texels: Least, and PerSlope for each unit of the face's slope.
type Bias struct{ Least, PerSlope float32 }

// These are in texels. With more of either, light gets into the shadows on a smooth, hilly surface.
const (
	Steepest = 16
	// AvertedBias is for a face that is turned from the light. Gouraud shading may light it a
	// little, and the far side of its own object must not cut that off in steps.
	AvertedBias = 24
)

// RoundingBias is what rounding may add to a height in a map, and take from that of a face.
const RoundingBias = 4

// A map's heights, from the lowest up. Where a shadow can show they are exact. Casters and faces
// that lie beyond are held, each far enough from the other that neither changes sides.
const (
	LowestCaster  = 2
	LowestFace    = heightRoom
	LowestExact   = LowestFace + 2*heightRoom
	HighestExact  = HighestCaster - 2*heightRoom
	HighestCaster = HighestFace - heightRoom
	HighestFace   = math.MaxInt16 - 2*heightRoom

	// FinestHeightScale is the most that [Shadow.HeightScale] may be.
	FinestHeightScale = 32
	// heightRoom is more than any bias, and than a face rises or falls from a pixel to the texels round it.
	heightRoom = (2*Steepest + 2) * FinestHeightScale
)

// LevelBits is the fraction of each of the two levels that a vertex has under shadows.
const LevelBits = 8

// tilt follows SetUp for a paint that is Shadowed.
func tilt(p *Packet, paint *Paint) {
	s := paint.Shadow
	t, w := &p.Tilt, &p.Planes[PlaneW]
	for lane := range min(p.Count, Lanes) {
		x := float32(p.Low[0]+p.Left[lane]) - p.X[lane]
		y := float32(p.Low[1]+p.Top[lane]) - p.Y[lane]
		atOrigin := w.At[lane] - float32(w.DX[lane]*x) - float32(w.DY[lane]*y)
		var normal [3]float32 // away from the eye
		for axis := range normal {
			t.Rays[axis][lane] = dot(s.Rays[axis][:], x, y, 1)
			normal[axis] = dot(s.Normals[axis][:], w.DX[lane], w.DY[lane], atOrigin)
		}
		var slopes [2]float32
		bias := float32(AvertedBias)
		if normal[AxisH] < 0 {
			for axis := range slopes {
				slopes[axis] = atMost(atLeast(normal[axis]/-normal[AxisH], -Steepest), Steepest)
			}
			steepness := atLeast(slopes[0], -slopes[0]) + atLeast(slopes[1], -slopes[1])
			bias = float32(steepness*paint.Bias.PerSlope) + paint.Bias.Least
		}
		asHeight := func(texels float32) int16 { return int16(math.RoundToEven(float64(texels * s.HeightScale))) }
		t.Slopes[lane] = [2]int16{asHeight(slopes[AxisU]), asHeight(slopes[AxisV])}
		least := asHeight(bias) + RoundingBias
		t.Biases[lane] = [2]int16{least, least + t.Slopes[lane][AxisU]}
	}
}

// exponentOf gives that of a depth, or of the first or the last octave if it lies beyond.
func (s *Shadow) exponentOf(depth float32) uint32 {
	return math.Float32bits(atMost(atLeast(depth, s.Nearest[0]), s.Farthest[0])) >> 23
}

// held makes a place along u or v whole. Any that is outside the map goes to its empty end.
func (s *Shadow) held(place float32, axis int, octave uint32) int32 {
	if last := s.Last[axis][octave]; !(place > -1 && place < float32(last)) {
		return last
	}
	return int32(place)
}

// FullShadow is the sum of the four texels' weights.
const FullShadow = (Texel - 1) * (Texel - 1)

// shadowed gives the share of a pixel that is in shadow, from the four texels round it. Each
// is compared with the triangle's own plane at that texel, so a face never shadows itself.
func (s *span) shadowed(shadow *Shadow, x, depth float32) float32 {
	t, lane := &s.packet.Tilt, s.lane%Lanes
	octave := shadow.exponentOf(depth) % Lanes
	scale := depth * shadow.Scale[octave]
	var at [3]float32
	for axis := range at {
		ray := float32(shadow.Rays[axis][0]*x) + t.Rays[axis][lane] + float32(shadow.Rays[axis][1]*s.y)
		at[axis] = float32(ray*scale) + shadow.Offset[axis][octave]
	}
	u, v := shadow.held(at[AxisU], AxisU, octave), shadow.held(at[AxisV], AxisV, octave)
	right, down := u&(Texel-1), v&(Texel-1)
	slopeU, slopeV := int32(t.Slopes[lane][AxisU]), int32(t.Slopes[lane][AxisV])
	height := int32(atMost(atLeast(at[AxisH], LowestFace), HighestFace))
	height -= (slopeU*right + slopeV*down) >> FractionBits
	row := func(first, height int32) (share int32) {
		if int32(shadow.Heights[first]) > height+int32(t.Biases[lane][0]) {
			share = Texel - 1 - right
		}
		if int32(shadow.Heights[first+1]) > height+int32(t.Biases[lane][1]) {
			share += right
		}
		return share
	}
	stride := int32(shadow.Steps[octave][AxisV])
	first := shadow.Start[octave] + v>>FractionBits*stride + u>>FractionBits
	share := row(first, height)*(Texel-1-down) + row(first+stride, height+slopeV)*down
	return float32(share) * (1.0 / FullShadow)
}

// BothLevels takes apart the level of a vertex that was lit under shadows.
func BothLevels(packed float32) (lit, dark float32) {
	bits := uint32(depthBits(packed))
	return float32(bits&0xffff) / (1 << LevelBits), float32(bits>>16) / (1 << LevelBits)
}
