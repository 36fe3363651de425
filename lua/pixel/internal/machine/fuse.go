package machine

import (
	"github.com/vexlive/vexlive/lua/pixel/internal/jit"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// A fuser puts loops of machine code in place of a program's rows of kernels.
type fuser struct {
	*jit.Assembler
	machine *Machine
	program *program
	places  map[*value]*jit.Value
}

func (f *fuser) placeOf(v *value) *jit.Value {
	if f.places[v] == nil {
		where := [...]jit.Storage{inLanes: jit.InLanes, inMask: jit.InMask, sameMask: jit.InMask, sameLanes: jit.InSame, columnLanes: jit.InColumn}
		f.places[v] = &jit.Value{Storage: where[v.storage], Index: v.register}
		if v.storage == sameMask { // which lie after the others
			f.places[v].Index += f.program.registers[inMask]
		}
	}
	return f.places[v]
}

func (f *fuser) block(b *block) {
	lastUse := map[*value]int{}
	for i, in := range b.code {
		for _, arg := range in.args {
			lastUse[arg] = i
		}
	}
	for _, v := range b.exports {
		lastUse[v] = len(b.code)
	}

	var code []instruction
	first := 0 // of the row
	endRow := func(end int) {
		var operations []jit.Operation
		for _, in := range b.code[first:end] {
			operations = append(operations, f.operation(in, in.action == runRenewal || lastUse[in.results[0]] >= end))
		}
		if len(operations) > 0 {
			code = append(code, instruction{action: runFused, loop: f.Add(operations)})
		}
		first = end
	}
	for i, in := range b.code {
		// A longer loop would not stay in the processor's cache of decoded instructions.
		const longestRow = 120
		if i-first == longestRow {
			endRow(i)
		}
		if in.action == runKernel || in.action == runRenewal {
			continue
		}
		endRow(i)
		first++
		code = append(code, in)
		if in.region != nil {
			f.block(in.region)
		}
	}
	endRow(len(b.code))
	b.code = code
}

func (f *fuser) operation(in instruction, isKept bool) jit.Operation {
	o := jit.Operation{Op: in.kernel, Result: f.placeOf(in.results[0]), IsKept: isKept}
	for _, arg := range in.args {
		o.Args = append(o.Args, f.placeOf(arg))
	}
	if in.kernel == kernel.Fetch {
		o.Cells, o.Wraps = f.machine.cellsOf(in.node.Data)
	}
	return o
}
