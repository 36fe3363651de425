package kernel

import (
	"bytes"
	"math"
	"testing"
)

func TestToBytesRoundsDownWrapsAndLeaves(t *testing.T) {
	const old = 77
	numbers := []float32{0, 0.9, 1.5, 255.9, 256, 1000, -0.1, -1, float32(math.NaN()), float32(math.Inf(1)), 1e30}
	want := []uint8{0, 0, 1, 255, 0, 232, old, old, old, 0, 0}
	var all []float32
	for range 7 { // which is some whole chunks, and a rest
		all = append(all, numbers...)
	}
	got := bytes.Repeat([]uint8{old}, len(all))
	ToBytes(got, all)
	if !bytes.Equal(got, bytes.Repeat(want, 7)) {
		t.Errorf("got %v", got)
	}
}
