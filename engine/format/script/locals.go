package script

import (
	"strings"

	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/source"
)

// Lua allows 200 locals, temporaries included, and the user will want some. Names
// past maxLocals are fields of the table overflow.
const (
	maxLocals = 120
	overflow  = "more"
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

type locals struct {
	set   *names.Set
	count int
}

var localRule = names.Rule{Max: 40, Extra: "_", Filler: "_"}

func newLocals() *locals {
	l := &locals{set: names.NewSet(localRule, "local")}
	l.set.Reserve(strings.Fields(reserved)...)
	return l
}

// add returns a new variable, named after something of the user's or else for its kind.
func (l *locals) add(name, kind string) variable {
	name = strings.ToLower(localRule.Clean(name, kind))
	if name[0] >= '0' && name[0] <= '9' {
		name = kind + "_" + name
	}
	name = l.set.Add(name, kind, source.Pos{})
	if l.count++; l.count > maxLocals {
		return variable(overflow + "." + name)
	}
	return variable(name)
}
