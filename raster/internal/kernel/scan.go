package kernel

// A shadow map is not drawn as a frame is. Its projection is parallel and it has only
// heights, so nothing is clipped, sorted into bins or shaded: triangles become spans at once.

import "math"

// A Point is a vertex in a map. The texels' centres lie at whole u and v.
type Point struct{ U, V, H, _ float32 }

// A Projection takes a geometry's positions into a map.
type Projection struct {
	Pivot  [3]float32 // taken from a position before Matrix is applied
	Matrix [12]float32
}

// project writes Lanes points for each block.
func project(p *Projection, blocks []Block, points []Point) {
	m := &p.Matrix
	for i := range len(blocks) * Lanes {
		at, lane := &blocks[i/Lanes].Position, i%Lanes
		x, y, z := at[0][lane]-p.Pivot[0], at[1][lane]-p.Pivot[1], at[2][lane]-p.Pivot[2]
		points[i] = Point{U: dot(m[0:], x, y, z) + m[3], V: dot(m[4:], x, y, z) + m[7], H: dot(m[8:], x, y, z) + m[11]}
	}
}

// A Band is some rows of a map. Its numbers are whole.
type Band struct {
	Top, Bottom   float32 // Bottom is not included
	Width, Stride float32
	// A triangle is drawn if its area, counter-clockwise in u and v, is above the one or below the other.
	Above, Below float32
}

// Sifted is the triangles that may cover a texel. It gathers those of many clusters, so that Scan's vectors are full.
type Sifted struct {
	FirstTwo, Third [EnoughSifted + MaxTriangles + Lanes][2]uint16 // corners, among the points
	Count           int
}

const (
	// EnoughSifted is the most triangles that may wait when Sift is called.
	EnoughSifted = 256
	// EdgeSlack is how far, in texels, rounding may move a small triangle's edge.
	EdgeSlack = 1.0 / 64
)

// sift adds those of a cluster's triangles that face the right way, and whose bounds hold a texel's centre in the
// band. Its points start at firstPoint. The slice has room for a multiple of Lanes, and those past its end have no area.
func sift(b *Band, triangles []Triangle, points []Point, firstPoint int, out *Sifted) {
	first := uint16(firstPoint)
	for _, t := range triangles {
		i, j, k := first+t.Corners[0], first+t.Corners[1], first+t.Corners[2]
		p, q, r := &points[i], &points[j], &points[k]
		if area := areaOf(p, q, r); !(area > b.Above || area < b.Below) {
			continue
		}
		left, right := atMost(atMost(p.U, q.U), r.U)-EdgeSlack, atLeast(atLeast(p.U, q.U), r.U)+EdgeSlack
		top, bottom := atMost(atMost(p.V, q.V), r.V), atLeast(atLeast(p.V, q.V), r.V)
		if ceil(atLeast(left, 0)) < atMost(right, b.Width) && ceil(atLeast(top, b.Top)) < atMost(bottom, b.Bottom) {
			out.FirstTwo[out.Count], out.Third[out.Count][0] = [2]uint16{i, j}, k
			out.Count++
		}
	}
}

func areaOf(p, q, r *Point) float32 {
	return float32((q.U-p.U)*(r.V-p.V)) - float32((r.U-p.U)*(q.V-p.V))
}

const (
	// TallestBand is the most rows in a band.
	TallestBand = 512
	// EnoughSpans is where Scan stops, so that the spans stay in the cache.
	EnoughSpans = 256

	mostSpans = EnoughSpans + Lanes*TallestBand + Lanes
)

// Spans are stretches of a map's rows, each with a height that changes by Slope a texel.
type Spans struct {
	Start, Length [mostSpans]int32 // a Length is at least 1
	Height, Slope [mostSpans]float32
	Count         int
}

// scan adds the spans of the sifted triangles, eight at a time from the first, until there are EnoughSpans.
// The kernels differ in the order of the spans, on which no map depends.
func scan(b *Band, sifted *Sifted, first int, points []Point, out *Spans) (next int) {
	for next = first; next < sifted.Count && out.Count < EnoughSpans; next += Lanes {
		for i := next; i < min(next+Lanes, sifted.Count); i++ {
			out.addTriangle(b, &points[sifted.FirstTwo[i][0]], &points[sifted.FirstTwo[i][1]], &points[sifted.Third[i][0]])
		}
	}
	return next
}

func (s *Spans) addTriangle(b *Band, p, q, r *Point) {
	inverse := 1 / areaOf(p, q, r)
	alongU := float32((float32((q.H-p.H)*(r.V-p.V)) - float32((r.H-p.H)*(q.V-p.V))) * inverse)
	alongV := float32((float32((r.H-p.H)*(q.U-p.U)) - float32((q.H-p.H)*(r.U-p.U))) * inverse)
	highest := atLeast(atLeast(p.H, q.H), r.H) // a sliver's plane may lead anywhere

	// Each edge is measured from its upper end, so the two triangles that share it leave no crack.
	top, middle := byRow(p, q)
	middle, bottom := byRow(middle, r)
	top, middle = byRow(top, middle)
	long, upper, lower := slopeOf(top, bottom), slopeOf(top, middle), slopeOf(middle, bottom)
	for v, end := ceil(atLeast(top.V, b.Top)), atMost(b.Bottom, bottom.V); v < end; v++ {
		one, other := top.U+float32((v-top.V)*long), middle.U+float32((v-middle.V)*lower)
		if v < middle.V {
			other = top.U + float32((v-top.V)*upper)
		}
		left, right := ceil(atLeast(atMost(one, other), 0)), ceil(atMost(atLeast(one, other), b.Width))
		if left < right {
			s.Start[s.Count], s.Length[s.Count] = int32(float32(v*b.Stride)+left), int32(right-left)
			s.Height[s.Count] = atMost(p.H+float32((left-p.U)*alongU)+float32((v-p.V)*alongV), highest)
			s.Slope[s.Count] = alongU
			s.Count++
		}
	}
}

func byRow(a, b *Point) (upper, lower *Point) {
	if b.V < a.V {
		return b, a
	}
	return a, b
}

func slopeOf(from, to *Point) float32 { return (to.U - from.U) / (to.V - from.V) }

func ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }
