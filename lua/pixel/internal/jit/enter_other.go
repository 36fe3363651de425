//go:build !amd64 || purego

package jit

import "unsafe"

// enter is never reached, since Finish gives no code here.
func enter(unsafe.Pointer, *Memory, int) { panic(ErrUnavailable) }
