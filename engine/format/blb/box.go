package blb

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

type box struct{ low, high mgl64.Vec3 }

// noBox holds nothing, and adds nothing to a union.
var noBox = box{
	low:  mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)},
	high: mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)},
}

func (b box) volume() float64 {
	x, y, z := b.high[0]-b.low[0], b.high[1]-b.low[1], b.high[2]-b.low[2]
	if x <= 0 || y <= 0 || z <= 0 {
		return 0
	}
	return x * y * z
}

func (b box) centre() mgl64.Vec3 { return b.low.Add(b.high).Mul(0.5) }

func (b box) union(other box) box {
	for k := range b.low {
		b.low[k], b.high[k] = min(b.low[k], other.low[k]), max(b.high[k], other.high[k])
	}
	return b
}

func (b box) intersection(other box) box {
	for k := range b.low {
		b.low[k], b.high[k] = max(b.low[k], other.low[k]), min(b.high[k], other.high[k])
	}
	return b
}

func pairVolume(a, b box) float64 { return a.volume() + b.volume() - a.intersection(b).volume() }

// coveredVolume returns the volume of a few boxes, counting once where they overlap.
func coveredVolume(boxes []box) (volume float64) {
	for i, b := range boxes {
		var overlaps []box
		for _, earlier := range boxes[:i] {
			overlaps = append(overlaps, b.intersection(earlier))
		}
		overlaps = slices.DeleteFunc(overlaps, func(overlap box) bool { return overlap.volume() == 0 })
		volume += b.volume() - coveredVolume(overlaps)
	}
	return volume
}
