// Package ir is the typed form of a pixel function: a graph of operations with no variables.
//
// A [Builder] makes it, and improves it as it goes:
//
//	simplify.go   constants are folded, and equal operations are shared
//	builder.go    each node gets a rate, and is placed outside any loop that does not change it
//	scope.go      a cheap branch is flattened into selections
//	expand.go     maths that has no kernel is built of maths that has
//
// A node that does not depend on the pixel is worked out by evaluate.go, in 64 bits, exactly as Lua would.
package ir

import (
	"fmt"
	"math/bits"
)

// An Op is what a node does.
type Op uint8

// The operations. Those on numbers are Lua's of the same names.
const (
	Constant Op = iota
	Time
	X
	Y
	Index

	Add
	Sub
	Mul
	Div
	Min
	Max
	Floor
	Sqrt

	// These are expanded where they depend on the pixel.
	Mod
	Pow
	Fmod
	Negate
	Abs
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Atan2
	Sinh
	Cosh
	Tanh
	Exp
	Log
	Log10
	Trips // how often a numeric for runs, given its start, limit and step

	// These come only of that; see the kernels.
	SinPi
	Exp2
	Log2

	ToInteger
	FromInteger
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
	ShiftSigned

	Less
	LessEqual
	Equal
	Not
	And
	Or
	Select // the second operand where the first is true, else the third

	Lookup // in a List
	Fetch  // from a Grid
	Call   // of a Native; it has no value
	Result // of a Call, by Place

	Enter   // runs the Inner scope; it has no value
	Export  // a branch's operand, as seen after the branch
	Carried // in a loop: at first its operand, and from then on its Next
	Exit    // takes pixels out of the loop where its operand is true; it has no value
	Output  // a loop's operand, as it was at the Exit by which the pixel left
	Way     // the Place of the Exit by which the pixel left
	Check   // is a Fault where its operand is true
)

// A Type says what a node's bits mean.
type Type uint8

// The types.
const (
	Number  Type = iota
	Integer      // of 32 bits, signed
	Truth
)

// A Rate is the set of things with which a node changes.
type Rate uint8

// The rates. A constant has none.
const (
	ByFrame Rate = 1 << iota
	ByRow
	ByColumn
	ByPixel = ByRow | ByColumn
)

// A Node is one value, or one effect.
type Node struct {
	Op   Op
	Type Type
	Rate Rate
	Args []*Node
	// Value is that of a node that is not Varying, in the present frame. A truth is 1 or 0.
	Value float64
	// Scope is where it is worked out.
	Scope *Scope
	Place int

	Data   *Data
	Inner  *Scope // of Enter, Export, Output and Way
	Exit   *Node  // of Output
	Next   *Node  // of Carried
	Fault  *Fault // of Check
	Native *Native
}

// Varying reports whether the node can differ from one pixel to another.
func (n *Node) Varying() bool { return n.Rate&ByPixel != 0 }

// Is reports whether the node is a given constant.
func (n *Node) Is(value float64) bool { return n.Op == Constant && n.Value == value }

// Data is what a Lookup or a Fetch reads.
type Data struct {
	// List is a Lookup's. It is counted from 0, held at its ends, and never empty.
	List []float64
	Grid *Grid
}

// A Grid is cells that compiled code reads by column and row, which are rounded down. It never reads outside them.
type Grid struct {
	// Width and Height may change between frames, unless the grid Wraps. One that does not is held at its edges.
	Width, Height int
	Wraps         bool
	// HasWords says which of the two lists has the cells, row by row. It never changes.
	HasWords bool
	Numbers  []float32
	// A word keeps all its bits for as long as only the bit library touches it.
	Words []uint32
}

// WrapsByBits reports whether the grid wraps, and has a power of two each way.
func (g *Grid) WrapsByBits() bool {
	return g.Wraps && bits.OnesCount(uint(g.Width)) == 1 && bits.OnesCount(uint(g.Height)) == 1
}

// A Native is Go code that compiled code calls for many pixels at once, on any thread.
type Native struct {
	Results int
	Run     func(results, args [][]float32)
}

// A Position is a line of a script.
type Position struct {
	File string
	Line int
}

// A Fault is why a pixel function cannot be compiled or run.
type Fault struct {
	Position
	Message string
	IsLimit bool
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// A Step is one piece of a frame's preparation. It reports whether the graph still holds.
type Step interface {
	Run() (holds bool, err error)
}

// A Graph is a whole pixel function.
type Graph struct {
	// Steps are run in order once a frame, after the Time has been given its Value.
	Steps []Step
	Time  *Node
	Root  *Scope
	// IsExact leaves every operation as Lua has it, for a machine that works in 64 bits.
	IsExact bool
	Results []*Node
}
