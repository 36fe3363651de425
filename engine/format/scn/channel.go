package scn

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/bake"
	"github.com/vexlive/vexlive/engine/motion"
)

// The orders of a move list's commands: which derivative each sets.
const (
	setValue = iota
	setRate
	setAcceleration
	setCubic
)

var (
	positionCommands = []string{"pos", "move", "accel", "smove"}
	angleCommands    = []string{"angle", "rot", "aaccel"}
)

// instant is how far apart two times may be and still mean the same moment.
const instant = 1e-9

// A move is a command of a move list, with its numbers as the file has them.
type move struct {
	time   float64
	order  int
	vector mgl64.Vec3   // below setCubic
	smove  motion.SMove // at setCubic
}

// A channel is a position or three angles as the 1994 engine keeps them.
type channel struct {
	last       move
	curve      bake.Cubic // from the last command's time
	remembered mgl64.Vec3 // the rate, while the last command has switched it off
}

func (c *channel) value(t float64) mgl64.Vec3 { return c.curve.Value(t - c.last.time) }
func (c *channel) rate(t float64) mgl64.Vec3  { return c.curve.Rate(t - c.last.time) }

// span returns the smove that runs along the channel's cubic between two times.
func (c *channel) span(from, to float64) motion.SMove {
	return motion.SMove{Duration: to - from, To: c.value(to), Velocity: c.rate(to)}
}

func (c *channel) apply(m move) {
	value, rate := c.value(m.time), c.rate(m.time)
	if c.last.order == setValue {
		rate = c.remembered
	}
	switch c.last = m; m.order {
	case setValue:
		c.curve, c.remembered = bake.Cubic{m.vector}, rate
	case setRate:
		c.curve = bake.Cubic{value, m.vector}
	case setAcceleration:
		c.curve = bake.Cubic{value, rate, m.vector}
	case setCubic:
		c.curve = bake.Hermite(value, rate, m.smove)
	}
}
