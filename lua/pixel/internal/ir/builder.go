package ir

import (
	"math"
)

// A Builder makes a graph.
type Builder struct {
	Graph
	True, False *Node
	// Size counts the nodes made.
	Size int

	scope *Scope
	known map[identity]*Node
}

// An identity is all that tells one operation from another.
type identity struct {
	op    Op
	typ   Type
	args  [3]*Node
	value uint64
	data  *Data
	exit  *Node
}

// NewBuilder starts a graph, whose steps are run at once as they are added.
func NewBuilder(time float64) *Builder {
	b := &Builder{known: map[identity]*Node{}}
	b.Root = &Scope{}
	b.scope = b.Root
	b.Time = &Node{Op: Time, Rate: ByFrame, Value: time, Scope: b.Root}
	b.True = b.constant(Truth, 1)
	b.False = b.constant(Truth, 0)
	return b
}

// Number returns a constant.
func (b *Builder) Number(value float64) *Node { return b.constant(Number, value) }

// Integer returns a constant.
func (b *Builder) Integer(value int32) *Node { return b.constant(Integer, float64(value)) }

func (b *Builder) constant(t Type, value float64) *Node {
	id := identity{op: Constant, typ: t, value: math.Float64bits(value)}
	if b.known[id] == nil {
		b.known[id] = &Node{Op: Constant, Type: t, Value: value, Scope: b.Root}
	}
	return b.known[id]
}

// Input returns X, Y or Index.
func (b *Builder) Input(op Op) *Node {
	id := identity{op: op}
	if b.known[id] == nil {
		b.known[id] = &Node{Op: op, Rate: [...]Rate{X: ByColumn, Y: ByRow, Index: ByPixel}[op], Scope: b.Root}
	}
	return b.known[id]
}

// Do returns the node for an operation on values.
func (b *Builder) Do(op Op, args ...*Node) *Node {
	if simpler := b.simplify(op, args); simpler != nil {
		return simpler
	}
	if op >= Mod && op <= Trips && !b.IsExact && rateOf(args)&ByPixel != 0 {
		return b.expand(op, args)
	}
	return b.share(Node{Op: op, Type: typeOf(op, args), Args: args})
}

func typeOf(op Op, args []*Node) Type {
	switch {
	case op == Select:
		return args[1].Type
	case op >= Less:
		return Truth
	case op == ToInteger || op >= BitAnd:
		return Integer
	}
	return Number
}

func rateOf(args []*Node) (rate Rate) {
	for _, arg := range args {
		rate |= arg.Rate
	}
	return rate
}

// Lookup reads a list that a step fills.
func (b *Builder) Lookup(list *Data, index *Node) *Node {
	return b.share(Node{Op: Lookup, Rate: ByFrame, Args: []*Node{index}, Data: list})
}

// Fetch reads a grid, which is filled only after the steps.
func (b *Builder) Fetch(grid *Data, x, y *Node) *Node {
	g := grid.Grid
	wrap := func(coordinate *Node, size int) *Node {
		if !g.Wraps || g.WrapsByBits() {
			return coordinate
		}
		return b.Do(Mod, b.Do(Floor, coordinate), b.Number(float64(size)))
	}
	unfloored := func(n *Node) *Node {
		if n.Op == Floor {
			return n.Args[0]
		}
		return n
	}
	fetch := Node{Op: Fetch, Rate: ByPixel, Args: []*Node{unfloored(wrap(x, g.Width)), unfloored(wrap(y, g.Height))}, Data: grid}
	if !g.HasWords {
		return b.share(fetch)
	}
	fetch.Type = Integer
	return b.Do(FromInteger, b.share(fetch))
}

// Call returns a native's results.
func (b *Builder) Call(native *Native, args []*Node) (results []*Node) {
	call := &Node{Op: Call, Rate: rateOf(args), Args: args, Native: native}
	if !call.Varying() {
		call.Rate = ByPixel
	}
	b.place(call)
	for i := range native.Results {
		results = append(results, b.place(&Node{Op: Result, Rate: call.Rate, Args: []*Node{call}, Place: i}))
	}
	return results
}

// share returns an equal node that is within reach, or else a new one.
func (b *Builder) share(wanted Node) *Node {
	id := identity{op: wanted.Op, typ: wanted.Type, data: wanted.Data, exit: wanted.Exit}
	copy(id.args[:], wanted.Args)
	if n := b.known[id]; n != nil && !n.Scope.isClosed {
		return n
	}
	n := new(wanted)
	n.Rate |= rateOf(n.Args)
	if !n.Varying() {
		_, _ = n.Run() // which cannot fail
	}
	if n.Rate == 0 {
		return b.constant(n.Type, n.Value)
	}
	if !n.Varying() {
		b.Steps = append(b.Steps, n)
	}
	b.known[id] = n
	return b.place(n)
}

// place puts a node into the present scope, or as far outside it as is sure to save work.
func (b *Builder) place(n *Node) *Node {
	b.Size++
	scope := b.scope
	if n.Rate&ByPixel != ByPixel {
		n.Scope = b.Root
		return n
	}
	deepest := 0
	for _, arg := range n.Args {
		deepest = max(deepest, arg.Scope.depth)
	}
	for scope.IsLoop && scope.depth > deepest {
		scope = scope.Parent
	}
	scope.add(n)
	return n
}

// Pin keeps the graph only for as long as a node that is not Varying keeps its value.
func (b *Builder) Pin(n *Node) float64 {
	if n.Op != Constant {
		b.Steps = append(b.Steps, pin{n, n.Value})
	}
	return n.Value
}

type pin struct {
	node  *Node
	value float64
}

func (p pin) Run() (holds bool, err error) { return p.node.Value == p.value, nil }
