//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// HasAVX2 says whether [AVX2] and machine code can be run.
var HasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// AVX2 is for use beside machine code.
var AVX2 = Movers{copyAVX2, compressAVX2, expandAVX2, Chunk}

func fastBytes(dst []uint8, numbers []float32) (done int) {
	if !HasAVX2 || len(numbers) == 0 {
		return 0
	}
	out := Operand{unsafe.Pointer(&dst[:len(numbers)][0]), Chunk}
	in := Each(&numbers[0])
	bytesAVX2(&Call{Out: &out, A: &in}, len(numbers))
	return len(numbers)
}

//go:noescape
func copyAVX2(call *Call, count int)

//go:noescape
func compressAVX2(call *Call, count int)

//go:noescape
func expandAVX2(call *Call, count int)

//go:noescape
func bytesAVX2(call *Call, count int)
