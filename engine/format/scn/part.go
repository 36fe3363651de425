package scn

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
)

// A .scn has no parts. Their nodes are all in its one tree, each enabled in its turn.

// microsecond is the step of the file's clock.
const microsecond = 1e-6

// A partSpan is the time for which one part plays within the export. A scene with no parts has one span.
type partSpan struct {
	interval
	part  *engine.DemoPart // nil if the scene has none
	index int              // of the part, among the scene's

	items   []*item // the shared ones, and then its own
	objects []*appearance
	lights  []*item // those of its own that stand outside the tree

	leader *appearance // the first of the cut group that holds all its objects; nil for no such group
}

// An appearance is an object in one span. A shared object has several.
type appearance struct {
	*item
	span   *partSpan
	origin mgl64.Vec3 // the point of its mesh by whose depth it is painted
	form   *form
}

// findSpans leaves out the parts that the export does not reach.
func (s *survey) findSpans() {
	parts := s.scene.Parts
	if len(parts) == 0 {
		s.spans = []*partSpan{{interval: interval{s.from, s.to}}}
		return
	}
	for i, part := range parts {
		end := s.to
		if i+1 < len(parts) {
			end = min(end, parts[i+1].Start)
		}
		switch {
		case len(s.spans) > 0 && part.Start > s.to-microsecond:
			s.spans[len(s.spans)-1].end = s.to
			return
		case len(s.spans) > 0:
			s.spans = append(s.spans, &partSpan{interval: interval{part.Start, end}, part: part, index: i})
		case end == s.to || end > s.from+microsecond:
			if i > 0 {
				s.from = max(s.from, part.Start) // a sum of lengths may lie a hair after the time that was meant
			}
			s.spans = []*partSpan{{interval: interval{s.from, end}, part: part, index: i}}
		}
	}
}

// spanAt returns the span that plays at t.
func (s *survey) spanAt(t float64) *partSpan {
	begun := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].start > t })
	return s.spans[max(begun-1, 0)]
}

// fillSpans gives each span its items and its objects.
func (s *survey) fillSpans() {
	own := map[*partSpan][]*item{}
	for _, it := range s.items {
		own[it.span] = append(own[it.span], it)
	}
	for _, span := range s.spans {
		span.items = slices.Concat(own[nil], own[span])
		for _, it := range span.items {
			sitsOut := len(s.spans) > 1 && it.span == nil && len(it.seenWithin(span.start, span.end)) == 0
			if it.wanted && it.Kind == engine.ObjectNode && !sitsOut {
				object := &appearance{item: it, span: span}
				span.objects = append(span.objects, object)
				it.appearances = append(it.appearances, object)
			}
		}
	}
}

// playedScene returns the scene with only the parts that are exported.
func (s *survey) playedScene() *engine.Scene {
	scene := *s.scene
	if len(scene.Parts) > 0 {
		scene.Parts = scene.Parts[s.spans[0].index:][:len(s.spans)]
	}
	return &scene
}

// sampleTimes are spread evenly over the span.
func (p *partSpan) sampleTimes() (times []float64) {
	for i := range samplesInSpan {
		times = append(times, p.start+(p.end-p.start)*float64(i)/samplesInSpan)
	}
	return times
}

const samplesInSpan = 12
