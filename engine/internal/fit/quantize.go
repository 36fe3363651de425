package fit

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
)

// A Sample is a colour that will be on the screen, and how much it matters.
type Sample struct {
	Color  palette.RGB
	Weight float64
}

// A point is a sample, or the mean of several.
type point struct {
	color  lab
	sum    [3]float64 // of R, G and B, weighted
	weight float64
}

func (p *point) add(other *point) {
	for k := range p.sum {
		p.sum[k] += other.sum[k]
	}
	p.weight += other.weight
}

func (p *point) mean() (c palette.RGB) {
	for k := range c {
		c[k] = palette.Channel(p.sum[k] / p.weight)
	}
	return c
}

// pool merges the samples that agree in all but their low bits.
func pool(samples []Sample, lowBits int) []point {
	expected := min(len(samples), 4096)
	points := make([]point, 0, expected)
	places := make(map[uint32]int32, expected) // Go's maps are quickest with such keys.
	for _, s := range samples {
		key := uint32(s.Color[0]>>lowBits)<<16 | uint32(s.Color[1]>>lowBits)<<8 | uint32(s.Color[2]>>lowBits)
		place, ok := places[key]
		if !ok {
			place = int32(len(points))
			places[key] = place
			points = append(points, point{})
		}
		points[place].add(&point{weight: s.Weight, sum: [3]float64{
			float64(s.Color[0]) * s.Weight, float64(s.Color[1]) * s.Weight, float64(s.Color[2]) * s.Weight,
		}})
	}
	return points
}

var quantizations cache[[sha256.Size]byte, []palette.RGB]

// quantizeOnce is [quantize], with a result that must not be modified.
func quantizeOnce(samples []Sample, count int, given []palette.RGB) []palette.RGB {
	record := make([]byte, 0, 11*len(samples)+3*len(given)+4)
	record = binary.LittleEndian.AppendUint16(record, uint16(count))
	record = binary.LittleEndian.AppendUint16(record, uint16(len(given)))
	for _, c := range given {
		record = append(record, c[:]...)
	}
	for _, s := range samples {
		record = append(record, s.Color[:]...)
		record = binary.LittleEndian.AppendUint64(record, math.Float64bits(s.Weight))
	}
	return quantizations.get(sha256.Sum256(record), func() []palette.RGB { return quantize(samples, count, given) })
}

// quantize chooses at most count colours that, beside the given ones, serve the
// samples best. There are at most 256 in all.
func quantize(samples []Sample, count int, given []palette.RGB) []palette.RGB {
	const mostPoints, rounds = 8192, 4
	if count <= 0 {
		return nil
	}
	points := pool(samples, 0)
	if len(points) <= count+len(given) {
		points = slices.DeleteFunc(points, func(p point) bool { return slices.Contains(given, p.mean()) })
	}
	if len(points) <= count {
		return means(points)
	}
	for lowBits := 2; len(points) > mostPoints; lowBits++ {
		points = pool(samples, lowBits)
	}
	for i := range points {
		points[i].color = labOf(points[i].mean())
	}
	centers := split(points, count)

	// Lloyd's rounds: each colour moves to the middle of the samples that it serves.
	entries := make([]entry, len(centers)+len(given))
	for range rounds {
		for i, c := range slices.Concat(centers, given) {
			entries[i] = entry{labOf(c), uint8(i)}
		}
		sortEntries(entries)
		var served [palette.Size]point
		for i := range points {
			served[nearest(entries, points[i].color)].add(&points[i])
		}
		for i := range centers {
			if served[i].weight > 0 {
				centers[i] = served[i].mean()
			}
		}
	}
	return centers
}

func means(points []point) []palette.RGB {
	colors := make([]palette.RGB, len(points))
	for i := range points {
		colors[i] = points[i].mean()
	}
	return colors
}

// A box is some points, and the cut that would help them most.
type box struct {
	points []point
	spread float64 // the weighted, squared error along axis
	axis   int
	middle float32
}

func newBox(points []point) box {
	var weight float64
	var sum, squares [3]float64
	for i := range points {
		p := &points[i]
		weight += p.weight
		for k, v := range p.color {
			sum[k] += float64(p.weight * float64(v))
			squares[k] += float64(p.weight * float64(v) * float64(v))
		}
	}
	b := box{points: points}
	for k := range sum {
		if spread := squares[k] - sum[k]*sum[k]/weight; spread > b.spread && len(points) > 1 {
			b.spread, b.axis, b.middle = spread, k, float32(sum[k]/weight)
		}
	}
	return b
}

// split keeps halving the box with the greatest error, and returns the boxes' means.
func split(points []point, count int) []palette.RGB {
	boxes := []box{newBox(points)}
	for len(boxes) < count {
		worst := &boxes[0]
		for i := range boxes {
			if boxes[i].spread > worst.spread {
				worst = &boxes[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		inside, below := worst.points, 0
		for i := range inside {
			if inside[i].color[worst.axis] < worst.middle {
				inside[i], inside[below] = inside[below], inside[i]
				below++
			}
		}
		if below == 0 || below == len(inside) {
			worst.spread = 0
			continue
		}
		*worst = newBox(inside[:below])
		boxes = append(boxes, newBox(inside[below:]))
	}
	totals := make([]point, len(boxes))
	for i, b := range boxes {
		for k := range b.points {
			totals[i].add(&b.points[k])
		}
	}
	return means(totals)
}
