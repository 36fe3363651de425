package translate

import (
	"slices"

	"github.com/vexlive/vexlive/lua/internal/syntax"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/outer"
)

type loop struct {
	scope *ir.Scope
	exits []exit
}

// An exit is a place where pixels leave a loop, with all that they need to go on from there.
type exit struct {
	node  *ir.Node
	state state
	names *binding
	then  []syntax.Stmt // is run after the loop
}

// canExit reports whether this is a loop's own body, and not a branch in it.
func (t *translator) canExit() bool { return t.loop != nil && t.loop.scope == t.Scope() }

func (t *translator) exit(condition *ir.Node, then []syntax.Stmt) {
	condition = t.settled(condition)
	if condition != t.False {
		leaving := t.clone()
		if leaving.broke == t.False && leaving.returned != t.False {
			leaving.returned = t.True
		}
		leaving.broke = t.False
		t.loop.exits = append(t.loop.exits, exit{t.Exit(condition), leaving, t.call.names, then})
	}
	if condition == t.True {
		panic(unreachable{})
	}
	t.carryOn()
	t.assume(t.Do(ir.Not, condition))
}

// repeat translates a loop. Which variables it changes, and into what, shows only by trying:
// so the body is translated again until that brings nothing new.
func (t *translator) repeat(body func()) {
	before := t.state
	outerLoop := t.loop
	facts := len(t.facts)
	at := t.at
	shapes := make([][]shape, len(before.slots)) // of the variables that change
	var l *loop
	for {
		l = &loop{scope: t.OpenLoop(at)}
		t.loop = l
		t.state = before.clone()
		carriers := t.carry(shapes)
		start := t.clone()
		goesRound := t.attempt(func() { t.scoped(body) })
		t.facts = t.facts[:facts]
		if !goesRound {
			t.state = start
		}
		if t.at = at; !t.widen(shapes, start) {
			t.passOn(carriers)
			break
		}
		t.Discard()
	}
	t.Close()
	if len(l.exits) == 0 {
		panic(unreachable{})
	}
	t.loop = nil
	t.state = before
	t.resume(l.exits, len(before.slots))
	t.loop = outerLoop
}

// A carrier takes one node of a variable from each round to the next.
type carrier struct {
	node  *ir.Node
	slot  int
	shape shape
	part  int // an index into the option's nodes, or whenPart
}

const whenPart = -1

// partOf gives a stand-in where a value has no such option.
func (t *translator) partOf(v value, s shape, part int) *ir.Node {
	o := v.find(s)
	switch {
	case o != nil && part == whenPart:
		return o.when
	case o != nil:
		return o.nodes[part]
	case part == whenPart || s.kind == isBoolean:
		return t.False
	}
	return t.Number(0)
}

func (t *translator) carry(shapes [][]shape) (carriers []carrier) {
	for index, possible := range shapes {
		if possible == nil {
			continue
		}
		first := t.slots[index].value
		carry := func(s shape, part int) *ir.Node {
			inLoop, node := t.Carry(t.partOf(first, s, part))
			carriers = append(carriers, carrier{node, index, s, part})
			return inLoop
		}
		var carried value
		for _, s := range possible {
			o := option{shape: s, when: t.True}
			if len(possible) > 1 {
				o.when = carry(s, whenPart)
			}
			for part := range s.width() {
				o.nodes[part] = carry(s, part)
			}
			carried = append(carried, o)
		}
		t.slots[index].value = carried
	}
	return carriers
}

func (t *translator) passOn(carriers []carrier) {
	for _, c := range carriers {
		t.CarryOn(c.node, t.partOf(t.slots[c.slot].value, c.shape, c.part))
	}
}

// widen adds the shapes that a round has given to variables, and reports whether there were any.
func (t *translator) widen(shapes [][]shape, start state) (isWider bool) {
	for index := range shapes {
		was, is := start.slots[index].value, t.slots[index].value
		if slices.Equal(was, is) {
			continue
		}
		for _, o := range slices.Concat(was, is) {
			if o.kind == isClosure {
				t.refuse("a function that is made for a pixel cannot be kept from one round of a loop to the next; make it outside the pixel function")
			}
			if !slices.Contains(shapes[index], o.shape) {
				shapes[index] = append(shapes[index], o.shape)
				isWider = true
			}
		}
		if len(shapes[index]) > outer.MaxClasses {
			t.refuse("a variable in this loop goes through too many tables; put them into a list, and loop over its indices")
		}
	}
	return isWider
}

// resume goes on after a loop from each of its exits.
func (t *translator) resume(exits []exit, slots int) {
	e := exits[0]
	fromFirst := func() {
		names := t.call.names
		t.state = e.state.mapped(func(n *ir.Node) *ir.Node { return t.AtExit(e.node, n) })
		t.call.names = e.names
		t.statements(e.then)
		t.call.names = names
		t.slots = t.slots[:slots]
		t.broke = t.False
	}
	if len(exits) == 1 {
		fromFirst()
		return
	}
	t.branch(t.Took(e.node), fromFirst, func() { t.resume(exits[1:], slots) })
}
