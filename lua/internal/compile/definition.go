package compile

import (
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/syntax"
)

// A Definition is what a function was compiled from. It travels in the function's
// last constant, so that it is collected with it.
type Definition struct {
	// Syntax has no Body for a whole chunk, which may be a large file of data.
	Syntax   *syntax.Function
	Upvalues []*syntax.Variable
	sites    []Site
}

// DefinitionOf returns nil for a function that this package did not compile.
func DefinitionOf(proto *glua.FunctionProto) *Definition {
	if len(proto.Constants) == 0 {
		return nil
	}
	holder, ok := proto.Constants[len(proto.Constants)-1].(*glua.LUserData)
	if !ok {
		return nil
	}
	return holder.Value.(*Definition)
}
