package compile

import glua "github.com/yuin/gopher-lua"

// An instruction is 6 bits of operation, 8 of A, 9 of C and 9 of B; C and B
// together are the wide operand. gopher-lua's opcode.go says what each does.
const (
	maxNarrow = 1<<9 - 1
	maxWide   = 1<<18 - 1
	jumpBias  = maxWide >> 1
	// constantBit marks an operand as a constant's index rather than a register.
	constantBit = 1 << 8
	// all, as a count of values, means as many as there are.
	all = -1
)

func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

// pc is the place of the next instruction.
func (f *function) pc() int { return len(f.proto.Code) }

func (f *function) emitWord(word uint32) {
	f.proto.Code = append(f.proto.Code, word)
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
}

func (f *function) emit(op, a, b, c int) { f.emitWord(encode(op, a, b, c)) }

func (f *function) emitWide(op, a, wide int) {
	if wide > maxWide {
		f.fail("constant table overflow")
	}
	f.emit(op, a, wide, 0)
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(glua.OP_MOVE, to, from, 0)
	}
}

// jumps are the places of instructions that wait for their target.
type jumps []int

func (f *function) jumpWith(op, a int) jumps {
	f.emit(op, a, 0, 0)
	return jumps{f.pc() - 1}
}

func (f *function) jump() jumps { return f.jumpWith(glua.OP_JMP, 0) }

func (f *function) aim(list jumps, target int) {
	for _, pc := range list {
		offset := target - (pc + 1) + jumpBias
		if offset < 0 || offset > maxWide {
			f.fail("control structure too long")
		}
		f.proto.Code[pc] |= uint32(offset)
	}
}

// land aims the jumps at the next instruction.
func (f *function) land(list jumps) { f.aim(list, f.pc()) }

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
