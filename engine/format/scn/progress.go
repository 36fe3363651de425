package scn

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/motion"
)

// A stage is a part of an export, and the share of the whole at which it begins and ends.
type stage struct{ start, end float64 }

var (
	carving  = stage{0, 0.15}
	baking   = stage{0.15, 0.9}
	checking = stage{0.9, 1}
)

// A progress tells the caller how far an export has come. It never goes back.
type progress struct {
	options format.Options
	share   float64
}

func (p *progress) within(s stage, share float64) error {
	p.share = max(p.share, s.start+share*(s.end-s.start))
	return p.options.Report(p.share)
}

// bakingFor reckons a node's work, as the seconds of its motion that have to be sampled.
func (e *encoder) bakingFor(it *item) float64 {
	seconds := 0.01 // so that every node counts for something
	isBaked := func(key motion.Key) bool { return ownVerb(key.Verb, mgl64.Ident3()) == nil }
	if slices.ContainsFunc(it.Motion.Keys(), isBaked) {
		for _, seen := range it.seenWithin(e.from, e.to) {
			seconds += seen.end - seen.start
		}
	}
	return seconds
}
