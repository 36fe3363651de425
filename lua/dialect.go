package lua

import "github.com/vexlive/vexlive/lua/internal/compile"

// newerNames says what to write here for the library of Lua 5.2 to 5.4.
var newerNames = map[string]string{
	"table.unpack":    "write unpack",
	"table.pack":      `write { n = select("#", ...), ... }`,
	"table.move":      "copy the items in a for loop",
	"math.tointeger":  "write math.floor, since its numbers are all of one kind",
	"math.type":       "write x % 1 == 0 to test for a whole number",
	"math.maxinteger": "write 2^53, up to which whole numbers are exact",
	"math.mininteger": "write -2^53, down to which whole numbers are exact",
	"string.pack":     "write string.char",
	"string.unpack":   "write string.byte",
	"rawlen":          "write #",
	"_ENV":            "write getfenv() or setfenv",
	"utf8":            `write s:gmatch("[^\128-\191][\128-\191]*") to visit each letter`,
	"bit32":           "write bit, whose results are signed",
}

// dialectHint explains a name that holds nil because it comes from another Lua.
func dialectHint(origin *compile.Origin) string {
	if origin.Kind == compile.Global && origin.Name == bitName {
		return `; the script assigns its own global bit: write local bit = require "bit" for the library`
	}
	var meant []string
	switch {
	case origin.Kind == compile.Global:
		meant = []string{origin.Name}
	case origin.Table != nil:
		meant = []string{origin.Table.Name + "." + origin.Name}
	case origin.Name == "unpack" || origin.Name == "tointeger": // as after `local unpack = table.unpack`
		meant = []string{"table." + origin.Name, "math." + origin.Name}
	}
	for _, name := range meant {
		if advice, isNewer := newerNames[name]; isNewer {
			return "; Lua 5.1 has no " + name + ": " + advice
		}
	}
	return ""
}
