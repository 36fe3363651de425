package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

const (
	// MinDegrees is the least tolerance that the engine's angles can meet.
	MinDegrees = 0.25
	// maxTurnRate keeps a rate, counted in the engine's steps, within 16 bits.
	maxTurnRate = math.MaxInt16 * TurnStep
	// restateEvery is how many keys may follow an angle key. A list that is too
	// long for the engine can be cut there with nothing more to round.
	restateEvery = 200
)

type rotations struct{}

func (rotations) distance(a, b mgl64.Vec3) float64 {
	x, y := motion.Angle(a).Matrix(), motion.Angle(b).Matrix()
	squares := 0.0
	for i := range x {
		squares += (x[i] - y[i]) * (x[i] - y[i])
	}
	return mgl64.RadToDeg(2 * math.Asin(min(math.Sqrt(squares/8), 1)))
}

// isWithin spares the matrices where it can: a turn is no more than the sum of its three angles.
func (r rotations) isWithin(a, b mgl64.Vec3, degrees float64) bool {
	return math.Abs(a[0]-b[0])+math.Abs(a[1]-b[1])+math.Abs(a[2]-b[2]) <= degrees || r.distance(a, b) <= degrees
}

func (rotations) near(v, other mgl64.Vec3) mgl64.Vec3 {
	// Clear of gimbal lock, the only other way to write it is half a turn off in X and Z.
	unwound := v.Sub(each(v.Sub(other), func(x float64) float64 { return 360 * math.Round(x/360) }))
	if math.Abs(v[1]) < 85 && unwound.Sub(other).Len() < 45 {
		return unwound
	}
	return mgl64.Vec3(motion.AngleOf(motion.Angle(v).Matrix(), motion.Angle(other)))
}

type turnFitter struct {
	rotations
	limit       float64
	keys        []motion.Key
	restated    int // the index of the last angle key
	angle, rate mgl64.Vec3
	bent        bool // the last key is an aaccel
	exact       bool // the engine has the same angle as we do
}

// Angles is [Positions] for a rotation matrix, with a tolerance in degrees, and
// returns angle, rot and aaccel keys. Wherever the rotation changes, their numbers
// are whole steps of the engine's, so that it has nothing to round.
func Angles(f func(t float64) (mgl64.Mat3, error), times []float64, degrees float64) (Result, error) {
	degrees = max(degrees, MinDegrees)
	runs, rough, err := sampleAll(rotations{}, func(t float64) (mgl64.Vec3, error) {
		matrix, err := f(t)
		return mgl64.Vec3(motion.AngleOf(matrix, motion.Angle{})), err
	}, times, degrees)
	if err != nil {
		return Result{}, err
	}
	a := turnFitter{limit: degrees * fitShare}
	for _, r := range runs {
		if a.hold(r) {
			continue
		}
		a.join(r)
		for i := 0; i < len(r)-1; {
			i = a.fit(r, i)
		}
	}
	return Result{a.keys, rough}, nil
}

func snap(v mgl64.Vec3) mgl64.Vec3 {
	return each(v, func(x float64) float64 { return math.Round(x/TurnStep) * TurnStep })
}

func (a *turnFitter) add(t float64, verb motion.Verb) {
	a.keys = append(a.keys, motion.Key{Time: t, Verb: verb})
}

func (a *turnFitter) set(t float64, angle mgl64.Vec3) {
	a.angle, a.rate, a.bent, a.exact, a.restated = angle, mgl64.Vec3{}, false, angle == snap(angle), len(a.keys)
	a.add(t, motion.Angle(each(angle, func(x float64) float64 { return math.Remainder(x, 360) })))
}

// hold keys a run that stands still with its own angle, so that a player which
// does not round shows it exactly.
func (a *turnFitter) hold(r run) bool {
	angle := each(r[0].v, func(x float64) float64 { return math.Round(x*1e4) / 1e4 })
	if !r.follows(0, len(r)-1, func(_ float64, v mgl64.Vec3) bool { return a.isWithin(v, angle, 1e-3) }) {
		return false
	}
	if cut := each(angle, func(x float64) float64 { return math.Trunc(x/TurnStep) * TurnStep }); a.distance(cut, angle) > a.limit {
		angle = snap(angle)
	}
	if a.keys == nil || a.bent || a.rate != (mgl64.Vec3{}) || a.angle != angle {
		a.set(r[0].t, angle)
	}
	return true
}

// join writes a run's angles in the way that carries on from the present ones.
func (a *turnFitter) join(r run) {
	previous := a.angle
	for i := range r {
		r[i].v = a.near(r[i].v, previous)
		previous = r[i].v
	}
}

// fit adds the keys for one stretch from sample i, and returns its last sample.
func (a *turnFitter) fit(r run, i int) int {
	var chosen Cubic
	end := i
	if a.exact && len(a.keys)-a.restated < restateEvery && a.distance(a.angle, r[i].v) <= a.limit {
		chosen, end = a.stretch(r, i, a.limit)
	}
	if end == i {
		chosen, end = a.afresh(r, i)
	}
	if chosen[1] != a.rate || chosen.Straight() && a.bent {
		a.add(r[i].t, motion.Rot(chosen[1]))
	}
	if a.bent = !chosen.Straight(); a.bent {
		a.add(r[i].t, motion.AAccel(chosen[2]))
	}
	duration := r[end].t - r[i].t
	a.angle, a.rate = chosen.Value(duration), chosen.Rate(duration)
	return end
}

// afresh adds an angle key at sample i, and returns the stretch that follows it.
func (a *turnFitter) afresh(r run, i int) (Cubic, int) {
	here := r[i].v
	// At gimbal lock, X says which way Y leads on, so that of the next sample may serve better.
	ahead := r[i+1].v[0] - here[0]
	leaving := here.Add(mgl64.Vec3{ahead, 0, ahead * math.Sin(mgl64.DegToRad(here[1]))})
	// There, too, the roundings of three angles can add up to more than the least limit.
	limit := max(a.limit, 1.1*a.distance(snap(here), here))
	for _, angle := range [2]mgl64.Vec3{snap(here), snap(leaving)} {
		a.angle, a.rate = angle, mgl64.Vec3{}
		if chosen, end := a.stretch(r, i, limit); end > i && a.distance(angle, here) <= limit {
			a.set(r[i].t, angle)
			return chosen, end
		}
	}
	a.set(r[i].t, snap(here))
	a.exact = false // at such a rate, the rounding of a time counts
	if r.leaps(i) {
		return Cubic{a.angle}, i + 1
	}
	return Cubic{a.angle, snap(r.chord(i, i+1))}, i + 1
}

func (a *turnFitter) stretch(r run, i int, limit float64) (Cubic, int) {
	try := func(j int, rate, acceleration mgl64.Vec3) (Cubic, int) {
		c := Cubic{a.angle, rate, acceleration}
		switch {
		case max(rate.Len(), acceleration.Len()) > maxTurnRate:
			return c, 0
		case !r.follows(i, j, func(t float64, v mgl64.Vec3) bool { return a.isWithin(c.Value(t), v, limit) }):
			return c, 0
		case rate != a.rate && !c.Straight():
			return c, 2
		}
		return c, 1
	}
	since := func(j int) float64 { return r[j].t - r[i].t }
	mean := func(j int) mgl64.Vec3 { return r[j].v.Sub(a.angle).Mul(1 / since(j)) }
	return best(r, i,
		func(j int) (Cubic, int) { return try(j, snap(mean(j)), mgl64.Vec3{}) },
		func(j int) (Cubic, int) {
			acceleration := snap(mean(j).Sub(a.rate).Mul(2 / since(j)))
			if acceleration == (mgl64.Vec3{}) {
				return Cubic{}, 0 // a rot could not restate the rate
			}
			return try(j, a.rate, acceleration)
		},
		func(j int) (Cubic, int) {
			if j == i+1 {
				return Cubic{}, 0
			}
			middle := r.middle(i, j)
			acceleration := snap(mean(j).Sub(mean(middle)).Mul(2 / (since(j) - since(middle))))
			return try(j, snap(mean(j).Sub(acceleration.Mul(since(j)/2))), acceleration)
		},
		// Near gimbal lock X and Z whirl while the node hardly turns. Z alone can do what is left of it.
		func(j int) (Cubic, int) {
			rate := mean(j)
			return try(j, snap(mgl64.Vec3{0, rate[1], rate[2] - rate[0]*math.Sin(mgl64.DegToRad(a.angle[1]))}), mgl64.Vec3{})
		})
}
