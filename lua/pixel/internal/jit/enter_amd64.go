//go:build !purego

package jit

import "unsafe"

//go:noescape
func enter(loop unsafe.Pointer, memory *Memory, count int)
