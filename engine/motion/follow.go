package motion

import "math"

// at gives the pose at a time since the recording began.
func (f Follow) at(t float64) Transform {
	// A time that was rounded on its way here still means the frame it was meant for.
	const slack = 0.005
	count := float64(len(f.Frames))
	place := max(t, 0) * f.Rate
	frame := math.Floor(place + slack)
	blend := place - frame
	if f.Loop {
		frame = math.Mod(frame, count)
	}
	if !(frame < count-1) {
		return f.Frames[len(f.Frames)-1]
	}
	a, b := f.Frames[int(frame)], f.Frames[int(frame)+1]
	if !f.Smooth {
		return a
	}
	return Transform{
		Matrix:   a.Matrix.Add(b.Matrix.Sub(a.Matrix).Mul(blend)),
		Position: a.Position.Add(b.Position.Sub(a.Position).Mul(blend)),
	}
}
