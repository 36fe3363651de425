package scn

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/motion"
)

// chooseStars gives the engine's one star field to the first that asks. Parts take turns on it.
func (s *survey) chooseStars(it *item) {
	overlaps := func(other *item) bool { return it.span == nil || other.span == nil || it.span == other.span }
	if slices.ContainsFunc(s.stars, overlaps) {
		s.losef(it.Source, ".scn has one star field; all but the first are left out")
		return
	}
	it.standsApart = true
	it.status = s.statusOf(it.Node)
	s.stars = append(s.stars, it)
	slices.SortFunc(s.stars, func(a, b *item) int { return cmp.Compare(a.life.start, b.life.start) })
	if slices.ContainsFunc(it.Motion.Keys(), func(k motion.Key) bool { return k.Verb.Channel() == motion.Size }) {
		s.losef(it.Source, ".scn cannot scale the stars")
	}
}

// starsMember returns the stars as a member, although they stand outside the tree. No
// node can carry part of their motion, so it is baked more coarsely until it fits.
func (e *encoder) starsMember() *member {
	if len(e.stars) == 0 {
		return &member{}
	}
	m := &member{status: e.starsStatus()}
	coarse := *e
	for range 6 {
		if m.position, m.angle = coarse.starsMotion(); bytesOf(m.position)+bytesOf(m.angle) <= vex.MaxList {
			break
		}
		e.losef(e.stars[0].Source, "the stars' motion is too long for a list of the VEX engine's, and strays beyond the tolerance")
		coarse.distance, coarse.degrees = 3*coarse.distance, 3*coarse.degrees
	}
	e.checkTurns(e.stars[0].Source, m.angle)
	return m
}

func (e *encoder) starsStatus() (lines []line) {
	speed, slot := engine.DefaultStarSpeed, engine.DefaultStarSlot
	for _, it := range e.stars {
		lines = append(lines, statusLines(it.status, false, e.clock)...)
		times := stepTimes(it.life, []float64{it.life.start}, &it.Stars.Speed)
		times = stepTimes(it.life, times, &it.Stars.MaxSlot)
		for _, t := range inOrder(times) {
			if now := it.Stars.Speed.At(t, engine.DefaultStarSpeed); now != speed {
				speed = now
				lines = append(lines, line{e.clock(t), "setspeed " + numbers(now)})
			}
			if now := it.Stars.MaxSlot.At(t, engine.DefaultStarSlot); now != slot {
				slot = now
				lines = append(lines, line{e.clock(t), "setmaxcol " + vextext.Ints(now)})
			}
		}
	}
	return lines
}

func (e *encoder) starsMotion() (position, angle []move) {
	// Each field's commands expect a channel as the engine starts it.
	afresh := func(moves []move, t float64) []move {
		if len(moves) == 0 {
			return nil
		}
		return append(moves, move{time: t, order: setValue}, move{time: t, order: setRate})
	}
	for _, it := range e.stars {
		start := e.clock(it.life.start)
		moves, turns := e.motionOf(it, mgl64.Ident3())
		position = append(afresh(position, start), moves...)
		angle = append(afresh(angle, start), turns...)
	}
	return position, angle
}
