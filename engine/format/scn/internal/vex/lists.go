package vex

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/source"
)

// A command of a move list stores the whole state at its time: a value and its derivatives.
type command struct {
	time  float64
	terms [4]mgl64.Vec3
	level int // how many of them count
	pos   source.Pos
}

func (c *command) value(t float64) (v mgl64.Vec3) {
	t -= c.time
	for k := range v {
		v[k] = c.terms[0][k] + t*(c.terms[1][k]+t*(c.terms[2][k]+t*c.terms[3][k]/3)/2)
	}
	return v
}

func (c *command) rate(t float64) mgl64.Vec3 {
	t -= c.time
	return c.terms[3].Mul(t / 2).Add(c.terms[2]).Mul(t).Add(c.terms[1])
}

// A status holds from its time on.
type status struct {
	time    float64
	enabled bool
	cut     int
}

const noCut = -1

// readList reads entries up to the list's end. Each reads a command's arguments, and
// returns its compiled size, or 0 for a command that it does not know.
func (r reader) readList(subject Subject, name string, each func(time float64, command string) (bytes int)) (bytes int) {
	const listEnd = 10000
	var time float64
	var overflow source.Pos
	for r.OK() {
		switch written := r.Number("a time"); {
		case written >= MaxNumber:
			r.faultf(r.Pos(), subject, "a list is closed with %g, and the engine's numbers end at %d; close it with %d", written, MaxNumber, listEnd)
			fallthrough
		case written >= listEnd:
			if bytes > MaxList {
				r.faultf(overflow, subject, "its "+name+" list compiles to %d bytes, and MAKESCN has room for %d; use fewer commands", bytes, MaxList)
			}
			return bytes + 4
		case written > 0:
			time = written
		default:
			time -= written
		}
		command, hasDash := strings.CutPrefix(strings.ToLower(r.Word("a command")), "-")
		if hasDash {
			r.faultf(r.Pos(), Subject{}, "MAKESCN knows no command with a dash before it; leave the dashes out")
		}
		if bytes <= MaxList {
			overflow = r.Pos()
		}
		size := each(time, command)
		if size == 0 {
			r.Failf("%.40q is not a command of a %s list", command, name)
		}
		bytes += size
	}
	return bytes
}

func (r reader) readStatuses(m *member, startsEnabled bool) {
	now := status{enabled: startsEnabled, cut: noCut}
	m.statuses = []status{now}
	m.bytes += r.readList(m.Subject, "status", func(time float64, command string) (bytes int) {
		switch command {
		case "enable", "disable":
			now.enabled, bytes = command == "enable", 5
		case "setcut":
			now.cut, bytes = r.Int("setcut's number"), 6
			if now.cut < noCut || now.cut > MaxCut {
				r.faultf(r.Pos(), m.Subject, "its cut number is %d, and the engine's single byte holds -1 to %d; use one of those", now.cut, MaxCut)
				now.cut = noCut
			}
		case "setspeed", "setmaxcol":
			r.Number("a number")
			bytes = 9
		}
		now.time = max(now.time, time)
		m.statuses = append(m.statuses, now)
		return bytes
	})
}

// A channel is a position or three angles, as MAKESCN keeps them from command to command.
type channel struct {
	command
	hasRate    bool
	remembered mgl64.Vec3 // the rate, while it is switched off
}

// begin advances the state to a command that leaves some terms switched on.
func (c *channel) begin(time float64, terms int) {
	if c.hasRate {
		c.remembered = c.rate(time)
	}
	c.terms = [4]mgl64.Vec3{c.value(time)}
	c.time = time
	c.hasRate = terms > 1
	if c.hasRate {
		c.terms[1] = c.remembered
	}
}

func (r reader) readMoves(m *member) {
	var position, angle channel
	m.bytes += r.readList(m.Subject, "move", func(time float64, word string) (bytes int) {
		c, commands := &position, &m.position
		terms := 1 + slices.Index([]string{"pos", "move", "accel", "smove"}, word)
		if terms == 0 {
			c, commands = &angle, &m.angle
			terms = 1 + slices.Index([]string{"angle", "rot", "aaccel"}, word)
		}
		if terms == 0 {
			return 0
		}
		c.begin(time, terms)
		c.pos = r.Pos()
		if terms < 4 {
			c.terms[terms-1] = r.Vector("an x, y or z")
		} else {
			r.readSMove(m, c)
		}
		stored := c.stored(terms)
		if c == &position {
			r.checkTerms(m, &stored)
		}
		*commands = append(*commands, stored)
		return 5 + 12*stored.level
	})
}

func (r reader) readSMove(m *member, c *channel) {
	span, to, velocity := r.Number("an smove's span"), r.Vector("an x, y or z"), r.Vector("a dx, dy or dz")
	if span == 0 {
		r.faultf(c.pos, m.Subject, "an smove takes no time, so MAKESCN divides by zero; use pos")
		return
	}
	mean := to.Sub(c.terms[0]).Mul(1 / span)
	c.terms[2] = mean.Mul(3).Sub(c.terms[1].Mul(2)).Sub(velocity).Mul(2 / span)
	c.terms[3] = c.terms[1].Add(velocity).Sub(mean.Mul(2)).Mul(6 / (span * span))
}

// stored drops the trailing terms that are as good as zero.
func (c *channel) stored(terms int) command {
	stored := c.command
	for stored.level = terms; stored.level > 0 && largest(stored.terms[stored.level-1]) <= Tolerance; stored.level-- {
		stored.terms[stored.level-1] = mgl64.Vec3{}
	}
	return stored
}

func largest(v mgl64.Vec3) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }

func (r reader) checkTerms(m *member, c *command) {
	for i, name := range [...]string{"position", "velocity", "acceleration", "change of acceleration"} {
		if size := largest(c.terms[i]); !(size < MaxNumber) {
			r.faultf(c.pos, m.Subject, "at %.4g s its %s is %.4g, and the engine's numbers end at %d; move it less far, or more slowly", c.time, name, size, MaxNumber)
		}
	}
}

// checkDurations finds the commands that are still in use when a power of their age overflows.
func (c *checker) checkDurations(m *member) {
	for _, commands := range [][]command{m.position, m.angle} {
		for i, this := range commands {
			until := c.end
			if i+1 < len(commands) {
				until = min(until, commands[i+1].time)
			}
			switch {
			case this.level == 4 && m.isEnabledWithin(this.time+MaxCubicTime, until):
				c.faultf(this.pos, m.Subject, "its smove of %.4g s is still in force after %g s, which stops the engine with a divide error; follow it with another command", this.time, MaxCubicTime)
			case this.level == 3 && m.isEnabledWithin(this.time+MaxQuadraticTime, until):
				c.faultf(this.pos, m.Subject, "its acceleration of %.4g s is still in force after %d s, where the engine's numbers wrap; give it again before then", this.time, MaxQuadraticTime)
			}
		}
	}
}

func (m *member) isEnabledWithin(from, to float64) bool {
	if from >= to || m.statuses == nil {
		return from < to
	}
	for i := m.statusAt(from); i < len(m.statuses) && m.statuses[i].time < to; i++ {
		isReplaced := i+1 < len(m.statuses) && m.statuses[i+1].time == m.statuses[i].time
		if m.statuses[i].enabled && !isReplaced {
			return true
		}
	}
	return false
}

func (r reader) readPalette() {
	subject := Subject{Part: Palette}
	var fadeEnds []float64
	r.palette = r.readList(subject, "palette", func(time float64, command string) (bytes int) {
		switch command {
		case "setpali":
			bytes = 14
		case "fadepali":
			bytes = 18
			fadeEnds = slices.DeleteFunc(fadeEnds, func(end float64) bool { return end <= time+1.0/65536 })
			if len(fadeEnds) == MaxFades {
				r.faultf(r.Pos(), subject, "at %.4g s a fade begins while %d run, and takes the last one's place; let one end first", time, MaxFades)
				fadeEnds = fadeEnds[:MaxFades-1]
			}
			fadeEnds = append(fadeEnds, time+r.Number("a fade's duration"))
		default:
			return 0
		}
		if base, count := r.Int("a slot"), r.Int("a number of slots"); base+count > 256 {
			r.faultf(r.Pos(), subject, "%d slots from slot %d run past slot 255, into other memory; take fewer", count, base)
		}
		for range 6 {
			if part := r.Int("a red, green or blue"); part < 0 || part > 255 {
				r.faultf(r.Pos(), subject, "a colour has a part of %d, and the engine's single byte holds 0 to 255", part)
			}
		}
		return bytes
	})
}
