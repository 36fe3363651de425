package engine

import (
	"slices"
	"time"

	"github.com/vexlive/vexlive/engine/internal/geometry"
)

// A schedule prepares a score's parts: at once when a frame needs one, or ahead of that.
type schedule struct {
	score   *score
	entries []entry
	nodesOf map[*DemoPart][]int
	// lead is how many entries come before that of the first part. There is one, for what
	// belongs to no part, if the first part has a transition.
	lead int

	// These serve one part after another, and are dropped after the last.
	shapes     *geometry.Cache
	trialFrame *Frame

	building *entry // on another goroutine; nil for none
	built    chan func() *preparedPart
	mixer    *mixer
}

type entry struct {
	part        *DemoPart
	previous    *entry
	preparation *preparation // while that is under way
	prepared    *preparedPart
}

func newSchedule(s *score) *schedule {
	c := &schedule{
		score:   s,
		nodesOf: map[*DemoPart][]int{},
		shapes:  geometry.NewCache(s.averagesNormals),
		built:   make(chan func() *preparedPart, 1),
		mixer:   &mixer{nodes: len(s.Nodes)},
	}
	for i, node := range s.Nodes {
		c.nodesOf[node.Part] = append(c.nodesOf[node.Part], i)
	}
	parts := s.Parts
	if len(parts) > 0 && parts[0].Enter.Duration > 0 {
		c.lead = 1
	}
	if len(parts) == 0 || c.lead == 1 {
		parts = slices.Concat([]*DemoPart{nil}, parts)
	}
	c.entries = make([]entry, len(parts))
	for i, part := range parts {
		c.entries[i].part = part
		if i > 0 {
			c.entries[i].previous = &c.entries[i-1]
		}
	}
	return c
}

func (c *schedule) indexAt(t float64) int { return c.lead + c.score.partIndexAt(t) }

// at prepares all that a frame at t shows, and returns the part that is playing.
func (c *schedule) at(t float64) *preparedPart {
	e := &c.entries[c.indexAt(t)]
	if _, isEntering := e.part.entering(c.score.From + t); isEntering {
		c.prepare(e.previous)
	}
	return c.prepare(e)
}

func (c *schedule) prepare(e *entry) *preparedPart {
	if e.prepared == nil && c.building != nil {
		c.finish(c.building, (<-c.built)())
	}
	if e.prepared == nil {
		for c.try(e) {
		}
		c.finish(e, e.preparation.build(c.shapes))
	}
	return e.prepared
}

// try does one step of what has to be done on the scene's goroutine, if any is left.
func (c *schedule) try(e *entry) (didWork bool) {
	switch {
	case e.preparation == nil:
		nodes := c.nodesOf[nil]
		if e.part != nil {
			nodes = slices.Concat(nodes, c.nodesOf[e.part])
		}
		e.preparation = newPreparation(c.score, e.part, nodes)
	case e.preparation.needsTry():
		e.preparation.try(c.frameForTries())
	case e.preparation.needsParticleTry():
		e.preparation.tryParticles()
	case e.preparation.needsEffectTry():
		e.preparation.tryEffects(c.frameForTries(), c.shapes)
	default:
		return false
	}
	return true
}

func (c *schedule) frameForTries() *Frame {
	if c.trialFrame == nil {
		c.trialFrame = newFrame(len(c.score.Nodes))
	}
	return c.trialFrame
}

func (c *schedule) finish(e *entry, prepared *preparedPart) {
	if e.part != nil && e.part.Enter.Duration > 0 {
		prepared.passes = append(prepared.passes, newTransitionPass(prepared, e.previous, c.mixer))
	}
	e.prepared = prepared
	e.preparation = nil
	c.building = nil
	if c.nextUnprepared(0) == nil {
		c.shapes = nil
		c.trialFrame = nil
	}
}

// nextUnprepared goes round, as the clock does.
func (c *schedule) nextUnprepared(from int) *entry {
	for i := range c.entries {
		if e := &c.entries[(from+i)%len(c.entries)]; e.prepared == nil {
			return e
		}
	}
	return nil
}

// ahead reports whether every part is prepared.
func (c *schedule) ahead(t float64, budget time.Duration) bool {
	if c.building != nil {
		select {
		case result := <-c.built:
			c.finish(c.building, result())
		default:
			return false
		}
	}
	e := c.nextUnprepared(c.indexAt(t))
	if e == nil {
		return true
	}
	deadline := time.Now().Add(budget)
	for c.try(e) {
		if time.Now().After(deadline) {
			return false
		}
	}
	c.building = e
	go c.build(e.preparation, c.shapes)
	return false
}

// build hands a panic to the scene's goroutine, whose caller may want to outlive it.
func (c *schedule) build(p *preparation, shapes *geometry.Cache) {
	defer func() {
		if cause := recover(); cause != nil {
			c.built <- func() *preparedPart { panic(cause) }
		}
	}()
	prepared := p.build(shapes)
	c.built <- func() *preparedPart { return prepared }
}
