package motion

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	gravity = 9.81
	// A turn is measured over this many seconds either side, so that the bank
	// eases through a spline's keys, where the acceleration jumps.
	bankWindow = 0.25
	standstill = 1e-7 // units a second
)

func (tr *Track) lookAt(look LookAt, t float64) (mgl64.Mat3, error) {
	target := look.Point
	var targetErr error
	if look.Target != nil {
		target, targetErr = look.Target.WorldPosition(tr.timeOn(look.Target, t))
	}
	parent, parentErr := tr.parentWorld(t)
	position, err := tr.position(t)
	direction := parent.Inverse().Apply(target).Sub(position)
	return facing(direction, look.Roll), cmp.Or(targetErr, parentErr, err)
}

func (tr *Track) lookAhead(look LookAhead, t float64) (mgl64.Mat3, error) {
	heading, err := tr.heading(t)
	level := facing(heading, 0)
	if look.Bank == 0 || err != nil {
		return level, err
	}
	before, since, beforeErr := tr.velocityBefore(t, look.Start)
	after, afterErr := tr.velocity(t + bankWindow)
	sideways := after.Sub(before).Dot(level.Col(0)) / (t + bankWindow - since)
	return facing(heading, degrees(math.Atan(look.Bank*sideways/gravity))), cmp.Or(beforeErr, afterErr)
}

// velocityBefore looks back over the bank's window, which stops at the start. Only a
// looping spline has a past there, and needs it to join up with its own end.
func (tr *Track) velocityBefore(t, start float64) (velocity mgl64.Vec3, when float64, err error) {
	when = max(t-bankWindow, min(t, start))
	s, err := tr.segmentAt(Position, when)
	if s == nil {
		return velocity, when, err
	}
	if path, ok := s.Verb.(Path); ok && path.Spline.Loop {
		when = t - bankWindow
	}
	velocity, err = tr.rate(Position, s, when)
	return velocity, when, err
}

func (tr *Track) velocity(t float64) (mgl64.Vec3, error) {
	s, err := tr.segmentAt(Position, t)
	if s == nil {
		return mgl64.Vec3{}, err
	}
	return tr.rate(Position, s, t)
}

// heading is the velocity or, at a standstill, the last one there was, or else the next.
func (tr *Track) heading(t float64) (mgl64.Vec3, error) {
	const moment = 1e-3
	var velocity mgl64.Vec3
	var err error
	found := func(when float64) bool {
		velocity, err = tr.velocity(when)
		return err != nil || velocity.Len() > standstill
	}
	if found(t) || found(t+moment) {
		return velocity, err
	}
	segments, now := tr.channels[Position], tr.indexAt(Position, t)
	until := t
	for i := now; i >= 0; i-- {
		s := &segments[i]
		if s.End() > s.Time {
			until = min(until, s.End())
		}
		if until-moment > s.Time && found(until-moment) {
			return velocity, err
		}
		if _, opaque := s.Verb.(PosFunc); opaque {
			if way, err := tr.lastWay(s, until); err != nil || way != (mgl64.Vec3{}) {
				return way, err
			}
		}
		until = s.Time
	}
	for i := now + 1; i < len(segments); i++ {
		if found(segments[i].Time + moment) {
			return velocity, err
		}
	}
	return mgl64.Vec3{0, 1, 0}, nil
}

// lastWay returns the direction in which a function came to where it rests at a time,
// or zero if it has always been there. It looks back in growing strides, and then halves.
func (tr *Track) lastWay(s *segment, resting float64) (mgl64.Vec3, error) {
	const apart, finest = 1e-6, 1e-6 // units, seconds
	place, err := tr.value(Position, s, resting)
	var way mgl64.Vec3
	elsewhere := func(t float64) bool {
		if err != nil {
			return true
		}
		var then mgl64.Vec3
		if then, err = tr.value(Position, s, t); place.Sub(then).Len() > apart {
			way = place.Sub(then).Normalize()
			return true
		}
		return false
	}
	var moving float64
	for stride := 1e-3; ; stride *= 2 {
		if moving = max(resting-stride, s.Time); elsewhere(moving) {
			break
		}
		if resting = moving; moving == s.Time {
			return way, err
		}
	}
	for range 64 {
		if middle := (moving + resting) / 2; resting-moving < finest {
			break
		} else if elsewhere(middle) {
			moving = middle
		} else {
			resting = middle
		}
	}
	return way, err
}
