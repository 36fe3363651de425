//go:build !amd64 || purego

package kernel

// Fastest returns the best set for this processor.
func Fastest() Set { return Portable }
