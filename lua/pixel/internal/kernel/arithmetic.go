package kernel

import "math"

func copyLanes(call *Call, count int) { copy(call.Out.Words(count), call.A.Words(count)) }

func add(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = a[i] + b[i]
	}
}

func sub(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

func mul(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = a[i] * b[i]
	}
}

func div(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = a[i] / b[i]
	}
}

// pick chooses among bits, which compiles to a move and not to a branch.
func pick(takesFirst bool, first, second float32) float32 {
	chosen, other := math.Float32bits(second), math.Float32bits(first)
	if takesFirst {
		chosen = other
	}
	return math.Float32frombits(chosen)
}

func lesser(a, b float32) float32  { return pick(b < a, b, a) }
func greater(a, b float32) float32 { return pick(b > a, b, a) }
func roundDown(a float32) float32  { return float32(math.Floor(float64(a))) }
func round(a float32) float32      { return float32(math.RoundToEven(float64(a))) }

func least(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = lesser(a[i], b[i])
	}
}

func greatest(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	for i := range out {
		out[i] = greater(a[i], b[i])
	}
}

func sqrt(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	for i := range out {
		out[i] = float32(math.Sqrt(float64(a[i])))
	}
}

func floor(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	for i := range out {
		out[i] = roundDown(a[i])
	}
}

func mulAdd(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	c := call.C.Floats(count)
	for i := range out {
		out[i] = float32(a[i]*b[i]) + c[i]
	}
}

func mulSub(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	c := call.C.Floats(count)
	for i := range out {
		out[i] = float32(a[i]*b[i]) - c[i]
	}
}

func subMul(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	c := call.C.Floats(count)
	for i := range out {
		out[i] = c[i] - float32(a[i]*b[i])
	}
}

func dot(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	c := call.C.Floats(count)
	d := call.D.Floats(count)
	for i := range out {
		out[i] = float32(a[i]*b[i]) + float32(c[i]*d[i])
	}
}
