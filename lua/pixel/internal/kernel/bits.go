package kernel

func and(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = a[i] & b[i]
	}
}

func or(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = a[i] | b[i]
	}
}

func xor(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = a[i] ^ b[i]
	}
}

func shiftLeft(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = a[i] << (b[i] & 31)
	}
}

func shiftRight(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = a[i] >> (b[i] & 31)
	}
}

func shiftSigned(call *Call, count int) {
	out := call.Out.Words(count)
	a := call.A.Words(count)
	b := call.B.Words(count)
	for i := range out {
		out[i] = uint32(int32(a[i]) >> (b[i] & 31))
	}
}

// truncate gives the least integer for what no integer holds, as x86 does.
func truncate(a float32) int32 {
	if a > -(1<<31) && a < 1<<31 {
		return int32(a)
	}
	return -1 << 31
}

func toInteger(call *Call, count int) {
	out := call.Out.Words(count)
	for i, a := range call.A.Floats(count) {
		turns := round(float32(a * (1.0 / (1 << 32))))
		out[i] = uint32(truncate(round(a - float32(turns*(1<<32)))))
	}
}

func fromInteger(call *Call, count int) {
	out := call.Out.Floats(count)
	for i, a := range call.A.Words(count) {
		out[i] = float32(int32(a))
	}
}
