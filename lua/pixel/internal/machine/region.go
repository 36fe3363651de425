package machine

import (
	"math/bits"

	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A region is a block as one thread runs it. Its pixels lie side by side in its first lanes.
type region struct {
	*thread
	block *block
	steps []step
	count int // of lanes
	// alive leaves out the lanes that have left a loop. Those still go through the kernels, with whatever they hold.
	alive  kernel.Mask
	living int

	mover kernel.Call // for moving lanes together or apart
	bits  kernel.Operand
}

func (r *region) words() int { return min((r.count+63)/64, len(r.alive)) }

func (r *region) begin(count int) {
	r.count = count
	r.living = count
	r.alive = kernel.First(count)
}

// run reports whether it came to the end.
func (r *region) run() bool {
	for i := range r.steps {
		s := &r.steps[i]
		switch {
		case s.kernel != nil:
			s.kernel(&s.call, r.count)
		case s.special == nil:
			r.machine.code.Run(s.loop, &r.memory, r.count)
		case !s.special():
			return false
		}
	}
	return true
}

// move runs Compress or Expand on each pair of operands.
func (r *region) move(mover kernel.Func, mask *kernel.Mask, count int, to, from []*kernel.Operand) {
	r.bits = kernel.Bits(mask)
	r.mover.A = &r.bits
	for i := range to {
		r.mover.Out = to[i]
		r.mover.B = from[i]
		mover(&r.mover, count)
	}
}

// laneNumbers has each lane's own number, as bits.
var laneNumbers = func() *kernel.Operand {
	numbers := kernel.Each(&aligned(kernel.Span)[0])
	for i := range kernel.Span {
		numbers.Words(kernel.Span)[i] = uint32(i)
	}
	return &numbers
}()

// within returns the step that runs the region for those of its parent's pixels where a condition holds.
func (r *region) within(parent *region, condition *kernel.Mask, results, sources []*kernel.Operand) func() bool {
	imports := r.operandsOf(r.block.imports)
	exports := r.operandsOf(r.block.exports)
	body := func() { r.run() }
	if r.block.scope.IsLoop {
		imports = append(imports, r.operand(r.block.origins))
		sources = append(sources, laneNumbers)
		body = r.repeater(imports)
		results = nil // which its exits set
	}
	taken := new(kernel.Mask)
	return func() bool {
		for i := range taken {
			taken[i] = condition[i] & parent.alive[i]
		}
		count := taken.Count()
		if count == 0 {
			return true
		}
		r.begin(count)
		if count == parent.count {
			r.copyAll(imports, sources)
		} else {
			r.move(r.machine.movers.Compress, taken, parent.count, imports, sources)
		}
		body()
		if count == parent.count {
			r.copyAll(results, exports)
		} else {
			r.move(r.machine.movers.Expand, taken, parent.count, results, exports)
		}
		return r.err == nil
	}
}

func (r *region) copyAll(to, from []*kernel.Operand) {
	for i := range to {
		r.mover.Out = to[i]
		r.mover.A = from[i]
		r.machine.movers.Copy(&r.mover, r.count)
	}
}

func chunks(lanes int) int { return (lanes + kernel.Chunk - 1) / kernel.Chunk }

// repeater returns what runs a loop until no pixel is left in it. It takes all the values that last from one round to the next.
func (r *region) repeater(lasting []*kernel.Operand) func() {
	const compressCost = 5 // in kernels
	return func() {
		wasted := 0
		for r.run() && r.goesOn(r.block.scope) {
			// The living lanes are moved together once the dead have cost as much as that does.
			wasted += (chunks(r.count) - chunks(r.living)) * r.block.kernels
			if wasted >= chunks(r.count)*len(lasting)*compressCost {
				r.move(r.machine.movers.Compress, &r.alive, r.count, lasting, lasting)
				r.begin(r.living)
				wasted = 0
			}
		}
	}
}

// exit returns the step that hands some lanes' values to the parent, and drops them from the loop.
func (r *region) exit(condition *kernel.Mask, outputs, values []*kernel.Operand) func() bool {
	origins := r.operand(r.block.origins)
	return func() bool {
		for i := range r.words() {
			leaving := condition[i] & r.alive[i]
			if leaving == 0 {
				continue
			}
			r.alive[i] &^= leaving
			r.living -= bits.OnesCount64(leaving)
			for k, output := range outputs {
				scatter(output, values[k], origins, 64*i, leaving)
			}
		}
		return r.living > 0
	}
}

// scatter copies the lanes of one word of a mask to the places that they came from.
func scatter(to, from, origins *kernel.Operand, first int, lanes uint64) {
	out := to.Words(kernel.Span)
	places := (*[64]uint32)(origins.Words(kernel.Span)[first:])
	if from.Step == 0 {
		for same := from.Words(1)[0]; lanes != 0; lanes &= lanes - 1 {
			out[places[bits.TrailingZeros64(lanes)%64]] = same
		}
		return
	}
	values := (*[64]uint32)(from.Words(kernel.Span)[first:])
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros64(lanes) % 64
		out[places[lane]] = values[lane]
	}
}
