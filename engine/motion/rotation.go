package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Matrix turns about X, then Y, then Z, right-handed.
func (a Angle) Matrix() mgl64.Mat3 {
	sx, cx := sincos(a[0])
	sy, cy := sincos(a[1])
	sz, cz := sincos(a[2])
	return mgl64.Mat3{
		cy * cz, cy * sz, -sy,
		sx*sy*cz - cx*sz, sx*sy*sz + cx*cz, sx * cy,
		cx*sy*cz + sx*sz, cx*sy*sz - sx*cz, cx * cy,
	}
}

// Matrix turns by the heading, and then rolls and pitches about the parent's axes.
func (a HPR) Matrix() mgl64.Mat3 {
	return Angle{a[1], 0, 0}.Matrix().Mul3(Angle{0, a[2], 0}.Matrix()).Mul3(Angle{0, 0, -a[0]}.Matrix())
}

// Matrix rolls, pitches and then yaws, as an aircraft does.
func (a YPR) Matrix() mgl64.Mat3 {
	return Angle{a[1], 0, -a[0]}.Matrix().Mul3(Angle{0, a[2], 0}.Matrix())
}

// AngleOf returns the angles that give m's rotation, its scale left aside. Of the
// many that do, it picks those closest to near, so that a series stays smooth.
func AngleOf(m mgl64.Mat3, near Angle) Angle {
	x, y, z := m.Cols()
	x, y, z = unit(x), unit(y), unit(z)
	var a Angle
	a[1] = degrees(math.Atan2(-x[2], math.Hypot(x[0], x[1])))
	if math.Hypot(x[0], x[1]) > 1e-9 {
		a[0] = degrees(math.Atan2(y[2], z[2]))
		a[2] = degrees(math.Atan2(x[1], x[0]))
	} else {
		// In gimbal lock only the sum or difference of X and Z counts.
		a[0] = near[0]
		a[2] = degrees(math.Atan2(-y[0], y[1])) - x[2]*near[0]
	}
	first, firstGap := a.closestTo(near)
	second, secondGap := Angle{a[0] + 180, 180 - a[1], a[2] + 180}.closestTo(near)
	if secondGap < firstGap {
		return second
	}
	return first
}

// closestTo adds whole turns to come near another angle, and says how near.
func (a Angle) closestTo(near Angle) (Angle, float64) {
	gap := 0.0
	for i := range a {
		a[i] -= 360 * math.Round((a[i]-near[i])/360)
		gap += math.Abs(a[i] - near[i])
	}
	return a, gap
}

// facing points +Y along a direction with +Z as near up as can be, then rolls.
func facing(direction mgl64.Vec3, roll float64) mgl64.Mat3 {
	level := math.Hypot(direction[0], direction[1])
	yaw := 0.0
	if level > 1e-12*math.Abs(direction[2]) {
		yaw = degrees(math.Atan2(direction[0], direction[1]))
	}
	return YPR{yaw, degrees(math.Atan2(direction[2], level)), roll}.Matrix()
}

func sincos(angle float64) (sin, cos float64) {
	if angle == 0 {
		return 0, 1
	}
	return math.Sincos(angle * (math.Pi / 180))
}

func degrees(radians float64) float64 { return radians * (180 / math.Pi) }

func unit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return v
}

// RotationOf takes the scale and shear out of a matrix, keeping its forward axis.
func RotationOf(m mgl64.Mat3) mgl64.Mat3 {
	forward := unit(m.Col(1))
	if right := unit(forward.Cross(m.Col(2))); right != (mgl64.Vec3{}) {
		return mgl64.Mat3FromCols(right, forward, right.Cross(forward))
	}
	return mgl64.Ident3()
}
