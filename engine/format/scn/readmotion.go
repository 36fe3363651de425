package scn

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

// The 1994 engine runs commands in file order, remembers a velocity that was
// switched off, and lets an smove's cubic run on. Our tracks do none of these. So
// the reader plays each list by the old rules and, after all the commands of one
// moment, adds the keys that put a track into the same state.

// The orders of the commands: which derivative each sets.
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

// A cubic is a polynomial in the time since start.
type cubic struct {
	start float64
	terms [4]mgl64.Vec3
}

func (c *cubic) value(t float64) mgl64.Vec3 {
	t -= c.start
	return c.terms[3].Mul(t).Add(c.terms[2]).Mul(t).Add(c.terms[1]).Mul(t).Add(c.terms[0])
}

func (c *cubic) rate(t float64) mgl64.Vec3 {
	t -= c.start
	return c.terms[3].Mul(3 * t).Add(c.terms[2].Mul(2)).Mul(t).Add(c.terms[1])
}

func (c *cubic) straight() bool { return c.terms[2].Len()+c.terms[3].Len() < 1e-12 }

// span returns the smove that runs along the cubic between two times.
func (c *cubic) span(from, to float64) motion.SMove {
	return motion.SMove{Duration: to - from, To: c.value(to), Velocity: c.rate(to)}
}

// hermite returns the cubic that an smove makes from a position and a velocity.
func hermite(start float64, from, velocity mgl64.Vec3, move motion.SMove) cubic {
	d := move.Duration
	mean := move.To.Sub(from).Mul(1 / d)
	return cubic{start, [4]mgl64.Vec3{
		from, velocity,
		mean.Mul(3).Sub(velocity.Mul(2)).Sub(move.Velocity).Mul(1 / d),
		velocity.Add(move.Velocity).Sub(mean.Mul(2)).Mul(1 / (d * d)),
	}}
}

// A channel is a position or three angles as the 1994 engine keeps them.
type channel struct {
	cubic
	order      int        // of the last command
	remembered mgl64.Vec3 // the rate, while order is setValue
	move       motion.SMove
}

// apply runs a command. An smove's argument is in c.move.
func (c *channel) apply(t float64, order int, argument mgl64.Vec3) {
	value, rate := c.value(t), c.rate(t)
	if c.order == setValue {
		rate = c.remembered
	}
	c.order = order
	switch order {
	case setValue:
		c.cubic, c.remembered = cubic{t, [4]mgl64.Vec3{argument}}, rate
	case setRate:
		c.cubic = cubic{t, [4]mgl64.Vec3{value, argument}}
	case setAcceleration:
		c.cubic = cubic{t, [4]mgl64.Vec3{value, rate, argument.Mul(0.5)}}
	case setCubic:
		c.cubic = hermite(t, value, rate, c.move)
	}
}

// A keyer turns the commands of one channel into keys.
type keyer struct {
	channel
	isAngle bool
	keys    []motion.Key

	moment  float64                  // when the commands that have no keys yet were reached
	pending bool                     // there are such commands
	written [setCubic + 1]source.Pos // where among them each order last stood
	last    source.Pos
	stopped bool // the track's own rate is zero as it comes to the moment
	late    bool // one of them was for an earlier time
}

func (k *keyer) command(e entry, order int, argument mgl64.Vec3, move motion.SMove) {
	if !k.pending || e.reached > k.moment {
		k.flush()
		if k.order == setCubic {
			k.stretch(&k.keys[len(k.keys)-1], e.reached)
		}
		k.moment, k.pending, k.late = e.reached, true, false
		k.written, k.stopped = [setCubic + 1]source.Pos{}, k.order == setValue
	}
	k.written[order], k.last, k.move = e.pos, e.pos, move
	k.late = k.late || e.time < e.reached
	k.apply(e.time, order, argument)
}

// flush adds the keys for the commands of the last moment.
func (k *keyer) flush() {
	if !k.pending {
		return
	}
	k.pending = false
	wrote := func(order int) bool { return k.written[order].Line > 0 }
	add := func(order int, verb motion.Verb) {
		key := motion.Key{Time: k.moment, Verb: verb, Source: k.last}
		if wrote(order) {
			key.Source = k.written[order]
		}
		k.keys = append(k.keys, key)
	}
	placed := wrote(setValue) || k.late
	if placed {
		add(setValue, k.verb(setValue, k.value(k.moment)))
	}
	rate := k.rate(k.moment)
	if k.order > setValue && (wrote(setRate) || (placed || k.stopped) && rate != mgl64.Vec3{}) {
		add(setRate, k.verb(setRate, rate))
	}
	switch {
	case k.order == setAcceleration:
		add(setAcceleration, k.verb(setAcceleration, k.terms[2].Mul(2)))
	case k.order == setCubic && k.start < k.moment:
		add(setCubic, k.span(k.moment, k.moment+k.move.Duration))
	case k.order == setCubic:
		add(setCubic, k.move)
	}
}

func (k *keyer) verb(order int, v mgl64.Vec3) motion.Verb {
	if k.isAngle {
		v = mgl64.Vec3{}.Sub(v) // the file's angles are left-handed
		return [...]motion.Verb{motion.Angle(v), motion.Rot(v), motion.AAccel(v)}[order]
	}
	return [...]motion.Verb{motion.Pos(v), motion.Move(v), motion.Accel(v)}[order]
}

// stretch makes the smove that began the cubic last until the given time.
func (c *cubic) stretch(key *motion.Key, until float64) {
	if key.End() < until-instant && !c.straight() {
		key.Verb = c.span(key.Time, until)
	}
}

// A runaway is an smove that no command ends. It is stretched to the end of the
// scene, which is not known until the file has been read.
type runaway struct {
	cubic
	track *motion.Track
	key   motion.Key
}

func (d *decoder) moveList(track *motion.Track) {
	const name = "a move list"
	position, angle := keyer{}, keyer{isAngle: true}
	d.list(name, func(e entry) {
		k, order := &position, slices.Index(positionCommands, e.command)
		if order < 0 {
			k, order = &angle, slices.Index(angleCommands, e.command)
		}
		switch order {
		case -1:
			d.unknown(e, name, "pos, move, accel, smove, angle, rot and aaccel")
		case setCubic:
			k.command(e, order, mgl64.Vec3{}, d.smove())
		default:
			k.command(e, order, d.Vector("the x, y or z of "+e.command), motion.SMove{})
		}
	})
	position.flush()
	angle.flush()
	if last := len(position.keys) - 1; position.order == setCubic {
		d.runaways = append(d.runaways, runaway{position.cubic, track, position.keys[last]})
		position.keys = position.keys[:last]
	}
	for _, key := range append(position.keys, angle.keys...) {
		track.Add(key)
	}
}

func (d *decoder) smove() motion.SMove {
	duration := d.Number("an smove's duration")
	if duration < tick {
		d.Failf("an smove cannot take %v s; to jump, use pos", duration)
	}
	return motion.SMove{Duration: duration, To: d.Vector("an smove's x, y or z"), Velocity: d.Vector("an smove's dx, dy or dz")}
}

func (d *decoder) endRunaways() {
	end := d.scene.Duration()
	if d.scene.Length == 0 {
		// With no end time, the scene goes on for long enough to show each overshoot.
		for _, r := range d.runaways {
			if !r.straight() {
				end = max(end, 2*r.key.End()-r.key.Time)
			}
		}
	}
	for _, r := range d.runaways {
		r.stretch(&r.key, end)
		r.track.Add(r.key)
	}
}
