// Package syntax parses Lua 5.1 into a tree whose names are already resolved.
//
// gopher-lua's own parser will not do: its tree cannot tell "local function f"
// from "local f = function", puts every call of a method chain on the chain's
// first line, and its errors do not say what was expected.
package syntax

import "fmt"

// Error is a fault in the source.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Message) }

// Variable is one declaration of a local.
type Variable struct {
	Name     string
	Owner    *Function
	Used     bool
	Captured bool // by an inner function
	Register int  // left for the compiler to fill
}

// Scope lists the locals that are visible somewhere, the innermost first.
type Scope struct {
	Name  string
	Outer *Scope
}

// Expr is one of the expression types below, or a *Variable.
type Expr interface{ expr() }

type (
	// Nil is the literal nil.
	Nil struct{}
	// Bool is true or false.
	Bool bool
	// Number is a numeral.
	Number float64
	// String is a string literal.
	String string
	// Dots is "...".
	Dots struct{}
	// Paren cuts a call or "..." to one value.
	Paren struct{ Inner Expr }
	// Global is a name that no local declares.
	Global struct {
		Name  string
		Scope *Scope // what it may be a slip for
		Line  int
	}
	// Index is Object[Key] or Object.Key.
	Index struct {
		Object, Key Expr
		Line        int
	}
	// Call is Callee(Args) or, with a Method, Callee:Method(Args).
	Call struct {
		Callee Expr
		Method string
		Args   []Expr
		Line   int
	}
	// Unary is "-", "not" or "#".
	Unary struct {
		Op      string
		Operand Expr
		Line    int
	}
	// Binary is any infix operator, "and" and "or" included.
	Binary struct {
		Op          string
		Left, Right Expr
		Line        int
	}
	// Table is a constructor.
	Table struct {
		Fields []Field
		Line   int
	}
	// Function is a function body or a whole chunk.
	Function struct {
		Params        []*Variable
		Variadic      bool
		UsesDots      bool
		Arg           *Variable // the table of extra arguments that 5.1 keeps from 5.0, or nil
		Body          []Stmt
		Line, EndLine int
	}
)

// Field is an entry of a constructor. A list item has no Key.
type Field struct{ Key, Value Expr }

// Stmt is one of the statement types below, or a *Call.
type Stmt interface{ stmt() }

type (
	// Local declares variables. A Recursive one is in scope in its own value.
	Local struct {
		Variables []*Variable
		Values    []Expr
		Recursive bool
		Line      int
	}
	// Assign stores into variables, globals and fields.
	Assign struct {
		Targets, Values []Expr
		Line            int
	}
	// Do is a block.
	Do struct{ Body []Stmt }
	// If runs the first of its Clauses that holds, or Else.
	If struct {
		Clauses []Clause
		Else    []Stmt
	}
	// While tests, then runs its body.
	While Clause
	// Repeat runs its body, then tests with the body's locals in scope.
	Repeat Clause
	// For is the numeric loop. Range is the start, limit and step.
	For struct {
		Variable *Variable
		Range    [3]Expr
		Body     []Stmt
		Line     int
	}
	// ForIn is the generic loop.
	ForIn struct {
		Variables []*Variable
		Values    []Expr
		Body      []Stmt
		Line      int
	}
	// Return leaves the function.
	Return struct {
		Values []Expr
		Line   int
	}
	// Break leaves the innermost loop.
	Break struct{}
)

// Clause is a condition and the block that it governs.
type Clause struct {
	Condition Expr
	Body      []Stmt
	Line      int
}

func (Nil) expr()       {}
func (Bool) expr()      {}
func (Number) expr()    {}
func (String) expr()    {}
func (Dots) expr()      {}
func (Paren) expr()     {}
func (*Variable) expr() {}
func (*Global) expr()   {}
func (*Index) expr()    {}
func (*Call) expr()     {}
func (*Unary) expr()    {}
func (*Binary) expr()   {}
func (*Table) expr()    {}
func (*Function) expr() {}

func (*Call) stmt()   {}
func (*Local) stmt()  {}
func (*Assign) stmt() {}
func (*Do) stmt()     {}
func (*If) stmt()     {}
func (*While) stmt()  {}
func (*Repeat) stmt() {}
func (*For) stmt()    {}
func (*ForIn) stmt()  {}
func (*Return) stmt() {}
func (Break) stmt()   {}
