package compile

import (
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// AssignsGlobal reports whether a compiled function, or one inside it, has an assignment to the named global.
func AssignsGlobal(proto *glua.FunctionProto, name string) bool {
	if index := slices.Index(vm.Names(proto), name); index >= 0 {
		assignment := encode(glua.OP_SETGLOBAL, 0, index, 0)
		anyRegister := encode(0, 1<<8-1, 0, 0)
		if slices.ContainsFunc(proto.Code, func(word uint32) bool { return word&^anyRegister == assignment }) {
			return true
		}
	}
	return slices.ContainsFunc(proto.FunctionPrototypes, func(inner *glua.FunctionProto) bool { return AssignsGlobal(inner, name) })
}
