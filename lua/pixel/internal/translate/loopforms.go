package translate

import (
	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

func (t *translator) whileLoop(s *syntax.While) {
	t.onLine(s.Line)
	t.repeat(func() {
		t.exit(t.Do(ir.Not, t.isTrue(t.expression(s.Condition))), nil)
		t.statements(s.Body)
	})
}

func (t *translator) repeatLoop(s *syntax.Repeat) {
	t.onLine(s.Line)
	t.repeat(func() {
		t.statements(s.Body)
		t.exit(t.isTrue(t.expression(s.Condition)), nil)
	})
}

func (t *translator) numericLoop(s *syntax.For) {
	var bounds [3]*ir.Node
	for i, name := range [...]string{"'for' initial value", "'for' limit", "'for' step"} {
		bound := t.expression(s.Range[i])
		t.onLine(s.Line)
		bounds[i] = t.number(bound, name)
	}
	start, step := bounds[0], bounds[2]
	if !ir.IsWhole(start) || !ir.IsWhole(step) {
		t.inexact("a loop over fractions")
	}
	trips := t.Do(ir.Trips, start, bounds[1], step)
	if t.unrolls(trips, s.Body) {
		counter := start
		if t.IsExact {
			counter = t.Do(ir.Add, start, t.Number(0)) // which loses the sign of a zero
		}
		t.unroll(trips, func(int) {
			t.declare(s.Variable, t.ofNode(counter))
			t.statements(s.Body)
			counter = t.Do(ir.Add, counter, step)
		})
		return
	}
	t.count(trips, func(round *ir.Node) {
		t.declare(s.Variable, t.ofNode(t.Do(ir.Add, t.Do(ir.Mul, round, step), start)))
		t.statements(s.Body)
	})
}

// unrolls reports whether a loop is better written out. What goes by its counter is then worked out once a frame.
func (t *translator) unrolls(trips *ir.Node, body []syntax.Stmt) bool {
	const mostCopies = 64
	const largestGraph = 20_000
	return !trips.Varying() && trips.Value*float64(t.unrolled) <= mostCopies && t.Size < largestGraph && !mayLeave(body, true)
}

func (t *translator) unroll(trips *ir.Node, body func(round int)) {
	copies := t.unrolled
	count := int(t.Pin(trips))
	t.unrolled *= count
	for round := range count {
		t.scoped(func() { body(round) })
	}
	t.unrolled = copies
}

// count runs a body so many times, with the rounds counted from 0.
func (t *translator) count(trips *ir.Node, body func(round *ir.Node)) {
	t.scoped(func() {
		counter := t.newSlot(t.ofNode(t.Number(0)))
		t.repeat(func() {
			round := t.slots[counter].value[0].nodes[0]
			t.exit(t.Do(ir.Not, t.Do(ir.Less, round, trips)), nil)
			t.slots[counter].value = t.ofNode(t.Do(ir.Add, round, t.Number(1)))
			body(round)
		})
	})
}

func (t *translator) genericLoop(s *syntax.ForIn) {
	t.onLine(s.Line)
	call, isCall := s.Values[0].(*syntax.Call)
	if !isCall || call.Method != "" || len(s.Values) > 1 || t.standardName(t.expression(call.Callee)) != "ipairs" {
		t.refuse("a pixel function can loop only over a list; write `for i, v in ipairs(list)`")
	}
	list := t.nth(t.expressions(call.Args), 0)
	t.onLine(s.Line)
	t.each(list, func(o option) []value {
		t.listLoop(s, o)
		return nil
	})
}

func (t *translator) listLoop(s *syntax.ForIn, list option) {
	var trips *ir.Node
	switch list.kind {
	case isVec:
		trips = t.Number(3)
	case isTable:
		trips = list.source.SequenceLength(list.nodes[0])
	default:
		t.fail("ipairs needs a table, not %s", list.noun())
	}
	body := func(round *ir.Node) {
		key := t.Do(ir.Add, round, t.Number(1))
		values := []value{t.ofNode(key), t.element(list, key, true)}
		for i, variable := range s.Variables {
			t.declare(variable, t.nth(values, i))
		}
		t.statements(s.Body)
	}
	if t.unrolls(trips, s.Body) {
		t.unroll(trips, func(round int) { body(t.Number(float64(round))) })
	} else {
		t.count(trips, body)
	}
}
