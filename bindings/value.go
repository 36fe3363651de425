package bindings

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/lua"
)

// largest bounds every number that enters a scene, so that no sum or product of them overflows.
const largest = 1e15

// A value is an argument, an option or a result, with the name that messages call it by.
type value struct {
	*args
	lua  glua.LValue
	what string
}

func (v value) given() bool    { return v.lua != glua.LNil }
func (v value) isText() bool   { return v.lua.Type() == glua.LTString }
func (v value) isNumber() bool { return v.lua.Type() == glua.LTNumber }
func (v value) isTable() bool  { return v.lua.Type() == glua.LTTable }
func (v value) isFlag() bool   { return v.lua.Type() == glua.LTBool }
func (v value) isFunc() bool   { return v.lua.Type() == glua.LTFunction }

func (v value) want(kind string) {
	if v.returned != nil {
		v.fail("the function given to %s must return %s for %s, not %s", v.name, kind, v.what, describe(v.lua))
	}
	v.fail("%s needs %s for %s, not %s", v.name, kind, v.what, describe(v.lua))
}

func describe(v glua.LValue) string {
	switch v := v.(type) {
	case glua.LNumber:
		return strings.Replace(fmt.Sprintf("%.14g", float64(v)), "Inf", "infinity", 1)
	case glua.LString:
		return fmt.Sprintf("%.40q", string(v))
	case *glua.LTable:
		return fmt.Sprintf("a table of %d", v.Len())
	case *glua.LFunction:
		return "a function"
	case *glua.LUserData:
		if meta, ok := v.Metatable.(*glua.LTable); ok && meta.RawGetString("__metatable") != glua.LNil {
			return "a " + strings.ToLower(meta.RawGetString("__metatable").String())
		}
		return "a userdata"
	}
	return v.String()
}

func (v value) number() float64 {
	if n, ok := plainNumber(v.lua); ok {
		return n
	}
	n, ok := v.lua.(glua.LNumber)
	if text, isText := v.lua.(glua.LString); isText {
		parsed, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
		n, ok = glua.LNumber(parsed), err == nil
	}
	if !ok {
		v.want("a number")
	}
	if !(math.Abs(float64(n)) <= largest) {
		v.want("a finite number (within 1e15)")
	}
	return float64(n)
}

func (v value) positive() float64 {
	n := v.number()
	if n <= 0 {
		v.want("a number above 0")
	}
	return n
}

func (v value) notNegative() float64 {
	n := v.number()
	if n < 0 {
		v.want("a number that is 0 or more")
	}
	return n
}

func between(low, high float64) func(value) float64 {
	return func(v value) float64 {
		n := v.number()
		if n < low || n > high {
			v.want(fmt.Sprintf("a number from %g to %g", low, high))
		}
		return n
	}
}

// whole rounds, since a knob or a sum of fractions is seldom quite whole.
func whole(low, high int) func(value) int {
	return func(v value) int {
		n := math.Round(v.number())
		if n < float64(low) || n > float64(high) {
			v.want(fmt.Sprintf("a whole number from %d to %d", low, high))
		}
		return int(n)
	}
}

func (v value) flag() bool {
	if !v.isFlag() {
		v.want("true or false")
	}
	return v.lua == glua.LTrue
}

func (v value) text() string {
	if v.isNumber() {
		return describe(v.lua)
	}
	if !v.isText() {
		v.want("a string")
	}
	return v.lua.String()
}

// choice gives the index of a name.
func choice[T ~uint8](names ...string) func(value) T {
	return func(v value) T {
		index := slices.Index(names, v.text())
		if index < 0 {
			v.fail("%s has no %s '%s'%s", v.name, v.what, v.text(), didYouMean(v.text(), names))
		}
		return T(index)
	}
}

// oneOf gives the type of a choice.
func oneOf(names ...string) string { return `"` + strings.Join(names, `"|"`) + `"` }

func (v value) table() *glua.LTable {
	t, ok := v.lua.(*glua.LTable)
	if !ok {
		v.want("a table")
	}
	return t
}

func (v value) list() []value {
	t := v.table()
	values := make([]value, t.Len())
	for i := range values {
		values[i] = value{v.args, t.RawGetInt(i + 1), v.what}
	}
	return values
}

func listOf[T any](v value, convert func(value) T) []T {
	items := lua.Items(v.table())
	converted := make([]T, len(items))
	for i, item := range items {
		converted[i] = convert(value{v.args, item, v.what})
	}
	return converted
}

// parts gives the entries of a table or the words of a string, which are as many
// as the names. A table may use the names as keys.
func (v value) parts(names ...string) (parts [4]value) {
	t, isTable := v.lua.(*glua.LTable)
	var words []string
	if v.isText() {
		words = strings.Fields(strings.ReplaceAll(v.text(), ",", " "))
	}
	for i, name := range names {
		parts[i] = value{v.args, glua.LNil, v.what}
		if len(words) == len(names) {
			parts[i].lua = glua.LString(words[i])
		} else if isTable && t.Len() == len(names) {
			parts[i].lua = t.RawGetInt(i + 1)
		} else if isTable && t.Len() == 0 {
			parts[i].lua = t.RawGetString(name)
		}
		if !parts[i].given() {
			v.want("{" + strings.Join(names, ", ") + "}")
		}
	}
	return parts
}

func (v value) vector() mgl64.Vec3 {
	if vector, ok := plainVector(v.lua); ok {
		return vector
	}
	parts := v.parts("x", "y", "z")
	return mgl64.Vec3{parts[0].number(), parts[1].number(), parts[2].number()}
}

func (v value) pair() mgl64.Vec2 { return v.pairOf("x", "y") }

func (v value) pairOf(first, second string) mgl64.Vec2 {
	var pair mgl64.Vec2
	if plainList(pair[:], v.lua) {
		return pair
	}
	parts := v.parts(first, second)
	return mgl64.Vec2{parts[0].number(), parts[1].number()}
}

// spread reads one number for all the named parts, or one for each.
func spread[T any](v value, convert func(value) T, names ...string) (each [3]T) {
	parts := [4]value{v, v, v}
	if !v.isNumber() {
		parts = v.parts(names...)
	}
	for i := range names {
		each[i] = convert(parts[i])
	}
	return each
}

func (v value) color() color.NRGBA {
	const form = `a colour, such as "#f80", "#ff8800" or {255, 136, 0},`
	channels := [4]uint8{3: 255}
	switch c := v.lua.(type) {
	case glua.LString:
		parsed, isColor := parseColor(string(c))
		if !isColor {
			v.want(form)
		}
		return parsed
	case *glua.LTable:
		if c.Len() != 3 && c.Len() != 4 {
			v.want(form)
		}
		for i := range c.Len() {
			channels[i] = palette.Channel(value{v.args, c.RawGetInt(i + 1), v.what}.number())
		}
	default:
		v.want(form)
	}
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}
}

// parseColor reads "#rgb" or "#rrggbb", with or without alpha.
func parseColor(text string) (_ color.NRGBA, isColor bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if !marked || len(digits) != 6 && len(digits) != 8 {
		return color.NRGBA{}, false
	}
	channels := [4]uint8{3: 255}
	_, err := hex.Decode(channels[:], []byte(digits))
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}, err == nil
}

func (v value) rgb() palette.RGB { return palette.RGBOf(v.color()) }

// thing unwraps a handle of a class.
func thing[T any](v value, c *class) T {
	if !v.is(c) {
		v.want("a " + strings.ToLower(c.name))
	}
	return v.lua.(*glua.LUserData).Value.(T)
}

func (v value) is(c *class) bool {
	handle, ok := v.lua.(*glua.LUserData)
	return ok && handle.Metatable == v.metas[c]
}
