package engine

import (
	"fmt"

	"github.com/vexlive/vexlive/engine/palette"
)

// Owners says in words what each slot is for; "" for one that is not used.
func (p *Player) Owners() [palette.Size]string {
	owners := p.fitted
	for _, c := range p.scene.Palette.Commands {
		for slot := c.Base; slot < min(c.Base+c.Count, palette.Size); slot++ {
			if owners[slot] == "" {
				owners[slot] = fmt.Sprintf("palette command at %s", c.Source)
			}
		}
	}
	for _, r := range p.scene.Palette.Ramps {
		for slot := range r.Count {
			owners[r.Base+slot] = fmt.Sprintf("ramp at %s", r.Source)
		}
	}
	return owners
}

// nameFitted notes who got the slots that no command names.
func (f *fitter) nameFitted(free, stars *[palette.Size]bool) {
	if !f.claimed[0] {
		f.fitted[0] = "background"
	}
	for slot := range f.fitted {
		switch {
		case stars[slot]:
			f.fitted[slot] = "stars"
		case free[slot] && f.matcher.Uses(slot):
			f.fitted[slot] = "fitted: pictures, sky and blends"
		}
	}
	for i, ramp := range f.request.Ramps {
		if !ramp.Own {
			continue
		}
		owner := fmt.Sprintf("fitted: colour at %s", f.rampSources[i])
		for _, slot := range ramp.Slots {
			f.fitted[slot] = owner
		}
	}
}
