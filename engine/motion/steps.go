package motion

import (
	"cmp"
	"slices"
	"sort"

	"github.com/vexlive/vexlive/engine/source"
)

// A Step is a value that holds from its time on.
type Step[T any] struct {
	Time   float64
	Value  T
	Source source.Pos
}

// Steps is a value that changes at given times. Of the steps at one time, the one
// added last counts. The zero value has none.
type Steps[T any] struct {
	steps    []Step[T]
	unsorted bool
}

// Add adds a step. Steps may come in any order.
func (s *Steps[T]) Add(step Step[T]) {
	s.unsorted = s.unsorted || len(s.steps) > 0 && step.Time < s.steps[len(s.steps)-1].Time
	s.steps = append(s.steps, step)
}

// All returns the steps by time. The slice is the receiver's own.
func (s *Steps[T]) All() []Step[T] {
	if s.unsorted {
		slices.SortStableFunc(s.steps, func(a, b Step[T]) int { return cmp.Compare(a.Time, b.Time) })
		s.unsorted = false
	}
	return s.steps
}

// Until returns the steps that have been taken by t.
func (s *Steps[T]) Until(t float64) []Step[T] {
	steps := s.All()
	return steps[:sort.Search(len(steps), func(i int) bool { return steps[i].Time > t })]
}

// At returns the value at t, which is initial before the first step.
func (s *Steps[T]) At(t float64, initial T) T {
	if len(s.steps) == 0 {
		return initial
	}
	if taken := s.Until(t); len(taken) > 0 {
		return taken[len(taken)-1].Value
	}
	return initial
}

// Integral returns how far something has come from time 0 to t at the given speeds.
func Integral(speeds *Steps[float64], t, initial float64) float64 {
	distance, since, speed := 0.0, 0.0, initial
	for _, step := range speeds.Until(t) {
		if step.Time > 0 {
			distance, since = distance+speed*(step.Time-since), step.Time
		}
		speed = step.Value
	}
	return distance + speed*(t-since)
}

// Delayed returns a copy whose steps come so much later.
func (s *Steps[T]) Delayed(by float64) (delayed Steps[T]) {
	for _, step := range s.All() {
		step.Time += by
		delayed.Add(step)
	}
	return delayed
}
