// Package bake finds few keys in .scn's verbs that follow any motion within a
// tolerance, whether or not they are rounded as the 1994 engine rounds them.
//
// It works in two steps. The motion is sampled, more finely where it bends or
// jumps, until straight lines between the samples stand for it. Then, from each
// key, every shape of curve is stretched as far along those lines as it fits, and
// the one that covers the most time for each command is kept.
package bake

import (
	"errors"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

// The 1994 engine's steps.
const (
	Tick     = 1.0 / (1 << 16) // of lengths and times
	TurnStep = 360.0 / 2048    // of angles and their rates
)

const (
	// The shares of the tolerance: how far a sample may lie off the line between
	// its neighbours, and how far a curve may lie off the samples' lines.
	sampleShare, fitShare = 0.125, 0.8

	gridRate = 50  // a second; the middle of each interval is sampled too
	finest   = 1e5 // samples fall on multiples of 1/finest s
	// maxRate is the most samples a second on average. Only noise needs more.
	maxRate = 5000
	// justBefore is how far before a time its left-hand value is taken.
	justBefore = 1e-8
)

// A Result is baked motion.
type Result struct {
	Keys []motion.Key
	// Rough means that the motion is noise, and is followed only every 10 ms.
	Rough bool
}

type sample struct {
	t float64
	v mgl64.Vec3
}

// A space is what differs between positions and angles.
type space interface {
	distance(a, b mgl64.Vec3) float64
	isWithin(a, b mgl64.Vec3, distance float64) bool
	// near returns the way of writing v that is nearest to another value.
	near(v, other mgl64.Vec3) mgl64.Vec3
}

// A run is samples with no jump among them.
type run []sample

type sampler struct {
	space
	f         func(t float64) (mgl64.Vec3, error)
	tolerance float64
	budget    int
	runs      []run
	err       error
}

var errNoise = errors.New("the motion is noise")

// sampleAll samples f from the first of the times to the last. Each begins a run.
func sampleAll(sp space, f func(float64) (mgl64.Vec3, error), times []float64, tolerance float64) (runs []run, rough bool, err error) {
	budget := int(maxRate*(1+times[len(times)-1]-times[0])) + 8*len(times)
	s := sampler{space: sp, f: f, tolerance: tolerance, budget: budget}
	if s.all(times); errors.Is(s.err, errNoise) {
		s, rough = sampler{space: sp, f: f, tolerance: math.Inf(1), budget: budget}, true
		s.all(times)
	}
	return s.runs, rough, s.err
}

func (s *sampler) all(times []float64) {
	for i, end := range times[1:] {
		last := s.at(times[i])
		s.runs = append(s.runs, run{last})
		for step := math.Floor(last.t*gridRate+0.01) + 1; step/gridRate < end-0.01/gridRate && s.err == nil; step++ {
			next := s.at(step / gridRate)
			s.refine(last, next)
			last = next
		}
		if end-justBefore > last.t {
			s.refine(last, sample{end, s.at(end - justBefore).v})
		}
	}
}

func (s *sampler) at(t float64) sample {
	if s.budget--; s.budget < 0 && s.err == nil {
		s.err = errNoise
	}
	var v mgl64.Vec3
	if s.err == nil {
		v, s.err = s.f(t)
	}
	return sample{t, v}
}

func (s *sampler) add(next sample) {
	r := &s.runs[len(s.runs)-1]
	last := (*r)[len(*r)-1]
	*r = append(*r, sample{next.t, s.near(next.v, last.v)})
}

// refine adds the samples after a, up to b.
func (s *sampler) refine(a, b sample) {
	t := math.Round((a.t+b.t)/2*finest) / finest
	if min(t-a.t, b.t-t) < 0.25/finest {
		s.step(a, b)
		return
	}
	middle := s.at(t)
	expected := mix(a.v, s.near(b.v, a.v), (t-a.t)/(b.t-a.t))
	limit := s.tolerance * sampleShare
	if s.err == nil && (!s.isWithin(middle.v, expected, limit) || s.surprises(middle, 4*limit)) {
		s.refine(a, middle)
		s.refine(middle, b)
		return
	}
	s.add(middle)
	s.add(b)
}

// surprises reports whether a sample lies far off the line of the last two. That shows an
// S-bend, which crosses its chord in the middle.
func (s *sampler) surprises(next sample, limit float64) bool {
	r := s.runs[len(s.runs)-1]
	if len(r) < 2 {
		return false
	}
	a, b := r[len(r)-2], r[len(r)-1]
	return !s.isWithin(next.v, mix(a.v, b.v, (next.t-a.t)/(b.t-a.t)), limit)
}

// step crosses the shortest of intervals. A jump inside it comes early rather than
// late, so that a frame at the jump's own time shows it.
func (s *sampler) step(a, b sample) {
	if s.distance(a.v, b.v) <= s.tolerance*sampleShare {
		s.add(b)
		return
	}
	if before := s.at(b.t - justBefore); s.distance(before.v, a.v) < s.distance(before.v, b.v) {
		s.add(sample{b.t, before.v})
	} else {
		b.t = a.t
	}
	s.runs = append(s.runs, run{b})
}

func mix(a, b mgl64.Vec3, fraction float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(fraction)) }

// follows reports whether near holds at the samples after i up to j, and half way
// between them. It is given the time since i.
func (r run) follows(i, j int, near func(dt float64, v mgl64.Vec3) bool) bool {
	// Most curves that are tried miss, and by the most far from their ends.
	for _, k := range [...]int{(i + j) / 2, (3*i + j) / 4, (i + 3*j) / 4} {
		if k > i && !near(r[k].t-r[i].t, r[k].v) {
			return false
		}
	}
	for k := i + 1; k <= j; k++ {
		if !near(r[k].t-r[i].t, r[k].v) || !near((r[k-1].t+r[k].t)/2-r[i].t, mix(r[k-1].v, r[k].v, 0.5)) {
			return false
		}
	}
	return true
}

// reach returns a far sample that fits from i, or i itself. Fitting is nearly, but
// not quite, monotonic; whatever is returned has been tried.
func (r run) reach(i int, fits func(j int) bool) int {
	last := len(r) - 1
	if fits(last) {
		return last
	}
	good, bad := i, last
	for step := 1; i+step < last && (bad == last || step <= 8); step *= 2 {
		if fits(i + step) {
			good, bad = i+step, last
		} else {
			bad = min(bad, i+step)
		}
	}
	for bad-good > 1 {
		if middle := (good + bad) / 2; fits(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

// slope returns the derivative at sample i, from later samples (side 1) or earlier ones (-1).
func (r run) slope(i, side int) mgl64.Vec3 {
	const apart = 0.002 // seconds; closer samples would magnify the rounding of a jump's time
	next := func(from int) int {
		k := from
		for k+side >= 0 && k+side < len(r) && math.Abs(r[k].t-r[from].t) < apart {
			k += side
		}
		return k
	}
	j := next(i)
	k := next(j)
	switch {
	case j == i:
		return mgl64.Vec3{}
	case k == j:
		return r.chord(i, j)
	}
	return mix(r.chord(i, j), r.chord(i, k), (r[j].t-r[i].t)/(r[j].t-r[k].t))
}

func (r run) chord(i, j int) mgl64.Vec3 { return r[j].v.Sub(r[i].v).Mul(1 / (r[j].t - r[i].t)) }

// leaps reports whether the way to the next sample is too brief to see, and too fast for
// the engine's numbers. It is better to stand still there, and then jump.
func (r run) leaps(i int) bool {
	return r[i+1].t-r[i].t < 0.001 && r.chord(i, i+1).Len() > math.MaxInt16
}

// middle returns the sample half way in time between two that are not neighbours.
func (r run) middle(i, j int) int {
	half := (r[i].t + r[j].t) / 2
	return min(i+1+sort.Search(j-i-1, func(k int) bool { return r[i+1+k].t >= half }), j-1)
}

// A shape returns a curve from the present key to sample j, and how many commands
// that takes; none where it does not fit.
type shape[C any] func(j int) (curve C, commands int)

// best returns the curve that covers the most time for each command, and its last
// sample: i where nothing fits. Of equals, the first shape wins.
func best[C any](r run, i int, shapes ...shape[C]) (curve C, end int) {
	end, most := i, 0.0
	for _, try := range shapes {
		j := r.reach(i, func(j int) bool { _, commands := try(j); return commands > 0 })
		if j == i {
			continue
		}
		c, commands := try(j)
		if score := (r[j].t - r[i].t) / float64(commands); score > most {
			curve, end, most = c, j, score
		}
		if j == len(r)-1 && commands == 1 {
			break
		}
	}
	return curve, end
}

func each(v mgl64.Vec3, f func(float64) float64) mgl64.Vec3 {
	return mgl64.Vec3{f(v[0]), f(v[1]), f(v[2])}
}
