package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

// MinDistance is the least tolerance that the engine's lengths can meet.
const MinDistance = 0.0005

type positions struct{}

func (positions) distance(a, b mgl64.Vec3) float64               { return a.Sub(b).Len() }
func (p positions) isWithin(a, b mgl64.Vec3, units float64) bool { return p.distance(a, b) <= units }
func (positions) near(v, _ mgl64.Vec3) mgl64.Vec3                { return v }

// A leg is a stretch of a path.
type leg struct {
	Cubic
	verb  motion.Verb // what bends it; nil for a straight one
	drift float64     // how far the engine's rounding may have taken its end
}

type pathFitter struct {
	tolerance          float64
	keys               []motion.Key
	position, velocity mgl64.Vec3
	bent               bool // the last key would not carry on straight
	drift              float64
}

// Positions returns pos, move, accel and smove keys that keep within a distance
// of f from the first of the times to the last. The others are where f may change
// abruptly. The first key is a pos.
func Positions(f func(t float64) (mgl64.Vec3, error), times []float64, distance float64) (Result, error) {
	p := pathFitter{tolerance: max(distance, MinDistance)}
	runs, rough, err := sampleAll(positions{}, f, times, p.tolerance)
	if err != nil {
		return Result{}, err
	}
	for _, r := range runs {
		for i := 0; i < len(r)-1 || p.keys == nil; {
			i = p.fit(r, i)
		}
	}
	return Result{p.keys, rough}, nil
}

// Tidy drops the digits that the engine would not read.
func Tidy(v mgl64.Vec3) mgl64.Vec3 {
	return each(v, func(x float64) float64 { return math.Round(x*1e5) / 1e5 })
}

// cutOff returns the most that the engine loses of a vector.
func cutOff(v mgl64.Vec3) float64 {
	return each(v, func(x float64) float64 {
		if math.Abs(math.Remainder(x, Tick)) < 1e-12 {
			return 0
		}
		return Tick
	}).Len()
}

// fit adds the keys for one leg from sample i, and returns its last sample.
func (p *pathFitter) fit(r run, i int) int {
	add := func(verb motion.Verb) { p.keys = append(p.keys, motion.Key{Time: r[i].t, Verb: verb}) }
	if p.keys == nil || p.drift+r[i].v.Sub(p.position).Len() > p.tolerance/4 {
		p.position, p.velocity, p.bent, p.drift = Tidy(r[i].v), mgl64.Vec3{}, false, 0
		add(motion.Pos(p.position))
	}
	if i == len(r)-1 {
		return i
	}
	mean := func(j int) mgl64.Vec3 { return r[j].v.Sub(p.position).Mul(1 / (r[j].t - r[i].t)) }
	line := func(j int) leg { return leg{Cubic: Cubic{p.position, Tidy(mean(j))}} }
	leaving := Tidy(r.slope(i, 1))
	smove := func(velocity mgl64.Vec3) shape[leg] {
		return func(j int) (leg, int) {
			move := motion.SMove{Duration: r[j].t - r[i].t, To: Tidy(r[j].v), Velocity: Tidy(r.slope(j, -1))}
			return p.try(r, i, j, leg{Cubic: Hermite(p.position, velocity, move), verb: move})
		}
	}
	chosen, end := best(r, i,
		func(j int) (leg, int) { return p.try(r, i, j, line(j)) },
		func(j int) (leg, int) {
			acceleration := Tidy(mean(j).Sub(leaving).Mul(2 / (r[j].t - r[i].t)))
			return p.try(r, i, j, leg{Cubic: Cubic{p.position, leaving, acceleration}, verb: motion.Accel(acceleration)})
		},
		smove(p.velocity), smove(leaving))
	if r.leaps(i) {
		chosen, end = leg{Cubic: Cubic{p.position}, drift: p.drift}, i+1
	} else if end == i {
		chosen, end = line(i+1), i+1
	}
	if chosen.Cubic[1] != p.velocity || chosen.verb == nil && p.bent {
		add(motion.Move(chosen.Cubic[1]))
	}
	duration := r[end].t - r[i].t
	p.position, p.velocity, p.bent, p.drift = chosen.Value(duration), chosen.Rate(duration), chosen.verb != nil, chosen.drift
	if p.bent {
		add(chosen.verb)
	}
	return end
}

func (p *pathFitter) try(r run, i, j int, l leg) (leg, int) {
	if max(l.Cubic[2].Len(), l.Cubic[3].Len()) > math.MaxInt16 { // the engine stores these too
		return l, 0
	}
	lost := [4]float64{p.drift + cutOff(l.Cubic[0]), cutOff(l.Cubic[1]), cutOff(l.Cubic[2]), cutOff(l.Cubic[3])}
	drift := func(t float64) float64 { return lost[0] + t*(lost[1]+t*(lost[2]+t*lost[3]/3)/2) }
	if !r.follows(i, j, func(t float64, v mgl64.Vec3) bool { return l.Value(t).Sub(v).Len()+drift(t) <= p.tolerance*fitShare }) {
		return l, 0
	}
	l.drift = drift(r[j].t - r[i].t)
	if _, aims := l.verb.(motion.SMove); aims {
		l.drift -= p.drift
	}
	if l.verb != nil && l.Cubic[1] != p.velocity {
		return l, 2
	}
	return l, 1
}
