package vm

import glua "github.com/yuin/gopher-lua"

// Traits is what is known of a Go function. It is kept as the function's only upvalue, which no script can read.
type Traits struct {
	Shortcut Shortcut
	// Identity is set for a function with no side effect. Two of one identity give the same results.
	Identity func() string
}

func (*Traits) String() string        { return "traits" }
func (*Traits) Type() glua.LValueType { return glua.LTUserData }

// TraitsOf returns nil if fn has none.
func TraitsOf(fn *glua.LFunction) *Traits {
	if !fn.IsG || len(fn.Upvalues) != 1 {
		return nil
	}
	traits, _ := fn.Upvalues[0].Value().(*Traits)
	return traits
}

// EditTraits gives traits, if it has none yet, to a Go function that has no other upvalues.
func EditTraits(fn *glua.LFunction) *Traits {
	if TraitsOf(fn) == nil {
		fn.Upvalues = []*glua.Upvalue{{}}
		fn.Upvalues[0].SetValue(&Traits{})
	}
	return TraitsOf(fn)
}

// CountUpvalues leaves out the traits.
func CountUpvalues(fn *glua.LFunction) int {
	if TraitsOf(fn) != nil {
		return 0
	}
	return len(fn.Upvalues)
}
