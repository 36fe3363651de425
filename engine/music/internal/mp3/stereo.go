package mp3

import (
	"math"
	"slices"
)

// separateStereo turns joint stereo into left and right, given the right channel's granule.
// Under intensity stereo, the bands above the last that sounds on the right have only
// the left channel's lines, and a position between the two sides.
func (d *Decoder) separateStereo(f Frame, g *granule) {
	left, right := &d.channels[0].lines, &d.channels[1].lines
	var soundsAbove [longWindow + 1]bool
	for i, b := range slices.Backward(g.bands) {
		if f.hasIntensity() && slices.ContainsFunc(right[b.start:b.end], func(v float32) bool { return v != 0 }) {
			soundsAbove[b.window], soundsAbove[longWindow] = true, true
		}
		var shares [2]float32
		isPlaced := false
		if f.hasIntensity() && !soundsAbove[b.window] {
			shares, isPlaced = d.channels[1].factors.intensityShares(f, g, i)
		}
		for line := b.start; line < b.end; line++ {
			switch first, second := left[line], right[line]; {
			case isPlaced:
				left[line], right[line] = first*shares[0], first*shares[1]
			case f.hasMidSide():
				left[line], right[line] = (first+second)/math.Sqrt2, (first-second)/math.Sqrt2
			}
		}
	}
}

// intensityShares reports false where the position says that the band is not coded so.
func (s *scaleFactors) intensityShares(f Frame, g *granule, band int) (shares [2]float32, isPlaced bool) {
	// The top bands have no position, and take that of the bands below.
	windows := 1
	if g.block == shortBlock {
		windows = 3
	}
	if band >= len(g.bands)-windows {
		band -= windows
	}
	position := s.values[band]
	if f.isMPEG1() {
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return [2]float32{float32(sin / (sin + cos)), float32(cos / (sin + cos))}, position < 7
	}
	// An odd position turns the left side down, and an even one the right.
	quarterSteps := (position + 1) / 2 << (g.factorSizes & 1)
	shares = [2]float32{1, 1}
	shares[1-position%2] = float32(math.Pow(2, -float64(quarterSteps)/4))
	return shares, position == 0 || position != 1<<s.sizes[band]-1
}
