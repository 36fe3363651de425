package engine

import "github.com/vexlive/vexlive/engine/internal/fitted"

// A preparedPart has all that does not change with time: its geometry and its fitted palette.
type preparedPart struct {
	part     *DemoPart // nil for just what belongs to none
	palette  *fitted.Palette
	poser    *poser
	passes   []pass
	objectOf map[int]*object // by the index of its node
}

// record fills a frame that has begun.
func (p *preparedPart) record(f *Frame) {
	f.Palette = p.palette.Advance(f.sceneTime)
	f.owners = &p.palette.Owners
	p.poser.pose(f)
	for _, pass := range p.passes {
		pass.record(f)
	}
}
