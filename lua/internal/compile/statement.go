package compile

import (
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
)

type loop struct {
	level  int // how many locals are outside it
	breaks jumps
}

func (f *function) statements(list []syntax.Stmt) {
	for _, s := range list {
		f.statement(s)
		f.free = len(f.locals)
	}
}

// block compiles list with the given variables in the next registers.
func (f *function) block(list []syntax.Stmt, variables ...*syntax.Variable) {
	level := len(f.locals)
	f.reserve(len(variables))
	f.declare(variables...)
	f.statements(list)
	f.detach(level)
	f.forget(level)
}

func (f *function) captures(level int) bool {
	return slices.ContainsFunc(f.locals[level:], func(v *syntax.Variable) bool { return v.Captured })
}

// detach gives closures their own copies of the locals from level up.
func (f *function) detach(level int) {
	if f.captures(level) {
		f.emit(glua.OP_CLOSE, level, 0, 0)
	}
}

func (f *function) forget(level int) { f.locals, f.free = f.locals[:level], level }

func (f *function) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Call:
		f.call(s, glua.OP_CALL, 0)
	case *syntax.Local:
		f.line = s.Line
		if s.Recursive {
			f.reserve(1)
			f.declare(s.Variables...)
			f.into(s.Variables[0].Register, s.Values[0])
		} else {
			f.pushAll(s.Values, len(s.Variables))
			f.declare(s.Variables...)
		}
	case *syntax.Assign:
		f.assign(s)
	case *syntax.Do:
		f.block(s.Body)
	case *syntax.If:
		f.conditional(s)
	case *syntax.Return:
		f.returns(s)
	case syntax.Break:
		f.detach(f.loop.level)
		f.loop.breaks = append(f.loop.breaks, f.jump()...)
	default:
		f.breakable(s)
	}
}

func (f *function) breakable(s syntax.Stmt) {
	outer := f.loop
	f.loop = &loop{level: len(f.locals)}
	switch s := s.(type) {
	case *syntax.While:
		f.whileLoop(s)
	case *syntax.Repeat:
		f.repeatLoop(s)
	case *syntax.For:
		f.numericLoop(s)
	case *syntax.ForIn:
		f.genericLoop(s)
	}
	f.land(f.loop.breaks)
	f.forget(f.loop.level)
	f.loop = outer
}

func (f *function) whileLoop(s *syntax.While) {
	f.line = s.Line
	start := f.pc()
	f.loop.breaks = f.jumpIf(false, s.Condition)
	f.block(s.Body)
	f.line = s.Line
	f.aim(f.jump(), start)
}

func (f *function) repeatLoop(s *syntax.Repeat) {
	start, level := f.pc(), len(f.locals)
	f.statements(s.Body)
	f.line = s.Line
	if !f.captures(level) {
		f.aim(f.jumpIf(false, s.Condition), start)
		return
	}
	done := f.jumpIf(true, s.Condition)
	f.detach(level)
	f.aim(f.jump(), start)
	f.land(done)
	f.detach(level)
}

// hold keeps the last three temporaries, a loop's state, while its body runs.
func (f *function) hold() { f.declare(&syntax.Variable{}, &syntax.Variable{}, &syntax.Variable{}) }

func (f *function) numericLoop(s *syntax.For) {
	f.line = s.Line
	base := f.free
	for _, e := range s.Range {
		f.push(e)
	}
	for i, action := range [...]Action{CountingFrom, CountingTo, CountingBy} {
		if _, plain := s.Range[i].(syntax.Number); !plain {
			// Subtracting 0 converts a string, which the loop itself would refuse.
			zero := f.operand(syntax.Number(0))
			f.mark(s.Line, action, f.named(s.Range[i], base+i))
			f.emit(glua.OP_SUB, base+i, base+i, zero)
			f.free = base + len(s.Range)
		}
	}
	f.hold()
	enter := f.jumpWith(glua.OP_FORPREP, base)
	body := f.pc()
	f.block(s.Body, s.Variable)
	f.land(enter)
	f.line = s.Line
	f.aim(f.jumpWith(glua.OP_FORLOOP, base), body)
}

func (f *function) genericLoop(s *syntax.ForIn) {
	f.line = s.Line
	base := f.free
	f.pushAll(s.Values, 3)
	f.hold()
	enter := f.jump()
	body := f.pc()
	f.block(s.Body, s.Variables...)
	f.land(enter)
	f.mark(s.Line, Calling, Operand{place: base})
	f.emit(glua.OP_TFORLOOP, base, 0, len(s.Variables))
	f.aim(f.jump(), body)
}

func (f *function) conditional(s *syntax.If) {
	var done jumps
	for i, clause := range s.Clauses {
		f.line = clause.Line
		skip := f.jumpIf(false, clause.Condition)
		f.block(clause.Body)
		if i < len(s.Clauses)-1 || len(s.Else) > 0 {
			done = append(done, f.jump()...)
		}
		f.land(skip)
	}
	f.block(s.Else)
	f.land(done)
}

func (f *function) returns(s *syntax.Return) {
	f.line = s.Line
	base := f.free
	if len(s.Values) == 1 {
		if call, ok := s.Values[0].(*syntax.Call); ok {
			f.call(call, glua.OP_TAILCALL, all)
			return
		}
		if !isMultiple(s.Values[0]) {
			f.emit(glua.OP_RETURN, f.register(s.Values[0]), 2, 0)
			return
		}
	}
	f.emit(glua.OP_RETURN, base, f.pushAll(s.Values, all)+1, 0)
}

// slot is a target whose table and key, if it has them, are evaluated.
type slot struct {
	target         syntax.Expr
	op, table, key int
}

// assign evaluates every table, key and value before it stores anything.
func (f *function) assign(s *syntax.Assign) {
	f.line = s.Line
	if len(s.Targets) > maxRegisters {
		f.fail("function or expression too complex")
	}
	slots := make([]slot, len(s.Targets))
	for i, target := range s.Targets {
		slots[i] = f.slot(target, s.Targets)
	}
	if len(slots) == 1 && len(s.Values) == 1 {
		if v, ok := s.Targets[0].(*syntax.Variable); ok && v.Owner == f.source {
			f.into(v.Register, s.Values[0])
		} else if _, ok := s.Targets[0].(*syntax.Index); ok {
			f.store(slots[0], f.operand(s.Values[0]))
		} else {
			f.store(slots[0], f.register(s.Values[0]))
		}
		return
	}
	base := f.free
	f.pushAll(s.Values, len(slots))
	for i, slot := range slices.Backward(slots) {
		f.store(slot, base+i)
	}
}

func (f *function) slot(target syntax.Expr, assigned []syntax.Expr) slot {
	index, ok := target.(*syntax.Index)
	if !ok {
		return slot{target: target}
	}
	// In "t[i], i = ..." the store must see the old i, so that is copied.
	changes := func(e syntax.Expr) bool { return slices.Contains(assigned, bare(e)) }
	s := slot{target: target, op: glua.OP_SETTABLE}
	if changes(index.Object) {
		s.table = f.push(index.Object)
	} else {
		s.table = f.register(index.Object)
	}
	if changes(index.Key) {
		s.key = f.push(index.Key)
	} else {
		s.op, s.key = f.key(index.Key, glua.OP_SETTABLE, glua.OP_SETTABLEKS)
	}
	return s
}

func (f *function) store(s slot, value int) {
	switch target := s.target.(type) {
	case *syntax.Variable:
		if target.Owner == f.source {
			f.move(target.Register, value)
		} else {
			f.emit(glua.OP_SETUPVAL, value, f.upvalue(target), 0)
		}
	case *syntax.Global:
		f.line = target.Line
		f.emitWide(glua.OP_SETGLOBAL, value, f.nameOf(target.Name))
	case *syntax.Index:
		f.mark(target.Line, Indexing, f.named(target.Object, s.table))
		f.emit(s.op, s.table, s.key, value)
	}
}
