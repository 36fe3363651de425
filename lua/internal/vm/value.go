package vm

import (
	"math"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// boxed is the inside of a glua.LValue.
type boxed struct{ kind, data unsafe.Pointer }

func kindOf(value glua.LValue) unsafe.Pointer { return (*boxed)(unsafe.Pointer(&value)).kind }

func box(kind, data unsafe.Pointer) glua.LValue {
	return *(*glua.LValue)(unsafe.Pointer(&boxed{kind, data}))
}

var (
	numberKind = kindOf(glua.LNumber(0))
	stringKind = kindOf(glua.LString(""))

	smallNumbers = func() (numbers [128]float64) {
		for i := range numbers {
			numbers[i] = float64(i)
		}
		return numbers
	}()
)

// Numbers makes values of numbers, with one allocation for many.
type Numbers struct {
	block *[32]float64 // any one of which keeps them all in memory
	left  uint
}

// Box returns x as a value.
func (n *Numbers) Box(x float64) glua.LValue {
	if n.left == 0 {
		n.block = new([32]float64)
		n.left = uint(len(n.block))
	}
	n.left--
	place := &n.block[n.left%uint(len(n.block))]
	*place = x
	return box(numberKind, unsafe.Pointer(place))
}

// shared is Box for the results of arithmetic. Small whole numbers are shared, and so -0 becomes 0.
func (n *Numbers) shared(x float64) glua.LValue {
	if whole := uint(int(x)); whole < uint(len(smallNumbers)) && smallNumbers[whole] == x {
		return box(numberKind, unsafe.Pointer(&smallNumbers[whole]))
	}
	return n.Box(x)
}

// nameOperand is operand for the instructions whose constants are names.
func nameOperand(registers []glua.LValue, proto *glua.FunctionProto, index int) glua.LValue {
	if index&constantBit != 0 {
		return box(stringKind, unsafe.Pointer(&Names(proto)[index&^constantBit]))
	}
	return registers[index]
}

func isNil(value glua.LValue) bool {
	_, is := value.(*glua.LNilType)
	return is
}

func isTrue(value glua.LValue) bool {
	if flag, isFlag := value.(glua.LBool); isFlag {
		return bool(flag)
	}
	return !isNil(value)
}

func mayHaveMetamethods(value glua.LValue) bool {
	switch value.(type) {
	case *glua.LTable, *glua.LUserData:
		return true
	}
	return false
}

// Power is math.Pow to the bit. For a small whole exponent it does the same
// multiplications, without the scaling that only matters near overflow.
func Power(x, y float64) float64 {
	size := math.Abs(x)
	if !(y >= 1 && y < 16 && y == float64(int(y)) && size > 0x1p-60 && size < 0x1p60) {
		return math.Pow(x, y)
	}
	product := 1.0
	for bits := int(y); bits != 0; bits >>= 1 {
		if bits&1 == 1 {
			product *= x
		}
		x *= x
	}
	return product
}
