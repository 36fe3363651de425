package machine

import "slices"

// An allocator hands out the register that was freed last, since that one is in the cache.
type allocator struct {
	count *[storages]int
	free  [sameLanes][]int
}

func (p *program) allocate() { (&allocator{count: &p.registers}).block(&p.block) }

func (a *allocator) take(values ...*value) {
	for _, v := range values {
		if free := a.free[v.storage]; len(free) > 0 {
			v.register = free[len(free)-1]
			a.free[v.storage] = free[:len(free)-1]
		} else {
			v.register = a.count[v.storage]
			a.count[v.storage]++
		}
	}
}

// release frees the values whose last use is at an instruction.
func (a *allocator) release(at int, values ...*value) {
	for _, v := range values {
		if v.storage < sameLanes && v.lastUse == at {
			v.lastUse = -1
			a.free[v.storage] = append(a.free[v.storage], v.register)
		}
	}
}

func (a *allocator) block(b *block) {
	given := b.imports
	kept := slices.Clone(b.exports) // to the end
	if b.origins != nil {
		given = append(slices.Clone(given), b.origins)
		kept = append(kept, given...)
	}
	for i, in := range b.code {
		for _, v := range in.results {
			v.lastUse = i
		}
		for _, v := range in.args {
			v.lastUse = i
		}
	}
	end := len(b.code)
	b.kernels = end
	for _, v := range kept {
		v.lastUse = end
	}

	a.take(given...)
	for i, in := range b.code {
		if in.action == runKernel { // which may write over an operand
			a.release(i, in.args...)
		}
		if in.action != runRenewal {
			a.take(in.results...)
		}
		if in.region != nil {
			a.block(in.region)
		}
		a.release(i, in.args...)
		a.release(i, in.results...)
	}
	a.release(end, kept...)
}
