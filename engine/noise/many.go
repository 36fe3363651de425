package noise

import "math"

// HashMany gives each place of dst the [Hash.Unit] of the numbers at that place, rounded to 32 bits.
func HashMany(dst []float32, numbers [][]float32) {
	const belowOne = 1 - 1.0/(1<<24)
	for i := range dst {
		if i > 0 && repeats(numbers, i) { // as all do within a tile of a pattern
			dst[i] = dst[i-1]
			continue
		}
		var h Hash
		for _, column := range numbers {
			h = h.WithNumber(float64(column[i]))
		}
		unit := float32(float64(int64(h>>11)) / (1 << 53))
		if unit == 1 {
			unit = belowOne
		}
		dst[i] = unit
	}
}

func repeats(numbers [][]float32, i int) bool {
	for _, column := range numbers {
		if column[i] != column[i-1] {
			return false
		}
	}
	return true
}

// PerlinMany is [Perlin] for many points, in 32 bits. An axis that is nil has its usual value.
// It is quickest where one point after another lies in the same cell.
func PerlinMany(dst []float32, axes [3][]float32, usual [3]float32) {
	c := cell{corner: [3]float32{float32(math.NaN())}}
	point := usual
	var row cellRow
	for i := range dst {
		y, z := point[1], point[2]
		for k := range axes {
			if axes[k] != nil {
				point[k] = axes[k][i]
			}
		}
		if !c.holds(&point) {
			c.moveTo(&point)
			row = c.rowThrough(&point)
		} else if point[1] != y || point[2] != z {
			row = c.rowThrough(&point)
		}
		dst[i] = row.at(point[0] - c.corner[0])
	}
}

// The conversions below keep a compiler from fusing a product with a sum, which would give
// other pixels on another processor.

// A cell is a cube of the lattice, with the slope of each corner.
type cell struct {
	corner [3]float32
	slopes [8][3]float32 // by x + 2y + 4z
}

func (c *cell) holds(point *[3]float32) bool {
	x, y, z := point[0]-c.corner[0], point[1]-c.corner[1], point[2]-c.corner[2]
	return x >= 0 && x < 1 && y >= 0 && y < 1 && z >= 0 && z < 1
}

func (c *cell) moveTo(point *[3]float32) {
	const farthest = 1e15 // processors differ on what a larger number becomes as an integer
	var hashes [8]Hash
	for k, v := range point {
		lattice := math.Floor(float64(v))
		c.corner[k] = float32(lattice)
		if !(math.Abs(lattice) <= farthest) {
			lattice = 0
		}
		for i := range 1 << k {
			hashes[i+1<<k] = hashes[i].With(uint64(int64(lattice) + 1))
			hashes[i] = hashes[i].With(uint64(int64(lattice)))
		}
	}
	for i, h := range hashes {
		c.slopes[i] = [3]float32{float32(int8(h)), float32(int8(h >> 8)), float32(int8(h >> 16))}
	}
}

// A cellRow is a line along x through a cell. Each of its two ends pulls by slope*x + height.
type cellRow struct{ slope, height [2]float32 }

func (c *cell) rowThrough(point *[3]float32) (row cellRow) {
	y, z := point[1]-c.corner[1], point[2]-c.corner[2]
	across, up := fade(y), fade(z)
	blend := func(a, b, c, d float32) float32 { return mix(mix(a, b, across), mix(c, d, across), up) }
	pull := func(slope *[3]float32, y, z float32) float32 { return float32(slope[1]*y) + float32(slope[2]*z) }
	for end := range 2 {
		s := c.slopes[end:]
		row.slope[end] = blend(s[0][0], s[2][0], s[4][0], s[6][0])
		row.height[end] = blend(pull(&s[0], y, z), pull(&s[2], y-1, z), pull(&s[4], y, z-1), pull(&s[6], y-1, z-1))
	}
	return row
}

func (r *cellRow) at(x float32) float32 {
	near := float32(r.slope[0]*x) + r.height[0]
	far := float32(r.slope[1]*(x-1)) + r.height[1]
	value := 0.5 + float32(0.7/128*mix(near, far, fade(x)))
	switch {
	case value < 0:
		return 0
	case value > 1:
		return 1
	}
	return value
}

func fade(u float32) float32 { return float32(u * u * u * (float32(u*(float32(u*6)-15)) + 10)) }

func mix(a, b, u float32) float32 { return a + float32((b-a)*u) }
