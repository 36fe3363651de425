package translate

import (
	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// scoped forgets the variables that are declared in it.
func (t *translator) scoped(run func()) {
	names := t.call.names
	slots := len(t.slots)
	run()
	t.call.names = names
	t.slots = t.slots[:slots]
}

func (t *translator) block(body []syntax.Stmt) { t.scoped(func() { t.statements(body) }) }

// newSlot returns its index.
func (t *translator) newSlot(v value) int {
	t.declared++
	t.slots = append(t.slots, slot{v, t.declared})
	return len(t.slots) - 1
}

func (t *translator) declare(variable *syntax.Variable, v value) {
	index := t.newSlot(v)
	t.call.names = &binding{variable, index, t.declared, t.call.names}
}

// local returns nil for a variable from outside the pixel function.
func (t *translator) local(variable *syntax.Variable) *slot {
	for b := t.call.names; b != nil; b = b.outer {
		if b.variable != variable {
			continue
		}
		if b.slot >= len(t.slots) || t.slots[b.slot].serial != b.serial {
			t.refuse("a function that is made for a pixel cannot outlast '%s', which it uses; pass that as an argument", variable.Name)
		}
		return &t.slots[b.slot]
	}
	return nil
}

func (t *translator) statements(body []syntax.Stmt) {
	for i, s := range body {
		t.spend()
		t.statement(s)
		hasLeft := t.Do(ir.Or, t.broke, t.returned)
		switch {
		case hasLeft == t.False:
		case t.canExit():
			t.exit(hasLeft, nil)
		case hasLeft == t.True || i == len(body)-1:
			return
		default:
			t.branch(hasLeft, func() {}, func() {
				t.carryOn()
				t.statements(body[i+1:])
			})
			return
		}
	}
}

// carryOn is for pixels that have neither broken nor returned.
func (t *translator) carryOn() {
	t.broke = t.False
	t.returned = t.False
	t.results = nil
}

func (t *translator) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Local:
		t.localStatement(s)
	case *syntax.Assign:
		t.assign(s)
	case *syntax.Call:
		t.callExpression(s)
	case *syntax.Do:
		t.block(s.Body)
	case *syntax.If:
		t.conditional(s.Clauses, s.Else)
	case *syntax.While:
		t.whileLoop(s)
	case *syntax.Repeat:
		t.repeatLoop(s)
	case *syntax.For:
		t.numericLoop(s)
	case *syntax.ForIn:
		t.genericLoop(s)
	case *syntax.Return:
		t.onLine(s.Line)
		results := t.expressions(s.Values)
		t.onLine(s.Line)
		t.results = results
		t.returned = t.True
	case syntax.Break:
		t.broke = t.True
	}
}

func (t *translator) localStatement(s *syntax.Local) {
	t.onLine(s.Line)
	if s.Recursive {
		t.declare(s.Variables[0], t.nilValue())
		t.local(s.Variables[0]).value = t.expression(s.Values[0])
		return
	}
	values := t.expressions(s.Values)
	for i, variable := range s.Variables {
		t.declare(variable, t.nth(values, i))
	}
}

func (t *translator) assign(s *syntax.Assign) {
	const advice = "pixels are worked out side by side; use a local, or set it once a frame in `before`"
	t.onLine(s.Line)
	for _, target := range s.Targets {
		switch target := target.(type) {
		case *syntax.Variable:
			if t.local(target) == nil {
				t.refuse("a pixel function cannot assign to the outer variable '%s': %s", target.Name, advice)
			}
		case *syntax.Global:
			t.refuse("a pixel function cannot assign to the global '%s'; write `local %[1]s`", target.Name)
		case *syntax.Index:
			if t.expression(target.Object).find(shape{kind: isVec}) != nil {
				t.refuse("a pixel function cannot change a part of a vec; make a new one, as in v = vec(x, v.y, v.z)")
			}
			t.refuse("a pixel function cannot store into a table: %s", advice)
		}
	}
	values := t.expressions(s.Values)
	for i := len(s.Targets) - 1; i >= 0; i-- {
		t.local(s.Targets[i].(*syntax.Variable)).value = t.nth(values, i)
	}
}

func (t *translator) conditional(clauses []syntax.Clause, otherwise []syntax.Stmt) {
	if len(clauses) == 0 {
		t.block(otherwise)
		return
	}
	first := clauses[0]
	t.onLine(first.Line)
	condition := t.isTrue(t.expression(first.Condition))
	rest := func() { t.conditional(clauses[1:], otherwise) }
	if t.canExit() && endsByLeaving(first.Body) {
		// So the body runs once, for all the pixels that came to it in any round.
		t.exit(condition, first.Body)
		rest()
		return
	}
	t.branch(condition, func() { t.block(first.Body) }, rest)
}

func endsByLeaving(body []syntax.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	switch body[len(body)-1].(type) {
	case *syntax.Return, syntax.Break:
		return true
	}
	return false
}

// mayLeave reports whether a loop's body has a return, or a break that counts.
func mayLeave(body []syntax.Stmt, countsBreak bool) bool {
	for _, s := range body {
		leaves := false
		switch s := s.(type) {
		case *syntax.Return:
			leaves = true
		case syntax.Break:
			leaves = countsBreak
		case *syntax.Do:
			leaves = mayLeave(s.Body, countsBreak)
		case *syntax.If:
			leaves = mayLeave(s.Else, countsBreak)
			for _, clause := range s.Clauses {
				leaves = leaves || mayLeave(clause.Body, countsBreak)
			}
		case *syntax.While:
			leaves = mayLeave(s.Body, false)
		case *syntax.Repeat:
			leaves = mayLeave(s.Body, false)
		case *syntax.For:
			leaves = mayLeave(s.Body, false)
		case *syntax.ForIn:
			leaves = mayLeave(s.Body, false)
		}
		if leaves {
			return true
		}
	}
	return false
}
