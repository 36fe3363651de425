package number

import "math"

// ToBits rounds halves to even and wraps to 32 bits. The sum leaves that integer
// in the low bits of a float64. Beyond 2^51 it leaves what LuaJIT's does.
func ToBits(x float64) int32 {
	if math.IsNaN(x) { // whose low bits differ between processors
		return 0
	}
	return int32(math.Float64bits(x + (1<<52 + 1<<51)))
}

// Log10 is exact at powers of ten, as C's is and Go's is not: scripts count digits with it.
func Log10(x float64) float64 {
	estimate := math.Log10(x)
	if whole := math.Round(estimate); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return estimate
}
