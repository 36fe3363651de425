package compile

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
)

var arithmetic = map[string]int{
	"+": glua.OP_ADD, "-": glua.OP_SUB, "*": glua.OP_MUL, "/": glua.OP_DIV, "^": glua.OP_POW,
}

// bare strips brackets, which mean nothing where one value is wanted.
func bare(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(syntax.Paren)
		if !ok {
			return e
		}
		e = paren.Inner
	}
}

func isMultiple(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Call, syntax.Dots:
		return true
	}
	return false
}

func literal(e syntax.Expr) glua.LValue {
	switch e := bare(e).(type) {
	case syntax.Nil:
		return glua.LNil
	case syntax.Bool:
		return glua.LBool(e)
	case syntax.Number:
		return glua.LNumber(e)
	case syntax.String:
		return glua.LString(e)
	}
	return nil
}

// push puts e's value in a new temporary.
func (f *function) push(e syntax.Expr) int {
	f.into(f.free, e)
	return f.reserve(1)
}

// register returns a register that holds e: its own, if it is a local.
func (f *function) register(e syntax.Expr) int {
	if v, ok := bare(e).(*syntax.Variable); ok && v.Owner == f.source {
		return v.Register
	}
	return f.push(e)
}

// operand is register, except that it may return a constant.
func (f *function) operand(e syntax.Expr) int {
	if value := literal(e); value != nil {
		if index := f.constant(value); index < constantBit {
			return index | constantBit
		}
	}
	return f.register(e)
}

// pushAll pushes exactly want values of list or, given all, every value. It
// returns how many that is, or all if that is known only when the code runs.
func (f *function) pushAll(list []syntax.Expr, want int) int {
	base := f.free
	for i, e := range list {
		if i == len(list)-1 && isMultiple(e) {
			if want == all {
				f.multiple(e, all)
				return all
			}
			f.multiple(e, max(want-i, 0))
			f.reserve(max(want-i, 0))
		} else {
			f.push(e)
		}
	}
	if want == all {
		return len(list)
	}
	if missing := base + want - f.free; missing > 0 {
		first := f.reserve(missing)
		f.emit(glua.OP_LOADNIL, first, f.free-1, 0)
	}
	f.free = base + want
	return want
}

// multiple leaves count values of a call or of "..." from the first free register up.
func (f *function) multiple(e syntax.Expr, count int) {
	if call, ok := e.(*syntax.Call); ok {
		f.call(call, glua.OP_CALL, count)
	} else {
		f.emit(glua.OP_VARARG, f.free, count+1, 0)
	}
}

func (f *function) descend() {
	if f.depth++; f.depth > maxChain {
		f.fail("function or expression too complex")
	}
}

// into puts e's value in to, which is a local or the first free register.
func (f *function) into(to int, e syntax.Expr) {
	f.descend()
	top := f.free
	switch e := bare(e).(type) {
	case *syntax.Variable:
		if e.Owner == f.source {
			f.move(to, e.Register)
		} else {
			f.emit(glua.OP_GETUPVAL, to, f.upvalue(e), 0)
		}
	case *syntax.Global:
		f.line = e.Line
		f.emitWide(glua.OP_GETGLOBAL, to, f.nameOf(e.Name))
	case *syntax.Index:
		object := f.register(e.Object)
		op, key := f.key(e.Key, glua.OP_GETTABLE, glua.OP_GETTABLEKS)
		f.mark(e.Line, Indexing, f.named(e.Object, object))
		f.emit(op, to, object, key)
	case *syntax.Call, syntax.Dots:
		f.multiple(e, 1)
		f.move(to, top)
	case *syntax.Table:
		f.table(e)
		f.move(to, top)
	case *syntax.Function:
		f.closure(to, e)
	case *syntax.Unary:
		f.unary(to, e)
	case *syntax.Binary:
		f.binary(to, e)
	default:
		f.emitWide(glua.OP_LOADK, to, f.constant(literal(e)))
	}
	f.free = top
	f.depth--
}

// key returns the operand for a table's key, and which of two operations takes it.
func (f *function) key(e syntax.Expr, general, byName int) (op, operand int) {
	if name, ok := bare(e).(syntax.String); ok {
		if index := f.nameOf(string(name)); index < constantBit {
			return byName, index | constantBit
		}
	}
	return general, f.operand(e)
}

func (f *function) unary(to int, e *syntax.Unary) {
	switch e.Op {
	case "#":
		f.callOperator(to, f.operators.Length, e.Line, Measuring, e.Operand)
	case "not":
		f.emit(glua.OP_NOT, to, f.register(e.Operand), 0)
	default:
		operand := f.register(e.Operand)
		f.mark(e.Line, Arithmetic, f.named(e.Operand, operand))
		f.emit(glua.OP_UNM, to, operand, 0)
	}
}

func (f *function) binary(to int, e *syntax.Binary) {
	switch e.Op {
	case "+", "-", "*", "/", "^":
		left, right := f.operand(e.Left), f.operand(e.Right)
		f.mark(e.Line, Arithmetic, f.named(e.Left, left), f.named(e.Right, right))
		f.emit(arithmetic[e.Op], to, left, right)
	case "%":
		f.callOperator(to, f.operators.Modulo, e.Line, Arithmetic, e.Left, e.Right)
	case "..":
		parts := []syntax.Expr{e.Left, e.Right}
		for {
			rest, ok := bare(parts[len(parts)-1]).(*syntax.Binary)
			if !ok || rest.Op != ".." {
				break
			}
			parts = append(parts[:len(parts)-1], rest.Left, rest.Right)
		}
		f.callOperator(to, f.operators.Concat, e.Line, Concatenating, parts...)
	case "and", "or":
		f.shortCircuit(e)
		f.move(to, f.free)
	default:
		holds := f.jumpIf(true, e)
		f.emit(glua.OP_LOADBOOL, to, 0, 1)
		f.land(holds)
		f.emit(glua.OP_LOADBOOL, to, 1, 0)
	}
}

// shortCircuit leaves the value of an "and" or an "or" in the first free register.
func (f *function) shortCircuit(e *syntax.Binary) {
	left := e.Left
	var otherwise jumps
	// In "c and x or y" the value of c is never the result.
	if guard, ok := bare(left).(*syntax.Binary); ok && guard.Op == "and" && e.Op == "or" {
		otherwise, left = f.jumpIf(false, guard.Left), guard.Right
	}
	f.into(f.free, left)
	f.emit(glua.OP_TEST, f.free, 0, bit(e.Op == "or"))
	done := f.jump()
	f.land(otherwise)
	f.into(f.free, e.Right)
	f.land(done)
}

// jumpIf tests e, and returns the jumps that are taken when its truth is want.
func (f *function) jumpIf(want bool, e syntax.Expr) jumps {
	f.descend()
	defer func(top int) { f.free, f.depth = top, f.depth-1 }(f.free)
	if value := literal(e); value != nil {
		if glua.LVAsBool(value) == want {
			return f.jump()
		}
		return nil
	}
	switch e := bare(e).(type) {
	case *syntax.Unary:
		if e.Op == "not" {
			return f.jumpIf(!want, e.Operand)
		}
	case *syntax.Binary:
		switch e.Op {
		case "and", "or":
			deciding := e.Op == "or"
			decided, rest := f.jumpIf(deciding, e.Left), f.jumpIf(want, e.Right)
			if deciding == want {
				return append(decided, rest...)
			}
			f.land(decided)
			return rest
		case "==", "~=", "<", "<=", ">", ">=":
			f.compare(want, e)
			return f.jump()
		}
	}
	f.emit(glua.OP_TEST, f.register(e), 0, bit(want))
	return f.jump()
}

func (f *function) compare(want bool, e *syntax.Binary) {
	left, right := f.named(e.Left, f.operand(e.Left)), f.named(e.Right, f.operand(e.Right))
	if e.Op[0] == '>' {
		left, right = right, left
	}
	op := glua.OP_EQ
	switch e.Op {
	case "<", ">":
		op = glua.OP_LT
	case "<=", ">=":
		op = glua.OP_LE
	case "~=":
		want = !want
	}
	f.mark(e.Line, Comparing, left, right)
	f.emit(op, bit(want), left.place, right.place)
}

func (f *function) callOperator(to int, operator *glua.LFunction, line int, action Action, args ...syntax.Expr) {
	base := f.reserve(1)
	f.emitWide(glua.OP_LOADK, base, f.constant(operator))
	operands := make([]Operand, len(args))
	for i, arg := range args {
		operands[i] = f.named(arg, f.push(arg))
	}
	f.mark(line, action, operands...)
	f.emit(glua.OP_CALL, base, len(args)+1, 2)
	f.move(to, base)
}

// call leaves its results from the first free register up.
func (f *function) call(e *syntax.Call, op, results int) {
	base := f.free
	operands := make([]Operand, 0, len(e.Args)+2)
	if e.Method == "" {
		operands = append(operands, f.named(e.Callee, f.push(e.Callee)))
	} else {
		receiver := f.register(e.Callee)
		f.free = base
		f.reserve(2)
		key := f.nameOf(e.Method)
		if key < constantBit {
			key |= constantBit
		} else {
			key = base + 1
			f.into(key, syntax.String(e.Method))
		}
		f.mark(e.Line, Indexing, f.named(e.Callee, receiver))
		f.emit(glua.OP_SELF, base, receiver, key)
		operands = append(operands, Operand{&Origin{Kind: Method, Name: e.Method, Index: base + 1}, base}, Operand{place: base + 1})
	}
	size := 0
	if f.pushAll(e.Args, all) != all {
		size = f.free - base
	}
	for _, arg := range e.Args {
		operands = append(operands, f.named(arg, base+len(operands)))
	}
	if callee := operands[0].Origin; callee != nil {
		// For gopher-lua's own argument checks.
		f.proto.DbgCalls = append(f.proto.DbgCalls, glua.DbgCall{Name: "'" + callee.Name + "'", Pc: f.pc()})
	}
	f.mark(e.Line, Calling, operands...)
	f.emit(op, base, size, results+1)
	f.free = base
}

func (f *function) closure(to int, e *syntax.Function) {
	inner := compileFunction(f.unit, e)
	f.line = e.Line
	f.emitWide(glua.OP_CLOSURE, to, len(f.proto.FunctionPrototypes))
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.proto)
	for _, v := range inner.upvalues {
		if v.Owner == f.source {
			f.emit(glua.OP_MOVE, 0, v.Register, 0)
		} else {
			f.emit(glua.OP_GETUPVAL, 0, f.upvalue(v), 0)
		}
	}
}

// table leaves a new table in the first free register.
func (f *function) table(e *syntax.Table) {
	f.line = e.Line
	table, start := f.reserve(1), f.pc()
	f.emit(glua.OP_NEWTABLE, table, 0, 0)
	items, batch := 0, 0
	// flush stores the list items that wait in registers: count of them, or all.
	flush := func(count int) {
		if batch++; batch <= maxNarrow {
			f.emit(glua.OP_SETLIST, table, max(count, 0), batch)
		} else {
			f.emit(glua.OP_SETLIST, table, max(count, 0), 0)
			f.emitWord(uint32(batch))
		}
		f.free = table + 1
	}
	for i, field := range e.Fields {
		top := f.free
		if field.Key != nil {
			op, key := f.key(field.Key, glua.OP_SETTABLE, glua.OP_SETTABLEKS)
			f.emit(op, table, key, f.operand(field.Value))
			f.free = top
			continue
		}
		items++
		if i == len(e.Fields)-1 && isMultiple(field.Value) {
			f.multiple(field.Value, all)
			flush(all)
		} else if f.push(field.Value); items%glua.FieldsPerFlush == 0 {
			flush(glua.FieldsPerFlush)
		}
	}
	if waiting := f.free - table - 1; waiting > 0 {
		flush(waiting)
	}
	named := len(e.Fields) - items
	if len(e.Fields) == 0 {
		// With no room, the first store would make room for 32.
		items, named = 2, 1
	}
	f.proto.Code[start] = encode(glua.OP_NEWTABLE, table, min(items, maxNarrow), min(named, maxNarrow))
}
