package kernel

import "unsafe"

// FarCell keeps a coordinate within what an integer holds.
const FarCell = 1 << 30

func cellAt(coordinate float32, wrap, last int32) int {
	return int(min(max(truncate(roundDown(lesser(coordinate, FarCell)))&wrap, 0), last))
}

func fetch(call *Call, count int) {
	out := call.Out.Words(count)
	x := call.A.Floats(count)
	y := call.B.Floats(count)
	g := call.Cells
	cells := unsafe.Slice((*uint32)(g.First), int(g.LastY)*int(g.Width)+int(g.LastX)+1)
	for i := range out {
		out[i] = cells[cellAt(y[i], g.WrapY, g.LastY)*int(g.Width)+cellAt(x[i], g.WrapX, g.LastX)]
	}
}

func toBytes(call *Call, count int) {
	plainBytes(unsafe.Slice((*uint8)(call.Out.At), count), call.A.Floats(count))
}

func plainBytes(out []uint8, numbers []float32) {
	for i, a := range numbers {
		if a >= 0 {
			out[i] = uint8(truncate(a))
		}
	}
}

// ToBytes is the kernel Bytes for any length.
func ToBytes(dst []uint8, numbers []float32) {
	whole := fastBytes(dst, numbers[:len(numbers)/Chunk*Chunk])
	plainBytes(dst[whole:], numbers[whole:])
}
