//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Fastest is the best set for this processor.
var Fastest = func() *Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return &Portable
	}
	return &Set{SameLanes: Chunk, Funcs: [ops]Func{
		Copy: copyAVX2, Add: addAVX2, Sub: subAVX2, Mul: mulAVX2, Div: divAVX2,
		Min: minAVX2, Max: maxAVX2, Sqrt: sqrtAVX2, Floor: floorAVX2, MulAdd: mulAddAVX2,
		MulSub: mulSubAVX2, SubMul: subMulAVX2, Dot: dotAVX2, Remainder: remainderAVX2, SinPi: sinPiAVX2,
		Exp2: exp2AVX2, Log2: log2AVX2, And: andAVX2, Or: orAVX2, Xor: xorAVX2,
		ShiftLeft: shiftLeftAVX2, ShiftRight: shiftRightAVX2, ShiftSigned: shiftSignedAVX2, ToInteger: toIntegerAVX2, FromInteger: fromIntegerAVX2,
		Less: lessAVX2, LessEqual: lessEqualAVX2, Equal: equalAVX2, Select: selectAVX2, Compress: compressAVX2,
		Expand: expandAVX2, Fetch: fetchAVX2, Bytes: bytesAVX2,
	}}
}()

// fastBytes calls its kernel directly, so that the operands stay on the stack.
func fastBytes(dst []uint8, numbers []float32) (done int) {
	if Fastest == &Portable || len(numbers) == 0 {
		return 0
	}
	out, in := EachByte(&dst[:len(numbers)][0]), Each(&numbers[0])
	bytesAVX2(&Call{Out: &out, A: &in}, len(numbers))
	return len(numbers)
}

//go:noescape
func copyAVX2(call *Call, count int)

//go:noescape
func addAVX2(call *Call, count int)

//go:noescape
func subAVX2(call *Call, count int)

//go:noescape
func mulAVX2(call *Call, count int)

//go:noescape
func divAVX2(call *Call, count int)

//go:noescape
func minAVX2(call *Call, count int)

//go:noescape
func maxAVX2(call *Call, count int)

//go:noescape
func sqrtAVX2(call *Call, count int)

//go:noescape
func floorAVX2(call *Call, count int)

//go:noescape
func mulAddAVX2(call *Call, count int)

//go:noescape
func mulSubAVX2(call *Call, count int)

//go:noescape
func subMulAVX2(call *Call, count int)

//go:noescape
func dotAVX2(call *Call, count int)

//go:noescape
func remainderAVX2(call *Call, count int)

//go:noescape
func sinPiAVX2(call *Call, count int)

//go:noescape
func exp2AVX2(call *Call, count int)

//go:noescape
func log2AVX2(call *Call, count int)

//go:noescape
func andAVX2(call *Call, count int)

//go:noescape
func orAVX2(call *Call, count int)

//go:noescape
func xorAVX2(call *Call, count int)

//go:noescape
func shiftLeftAVX2(call *Call, count int)

//go:noescape
func shiftRightAVX2(call *Call, count int)

//go:noescape
func shiftSignedAVX2(call *Call, count int)

//go:noescape
func toIntegerAVX2(call *Call, count int)

//go:noescape
func fromIntegerAVX2(call *Call, count int)

//go:noescape
func lessAVX2(call *Call, count int)

//go:noescape
func lessEqualAVX2(call *Call, count int)

//go:noescape
func equalAVX2(call *Call, count int)

//go:noescape
func selectAVX2(call *Call, count int)

//go:noescape
func compressAVX2(call *Call, count int)

//go:noescape
func expandAVX2(call *Call, count int)

//go:noescape
func fetchAVX2(call *Call, count int)

//go:noescape
func bytesAVX2(call *Call, count int)
