package kernel

import "math/bits"

func bit(isSet bool) uint64 {
	if isSet {
		return 1
	}
	return 0
}

func less(call *Call, count int) {
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for first := 0; first < count; first += 64 {
		word := uint64(0)
		for i := min(first+64, count) - 1; i >= first; i-- {
			word = word<<1 | bit(a[i] < b[i])
		}
		call.Out.Mask()[first/64] = word
	}
}

func lessEqual(call *Call, count int) {
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for first := 0; first < count; first += 64 {
		word := uint64(0)
		for i := min(first+64, count) - 1; i >= first; i-- {
			word = word<<1 | bit(a[i] <= b[i])
		}
		call.Out.Mask()[first/64] = word
	}
}

func equal(call *Call, count int) {
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for first := 0; first < count; first += 64 {
		word := uint64(0)
		for i := min(first+64, count) - 1; i >= first; i-- {
			word = word<<1 | bit(a[i] == b[i])
		}
		call.Out.Mask()[first/64] = word
	}
}

func not(call *Call, _ int) {
	for i, a := range call.A.Mask() {
		call.Out.Mask()[i] = ^a
	}
}

func both(call *Call, _ int) {
	for i, a := range call.A.Mask() {
		call.Out.Mask()[i] = a & call.B.Mask()[i]
	}
}

func either(call *Call, _ int) {
	for i, a := range call.A.Mask() {
		call.Out.Mask()[i] = a | call.B.Mask()[i]
	}
}

func choose(call *Call, count int) {
	out := call.Out.Words(count)
	mask := call.A.Mask()
	b := call.B.Words(count)
	c := call.C.Words(count)
	for i := range out {
		takesB := -uint32(mask[uint(i)/64] >> (uint(i) % 64) & 1)
		out[i] = b[i]&takesB | c[i]&^takesB
	}
}

// compress moves the lanes of B together where the mask A is set, which has no bit past the count.
func compress(call *Call, count int) {
	out := call.Out.Words(count)
	b := call.B.Words(count)
	next := 0
	for i, word := range call.A.Mask() {
		for ; word != 0; word &= word - 1 {
			out[next] = b[64*i+bits.TrailingZeros64(word)]
			next++
		}
	}
}

// expand is the reverse, and Out is not B. The other lanes get anything.
func expand(call *Call, count int) {
	out := call.Out.Words(count)
	b := call.B.Words(count)
	next := 0
	for i, word := range call.A.Mask() {
		for ; word != 0; word &= word - 1 {
			out[64*i+bits.TrailingZeros64(word)] = b[next]
			next++
		}
	}
}
