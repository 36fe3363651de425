package kernel

import "math"

// The polynomials' coefficients, the lowest power first.
var (
	// SinPiSeries is sin(pi x) / x in x squared, for x within a half of 0. It gives 1 at a half, and nowhere more.
	SinPiSeries = [...]float32{3.14159226, -5.16770887, 2.55007744, -0.598290384, 0.0776559114}
	// Exp2Series is Taylor's, for x within a half of 0.
	Exp2Series = [...]float32{1, ln2, ln2 * ln2 / 2, ln2 * ln2 * ln2 / 6, ln2 * ln2 * ln2 * ln2 / 24,
		ln2 * ln2 * ln2 * ln2 * ln2 / 120, ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720}
	// Log2Series is log2(x) / s in s squared, where s is (x - 1) / (x + 1).
	Log2Series = [...]float32{2 / ln2, 2 / ln2 / 3, 2 / ln2 / 5, 2 / ln2 / 7}
)

const (
	ln2 = math.Ln2
	// RootOfHalf is the bits of the float at which Log2 goes to the next exponent.
	RootOfHalf = 0x3f3504f3
)

func horner(sum, x, coefficient float32) float32 { return float32(sum*x) + coefficient }

func sinPi(call *Call, count int) {
	out := call.Out.Floats(count)
	a := call.A.Floats(count)
	b := call.B.Floats(count)
	c := call.C.Floats(count)
	k := &SinPiSeries
	for i := range out {
		halfTurns := float32(a[i]*b[i]) + c[i]
		whole := round(halfTurns)
		x := halfTurns - whole
		square := float32(x * x)
		sum := horner(horner(horner(horner(k[4], square, k[3]), square, k[2]), square, k[1]), square, k[0])
		sign := uint32(truncate(whole)) << 31
		out[i] = math.Float32frombits(math.Float32bits(sum*x) ^ sign)
	}
}

func exp2(call *Call, count int) {
	out := call.Out.Floats(count)
	k := &Exp2Series
	for i, a := range call.A.Floats(count) {
		a = lesser(greater(a, -127), 128) // whose exponents are those of 0 and of infinity
		whole := round(a)
		x := a - whole
		sum := horner(horner(horner(k[6], x, k[5]), x, k[4]), x, k[3])
		sum = horner(horner(horner(sum, x, k[2]), x, k[1]), x, k[0])
		out[i] = sum * math.Float32frombits(uint32(truncate(whole)+127)<<23)
	}
}

func log2(call *Call, count int) {
	out := call.Out.Floats(count)
	k := &Log2Series
	infinity := float32(math.Inf(1))
	for i, a := range call.A.Floats(count) {
		exponent := int32(math.Float32bits(a)-RootOfHalf) >> 23
		x := math.Float32frombits(math.Float32bits(a) - uint32(exponent)<<23)
		s := (x - 1) / (x + 1)
		square := float32(s * s)
		sum := horner(horner(horner(k[3], square, k[2]), square, k[1]), square, k[0])
		switch {
		case a == 0:
			out[i] = -infinity
		case a == infinity:
			out[i] = infinity
		case a > 0:
			out[i] = horner(sum, s, float32(exponent))
		default:
			out[i] = float32(math.NaN())
		}
	}
}
