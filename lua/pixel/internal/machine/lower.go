package machine

import (
	"slices"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

var kernelOf = [...]kernel.Op{
	ir.Add: kernel.Add, ir.Sub: kernel.Sub, ir.Mul: kernel.Mul, ir.Div: kernel.Div, ir.Min: kernel.Min, ir.Max: kernel.Max,
	ir.Floor: kernel.Floor, ir.Sqrt: kernel.Sqrt, ir.SinPi: kernel.SinPi, ir.Exp2: kernel.Exp2, ir.Log2: kernel.Log2,
	ir.ToInteger: kernel.ToInteger, ir.FromInteger: kernel.FromInteger, ir.BitAnd: kernel.And, ir.BitOr: kernel.Or, ir.BitXor: kernel.Xor,
	ir.ShiftLeft: kernel.ShiftLeft, ir.ShiftRight: kernel.ShiftRight, ir.ShiftSigned: kernel.ShiftSigned,
	ir.Less: kernel.Less, ir.LessEqual: kernel.LessEqual, ir.Equal: kernel.Equal, ir.Select: kernel.Select,
	ir.Not: kernel.Not, ir.And: kernel.Both, ir.Or: kernel.Either,
	ir.Lookup: kernel.Fetch, ir.Fetch: kernel.Fetch,
}

// A lowering writes one block. A node's instruction is written when its value is first asked for.
type lowering struct {
	*block
	*shared
	parent *lowering
	values map[*ir.Node]*value
	// sources are the parent's values for the block's imports.
	sources []*value
	// waiting are checks and exits. Kernels do no harm to lanes that have failed or left, so these wait, and make a row of kernels longer.
	waiting []instruction
	carried []*value
}

// shared is what the blocks of a program have in common.
type shared struct {
	*liveness
	program *program
	rate    ir.Rate
	isExact bool
	givens  map[*ir.Node]*value
	calls   map[*ir.Node][]*value
	entered map[*ir.Scope]bool
}

// lower makes the program for nodes of a rate. That of the pixels also has the graph's effects.
func lower(live *liveness, graph *ir.Graph, rate ir.Rate, results []*ir.Node) *program {
	p := &program{}
	p.scope = graph.Root
	l := &lowering{block: &p.block, values: map[*ir.Node]*value{}, shared: &shared{
		liveness: live, program: p, rate: rate, isExact: graph.IsExact,
		givens: map[*ir.Node]*value{}, calls: map[*ir.Node][]*value{}, entered: map[*ir.Scope]bool{},
	}}
	if rate == ir.ByPixel {
		l.effects(nil)
	}
	for _, result := range results {
		p.exports = append(p.exports, l.inFull(result))
	}
	l.stopWaiting()
	p.allocate()
	return p
}

func (l *lowering) valueOf(n *ir.Node) *value {
	if l.values[n] == nil {
		l.values[n] = l.find(n)
	}
	return l.values[n]
}

func (l *lowering) find(n *ir.Node) *value {
	switch rate := n.Rate & ir.ByPixel; {
	case rate == 0 && n.Type == ir.Truth:
		return l.given(n, sameMask, &l.program.byFrame)
	case rate == 0:
		return l.given(n, sameLanes, &l.program.byFrame)
	case n.Type == ir.Truth: // it is quicker to compare again than to move a mask's bits together
		return l.compute(n)
	case rate == ir.ByRow && l.rate == ir.ByPixel:
		return l.given(n, sameLanes, &l.program.byRow)
	case n.Scope != l.scope:
		return l.imported(n)
	case rate != l.rate:
		return l.given(n, columnLanes, &l.program.byColumn)
	}
	return l.compute(n)
}

func (l *lowering) given(n *ir.Node, where storage, list *[]given) *value {
	if l.givens[n] == nil {
		l.givens[n] = &value{storage: where, register: l.program.registers[where]}
		l.program.registers[where]++
		*list = append(*list, given{n, l.givens[n]})
	}
	return l.givens[n]
}

func (l *lowering) imported(n *ir.Node) *value {
	l.sources = append(l.sources, l.parent.valueOf(n))
	l.imports = append(l.imports, &value{})
	return l.imports[len(l.imports)-1]
}

// inFull returns a value that has a number in each lane.
func (l *lowering) inFull(n *ir.Node) *value {
	v := l.valueOf(n)
	if v.storage == sameLanes {
		return l.copyOf(v)
	}
	return v
}

func (l *lowering) copyOf(v *value) *value {
	return l.emit(inLanes, instruction{kernel: kernel.Copy, args: []*value{v}})
}

func (l *lowering) emit(where storage, in instruction) *value {
	in.results = []*value{{storage: where}}
	l.code = append(l.code, in)
	return in.results[0]
}

func (l *lowering) valuesOf(nodes ...*ir.Node) []*value {
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = l.valueOf(n)
	}
	return values
}

func (l *lowering) compute(n *ir.Node) *value {
	switch n.Op {
	case ir.X, ir.Y, ir.Index:
		l.program.place = &value{}
		l.imports = append(l.imports, l.program.place)
		return l.program.place
	case ir.Result:
		return l.call(n.Args[0])[n.Place]
	case ir.Export, ir.Output, ir.Way:
		l.enter(n.Inner)
		return l.values[n]
	}
	op, args := l.fused(n)
	where := inLanes
	if n.Type == ir.Truth {
		where = inMask
	}
	return l.emit(where, instruction{kernel: op, args: l.valuesOf(args...), node: n})
}

// fused returns a node's kernel and its operands. A product that serves only one sum is made on the way.
func (l *lowering) fused(n *ir.Node) (kernel.Op, []*ir.Node) {
	if n.Op != ir.Add && n.Op != ir.Sub || l.isExact {
		return kernelOf[n.Op], n.Args
	}
	isProduct := func(arg *ir.Node) bool {
		return arg.Op == ir.Mul && l.uses[arg] == 1 && arg.Scope == n.Scope && arg.Rate&ir.ByPixel == l.rate
	}
	left, right := n.Args[0], n.Args[1]
	switch {
	case n.Op == ir.Add && isProduct(left) && isProduct(right):
		return kernel.Dot, slices.Concat(left.Args, right.Args)
	case n.Op == ir.Add && isProduct(left):
		return kernel.MulAdd, []*ir.Node{left.Args[0], left.Args[1], right}
	case n.Op == ir.Add && isProduct(right):
		return kernel.MulAdd, []*ir.Node{right.Args[0], right.Args[1], left}
	case isProduct(left):
		return kernel.MulSub, []*ir.Node{left.Args[0], left.Args[1], right}
	case isProduct(right):
		return kernel.SubMul, []*ir.Node{right.Args[0], right.Args[1], left}
	}
	return kernelOf[n.Op], n.Args
}

func (l *lowering) call(n *ir.Node) []*value {
	if l.calls[n] == nil {
		in := instruction{action: runNative, node: n}
		for _, arg := range n.Args {
			in.args = append(in.args, l.inFull(arg))
		}
		for range n.Native.Results {
			in.results = append(in.results, &value{})
		}
		l.stopWaiting()
		l.code = append(l.code, in)
		l.calls[n] = in.results
	}
	return l.calls[n]
}

// effects takes the parent's values for a loop's outcomes.
func (l *lowering) effects(outputs []*value) {
	for _, n := range l.scope.Effects {
		switch n.Op {
		case ir.Enter:
			l.enter(n.Inner)
		case ir.Check:
			args := l.valuesOf(n.Args...)
			l.waiting = append(l.waiting, instruction{action: runCheck, args: args, node: n})
		case ir.Exit:
			l.exit(n, outputs)
		}
	}
}

func (l *lowering) exit(n *ir.Node, outputs []*value) {
	in := instruction{action: runExit, args: l.valuesOf(n.Args...)}
	for i, outcome := range l.outcomes[l.scope] {
		switch {
		case outcome.Op == ir.Way:
			in.args = append(in.args, l.valueOf(&ir.Node{Value: float64(n.Place)}))
		case outcome.Exit == n:
			in.args = append(in.args, l.lasting(outcome.Args[0]))
		default:
			continue
		}
		in.outputs = append(in.outputs, outputs[i])
	}
	l.waiting = append(l.waiting, in)
}

func (l *lowering) stopWaiting() {
	l.code = append(l.code, l.waiting...)
	l.waiting = nil
}

// lasting returns a value that stays as it is when the loop's carried ones are renewed.
func (l *lowering) lasting(n *ir.Node) *value {
	v := l.valueOf(n)
	if slices.Contains(l.carried, v) {
		return l.copyOf(v)
	}
	return v
}

// enter writes the instruction that runs an inner scope, and gives its outcomes their values.
func (l *lowering) enter(scope *ir.Scope) {
	if l.entered[scope] {
		return
	}
	l.entered[scope] = true
	inner := &lowering{block: &block{scope: scope}, shared: l.shared, parent: l, values: map[*ir.Node]*value{}}
	in := instruction{action: runRegion, region: inner.block}
	for range l.outcomes[scope] {
		in.results = append(in.results, &value{})
	}
	condition := &ir.Node{Type: ir.Truth, Value: 1}
	if scope.IsLoop {
		inner.loop(in.results)
	} else {
		condition = scope.Condition
		inner.branch()
	}
	inner.stopWaiting()
	in.args = append([]*value{l.valueOf(condition)}, inner.sources...)
	l.stopWaiting()
	l.code = append(l.code, in)
	for i, outcome := range l.outcomes[scope] {
		l.values[outcome] = in.results[i]
	}
}

func (l *lowering) branch() {
	l.effects(nil)
	for _, outcome := range l.outcomes[l.scope] {
		l.exports = append(l.exports, l.inFull(outcome.Args[0]))
	}
}

func (l *lowering) loop(outputs []*value) {
	l.origins = &value{}
	carried := l.liveness.carried[l.scope]
	for _, n := range carried {
		l.values[n] = l.imported(n.Args[0])
		l.carried = append(l.carried, l.values[n])
	}
	l.effects(outputs)
	var renewals []instruction
	for i, n := range carried {
		renewals = append(renewals, instruction{action: runRenewal, kernel: kernel.Copy, results: l.carried[i : i+1], args: []*value{l.lasting(n.Next)}})
	}
	l.code = append(l.code, renewals...)
}
