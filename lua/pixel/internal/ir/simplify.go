package ir

import "math"

// simplify returns a cheaper node with the same value, or nil. It never reorders arithmetic.
func (b *Builder) simplify(op Op, args []*Node) *Node {
	x := args[0]
	y := args[len(args)-1]
	if b.IsExact && op <= Div { // which would keep a -0
		return nil
	}
	switch op {
	case Mul:
		return without(1, x, y)
	case Sub:
		if y.Is(0) && !math.Signbit(y.Value) {
			return x
		}
	case Div:
		if x.Varying() && b.staysPowerOfTwo(y) {
			return b.Do(Mul, x, b.Do(Div, b.Number(1), y))
		}
	case Floor:
		if IsWhole(x) {
			return x
		}
	case ToInteger:
		if x.Op == FromInteger {
			return x.Args[0]
		}
	case ShiftLeft, ShiftRight, ShiftSigned:
		if isMasked := y.Op == BitAnd && y.Args[1].Is(31) || y.Op == Constant && y.Value >= 0 && y.Value < 32; !isMasked {
			return b.Do(op, x, b.Do(BitAnd, y, b.Integer(31)))
		}
	case Less:
		if x.Is(0) && y.Op == Select && y.Args[1].Is(1) && y.Args[2].Is(0) {
			return y.Args[0]
		}
	case Not:
		if x.Op == Not {
			return x.Args[0]
		}
	case And:
		return b.simplifyLogic(b.True, b.False, x, y)
	case Or:
		return b.simplifyLogic(b.False, b.True, x, y)
	case Select:
		return b.simplifySelect(x, args[1], y)
	}
	return nil
}

// staysPowerOfTwo reports whether a constant or an outer variable is one. The graph then holds only while that is so.
func (b *Builder) staysPowerOfTwo(n *Node) bool {
	if n.Varying() || n.Op != Constant && n.Op != Lookup || !isPowerOfTwo(n.Value) {
		return false
	}
	if n.Op != Constant {
		b.Steps = append(b.Steps, powerOfTwo{n})
	}
	return true
}

func isPowerOfTwo(x float64) bool {
	fraction, exponent := math.Frexp(x)
	return fraction == 0.5 && max(exponent, -exponent) < 100
}

type powerOfTwo struct{ node *Node }

func (p powerOfTwo) Run() (holds bool, err error) { return isPowerOfTwo(p.node.Value), nil }

// without returns the other of two nodes if one is a given constant.
func without(neutral float64, x, y *Node) *Node {
	switch {
	case x.Is(neutral):
		return y
	case y.Is(neutral):
		return x
	}
	return nil
}

// IsWhole reports whether a number is known to have no fraction.
func IsWhole(n *Node) bool { return isWhole(n, 4) }

func isWhole(n *Node, depth int) bool {
	switch n.Op {
	case Constant:
		return n.Value == math.Floor(n.Value)
	case X, Y, Index, Floor, FromInteger:
		return true
	case Negate:
		return depth > 0 && isWhole(n.Args[0], depth-1)
	case Add, Sub, Mul, Min, Max, Mod:
		return depth > 0 && isWhole(n.Args[0], depth-1) && isWhole(n.Args[1], depth-1)
	}
	return false
}

func (b *Builder) simplifyLogic(neutral, decisive, x, y *Node) *Node {
	switch {
	case x == decisive || y == decisive || x.Op == Not && x.Args[0] == y || y.Op == Not && y.Args[0] == x:
		return decisive
	case x == neutral || x == y:
		return y
	case y == neutral:
		return x
	}
	return nil
}

func (b *Builder) simplifySelect(condition, yes, no *Node) *Node {
	switch {
	case condition == b.True || yes == no:
		return yes
	case condition == b.False:
		return no
	case condition.Op == Not:
		return b.Do(Select, condition.Args[0], no, yes)
	case yes == b.True:
		return b.Do(Or, condition, no)
	case no == b.True:
		return b.Do(Or, b.Do(Not, condition), yes)
	case yes.Type == Truth:
		return b.Do(Or, b.Do(And, condition, yes), b.Do(And, b.Do(Not, condition), no))
	case yes.Op == FromInteger && no.Op == FromInteger:
		return b.Do(FromInteger, b.Do(Select, condition, yes.Args[0], no.Args[0]))
	}
	return nil
}
