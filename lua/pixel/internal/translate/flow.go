package translate

import (
	"slices"

	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// A state is all that a statement can change.
type state struct {
	slots []slot // the local variables of every call under way
	// broke and returned are true of pixels that skip the rest of the loop, or of the call.
	broke, returned *ir.Node
	results         []value // of those that have returned
}

type slot struct {
	value value
	// serial tells it from others that have had its place.
	serial int
}

// A binding gives a variable its slot. Those in scope are a chain, the innermost first.
type binding struct {
	variable     *syntax.Variable
	slot, serial int
	outer        *binding
}

func (s state) clone() state {
	s.slots = slices.Clone(s.slots)
	return s
}

// mapped returns the state with other nodes.
func (s state) mapped(change func(*ir.Node) *ir.Node) state {
	s = s.clone()
	for i := range s.slots {
		s.slots[i].value = s.slots[i].value.mapped(change)
	}
	s.broke = change(s.broke)
	s.returned = change(s.returned)
	s.results = mappedAll(s.results, change)
	return s
}

func mappedAll(values []value, change func(*ir.Node) *ir.Node) (mapped []value) {
	for _, v := range values {
		mapped = append(mapped, v.mapped(change))
	}
	return mapped
}

// attempt runs one way through the code, and reports whether any pixel can come to its end.
// An error on that way is left for the pixels that take it.
func (t *translator) attempt(way func()) (isFinished bool) {
	call, loop, unrolled := t.call, t.loop, t.unrolled
	names := t.names()
	defer func() {
		switch cause := recover().(type) {
		case nil, unreachable:
		case failure:
			t.Check(t.True, cause.Fault)
		default:
			panic(cause)
		}
		t.call, t.loop, t.unrolled = call, loop, unrolled
		if call != nil {
			call.names = names
		}
	}()
	way()
	return true
}

func (t *translator) names() *binding {
	if t.call == nil {
		return nil
	}
	return t.call.names
}

// An outcome is how one arm of a branch ends.
type outcome struct {
	state
	values []value
}

// arm returns nil if no pixel comes to its end.
func (t *translator) arm(condition *ir.Node, before state, way func() []value) *outcome {
	scope := t.OpenBranch(condition)
	facts := len(t.facts)
	t.assume(condition)
	t.state = before.clone()
	var values []value
	isFinished := t.attempt(func() { values = way() })
	t.facts = t.facts[:facts]
	t.Close()
	if !isFinished {
		return nil
	}
	t.slots = t.slots[:len(before.slots)]
	after := func(n *ir.Node) *ir.Node { return t.After(scope, n) }
	return &outcome{t.mapped(after), mappedAll(values, after)}
}

func (t *translator) assume(condition *ir.Node) {
	t.facts = append(t.facts, condition)
	if condition.Op == ir.And {
		t.facts = append(t.facts, condition.Args...)
	}
}

// settled returns a condition, or the constant that it is known to be here.
func (t *translator) settled(condition *ir.Node) *ir.Node {
	for _, fact := range t.facts {
		switch {
		case fact == condition:
			return t.True
		case fact.Op == ir.Not && fact.Args[0] == condition, condition.Op == ir.Not && condition.Args[0] == fact:
			return t.False
		}
	}
	return condition
}

// choose goes one way where a condition holds and another where not, and merges the states and the values that they give.
func (t *translator) choose(condition *ir.Node, yes, no func() []value) []value {
	t.spend()
	switch t.settled(condition) {
	case t.True:
		return yes()
	case t.False:
		return no()
	}
	before := t.state
	first := t.arm(condition, before, yes)
	second := t.arm(t.Do(ir.Not, condition), before, no)
	switch {
	case first == nil && second == nil:
		panic(unreachable{})
	case first == nil:
		first = second
	case second != nil:
		t.mergeOutcomes(condition, first, second)
	}
	t.state = first.state
	return first.values
}

func (t *translator) mergeOutcomes(condition *ir.Node, into, other *outcome) {
	for i := range into.slots {
		into.slots[i].value = t.merge(condition, into.slots[i].value, other.slots[i].value)
	}
	switch {
	case into.returned == t.False:
		into.results = other.results
	case other.returned != t.False:
		into.results = t.mergeLists(condition, into.results, other.results)
	}
	into.broke = t.Do(ir.Select, condition, into.broke, other.broke)
	into.returned = t.Do(ir.Select, condition, into.returned, other.returned)
	into.values = t.mergeLists(condition, into.values, other.values)
}

func (t *translator) mergeLists(condition *ir.Node, yes, no []value) (merged []value) {
	for i := range max(len(yes), len(no)) {
		merged = append(merged, t.merge(condition, t.nth(yes, i), t.nth(no, i)))
	}
	return merged
}

// nth gives nil past the end.
func (t *translator) nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return t.nilValue()
}

// branch is choose for statements.
func (t *translator) branch(condition *ir.Node, yes, no func()) {
	asWay := func(run func()) func() []value {
		return func() []value {
			run()
			return nil
		}
	}
	t.choose(condition, asWay(yes), asWay(no))
}

// each goes a way of its own for each option of a value.
func (t *translator) each(v value, way func(option) []value) []value {
	if len(v) == 1 {
		return way(v[0])
	}
	at := t.at
	return t.choose(v[0].when, func() []value { return way(v[0]) }, func() []value {
		t.at = at
		return t.each(v[1:], way)
	})
}

func (t *translator) eachOne(v value, way func(option) value) value {
	return t.each(v, func(o option) []value { return []value{way(o)} })[0]
}
