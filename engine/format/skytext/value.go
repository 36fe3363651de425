package skytext

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// forms are the values of keys as the manual writes them. They show in messages, and a
// snippet that is pasted with one still in it loads, with a warning.
var forms = map[string][]string{
	"scroll": {"speed_x speed_y"}, "blend": {"src dst"}, "depth": {"func"}, "alpha": {"func ref"}, "color": {"r g b a"},
	"polys": {"x y"}, "s": {"u v"}, "t": {"u v"}, "xyz": {"x y z"}, "st": {"s t"},
	"scale": {"x y z", "x"}, "translate": {"x y z"}, "rotate": {"x y z"},
}

// value takes the equals sign and the token after it.
func (p *parser) value(key token) token {
	if p.ahead.kind != equals {
		p.failf(key.pos, "%s needs = and a value", key)
	} else if sign := p.next(); sign.last || p.ahead.kind != word && p.ahead.kind != quoted {
		p.failf(key.pos, "%s has no value after its =", key)
	}
	return p.next()
}

// fields takes a value's words, whether quoted together or bare. It returns nil where the
// key is to keep its default, or after a fault.
func (p *parser) fields(key token, counts ...int) []string {
	last := p.value(key)
	fields := strings.Fields(last.text)
	// Semicolons are optional, so bare words run on only until there are enough.
	for last.kind == word && !last.last && len(fields) < slices.Max(counts) && p.ahead.kind == word && forms[strings.ToLower(p.ahead.text)] == nil {
		last = p.next()
		fields = append(fields, last.text)
	}
	written := strings.Join(fields, " ")
	switch {
	case slices.Contains(forms[key.text], written):
		p.warnf(key.pos, "'%s' is the manual's stand-in for a value, so %s is left out", written, key.text)
	case !slices.Contains(counts, len(fields)):
		p.failf(key.pos, "%s needs '%s', parted by spaces, but has %s", key.text, forms[key.text][0], token{kind: word, text: written})
	default:
		for i := range fields {
			fields[i] = strings.TrimSuffix(fields[i], ",")
		}
		return fields
	}
	return nil
}

func (p *parser) number(key token, field string) float64 {
	value, err := strconv.ParseFloat(field, 64)
	if err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
		return value
	}
	hint := ""
	if strings.Contains(field, ",") {
		hint = "; write decimals with a point, and part numbers with spaces"
	}
	p.failf(key.pos, "%s has %s where it needs a number%s", key.text, token{kind: word, text: field}, hint)
	return 0
}

// numbers returns nil as [parser.fields] does.
func (p *parser) numbers(key token, counts ...int) (values []float64) {
	for _, field := range p.fields(key, counts...) {
		values = append(values, p.number(key, field))
	}
	return values
}

// pair reads two numbers into a vector that holds their default.
func (p *parser) pair(key token, into *mgl64.Vec2) { copy(into[:], p.numbers(key, 2)) }
