package machine

import "github.com/vexlive/vexlive/lua/pixel/internal/ir"

// liveness is what a graph's results and checks need.
type liveness struct {
	uses map[*ir.Node]int
	// By scope: its Export, Output and Way nodes, and its Carried ones. Only a scope that is entered has an entry in the first.
	outcomes, carried map[*ir.Scope][]*ir.Node
	grids             map[*ir.Grid]bool
}

func livenessOf(graph *ir.Graph) *liveness {
	l := &liveness{uses: map[*ir.Node]int{}, outcomes: map[*ir.Scope][]*ir.Node{}, carried: map[*ir.Scope][]*ir.Node{}, grids: map[*ir.Grid]bool{}}
	l.enter(graph.Root)
	for _, result := range graph.Results {
		l.use(result)
	}
	return l
}

func (l *liveness) use(n *ir.Node) {
	l.uses[n]++
	if l.uses[n] > 1 || !n.Varying() && n.Op < ir.Enter {
		return
	}
	for _, arg := range n.Args {
		l.use(arg)
	}
	switch n.Op {
	case ir.Fetch:
		l.grids[n.Data.Grid] = true
	case ir.Carried:
		l.carried[n.Scope] = append(l.carried[n.Scope], n)
		l.use(n.Next)
	case ir.Enter:
		l.enter(n.Inner)
	case ir.Export, ir.Output, ir.Way:
		l.enter(n.Inner)
		l.outcomes[n.Inner] = append(l.outcomes[n.Inner], n)
	}
}

func (l *liveness) enter(s *ir.Scope) {
	if _, isEntered := l.outcomes[s]; isEntered {
		return
	}
	l.outcomes[s] = nil
	if s.Condition != nil {
		l.use(s.Condition)
	}
	for _, effect := range s.Effects {
		l.use(effect)
	}
}
