package machine

import (
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/jit"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A thread is a program with memory of its own.
type thread struct {
	*program
	machine  *Machine
	operands [storages][]kernel.Operand
	memory   jit.Memory
	root     *region
	results  [][]float32
	err      error // why the run has stopped
	watch    watch
}

// A step is an instruction that is tied to its operands. It is a kernel, a special, or else a loop of machine code.
type step struct {
	kernel kernel.Func
	call   kernel.Call
	loop   jit.Loop
	// special reports whether the block goes on.
	special func() bool
}

const cacheLine = 64

// aligned returns floats that start at a cache line.
func aligned(count int) []float32 {
	floats := make([]float32, count+cacheLine/4)
	skipped := -uintptr(unsafe.Pointer(&floats[0])) % cacheLine / 4
	return floats[skipped:][:count]
}

func (m *Machine) newThread(p *program) *thread {
	t := &thread{program: p, machine: m, results: make([][]float32, len(p.exports))}
	for where, count := range p.registers {
		t.operands[where] = make([]kernel.Operand, count)
	}
	t.memory.Lanes = (*kernel.Lanes)(t.layOut(inLanes, len(kernel.Lanes{}), kernel.Each))
	t.memory.Same = (*[kernel.Chunk]float32)(t.layOut(sameLanes, m.movers.SameLanes, kernel.Same))
	t.memory.Columns = unsafe.SliceData(t.operands[columnLanes])
	masks := make([]kernel.Mask, p.registers[inMask]+p.registers[sameMask])
	t.memory.Masks = unsafe.SliceData(masks)
	for _, where := range []storage{inMask, sameMask} {
		for i := range t.operands[where] {
			t.operands[where][i] = kernel.Bits(&masks[0])
			masks = masks[1:]
		}
	}
	t.root = t.link(&p.block)
	return t
}

func (t *thread) layOut(where storage, size int, operandAt func(*float32) kernel.Operand) []float32 {
	memory := aligned(size * max(t.registers[where], 1))
	for i := range t.operands[where] {
		t.operands[where][i] = operandAt(&memory[i*size])
	}
	return memory
}

func (t *thread) operand(v *value) *kernel.Operand { return &t.operands[v.storage][v.register] }

func (t *thread) operandsOf(values []*value) []*kernel.Operand {
	operands := make([]*kernel.Operand, len(values))
	for i, v := range values {
		operands[i] = t.operand(v)
	}
	return operands
}

// give fills a value that is the same in all lanes.
func (t *thread) give(v *value, bits uint32) {
	o := t.operand(v)
	if v.storage == sameMask {
		*o.Mask() = kernel.First(int(bits) * kernel.Span)
		return
	}
	words := o.Words(t.machine.movers.SameLanes)
	for i := 0; i < len(words); i += 8 {
		*(*[8]uint32)(words[i:]) = [8]uint32{bits, bits, bits, bits, bits, bits, bits, bits}
	}
}

func (t *thread) link(b *block) *region {
	r := &region{thread: t, block: b, steps: make([]step, len(b.code))}
	for i, in := range b.code {
		results := t.operandsOf(in.results)
		args := t.operandsOf(in.args)
		s := &r.steps[i]
		switch in.action {
		case runKernel, runRenewal:
			args = append(args, nil, nil, nil)
			s.kernel = kernel.Funcs[in.kernel]
			s.call = kernel.Call{Out: results[0], A: args[0], B: args[1], C: args[2], D: args[3]}
			if in.kernel == kernel.Fetch {
				s.call.Cells, s.call.Wraps = t.machine.cellsOf(in.node.Data)
			}
		case runFused:
			s.loop = in.loop
		case runNative:
			s.special = r.native(in.node.Native, results, args)
		case runCheck:
			s.special = r.check(args[0].Mask(), in.node.Fault)
		case runExit:
			s.special = r.exit(args[0].Mask(), t.operandsOf(in.outputs), args[1:])
		case runRegion:
			s.special = t.link(in.region).within(r, args[0].Mask(), results, args[1:])
		}
	}
	return r
}

func (r *region) native(native *ir.Native, results, args []*kernel.Operand) func() bool {
	lists := make([][]float32, len(results)+len(args))
	operands := append(results, args...)
	return func() bool {
		for i, o := range operands {
			lists[i] = o.Floats(r.count)
		}
		native.Run(lists[:len(results)], lists[len(results):])
		return true
	}
}

func (r *region) check(isWrong *kernel.Mask, fault *ir.Fault) func() bool {
	return func() bool {
		for i := range r.words() {
			if isWrong[i]&r.alive[i] != 0 {
				r.err = fault
				return false
			}
		}
		return true
	}
}
