package bake

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

// A Cubic is a value and its first three derivatives at time 0: all the motion
// that .scn's verbs can make.
type Cubic [4]mgl64.Vec3

// Hermite returns the cubic that an smove makes from a position and a velocity.
func Hermite(from, velocity mgl64.Vec3, move motion.SMove) Cubic {
	d := move.Duration
	mean := move.To.Sub(from).Mul(1 / d)
	return Cubic{
		from, velocity,
		mean.Mul(3).Sub(velocity.Mul(2)).Sub(move.Velocity).Mul(2 / d),
		velocity.Add(move.Velocity).Sub(mean.Mul(2)).Mul(6 / (d * d)),
	}
}

// Value returns the value at t.
func (c *Cubic) Value(t float64) (v mgl64.Vec3) {
	for k := range v {
		v[k] = c[0][k] + t*(c[1][k]+t*(c[2][k]+t*c[3][k]/3)/2)
	}
	return v
}

// Rate returns the first derivative at t.
func (c *Cubic) Rate(t float64) mgl64.Vec3 { return c[3].Mul(t / 2).Add(c[2]).Mul(t).Add(c[1]) }

// Straight reports whether the rate never changes.
func (c *Cubic) Straight() bool { return c[2].Len()+c[3].Len() < 1e-12 }
