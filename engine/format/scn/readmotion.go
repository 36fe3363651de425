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

// A keyer turns the commands of one channel into keys.
type keyer struct {
	channel
	isAngle bool
	keys    []motion.Key

	moment  float64                  // when the commands that have no keys yet were reached
	pending bool                     // there are such commands
	written [setCubic + 1]source.Pos // where among them each order last stood
	source  source.Pos               // of the last of them
	stopped bool                     // the track's own rate is zero as it comes to the moment
	late    bool                     // one of them was for an earlier time
}

func (k *keyer) command(e entry, m move) {
	if !k.pending || e.reached > k.moment {
		k.flush()
		if k.last.order == setCubic {
			k.stretch(&k.keys[len(k.keys)-1], e.reached)
		}
		k.moment, k.pending, k.late = e.reached, true, false
		k.written, k.stopped = [setCubic + 1]source.Pos{}, k.last.order == setValue
	}
	k.written[m.order], k.source = e.pos, e.pos
	k.late = k.late || e.time < e.reached
	k.apply(m)
}

// flush adds the keys for the commands of the last moment.
func (k *keyer) flush() {
	if !k.pending {
		return
	}
	k.pending = false
	wrote := func(order int) bool { return k.written[order].Line > 0 }
	add := func(order int, verb motion.Verb) {
		key := motion.Key{Time: k.moment, Verb: verb, Source: k.source}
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
	if k.last.order > setValue && (wrote(setRate) || (placed || k.stopped) && rate != mgl64.Vec3{}) {
		add(setRate, k.verb(setRate, rate))
	}
	switch {
	case k.last.order == setAcceleration:
		add(setAcceleration, k.verb(setAcceleration, k.last.vector))
	case k.last.order == setCubic && k.last.time < k.moment:
		add(setCubic, k.span(k.moment, k.moment+k.last.smove.Duration))
	case k.last.order == setCubic:
		add(setCubic, k.last.smove)
	}
}

func (k *keyer) verb(order int, v mgl64.Vec3) motion.Verb {
	if k.isAngle {
		v = mgl64.Vec3{}.Sub(v) // the file's angles are left-handed
		return [...]motion.Verb{motion.Angle(v), motion.Rot(v), motion.AAccel(v)}[order]
	}
	return [...]motion.Verb{motion.Pos(v), motion.Move(v), motion.Accel(v)}[order]
}

// stretch makes the smove that began the channel's cubic last until the given time.
func (c *channel) stretch(key *motion.Key, until float64) {
	if key.End() < until-instant && !c.curve.Straight() {
		key.Verb = c.span(key.Time, until)
	}
}

// A runaway is an smove that no command ends. It is stretched to the end of the
// scene, which is not known until the file has been read.
type runaway struct {
	channel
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
			k.command(e, move{time: e.time, order: order, smove: d.smove()})
		default:
			k.command(e, move{time: e.time, order: order, vector: d.Vector("the x, y or z of " + e.command)})
		}
	})
	position.flush()
	angle.flush()
	if last := len(position.keys) - 1; position.last.order == setCubic {
		d.runaways = append(d.runaways, runaway{position.channel, track, position.keys[last]})
		position.keys = position.keys[:last]
	}
	for _, key := range append(position.keys, angle.keys...) {
		track.Add(key)
	}
}

func (d *decoder) smove() motion.SMove {
	duration := d.Number("an smove's duration")
	if duration < instant {
		d.Failf("an smove cannot take %v s; to jump, use pos", duration)
	}
	return motion.SMove{Duration: duration, To: d.Vector("an smove's x, y or z"), Velocity: d.Vector("an smove's dx, dy or dz")}
}

func (d *decoder) endRunaways() {
	end := d.scene.Duration()
	if d.scene.Length == 0 {
		// With no end time, the scene goes on for long enough to show each overshoot.
		for _, r := range d.runaways {
			if !r.curve.Straight() {
				end = max(end, 2*r.key.End()-r.key.Time)
			}
		}
	}
	for _, r := range d.runaways {
		r.stretch(&r.key, end)
		r.track.Add(r.key)
	}
}
