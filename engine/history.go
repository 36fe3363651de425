package engine

import (
	"context"
	"image"
	"slices"

	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/internal/pixels"
	"github.com/vexlive/vexlive/raster"
)

// feedbackRate is how many times a second the last picture is renewed.
const feedbackRate = 60

// A history keeps a part's finished pictures for its feedback. It is the part's last pass but for the transition.
type history struct {
	cadence
	effects []*effectPass // all of the part's
	readers []*effectPass // those with feedback
	palette *fitted.Palette
	size    image.Point
	// A frame of step n reads last, which is of step n-1, and leaves its picture in newest.
	last, newest keptPicture
	isRecalled   bool
	expander     pixels.Expander
}

type keptPicture struct {
	step  int
	words []uint32
}

// noStep is that of a picture that holds nothing.
const noStep = -2

// historyFor returns nil if none of the effects has feedback.
func historyFor(effects []*effectPass, part *DemoPart, slots *fitted.Palette) *history {
	h := &history{cadence: cadence{part.clock(), feedbackRate}, palette: slots, effects: effects}
	for _, e := range effects {
		if e.Feedback {
			h.readers = append(h.readers, e)
		}
	}
	if len(h.readers) == 0 {
		return nil
	}
	for _, e := range effects {
		e.history = h
	}
	return h
}

// isRead reports whether a step's picture may depend on the one before.
func (h *history) isRead(step int) bool {
	return slices.ContainsFunc(h.readers, func(e *effectPass) bool { return e.isEnabled(h.timeOf(step)) })
}

// shownTime returns the time that a frame shows: under feedback, that of the last step.
func (h *history) shownTime(sceneTime float64) float64 {
	if h == nil || !h.isRead(h.stepAt(sceneTime)) {
		return sceneTime
	}
	return h.timeOf(h.stepAt(sceneTime))
}

// resize forgets pictures of another size.
func (h *history) resize(size image.Point) {
	if h.size != size {
		h.size = size
		h.last = keptPicture{noStep, make([]uint32, size.X*size.Y)}
		h.newest = keptPicture{noStep, make([]uint32, size.X*size.Y)}
	}
}

// due returns the first step that must be drawn before a frame at a time can be.
func (h *history) due(sceneTime float64) (step int, isDue bool) {
	wanted := h.stepAt(sceneTime)
	step = wanted
	if h.isOnTheWay(wanted) {
		return h.newest.step + 1, true
	}
	for step > 0 && wanted-step <= maxSteps && h.last.step != step-1 && h.newest.step != step-1 && h.isRead(step) {
		step--
	}
	return step, step < wanted
}

// isOnTheWay reports whether the newest picture is some steps short of a wanted one that has feedback.
func (h *history) isOnTheWay(wanted int) bool {
	held := h.newest.step
	return held >= 0 && held < wanted-1 && h.last.step != wanted-1 && h.isRead(held+1) && h.isRead(wanted)
}

// skipTo passes off the newest picture as the one before a step.
func (h *history) skipTo(step int) {
	if h.newest.step != noStep && h.newest.step != step {
		h.newest.step = step - 1
		h.last.step = noStep
	}
}

// pretend readies a history, which may be nil, for a frame that need not be exact.
func (h *history) pretend(f *Frame) {
	if h != nil {
		h.resize(image.Pt(f.Width, f.Height))
		h.skipTo(h.stepAt(f.sceneTime))
	}
}

func (h *history) record(f *Frame) {
	h.resize(image.Pt(f.Width, f.Height))
	for _, e := range h.effects {
		e.trueColors.Forget()
	}
	step := h.stepAt(f.sceneTime)
	if h.newest.step == step-1 {
		h.last, h.newest = h.newest, h.last
		h.newest.step = noStep
	}
	if h.last.step != step-1 {
		h.last.step = noStep
		clear(h.last.words)
	}
	// A picture from between two steps is not the one that the next step reads.
	ticks := ticksOf(h.timeOf(step))
	isExact := ticksOf(f.sceneTime) == ticks && ticksOf(f.buffersTime) == ticks
	if isExact || f.shot.Memory != nil || h.readers[0].trial != nil {
		f.steps = append(f.steps, h)
	}
}

func (h *history) draw(_ context.Context, f *Frame, r *raster.Rasterizer, dst *image.Paletted) error {
	h.newest.words = h.expander.Expand(r, h.newest.words, dst, &h.palette.Now)
	h.restoreColors(r, h.newest.words)
	h.newest.step = h.stepAt(f.sceneTime)
	if len(f.Errors) > 0 && f.shot.Memory == nil {
		h.newest.step = noStep // so that a later frame meets the error too
	}
	return nil
}

// restoreColors gives a picture the colours that the frame's effects have asked for so far. A nil history leaves it.
func (h *history) restoreColors(r *raster.Rasterizer, words []uint32) {
	if h == nil {
		return
	}
	for _, isBehind := range [...]bool{true, false} {
		for _, e := range h.effects {
			if e.isBehind == isBehind {
				e.trueColors.Restore(r, words, h.size)
			}
		}
	}
}
