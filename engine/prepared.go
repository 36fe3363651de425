package engine

import "github.com/vexlive/vexlive/engine/internal/fitted"

// A preparedPart has all that does not change with time: its geometry and its fitted palette.
type preparedPart struct {
	part     *DemoPart // nil for just what belongs to none
	palette  *fitted.Palette
	poser    *poser
	passes   []pass
	objectOf map[int]*object // by the index of its node
	views    *viewPass       // nil for none
	history  *history        // nil without feedback
}

// record fills a frame that has begun.
func (p *preparedPart) record(f *Frame) {
	f.sceneTime = p.history.shownTime(f.sceneTime)
	f.Palette = p.palette.Advance(f.sceneTime)
	f.views = p.views
	if p.views != nil {
		p.views.record(f)
	}
	f.owners = &p.palette.Owners
	p.poser.pose(f)
	for _, pass := range p.passes {
		pass.record(f)
	}
}
