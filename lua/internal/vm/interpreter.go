package vm

import (
	"sync/atomic"
	_ "unsafe" // for linkname

	glua "github.com/yuin/gopher-lua"
)

// stockInstructions is gopher-lua's code for each operation. One returns 1 to end the loop.
//
//go:linkname stockInstructions github.com/yuin/gopher-lua.jumpTable
var stockInstructions [glua.OP_NOP + 1]func(L *glua.LState, instruction uint32, base *Frame) int

// An Interpreter runs the threads of one state. It carries out the common case of each
// instruction itself. The rest, and all that fail, it leaves to gopher-lua, whose code defines them.
type Interpreter struct {
	Numbers
	// Due says that the thread's context is to be asked whether to stop.
	Due *atomic.Bool

	operands [2]glua.LValue // of a metamethod's shortcut
}

type instruction uint32

const (
	constantBit = 1 << 8
	jumpBias    = 1<<17 - 1
)

func (i instruction) op() int   { return int(i >> 26) }
func (i instruction) a() int    { return int(i >> 18 & 0xff) }
func (i instruction) b() int    { return int(i & 0x1ff) }
func (i instruction) c() int    { return int(i >> 9 & 0x1ff) }
func (i instruction) wide() int { return int(i & 0x3ffff) }
func (i instruction) jump() int { return i.wide() - jumpBias }

func operand(registers []glua.LValue, proto *glua.FunctionProto, index int) glua.LValue {
	if index&constantBit != 0 {
		return proto.Constants[index&^constantBit]
	}
	return registers[index]
}

// Run interprets until base returns or, given nil, until the coroutine yields or ends.
// The thread's current frame must be its innermost, and that of a Lua function.
func (in *Interpreter) Run(L *glua.LState, base *Frame) {
	t := ThreadOf(L)
	stack := t.fixedStack()
	for {
		frame := t.CurrentFrame
		if in.Due.Load() {
			frame.Pc++ // An error is about the instruction before Pc.
			if err := L.Context().Err(); err != nil {
				L.RaiseError("%s", err)
			}
			frame.Pc--
		}
		next := in.runFrame(t, frame)
		switch op := next.op(); {
		case stack != nil && op == glua.OP_CALL && stack.call(t, next):
		case stack != nil && op == glua.OP_RETURN && isPlainReturn(t, frame):
			stack.leave(t, next)
			if frame == base || t.CurrentFrame == nil || t.CurrentFrame.Fn.IsG {
				return
			}
		case stockInstructions[op](L, uint32(next), base) == 1:
			return
		}
	}
}

// runFrame returns the first instruction that it does not carry out, with Pc past that.
// It gives up a backward jump when Due is set, so that no loop escapes the watchdog.
func (in *Interpreter) runFrame(t *Thread, frame *Frame) (next instruction) {
	proto := frame.Fn.Proto
	registers := t.Reg.Array[frame.LocalBase:]
	top := t.Reg.Top - frame.LocalBase
	pc := frame.Pc

run:
	for {
		next = instruction(proto.Code[pc])
		pc++
		a := next.a()
		var result glua.LValue // for register a

		switch next.op() {
		case glua.OP_MOVE:
			result = registers[next.b()]
		case glua.OP_LOADK:
			result = proto.Constants[next.wide()]
		case glua.OP_LOADBOOL:
			result = glua.LBool(next.b() != 0)
			if next.c() != 0 {
				pc++
			}
		case glua.OP_LOADNIL:
			for ; a < next.b(); a++ {
				registers[a] = glua.LNil
			}
			result = glua.LNil
		case glua.OP_GETUPVAL:
			result = frame.Fn.Upvalues[next.b()].Value()
		case glua.OP_NOT:
			result = glua.LBool(!isTrue(registers[next.b()]))

		case glua.OP_GETGLOBAL:
			if result = TableOf(frame.Fn.Env).StrDict[Names(proto)[next.wide()]]; result == nil {
				break run
			}
		case glua.OP_GETTABLE:
			if result = in.index(registers[next.b()], operand(registers, proto, next.c())); result == nil {
				break run
			}
		case glua.OP_GETTABLEKS:
			if result = in.index(registers[next.b()], nameOperand(registers, proto, next.c())); result == nil {
				break run
			}
		case glua.OP_SELF:
			object := registers[next.b()]
			method := in.index(object, nameOperand(registers, proto, next.c()))
			if method == nil {
				break run
			}
			registers[a] = method
			a, result = a+1, object
		case glua.OP_SETTABLE:
			if !store(registers[a], operand(registers, proto, next.b()), operand(registers, proto, next.c())) {
				break run
			}
			continue
		case glua.OP_SETTABLEKS:
			if !store(registers[a], nameOperand(registers, proto, next.b()), operand(registers, proto, next.c())) {
				break run
			}
			continue
		case glua.OP_NEWTABLE:
			result = NewTable(next.b(), next.c())
		case glua.OP_SETLIST:
			table := TableOf(registers[a].(*glua.LTable))
			if next.b() == 0 || next.c() != 1 || len(table.Array) > 0 {
				break run
			}
			table.Array = append(table.Array, registers[a+1:][:next.b()]...)
			continue

		case glua.OP_ADD, glua.OP_SUB, glua.OP_MUL, glua.OP_DIV, glua.OP_POW:
			left, right := operand(registers, proto, next.b()), operand(registers, proto, next.c())
			x, isLeftNumber := left.(glua.LNumber)
			y, isRightNumber := right.(glua.LNumber)
			if !isLeftNumber || !isRightNumber {
				if result = in.arithmeticShortcut(next.op(), left, right); result == nil {
					break run
				}
				break
			}
			switch next.op() {
			case glua.OP_ADD:
				x += y
			case glua.OP_SUB:
				x -= y
			case glua.OP_MUL:
				x *= y
			case glua.OP_DIV:
				x /= y
			default:
				x = glua.LNumber(Power(float64(x), float64(y)))
			}
			result = in.shared(float64(x))
		case glua.OP_UNM:
			x, isNumber := operand(registers, proto, next.b()).(glua.LNumber)
			if !isNumber {
				break run
			}
			result = in.Box(float64(-x))

		case glua.OP_EQ, glua.OP_LT, glua.OP_LE:
			left, right := operand(registers, proto, next.b()), operand(registers, proto, next.c())
			x, isLeftNumber := left.(glua.LNumber)
			y, isRightNumber := right.(glua.LNumber)
			var holds bool
			switch {
			case !isLeftNumber || !isRightNumber:
				if next.op() != glua.OP_EQ || mayHaveMetamethods(left) && mayHaveMetamethods(right) {
					break run
				}
				holds = left == right
			case next.op() == glua.OP_LT:
				holds = x < y
			case next.op() == glua.OP_LE:
				holds = x <= y
			default:
				holds = x == y
			}
			if holds == (a == 0) {
				pc++
			}
			continue
		case glua.OP_TEST:
			if isTrue(registers[a]) == (next.c() == 0) {
				pc++
			}
			continue
		case glua.OP_JMP:
			if next.jump() < 0 && in.Due.Load() {
				break run
			}
			pc += next.jump()
			continue
		case glua.OP_FORLOOP:
			counter, isCounterNumber := registers[a].(glua.LNumber)
			limit, isLimitNumber := registers[a+1].(glua.LNumber)
			step, isStepNumber := registers[a+2].(glua.LNumber)
			counter += step
			goesOn := step > 0 && counter <= limit || step <= 0 && counter >= limit
			if !isCounterNumber || !isLimitNumber || !isStepNumber || !goesOn || in.Due.Load() {
				break run
			}
			result = in.shared(float64(counter))
			registers[a] = result
			a += 3
			pc += next.jump()

		case glua.OP_CALL, glua.OP_TAILCALL:
			shortcut := shortcutOf(registers[a])
			if shortcut == nil {
				break run
			}
			end := a + next.b()
			if next.b() == 0 {
				end = top
			}
			isTail := next.op() == glua.OP_TAILCALL
			if next.c() > 2 && !isTail {
				break run
			}
			if result = shortcut(registers[a+1 : end]); result == nil {
				break run
			}
			registers[a] = result
			if isTail {
				next = instruction(glua.OP_RETURN<<26 | a<<18 | 2)
				break run
			}
			if next.c() != 1 { // The result is wanted.
				a++
			}
			top = dropRegisters(registers, a, top)
			continue

		default:
			break run
		}

		registers[a] = result
		top = max(top, a+1)
	}
	frame.Pc = pc
	t.Reg.Top = frame.LocalBase + top
	return next
}
