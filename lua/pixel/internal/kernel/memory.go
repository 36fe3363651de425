package kernel

import "unsafe"

// FarCell keeps a coordinate within what an integer holds.
const FarCell = 1 << 30

func wrapped(coordinate float32, last int32) int { return int(truncate(roundDown(coordinate)) & last) }

func held(coordinate float32, last int32) int {
	return int(min(truncate(greater(0, lesser(coordinate, FarCell))), last))
}

func fetch(call *Call, count int) {
	out := call.Out.Words(count)
	x := call.A.Floats(count)
	width := int(call.Cells.Width[0])
	lastX, lastY := call.Cells.LastX[0], call.Cells.LastY[0]
	cells := unsafe.Slice((*uint32)(call.Cells.First), width*int(lastY+1))
	switch {
	case call.B == nil:
		for i := range out {
			out[i] = cells[held(x[i], lastX)]
		}
	case call.Wraps:
		for i, y := range call.B.Floats(count) {
			out[i] = cells[wrapped(y, lastY)*width+wrapped(x[i], lastX)]
		}
	default:
		for i, y := range call.B.Floats(count) {
			out[i] = cells[held(y, lastY)*width+held(x[i], lastX)]
		}
	}
}

// ToBytes rounds numbers down, modulo 256. Where one is negative or NaN, its byte is left as it was.
func ToBytes(dst []uint8, numbers []float32) {
	done := fastBytes(dst, numbers[:len(numbers)/Chunk*Chunk])
	plainBytes(dst[done:], numbers[done:])
}

func plainBytes(dst []uint8, numbers []float32) {
	for i, a := range numbers {
		if a >= 0 {
			dst[i] = uint8(truncate(a))
		}
	}
}
