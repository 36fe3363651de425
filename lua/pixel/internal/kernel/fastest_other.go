//go:build !amd64 || purego

package kernel

// HasAVX2 says whether [AVX2] and machine code can be run.
const HasAVX2 = false

// AVX2 is empty here.
var AVX2 Movers

func fastBytes([]uint8, []float32) (done int) { return 0 }
