//go:build !amd64 || purego

package kernel

// Fastest is the best set for this processor.
var Fastest = &Portable

func fastBytes([]uint8, []float32) (done int) { return 0 }
