package script

import (
	"strings"

	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/source"
)

// Lua allows a function 200 locals, temporaries included, and the use of 60 from outside
// it. The user will want some. Names past a limit are fields of the table overflow.
const (
	maxLocals       = 120
	maxSharedLocals = 50 // where there are parts, any of which may use them all
	overflow        = "more"
)

// reserved are Lua's keywords, and the globals that a local had better not hide.
const reserved = `and break do else elseif end false for function goto if in local nil not or repeat return then true until while
	assert error io ipairs math next os package pairs print require select string table tonumber tostring type unpack _G _ENV
	vex scene beat knob fft group object camera light stars cube sphere torus cylinder cone plane model mesh curve palette ramp
	material image plasma sineplasma texture sky brick bricks frame hash vec lerp clamp ease noise hsv t screen ` + overflow

// A variable is how a script refers to something that it made.
type variable string

// assign gives the start of the statement that sets the variable.
func (v variable) assign() string {
	if strings.Contains(string(v), ".") {
		return string(v) + " = "
	}
	return "local " + string(v) + " = "
}

// field gives the variable's name without its table.
func (v variable) field() string { return strings.TrimPrefix(string(v), overflow+".") }

// A scope counts the variables of one Lua function.
type scope struct{ count, limit int }

var localRule = names.Rule{Max: 40, Extra: "_", Filler: "_"}

// newVariableNames serves the whole script, so that no part's variable hides a shared one.
func newVariableNames(hasParts bool) *names.Set {
	set := names.NewSet(localRule, "local")
	set.Reserve(strings.Fields(reserved)...)
	if hasParts {
		set.Reserve("part")
	}
	return set
}

// declare returns a new variable of the present block, named after something of the user's or else for its kind.
func (e *encoder) declare(name, kind string) variable {
	name = strings.ToLower(localRule.Clean(name, kind))
	if name[0] >= '0' && name[0] <= '9' {
		name = kind + "_" + name
	}
	name = e.variableNames.Add(name, kind, source.Pos{})
	e.locals.count++
	if e.locals.count > e.locals.limit {
		e.overflows = true
		return variable(overflow + "." + name)
	}
	return variable(name)
}
