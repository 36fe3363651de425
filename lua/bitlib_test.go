package lua

import (
	"testing"
	"testing/fstest"
)

// The values are LuaJIT 2.1's.
func TestBitLibrary(t *testing.T) {
	s := newScript(t, Options{})
	for call, want := range map[string]string{
		"tobit(0.5)":             "0",
		"tobit(0.75)":            "1",
		"tobit(1.5)":             "2",
		"tobit(2.5)":             "2",
		"tobit(-0.5)":            "0",
		"tobit(-1.5)":            "-2",
		"tobit(2^31)":            "-2147483648",
		"tobit(-2^31 - 1)":       "2147483647",
		"tobit(2^40 + 1234)":     "1234",
		"tobit(2^51 - 1)":        "-1",
		"tobit(2^51 + 3)":        "2",
		"tobit(-2^51 - 3)":       "-6",
		"tobit(1e100)":           "630506365",
		"tobit(0/0)":             "0",
		"tobit(1/0)":             "0",
		"tobit(-1/0)":            "0",
		"tobit('0x10')":          "16",
		"tobit(' 1.5 ')":         "2",
		"bnot(0)":                "-1",
		"bnot(0x12345678)":       "-305419897",
		"band(5)":                "5",
		"band(-1, 0xff0, 0x3c)":  "48",
		"bor(1, 2, 3, 2^31)":     "-2147483645",
		"bxor(1, 3, 0xffffffff)": "-3",
		"lshift(1, 31)":          "-2147483648",
		"lshift(1, 32)":          "1",
		"lshift(1, -1)":          "-2147483648",
		"lshift(1, 1.5)":         "4",
		"rshift(-1, 0)":          "-1",
		"rshift(-1, 33)":         "2147483647",
		"rshift(-256, 8)":        "16777215",
		"arshift(-256, 8)":       "-1",
		"arshift(256, 40)":       "1",
		"rol(0x12345678, 12)":    "1164411171",
		"rol(0x12345678, -4)":    "-2128394905",
		"ror(0x12345678, 12)":    "1736516421",
		"ror(0x12345678, 32)":    "305419896",
		"bswap(0x12345678)":      "2018915346",
		"bswap(255)":             "-16777216",
		"tohex(-2)":              "fffffffe",
		"tohex(2^40 + 1)":        "00000001",
		"tohex(0xabcd, 3)":       "bcd",
		"tohex(255, -4)":         "00FF",
		"tohex(255, 0)":          "",
		"tohex(255, 3.5)":        "00ff",
		"tohex(-1, 10)":          "00ffffffff",
	} {
		s.expect(t, "print(bit."+call+")", want)
	}
	for call, want := range map[string]string{
		"tobit('x')":      "#1 to 'tobit' (number expected, got string)",
		"band()":          "#1 to 'band' (number expected, got no value)",
		"bor(1, 2, {})":   "#3 to 'bor' (number expected, got table)",
		"lshift(1)":       "#2 to 'lshift' (number expected, got no value)",
		"tohex(255, nil)": "#2 to 'tohex' (number expected, got nil)",
	} {
		s.expectError(t, "bit."+call, "main.lua:1: bad argument "+want)
	}
}

func TestHexDigitsAreBounded(t *testing.T) {
	newScript(t, Options{}).expect(t, "print(#bit.tohex(1, 1e9), #bit.tohex(1, -2^31))", "254\t254")
}

func TestScriptsKeepTheirOwnBit(t *testing.T) {
	for _, c := range []struct{ module, source, want string }{
		{"", `print(require "bit" == bit)`, "true"},
		{"", `bit = bit or require "bit" print(bit.bor(1, 2))`, "3"},
		{"", `package.preload.bit = function() return "mine" end print(require "bit")`, "mine"},
		{"", `local function count() bit = (bit or 0) + 1 end count() print(bit)`, "1"},
		{"", `bit = 7 loadstring("bit = bit + 1")() print(bit)`, "8"},
		{`return { mine = true }`, `print(require("bit").mine)`, "true"},
		{`if not bit then bit = { mine = true } end`, `require "bit" print(bit.mine)`, "true"},
		{`module "bit" function bnot() return "mine" end`, `require "bit" print(bit.bnot(0))`, "mine"},
	} {
		files := fstest.MapFS{}
		if c.module != "" {
			files["bit.lua"] = &fstest.MapFile{Data: []byte(c.module)}
		}
		newScript(t, Options{Files: files}).expect(t, c.source, c.want)
	}
	newScript(t, Options{}).expectError(t, "bit = bit.band(5, 1)",
		`main.lua:1: attempt to index global 'bit' (a nil value); the script assigns its own global bit: write local bit = require "bit" for the library`)
}
