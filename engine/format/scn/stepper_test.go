package scn

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// An instruction is one command of a move list, at an absolute time.
type instruction struct {
	time    float64
	command string
	args    []float64
}

func (l instruction) String() string {
	return fmt.Sprint(l.time, " ", l.command, " ", strings.Trim(fmt.Sprint(l.args), "[]"), "\n")
}

// A stepper plays a move list as the 1994 engine does: it keeps derivatives, of
// which only the first few are switched on, and advances them from one moment to
// the next. It shares no code with the reader.
type stepper struct {
	lines      []instruction
	now        float64
	place, ang derivatives
}

type derivatives struct {
	d  [4]mgl64.Vec3
	on int
}

func (s *derivatives) advance(dt float64) {
	for i := 0; i < s.on; i++ {
		factor := 1.0
		for k := i + 1; k <= s.on; k++ {
			factor *= dt / float64(k-i)
			s.d[i] = s.d[i].Add(s.d[k].Mul(factor))
		}
	}
}

func (s *stepper) advance(t float64) {
	s.place.advance(t - s.now)
	s.ang.advance(t - s.now)
	s.now = t
}

// at returns the position and the file's angles. Times must not decrease.
func (s *stepper) at(t float64) (position, angles mgl64.Vec3) {
	for ; len(s.lines) > 0 && s.lines[0].time <= t; s.lines = s.lines[1:] {
		l := s.lines[0]
		s.advance(l.time)
		if l.command == "smove" {
			d, p := l.args[0], &s.place
			for k := range 3 {
				gap, v0, v1 := l.args[1+k]-p.d[0][k], p.d[1][k], l.args[4+k]
				p.d[2][k] = 6*gap/(d*d) - (4*v0+2*v1)/d
				p.d[3][k] = 6*(v0+v1)/(d*d) - 12*gap/(d*d*d)
			}
			p.on = 3
			continue
		}
		target := &s.place
		if l.command == "angle" || l.command == "rot" || l.command == "aaccel" {
			target = &s.ang
		}
		target.on = map[string]int{"move": 1, "rot": 1, "accel": 2, "aaccel": 2}[l.command]
		target.d[target.on] = mgl64.Vec3(l.args)
	}
	s.advance(t)
	return s.place.d[0], s.ang.d[0]
}

// turned gives the matrix of a file's angles.
func turned(angles mgl64.Vec3) mgl64.Mat3 {
	x, y, z := mgl64.DegToRad(-angles[0]), mgl64.DegToRad(-angles[1]), mgl64.DegToRad(-angles[2])
	return mgl64.Rotate3DZ(z).Mul3(mgl64.Rotate3DY(y)).Mul3(mgl64.Rotate3DX(x))
}

func gap(a, b mgl64.Mat3) float64 {
	x, y, z := a.Sub(b).Cols()
	return max(x.Len(), y.Len(), z.Len())
}
