package scn

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format/scn/internal/bake"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

// A channel's keys become a move list in two steps. Keys that are not .scn's own
// verbs are baked into ones that are; then all are spelled for the 1994 engine,
// which needs to be told to forget a velocity and to end an smove.

// A baker bakes a channel from the first of some times to the last.
type baker func(times []float64) (bake.Result, error)

// ownVerb returns the verb of .scn's that says the same, or nil. Positions go through a matrix.
func ownVerb(verb motion.Verb, m mgl64.Mat3) motion.Verb {
	switch v := verb.(type) {
	case motion.Pos:
		return motion.Pos(m.Mul3x1(mgl64.Vec3(v)))
	case motion.Move:
		return motion.Move(m.Mul3x1(mgl64.Vec3(v)))
	case motion.Accel:
		return motion.Accel(m.Mul3x1(mgl64.Vec3(v)))
	case motion.SMove:
		return motion.SMove{Duration: v.Duration, To: m.Mul3x1(v.To), Velocity: m.Mul3x1(v.Velocity)}
	case motion.Angle, motion.Rot, motion.AAccel:
		return v
	case motion.HPR:
		return motion.AngleOf(v.Matrix(), motion.Angle{})
	case motion.YPR:
		return motion.AngleOf(v.Matrix(), motion.Angle{})
	case motion.Matrix:
		return motion.AngleOf(motion.RotationOf(mgl64.Mat3(v)), motion.Angle{})
	}
	return nil
}

// moveOf gives the command for one of .scn's own verbs.
func moveOf(verb motion.Verb) move {
	switch v := verb.(type) {
	case motion.Pos:
		return move{order: setValue, vector: mgl64.Vec3(v)}
	case motion.Move:
		return move{order: setRate, vector: mgl64.Vec3(v)}
	case motion.Accel:
		return move{order: setAcceleration, vector: mgl64.Vec3(v)}
	case motion.Angle:
		return move{order: setValue, vector: mgl64.Vec3(v).Mul(-1)}
	case motion.Rot:
		return move{order: setRate, vector: mgl64.Vec3(v).Mul(-1)}
	case motion.AAccel:
		return move{order: setAcceleration, vector: mgl64.Vec3(v).Mul(-1)}
	}
	return move{order: setCubic, smove: verb.(motion.SMove)}
}

// motionOf returns a node's commands, in a parent that has the given stretch.
func (e *encoder) motionOf(it *item, above mgl64.Mat3) (position, angle []move) {
	moving := reading{it, e.survey, motion.Position, within(&it.Motion, motion.Position), above}
	turning := reading{it, e.survey, motion.Orientation, turnsOf(&it.Motion), above}
	position = e.tame(e.rein(it, e.spell(e.ownKeys(moving))), true)
	angle = e.tame(e.spell(e.ownKeys(turning)), false)
	e.measureDrift(it, angle)
	return position, angle
}

// turnsOf returns a track that has a node's orientation, and its position only where that decides the turn.
func turnsOf(track *motion.Track) *motion.Track {
	turns := &motion.Track{}
	for _, key := range track.Keys() {
		switch key.Verb.(type) {
		case motion.LookAt, motion.LookAhead, motion.Follow:
			return within(track, motion.Orientation)
		}
		if key.Verb.Channel() == motion.Orientation {
			turns.Add(key)
		}
	}
	return turns
}

// A reading is one channel of a node.
type reading struct {
	*item
	survey  *survey
	channel motion.Channel
	track   *motion.Track // with no key that the channel does not need
	above   mgl64.Mat3
}

func (r reading) pose(t float64) (motion.Transform, error) {
	return whenShown(r.survey, r.item, t, motion.Identity(), func(t float64) (motion.Transform, error) { return local(r.track, t, r.Source) })
}

func (r reading) position(t float64) (mgl64.Vec3, error) {
	pose, err := r.pose(t)
	return r.above.Mul3x1(pose.Position), err
}

func (r reading) rotation(t float64) (mgl64.Mat3, error) {
	pose, err := r.pose(t)
	return motion.RotationOf(pose.Matrix), err
}

// stop returns the verb that makes the channel stand still.
func (r reading) stop() motion.Verb {
	if r.channel == motion.Position {
		return motion.Move{}
	}
	return motion.Rot{}
}

// handBack returns the keys that state the value and the rate with which a key at t
// takes over from the verb before it.
func (r reading) handBack(before motion.Verb, t float64) (value, rate motion.Verb, err error) {
	const h = 1e-4
	var v [3]mgl64.Vec3
	var near motion.Angle
	if f, ok := before.(motion.AngleFunc); ok {
		// Rates add to the function's own angles, not to others that give the same turn.
		var angles mgl64.Vec3
		angles, err = whenShown(r.survey, r.item, t, mgl64.Vec3{}, f)
		near = motion.Angle(angles)
	}
	for i := 0; i < len(v) && err == nil; i++ {
		if r.channel == motion.Position {
			v[i], err = r.position(t + h*float64(i))
			continue
		}
		var m mgl64.Mat3
		m, err = r.rotation(t + h*float64(i))
		near = motion.AngleOf(m, near)
		v[i] = mgl64.Vec3(near)
	}
	slope := bake.Tidy(v[1].Mul(4).Sub(v[0].Mul(3)).Sub(v[2]).Mul(1 / (2 * h)))
	if r.channel == motion.Position {
		return motion.Pos(bake.Tidy(v[0])), motion.Move(slope), err
	}
	return motion.Angle(bake.Tidy(v[0])), motion.Rot(slope), err
}

// ownKeys returns a channel in .scn's verbs. What is baked is a key that is none of
// them, and one that is already under way when the export or the node's part begins.
func (e *encoder) ownKeys(r reading) (own []motion.Key) {
	keys := r.Motion.Keys()
	if r.channel == motion.Position && r.Motion.Rest != (mgl64.Vec3{}) {
		keys = append([]motion.Key{{Time: math.Inf(-1), Verb: motion.Pos(r.Motion.Rest)}}, keys...)
	}
	over := func(times []float64) (bake.Result, error) {
		if r.channel == motion.Position {
			return bake.Positions(stoppable(e, r.position), times, e.distance)
		}
		return bake.Angles(stoppable(e, r.rotation), times, e.degrees)
	}
	var times []float64 // where what has yet to be baked changes
	var cause source.Pos
	bakeUntil := func(end float64) {
		times = slices.DeleteFunc(times, func(t float64) bool { return t >= end })
		if len(times) > 0 {
			own = append(own, e.bakedWhileSeen(r, over, append(inOrder(times), end), cause)...)
		}
		times = nil
	}
	var before motion.Verb
	for _, key := range keys {
		if _, both := key.Verb.(motion.Follow); key.Verb.Channel() != r.channel && !both || key.Time > r.life.end {
			continue
		}
		verb, t := ownVerb(key.Verb, r.above), max(key.Time, r.life.start)
		add := func(verb motion.Verb) { own = append(own, motion.Key{Time: t, Verb: verb}) }
		switch {
		case verb != nil && moveOf(verb).order == setValue:
			bakeUntil(t)
			add(verb)
		case verb != nil && key.Time >= r.life.start && times == nil:
			add(verb)
		// A rotation does not tell which angles a rot under way has reached.
		case verb != nil && key.Time >= r.life.start && (r.channel == motion.Position || ownVerb(before, r.above) == nil):
			bakeUntil(t)
			value, rate, err := r.handBack(before, t)
			e.fail(err)
			if add(value); moveOf(verb).order > setRate {
				add(rate)
			}
			add(verb)
		default:
			if times == nil {
				cause = cmp.Or(key.Source, r.Source)
			}
			times = append(times, t, max(key.End(), t))
		}
		before = key.Verb
	}
	bakeUntil(r.life.end)
	// A curve that ran on after its part would overflow the engine's numbers.
	if r.life.end < e.to && len(own) > 0 && moveOf(own[len(own)-1].Verb).order > setRate {
		own = append(own, motion.Key{Time: r.life.end, Verb: r.stop()})
	}
	return own
}

// stoppable lets the caller end the export in the middle of one long bake.
func stoppable[T any](e *encoder, f func(t float64) (T, error)) func(float64) (T, error) {
	return func(t float64) (T, error) {
		value, err := f(t)
		return value, cmp.Or(err, e.progress.within(baking, 0))
	}
}

// bakedWhileSeen bakes a channel where it shows, and lets it stand still in between.
func (e *encoder) bakedWhileSeen(r reading, bakeOver baker, times []float64, cause source.Pos) (keys []motion.Key) {
	end := times[len(times)-1]
	for _, seen := range r.seenWithin(times[0], end) {
		first, _ := slices.BinarySearch(times, seen.start)
		last, _ := slices.BinarySearch(times, seen.end)
		changes := slices.Concat([]float64{seen.start}, times[first:last], []float64{seen.end})
		keys = append(keys, e.baked(bakeOver, slices.Compact(changes), cause)...)
		if seen.end < end {
			keys = append(keys, motion.Key{Time: seen.end, Verb: r.stop()})
		}
	}
	return keys
}

func (e *encoder) baked(bakeOver baker, times []float64, cause source.Pos) []motion.Key {
	if e.err != nil {
		return nil
	}
	result, err := bakeOver(times)
	if e.fail(err); result.Rough {
		e.losef(cause, "this motion jumps too often for .scn to follow within the tolerance; it is sampled every 10 ms")
	}
	return result.Keys
}

// spell turns keys in .scn's verbs into commands.
func (e *encoder) spell(keys []motion.Key) (moves []move) {
	var state channel
	add := func(m move) {
		state.apply(m)
		// What a pos replaces at its own time need not be written, but for its velocity.
		if last := len(moves) - 1; m.order == setValue && last >= 0 && moves[last].order == setValue && moves[last].time == m.time {
			moves = moves[:last]
		}
		moves = append(moves, m)
	}
	endBefore := func(t float64) {
		if last := state.last; last.order == setCubic && last.time+last.smove.Duration < t-instant {
			add(move{time: last.time + last.smove.Duration, order: setRate, vector: last.smove.Velocity})
		}
	}
	for _, key := range keys {
		m := moveOf(key.Verb)
		m.time = e.clock(key.Time)
		endBefore(m.time)
		if m.order == setCubic {
			if m.smove.Duration = e.clock(key.End()) - m.time; m.smove.Duration < shortestSMove {
				add(move{time: m.time, order: setValue, vector: m.smove.To})
				m = move{time: m.time, order: setRate, vector: m.smove.Velocity}
			}
		}
		if m.order > setRate && state.last.order == setValue && state.remembered.Len() > 0 {
			add(move{time: m.time, order: setRate})
		}
		add(m)
	}
	endBefore(listEnd)
	if len(moves) > 0 && moves[0] == (move{}) {
		return moves[1:] // as the engine starts
	}
	return moves
}

// shortestSMove is in seconds. The engine would divide by the cube of anything less.
const shortestSMove = 1e-4

func (m *move) inRange() bool {
	return inRange(m.vector) && inRange(m.smove.To) && inRange(m.smove.Velocity)
}

// unwound takes whole turns off an angle that is beyond the engine's range.
func (m move) unwound() move {
	if m.order == setValue && !m.inRange() {
		for k, v := range m.vector {
			m.vector[k] = math.Remainder(v, 360)
		}
	}
	return m
}

// rein ends an smove that leaves the engine's range as soon as nothing shows it.
// The reader makes such a one of an smove that a file never ends.
func (e *encoder) rein(it *item, moves []move) []move {
	var state channel
	for i := 0; i < len(moves); i++ {
		m := moves[i]
		if state.apply(m); m.order != setCubic || m.inRange() {
			continue
		}
		next, until := i+1, e.to
		if next < len(moves) && moves[next].order == setRate && moves[next].vector == m.smove.Velocity {
			next++ // its ending
		}
		if next < len(moves) {
			if until = moves[next].time + e.from; moves[next].order != setValue {
				continue // what follows starts from where it leads
			}
		}
		end := e.clock(it.lastSeen(m.time+e.from, until))
		if end >= m.time+m.smove.Duration {
			continue
		}
		shorter := []move{{time: m.time, order: setCubic, smove: state.span(m.time, end)}, {time: end, order: setRate}}
		if end-m.time < shortestSMove {
			shorter = shorter[1:]
		}
		moves = slices.Replace(moves, i, next, shorter...)
	}
	return moves
}
