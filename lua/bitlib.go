package lua

import (
	"fmt"
	"math/bits"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/compile"
	"github.com/vexlive/vexlive/lua/internal/number"
)

const bitName = "bit"

// installBitLibrary sets the global bit. The library stays out of package.loaded,
// so that require looks for a script's own bit.lua first.
func (s *State) installBitLibrary() {
	s.bit = s.newLibrary(functions{
		"tobit":   func(L *glua.LState) int { return pushBits(L, bitsArg(L, 1)) },
		"bnot":    func(L *glua.LState) int { return pushBits(L, ^bitsArg(L, 1)) },
		"bswap":   func(L *glua.LState) int { return pushBits(L, bits.ReverseBytes32(bitsArg(L, 1))) },
		"band":    combining(func(a, b uint32) uint32 { return a & b }),
		"bor":     combining(func(a, b uint32) uint32 { return a | b }),
		"bxor":    combining(func(a, b uint32) uint32 { return a ^ b }),
		"lshift":  shifting(func(x uint32, n int) uint32 { return x << n }),
		"rshift":  shifting(func(x uint32, n int) uint32 { return x >> n }),
		"arshift": shifting(func(x uint32, n int) uint32 { return uint32(int32(x) >> n) }),
		"rol":     shifting(bits.RotateLeft32),
		"ror":     shifting(func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }),
		"tohex":   toHex,
	})
	s.main.SetGlobal(bitName, s.bit)
}

// yieldBitGlobal leaves the name bit to a chunk that assigns it. Such a chunk
// may expect Lua 5.1's nil there, as in `bit = bit or {}`.
func (s *State) yieldBitGlobal(chunk *glua.FunctionProto) {
	globals := s.main.G.Global
	if globals.RawGetString(bitName) == s.bit && compile.AssignsGlobal(chunk, bitName) {
		globals.RawSetString(bitName, glua.LNil)
	}
}

func bitsArg(L *glua.LState, n int) uint32 { return uint32(number.ToBits(numberArg(L, n))) }

func pushBits(L *glua.LState, x uint32) int { return pushInt(L, int(int32(x))) }

func combining(combine func(a, b uint32) uint32) glua.LGFunction {
	return func(L *glua.LState) int {
		result := bitsArg(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			result = combine(result, bitsArg(L, i))
		}
		return pushBits(L, result)
	}
}

func shifting(shift func(x uint32, n int) uint32) glua.LGFunction {
	return func(L *glua.LState) int { return pushBits(L, shift(bitsArg(L, 1), int(bitsArg(L, 2)%32))) }
}

func toHex(L *glua.LState) int {
	const mostDigits = 254
	text := fmt.Sprintf("%08x", bitsArg(L, 1))
	digits := int64(len(text))
	if L.GetTop() > 1 {
		digits = int64(int32(bitsArg(L, 2)))
	}
	if digits < 0 {
		text = strings.ToUpper(text)
		digits = -digits
	}
	width := int(min(digits, mostDigits))
	text = strings.Repeat("0", max(0, width-len(text))) + text
	return pushString(L, text[len(text)-width:])
}
