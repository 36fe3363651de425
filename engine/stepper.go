package engine

import (
	"context"
	"image"
	"math"

	"github.com/vexlive/vexlive/engine/source"
)

// maxSteps is the most steps that a frame may wait for: over an hour's at 60 a second.
const maxSteps = 1 << 18

// A stepper works out the steps of buffers and feedback that lead up to a frame. One may read
// another, so they are taken in the order of their times; at one time, buffers as written and then feedback.
type stepper struct {
	schedule *schedule
	// These are of the frame that is wanted.
	shot        Shot
	sceneTime   float64
	buffersTime float64 // which feedback may have put back to its last step
	buffers     []clockedBuffer
	parts       []*preparedPart // those with feedback
	err         error           // which has stopped the steps

	frame   *Frame
	picture image.Paletted
}

// A turn is a step's place in the order.
type turn struct {
	ticks float64
	place int // among the stepper's buffers and then its parts
	step  int
}

var never = turn{ticks: math.Inf(1)}

func (t turn) isBefore(u turn) bool {
	return t.ticks < u.ticks || t.ticks == u.ticks && t.place < u.place
}

func (c cadence) turnOf(step, place int) turn { return turn{ticksOf(c.timeOf(step)), place, step} }

// advance takes one step, if any is due.
func (s *stepper) advance(ctx context.Context, shot Shot) (isDone bool) {
	if s.err != nil && shot == s.shot {
		return true
	}
	s.gather(shot)
	if len(s.buffers)+len(s.parts) == 0 {
		return true
	}
	if shot.Memory != nil {
		s.skipForLive()
	} else {
		s.skipWhatIsForgotten()
	}
	next := s.nextTurn()
	if next == never {
		return true
	}
	if next.place < len(s.buffers) {
		s.err = s.stepBuffer(ctx, s.buffers[next.place], next.step)
	} else {
		s.err = s.stepPicture(ctx, s.parts[next.place-len(s.buffers)], next.step)
	}
	return s.err != nil
}

// gather finds what steps in the parts that a frame shows.
func (s *stepper) gather(shot Shot) {
	score := s.schedule.score
	s.shot = shot
	s.sceneTime = score.From + shot.Time
	s.buffersTime = s.sceneTime
	s.err = nil
	s.buffers = score.appendBuffers(s.buffers[:0], nil)
	s.parts = s.parts[:0]
	e := &s.schedule.entries[s.schedule.indexAt(shot.Time)]
	if _, isEntering := e.part.entering(s.sceneTime); isEntering {
		s.gatherIn(s.schedule.prepare(e.previous))
	}
	s.gatherIn(s.schedule.prepare(e))
}

func (s *stepper) gatherIn(p *preparedPart) {
	if p.part != nil {
		s.buffers = s.schedule.score.appendBuffers(s.buffers, p.part)
	}
	if p.history != nil {
		p.history.resize(image.Pt(s.shot.Width, s.shot.Height))
		s.parts = append(s.parts, p)
		s.buffersTime = min(s.buffersTime, p.history.shownTime(s.sceneTime))
	}
}

// skipForLive leaves out all but the steps of a frame or two.
func (s *stepper) skipForLive() {
	const slowestRate = 30 // of frames, down to which a buffer keeps its speed
	for _, b := range s.buffers {
		s.shot.Memory.recallBuffer(b)
		wanted := b.stepAt(s.buffersTime)
		if b.next > wanted+1 || wanted-b.next >= int(math.Ceil(b.rate/slowestRate)) {
			b.next = wanted
		}
	}
	for _, p := range s.parts {
		s.shot.Memory.recallHistory(p)
		p.history.skipTo(p.history.stepAt(s.sceneTime))
	}
}

// skipWhatIsForgotten goes straight to the wanted steps, if nothing reads an earlier one.
func (s *stepper) skipWhatIsForgotten() {
	if s.hasMemory() {
		return
	}
	for _, b := range s.buffers {
		if wanted := b.stepAt(s.buffersTime); b.next != wanted+1 {
			b.next = wanted
		}
	}
}

// nextTurn rewinds the buffers that are ahead of the frame, or of a step that leads up to it.
func (s *stepper) nextTurn() turn {
	next := s.earliestDue()
	if s.shot.Memory != nil {
		return next
	}
	for i, b := range s.buffers {
		held := b.next - 1
		isAhead := held > b.stepAt(s.buffersTime) || s.hasMemory() && next.isBefore(b.turnOf(held, i))
		if held >= 0 && isAhead {
			b.rewind()
			return s.nextTurn()
		}
	}
	return next
}

// hasMemory reports whether any step may read what another has left.
func (s *stepper) hasMemory() bool {
	for _, b := range s.buffers {
		if !b.isKnown || b.needs.Buffers || b.needs.Views {
			return true
		}
	}
	return len(s.parts) > 0
}

func (s *stepper) earliestDue() turn {
	earliest := never
	for i, b := range s.buffers {
		if due := b.turnOf(b.next, i); b.next <= b.stepAt(s.buffersTime) && due.isBefore(earliest) {
			earliest = due
		}
	}
	if s.shot.Memory != nil {
		return earliest
	}
	for i, p := range s.parts {
		step, isDue := p.history.due(s.sceneTime)
		if due := p.history.turnOf(step, len(s.buffers)+i); isDue && due.isBefore(earliest) {
			earliest = due
		}
	}
	return earliest
}

func (s *stepper) checkWait(c cadence, step int, pos source.Pos) error {
	if c.stepAt(s.sceneTime)-step <= maxSteps {
		return nil
	}
	return source.Problemf(pos, "this would take more than the limit of %d steps to reach %g s", maxSteps, s.shot.Time)
}

func (s *stepper) stepBuffer(ctx context.Context, b clockedBuffer, step int) error {
	if b.isKnown {
		if err := s.checkWait(b.cadence, step, b.Texture.Source); err != nil {
			return err
		}
	}
	if err := b.bind(step); err != nil {
		return err
	}
	if b.needs.Views {
		if err := s.drawViews(b, step); err != nil {
			return err
		}
	}
	return b.run(ctx, s.schedule.score.studio.rasterizer(), step)
}

// drawViews brings the views that a buffer reads to the time of one of its steps.
func (s *stepper) drawViews(b clockedBuffer, step int) error {
	f := s.begin(b.timeOf(step))
	p := s.schedule.shownWith(b.owner, f.Time)
	p.palette.Advance(f.sceneTime)
	if p.views != nil {
		p.views.record(f)
	}
	return f.firstError()
}

func (s *stepper) stepPicture(ctx context.Context, p *preparedPart, step int) error {
	if err := s.checkWait(p.history.cadence, step, p.history.readers[0].source); err != nil {
		return err
	}
	f := s.begin(p.history.timeOf(step))
	p.record(f)
	if size := image.Rect(0, 0, f.Width, f.Height); s.picture.Rect != size {
		s.picture = *image.NewPaletted(size, nil)
	}
	if err := f.DrawContext(ctx, s.schedule.score.studio.rasterizer(), &s.picture); err != nil {
		return err
	}
	return f.firstError()
}

func (s *stepper) begin(sceneTime float64) *Frame {
	if s.frame == nil {
		s.frame = newFrame(len(s.schedule.score.Nodes))
		s.frame.hasNoTransition = true
	}
	shot := s.shot
	shot.Time = sceneTime - s.schedule.score.From
	shot.VisibleOnly = true
	s.frame.begin(shot, sceneTime)
	return s.frame
}

// shownWith returns a part or, for nil, the one that plays at t.
func (c *schedule) shownWith(part *DemoPart, t float64) *preparedPart {
	for i := range c.entries {
		if part != nil && c.entries[i].part == part {
			return c.prepare(&c.entries[i])
		}
	}
	return c.prepare(&c.entries[c.indexAt(t)])
}

func (f *Frame) firstError() error {
	if len(f.Errors) == 0 {
		return nil
	}
	return f.Errors[0]
}
