package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func trickyFloat(random *rand.Rand) float32 {
	special := []float64{0, math.Copysign(0, -1), 0.5, -0.5, 1, 2.5, 255, 1 << 31, -(1 << 31), 1 << 32, 1e-40, 3e38, math.Inf(1), math.Inf(-1), math.NaN()}
	switch random.IntN(5) {
	case 0:
		return float32(special[random.IntN(len(special))])
	case 1:
		return math.Float32frombits(random.Uint32())
	case 2:
		return float32(random.IntN(21) - 10)
	}
	return float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(5)-1)))
}

// outcome runs a kernel on operands that come of the seed, and returns the bits that it is meant to set.
func outcome(set *Set, op Op, seed uint64) []uint32 {
	random := rand.New(rand.NewPCG(seed, 0))
	count := 1 + random.IntN(Span)
	var operands [5]Operand
	for i := range operands {
		lanes := new(Lanes)
		for k := range lanes {
			lanes[k] = trickyFloat(random)
		}
		operands[i] = Each(&lanes[0])
		if i > 0 && op != Expand && random.IntN(4) == 0 {
			operands[i] = Same(&slices.Repeat(lanes[:1], set.SameLanes)[0])
		}
	}
	cells := []uint32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	out := &operands[0]
	call := Call{out, &operands[1], &operands[2], &operands[3], &operands[4], &Cells{unsafe.Pointer(&cells[0]), 4, 3, 2, 3, -1}}
	mask := First(count)
	for i := range mask {
		mask[i] &= random.Uint64()
	}
	switch op {
	case Select, Compress, Expand:
		*call.A = Bits(&mask)
	case Less, LessEqual, Equal:
		*out = Bits(new(Mask))
	case Bytes:
		*out = EachByte((*uint8)(out.At))
	}
	set.Funcs[op](&call, count)

	var results []uint32
	for i := range count {
		switch word := out.Words; {
		case op >= Less && op <= Equal:
			results = append(results, uint32(out.Mask()[i/64]>>(i%64)&1))
		case op == Bytes:
			results = append(results, uint32(unsafe.Slice((*uint8)(out.At), count)[i]))
		case op == Compress && i >= mask.Count(), op == Expand && mask[i/64]>>(i%64)&1 == 0:
		case op <= Log2 && math.IsNaN(float64(out.Floats(count)[i])):
			results = append(results, 1<<32-1)
		default:
			results = append(results, word(count)[i])
		}
	}
	return results
}

func TestTheFastestKernelsGiveThePortableOnesBits(t *testing.T) {
	for op := range ops {
		for seed := range uint64(60) {
			want, got := outcome(&Portable, op, seed), outcome(Fastest, op, seed)
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("kernel %d, seed %d, lane %d: got %08x, want %08x", op, seed, i, got[i], want[i])
				}
			}
		}
	}
}

func apply(op Op, a, b, c float32) float64 {
	values := [...]float32{0, a, b, c}
	Portable.Funcs[op](&Call{Out: new(Each(&values[0])), A: new(Each(&values[1])), B: new(Each(&values[2])), C: new(Each(&values[3]))}, 1)
	return float64(values[0])
}

// docs/pixel-functions.md states these bounds.
func TestTheSeriesKeepTheirStatedError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		x := float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(5)-2)))
		exact := float64(x)
		if gap := math.Abs(apply(SinPi, x, 1/math.Pi, 0.5) - math.Cos(exact)); gap > 3e-7+2e-7*math.Abs(exact) {
			t.Fatalf("cos(%g) is %g off", x, gap)
		}
		if gap := math.Abs(apply(Exp2, x, 0, 0)/math.Exp2(exact) - 1); math.Abs(exact) < 126 && gap > 3e-7 {
			t.Fatalf("2^%g is %g off", x, gap)
		}
		log := math.Log2(math.Abs(exact))
		if gap := math.Abs(apply(Log2, max(x, -x), 0, 0) - log); gap > 3e-7*max(1, math.Abs(log)) {
			t.Fatalf("log2(%g) is %g off", x, gap)
		}
	}
}

func TestTheSeriesAreExactWhereScriptsCountOnIt(t *testing.T) {
	for x := float32(0.499); x <= 0.5; x = math.Nextafter32(x, 1) {
		if sine := apply(SinPi, x, 1, 0); sine > 1 || x == 0.5 && sine != 1 {
			t.Fatalf("sin(%g pi) is %.9g", x, sine)
		}
	}
	for n := -126.0; n < 128; n++ {
		if apply(Exp2, float32(n), 0, 0) != math.Exp2(n) || apply(Log2, float32(math.Exp2(n)), 0, 0) != n {
			t.Errorf("2^%g or its logarithm is not exact", n)
		}
	}
	if rest := apply(Remainder, -1e-9, 256, -1e-9/256); rest >= 256 || rest < 255.9 {
		t.Errorf("-1e-9 %% 256 is %g", rest)
	}
}
