package vm

import glua "github.com/yuin/gopher-lua"

// A Read is one place where a function's code takes a value from outside itself.
type Read struct {
	Global  string
	Upvalue int    // of the outermost function; -1 for a global
	Field   string // if not empty, the value serves only to be indexed by this name
}

// ReadsOf lists the reads of a function and those within it. It reports false
// if any of them assigns to a global, an upvalue or a field.
func ReadsOf(proto *glua.FunctionProto) (reads []Read, isReadOnly bool) {
	for pc := 0; pc < len(proto.Code); pc++ {
		switch i := instruction(proto.Code[pc]); i.op() {
		case glua.OP_SETGLOBAL, glua.OP_SETUPVAL, glua.OP_SETTABLE, glua.OP_SETTABLEKS:
			return nil, false
		case glua.OP_GETGLOBAL:
			reads = append(reads, Read{Names(proto)[i.wide()], -1, fieldTaken(proto, pc)})
		case glua.OP_GETUPVAL:
			reads = append(reads, Read{"", i.b(), fieldTaken(proto, pc)})
		case glua.OP_SETLIST:
			if i.c() == 0 {
				pc++ // over a word of data
			}
		case glua.OP_CLOSURE:
			inner := proto.FunctionPrototypes[i.wide()]
			innerReads, isReadOnly := ReadsOf(inner)
			if !isReadOnly {
				return nil, false
			}
			captures := proto.Code[pc+1:][:inner.NumUpvalues]
			pc += len(captures)
			for _, read := range innerReads {
				if read.Upvalue >= 0 {
					capture := instruction(captures[read.Upvalue])
					if capture.op() == glua.OP_MOVE { // one of our own locals
						continue
					}
					read.Upvalue = capture.b()
				}
				reads = append(reads, read)
			}
		}
	}
	return reads, true
}

// fieldTaken returns the name of the field that at once replaces the value loaded at pc, if one does.
func fieldTaken(proto *glua.FunctionProto, pc int) string {
	register := instruction(proto.Code[pc]).a()
	next := instruction(proto.Code[pc+1])
	if next.op() != glua.OP_GETTABLEKS || next.a() != register || next.b() != register || next.c()&constantBit == 0 {
		return ""
	}
	return Names(proto)[next.c()&^constantBit]
}
