package live

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/sight"
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// A Picture is a finished frame. Its images have rows of a multiple of four bytes, and no palettes.
type Picture struct {
	Program *Program
	Time    float64
	Slots   image.Paletted
	Palette palette.Table
	Owners  *[palette.Size]string

	Lines    image.Paletted // in [sight.LineColors], to go over the slots
	HasLines bool
	Subject  *sight.Subject // nil with nothing selected
	Orbit    sight.Orbit    // the one that sees what this picture does

	Evaluating, Drawing time.Duration
	Objects, Triangles  int
}

// image copies the scene's own picture, without what is drawn over it.
func (p *Picture) image() *image.Paletted {
	return &image.Paletted{Pix: slices.Clone(p.Slots.Pix), Stride: p.Slots.Stride, Rect: p.Slots.Rect, Palette: p.Palette.Palette()}
}

// A request is all that a picture of one act depends on.
type request struct {
	time     float64
	view     sight.View
	click    *mgl64.Vec2
	snapshot string // the path, if one is due
}

// perform draws a picture whenever one is asked for that would differ from the last.
func (a *act) perform() error {
	h := a.host
	var last *request
	printed := a.trialTime
	a.offerTrialPicture()
	for a.ctx.Err() == nil {
		if r := h.request(a); last == nil || r != *last {
			a.printer.muted = r.time == printed
			if picture := a.draw(&r); picture != nil {
				h.publish(a, picture, r.snapshot)
			}
			r.snapshot, last, printed = "", &r, r.time
		}
		a.prepareAhead(last.time)
		select {
		case <-a.wake:
		case <-a.ctx.Done():
		}
	}
	return nil
}

// offerTrialPicture saves the wait for a second drawing, if the trial's is nearly the one that is wanted.
func (a *act) offerTrialPicture() {
	const stalest = 1.0 / StepRate
	p := a.trialPicture
	a.trialPicture = nil
	r := a.host.request(a)
	if age := r.time - a.trialTime; p != nil && age >= 0 && age <= stalest && r.view == (sight.View{Size: r.view.Size}) {
		a.host.publish(a, p, "")
	}
}

func (h *Host) request(a *act) request {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	r := request{time: h.Clock.Now(), view: h.view, click: h.click}
	if h.snapshotOf != a {
		r.snapshot = h.snapshotPath
	}
	return r
}

// draw returns nil if the act has ended.
func (a *act) draw(r *request) *Picture {
	h, began := a.host, time.Now()
	frame := a.show.Frame(a.ctx, engine.Shot{
		Time: r.time, Width: h.config.Width, Height: h.config.Height, Camera: a.inspector.Camera(r.view.Orbit, r.time), VisibleOnly: true,
		Memory: &h.memory,
	})
	p := h.blank()
	p.Time = r.time
	p.Evaluating = time.Since(began)
	if !a.rasterize(frame, p) {
		return nil
	}
	for _, err := range frame.Errors {
		a.report(err)
	}
	h.memory.Remember(a.show.Player)
	a.finish(p, frame, r)
	return p
}

// finish gives a drawn picture all else that the window shows.
func (a *act) finish(p *Picture, frame *engine.Frame, r *request) {
	p.Program = a.program
	p.Palette = frame.Palette
	p.Owners = frame.Owners()
	a.inspect(frame, r, p)
}

func (a *act) rasterize(frame *engine.Frame, p *Picture) bool {
	a.host.drawing.Lock()
	defer a.host.drawing.Unlock()
	return a.ctx.Err() == nil && p.rasterize(a.ctx, a.host.rasterizer, frame) == nil
}

func (p *Picture) rasterize(ctx context.Context, rasterizer *raster.Rasterizer, frame *engine.Frame) error {
	began := time.Now()
	sight.Resize(&p.Slots, image.Pt(frame.Width, frame.Height))
	err := frame.DrawContext(ctx, rasterizer, &p.Slots)
	p.Drawing = time.Since(began)
	return err
}

func (a *act) inspect(frame *engine.Frame, r *request, p *Picture) {
	a.printer.muted = true
	if h := a.host; r.click != nil {
		r.view.Selected = a.inspector.Pick(frame, r.time, *r.click)
		h.Look(func(view *sight.View) {
			if view.Selected = r.view.Selected; h.click == r.click {
				h.click = nil
			}
		})
		r.click = nil
	}
	p.HasLines = a.inspector.Lines(&p.Lines, frame, r.time, r.view)
	p.Subject, p.Orbit = a.inspector.Describe(frame, r.view.Selected), a.inspector.OrbitFrom(frame, r.view.Selected)
	p.Objects, p.Triangles = a.inspector.Count(frame)
}

func (h *Host) blank() (p *Picture) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if p, h.spare = h.spare, nil; p == nil {
		return &Picture{}
	}
	return p
}

func (h *Host) publish(a *act, p *Picture, snapshotPath string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.playing != a {
		return
	}
	if snapshotPath != "" {
		h.snapshotOf = a
		h.queue(snapshot{snapshotPath, p.image()})
	}
	if h.ready != nil {
		h.spare = h.ready
	}
	h.ready = p
	signal(h.published)
}
