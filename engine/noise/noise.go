// Package noise gives numbers that look random, and are always the same for the same arguments.
package noise

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Hash takes in values one by one. Every bit of it depends on every bit of each.
type Hash uint64

// With is SplitMix64's step.
func (h Hash) With(bits uint64) Hash {
	x := uint64(h) ^ bits
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Hash(x ^ x>>31)
}

// WithNumber takes 0 and -0 alike.
func (h Hash) WithNumber(number float64) Hash { return h.With(math.Float64bits(number + 0)) }

// WithText marks the text's end too.
func (h Hash) WithText(text string) Hash {
	for _, b := range []byte(text) {
		h = h.With(uint64(b))
	}
	return h.With(0)
}

// Unit returns the hash as a number from 0 up to 1.
func (h Hash) Unit() float64 { return float64(h>>11) / (1 << 53) }

// Perlin is smooth, from 0 to 1, with features about 1 apart. Each corner of the
// point's cell pulls along a slope of its own.
func Perlin(point mgl64.Vec3) float64 {
	sum := 0.0
	for corner := range 8 {
		var hash Hash
		var offset mgl64.Vec3
		weight := 1.0
		for k, v := range point {
			lattice := math.Floor(v) + float64(corner>>k&1)
			hash = hash.With(uint64(int64(lattice)))
			offset[k] = v - lattice
			near := 1 - math.Abs(offset[k])
			weight *= near * near * near * (near*(near*6-15) + 10)
		}
		slope := mgl64.Vec3{float64(int8(hash)), float64(int8(hash >> 8)), float64(int8(hash >> 16))}
		sum += weight * slope.Dot(offset) / 128
	}
	return mgl64.Clamp(0.5+0.7*sum, 0, 1)
}
