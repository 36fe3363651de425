package ir

import "slices"

// A Scope is the whole function, one arm of a branch, or a loop's body. The last two run for
// only some of their parent's pixels, and only numbers pass in or out of them.
type Scope struct {
	Parent    *Scope
	Condition *Node // of a branch
	IsLoop    bool
	Position  // of a loop
	// Effects are the nodes that count even if no value needs them, in order.
	Effects []*Node
	// Cost is about how many simple kernels it runs.
	Cost int

	depth    int
	nodes    []*Node
	exits    int
	mayFail  bool
	isClosed bool
}

const (
	// cheapBranch is the most that costs less to run for all pixels than to pick some out for.
	cheapBranch = 20
	loopCost    = 100
)

func costOf(n *Node) int {
	switch n.Op {
	case Not, And, Or, Check, Export, Output, Way, Result:
		return 0
	case Div, Sqrt:
		return 4
	case SinPi, Exp2, Log2, Lookup, Fetch:
		return 8
	case Call:
		return loopCost
	}
	return 1
}

func (s *Scope) add(n *Node) {
	n.Scope = s
	s.nodes = append(s.nodes, n)
	s.Cost += costOf(n)
}

// Scope returns the one that nodes are being added to.
func (b *Builder) Scope() *Scope { return b.scope }

func (b *Builder) open(s *Scope) *Scope {
	s.Parent = b.scope
	s.depth = b.scope.depth + 1
	b.scope = s
	return s
}

// OpenBranch starts a scope for the pixels where a condition is true.
func (b *Builder) OpenBranch(condition *Node) *Scope { return b.open(&Scope{Condition: condition}) }

// OpenLoop starts a scope that repeats until every pixel has left by an Exit.
func (b *Builder) OpenLoop(where Position) *Scope {
	return b.open(&Scope{IsLoop: true, Position: where, Cost: loopCost})
}

// Discard ends the present scope, none of whose nodes may be used again.
func (b *Builder) Discard() {
	b.scope.isClosed = true
	b.scope = b.scope.Parent
}

// Close ends the present scope. Its values are then had through [Builder.After] or [Builder.AtExit].
func (b *Builder) Close() {
	s := b.scope
	b.Discard()
	b.scope.Cost += s.Cost
	if !s.IsLoop && s.Cost <= cheapBranch {
		b.flatten(s)
		return
	}
	if s.mayFail || s.IsLoop { // which may never end
		b.addEffect(&Node{Op: Enter, Inner: s})
		b.scope.mayFail = true
	}
}

// flatten moves a branch's nodes into its parent. No operation minds being run for pixels that do not need it.
func (b *Builder) flatten(branch *Scope) {
	for _, n := range branch.nodes {
		n.Scope = b.scope
	}
	b.scope.nodes = append(b.scope.nodes, branch.nodes...)
	for _, check := range branch.Effects {
		b.Check(b.Do(And, branch.Condition, check.Args[0]), check.Fault)
	}
}

func (b *Builder) addEffect(n *Node) *Node {
	b.Size++
	n.Scope = b.scope
	b.scope.Effects = append(b.scope.Effects, n)
	return n
}

// Check makes it a fault for a condition to be true.
func (b *Builder) Check(isWrong *Node, fault *Fault) {
	const remembered = 16
	recent := b.scope.Effects[max(len(b.scope.Effects)-remembered, 0):]
	if isWrong == b.False || slices.ContainsFunc(recent, func(n *Node) bool { return n.Op == Check && n.Args[0] == isWrong }) {
		return
	}
	b.addEffect(&Node{Op: Check, Args: []*Node{isWrong}, Fault: fault})
	b.scope.mayFail = true
}

// Exit takes pixels out of the present scope, which is a loop.
func (b *Builder) Exit(condition *Node) *Node {
	b.scope.exits++
	return b.addEffect(&Node{Op: Exit, Args: []*Node{condition}, Place: b.scope.exits})
}

// Carry returns a value of the present loop that starts as given. [Builder.CarryOn] says how it goes on.
func (b *Builder) Carry(first *Node) (value, carried *Node) {
	carried = &Node{Op: Carried, Rate: ByPixel, Args: []*Node{b.asNumber(first)}}
	b.scope.add(carried)
	return b.as(first.Type, carried), carried
}

// CarryOn gives a carried node its value for the next time round.
func (b *Builder) CarryOn(carried, next *Node) { carried.Next = b.asNumber(next) }

// After returns what a node of a closed branch is, for the pixels that took it.
func (b *Builder) After(branch *Scope, n *Node) *Node {
	return b.carriedOut(branch, n, Node{Op: Export, Inner: branch})
}

// AtExit returns what a node of a closed loop was, for the pixels that left by an exit.
func (b *Builder) AtExit(exit, n *Node) *Node {
	return b.carriedOut(exit.Scope, n, Node{Op: Output, Inner: exit.Scope, Exit: exit})
}

// Took returns whether a pixel left a closed loop by an exit.
func (b *Builder) Took(exit *Node) *Node {
	id := identity{op: Way, exit: exit.Scope.Effects[0]}
	if b.known[id] == nil {
		b.known[id] = &Node{Op: Way, Rate: ByPixel, Inner: exit.Scope}
		exit.Scope.Parent.add(b.known[id])
	}
	return b.Do(Equal, b.known[id], b.Number(float64(exit.Place)))
}

func (b *Builder) carriedOut(inner *Scope, n *Node, carrier Node) *Node {
	switch {
	case n.Scope != inner:
		return n
	case n.Op == FromInteger:
		return b.Do(FromInteger, b.carriedOut(inner, n.Args[0], carrier))
	}
	id := identity{op: carrier.Op, args: [3]*Node{n}, exit: carrier.Exit}
	if b.known[id] == nil {
		within := n
		if n.Type == Truth {
			within = &Node{Op: Select, Rate: ByPixel, Args: []*Node{n, b.Number(1), b.Number(0)}, Scope: inner}
		}
		carrier.Type = within.Type
		carrier.Rate = ByPixel
		carrier.Args = []*Node{within}
		b.known[id] = &carrier
		b.Size++
		inner.Parent.add(&carrier)
	}
	return b.as(n.Type, b.known[id])
}

func (b *Builder) asNumber(n *Node) *Node {
	if n.Type == Truth {
		return b.Do(Select, n, b.Number(1), b.Number(0))
	}
	return n
}

func (b *Builder) as(t Type, number *Node) *Node {
	if t == Truth {
		return b.Do(Less, b.Number(0), number)
	}
	return number
}
