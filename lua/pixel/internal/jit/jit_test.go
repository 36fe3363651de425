//go:build amd64 && !purego

package jit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

func trickyFloat(random *rand.Rand) float32 {
	special := []float64{0, math.Copysign(0, -1), 0.5, -0.5, 1, 2.5, 255, 1 << 31, -(1 << 31), 1 << 32, 1e-40, 3e38, math.Inf(1), math.Inf(-1), math.NaN()}
	switch random.IntN(8) {
	case 0:
		return float32(special[random.IntN(len(special))])
	case 1:
		return math.Float32frombits(random.Uint32())
	case 2, 3:
		return float32(random.IntN(21) - 10)
	}
	return float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(5)-1)))
}

// A bench has each value twice: for the machine code, and for the kernels' Go.
type bench struct {
	random     *rand.Rand
	lanes      [80]kernel.Lanes
	masks      [80]kernel.Mask
	same       [3][kernel.Chunk]float32
	columns    []kernel.Operand
	twins      map[*Value]*kernel.Operand
	numbers    []*Value
	truths     []*Value
	operations []Operation
}

var cells = kernel.CellsOf(unsafe.Pointer(&[]float32{1, 2, 3, 4, 5, 6, 7, 8}[0]), 4, 2)

func newBench(seed uint64) *bench {
	b := &bench{random: rand.New(rand.NewPCG(seed, 0)), twins: map[*Value]*kernel.Operand{}}
	for i := range 9 {
		lanes := new(kernel.Lanes)
		for k := range lanes {
			lanes[k] = trickyFloat(b.random)
		}
		v := &Value{[]Storage{InLanes, InSame, InColumn}[i/3], i % 3}
		switch v.Storage {
		case InLanes:
			b.lanes[v.Index] = *lanes
		case InSame:
			if v.Index == 0 {
				lanes[0] = math.Float32frombits(uint32(b.random.IntN(32))) // for shifts
			}
			copy(lanes[:], slices.Repeat(lanes[:1], len(lanes)))
			copy(b.same[v.Index][:], lanes[:])
		default:
			b.columns = append(b.columns, kernel.Each(&lanes[0]))
		}
		b.twins[v] = new(kernel.Each(&lanes[0]))
		b.numbers = append(b.numbers, v)
	}
	b.add(kernel.Less)
	return b
}

func (b *bench) add(op kernel.Op) {
	pick := func(values []*Value) *Value { return values[b.random.IntN(len(values))] }
	o := Operation{Op: op, Cells: &cells, Wraps: b.random.IntN(2) == 0, IsKept: b.random.IntN(3) == 0}
	o.Result = &Value{InLanes, 3 + len(b.operations)}
	o.Args = []*Value{pick(b.numbers), pick(b.numbers), pick(b.numbers), pick(b.numbers)}
	switch {
	case op >= kernel.And && op <= kernel.FromInteger && op != kernel.ToInteger: // which would tell one NaN from another
		o.Args = []*Value{pick(b.numbers[:9]), pick(b.numbers[:9])}
		if op >= kernel.ShiftLeft {
			o.Args[1] = b.numbers[3]
		}
	case op >= kernel.Not && op <= kernel.Either:
		o.Args = []*Value{pick(b.truths), pick(b.truths)}
	case op == kernel.Select:
		o.Args[0] = pick(b.truths)
	case op == kernel.Fetch && !o.Wraps:
		o.Args = o.Args[:1+b.random.IntN(2)]
	}
	if op >= kernel.Less && op <= kernel.Either {
		o.Result.Storage = InMask
		b.twins[o.Result] = new(kernel.Bits(new(kernel.Mask)))
		b.truths = append(b.truths, o.Result)
	} else {
		b.twins[o.Result] = new(kernel.Each(&new(kernel.Lanes)[0]))
		b.numbers = append(b.numbers, o.Result)
	}
	b.operations = append(b.operations, o)
}

func TestMachineCodeGivesTheKernelsBits(t *testing.T) {
	if !kernel.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(600) {
		b := newBench(seed)
		for range 1 + seed%70 {
			b.add(kernel.Op(b.random.IntN(len(kernel.Funcs))))
		}
		var assembler Assembler
		loop := assembler.Add(b.operations)
		code, err := assembler.Finish()
		if err != nil {
			t.Fatal(err)
		}
		count := 1 + b.random.IntN(kernel.Span)
		code.Run(loop, &Memory{&b.lanes[0], &b.masks[0], &b.same[0], &b.columns[0]}, count)

		for i, o := range b.operations {
			var args [4]*kernel.Operand
			for k, arg := range o.Args {
				args[k] = b.twins[arg]
			}
			want := b.twins[o.Result]
			kernel.Funcs[o.Op](&kernel.Call{Out: want, A: args[0], B: args[1], C: args[2], D: args[3], Cells: o.Cells, Wraps: o.Wraps}, count)
			for lane := 0; lane < count && o.IsKept; lane++ {
				var isSame bool
				if o.Result.Storage == InMask {
					isSame = (b.masks[o.Result.Index][lane/64]^want.Mask()[lane/64])>>(lane%64)&1 == 0
				} else {
					got, wanted := b.lanes[o.Result.Index][lane], want.Floats(count)[lane]
					isSame = math.Float32bits(got) == math.Float32bits(wanted) || got != got && wanted != wanted
				}
				if !isSame {
					t.Fatalf("seed %d: operation %d, of kernel %d, differs in lane %d", seed, i, o.Op, lane)
				}
			}
		}
	}
}
