package bindings

import (
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
)

// Nodes, ramps and skies belong to the part that made them, or to none. A time in a script is
// on the clock of the place where it is written, and a key is kept on that of its owner.

func startOf(part *engine.DemoPart) float64 {
	if part == nil {
		return 0
	}
	return part.Start
}

// lead returns how far an owner's clock is ahead of that of the present place.
func (s *Script) lead(owner *engine.DemoPart) float64 { return startOf(s.here) - startOf(owner) }

// keyTime returns a cursor's time on its owner's clock.
func keyTime[T any](a *args, c cursor[T], noun string) float64 {
	a.checkChange(noun, c.owner)
	return c.time + a.lead(c.owner)
}

// checkChange keeps one part from changing another's things.
func (a *args) checkChange(noun string, owner *engine.DemoPart) {
	if a.here != nil {
		a.checkUse(noun, owner, a.here)
	}
}

// checkUse refuses a part's thing to a user from elsewhere.
func (a *args) checkUse(noun string, owner, user *engine.DemoPart) {
	if owner == nil || owner == user {
		return
	}
	place := "outside it"
	if user != nil {
		place = "in part '" + user.Name + "'"
	}
	a.fail("this %s belongs to part '%s', so it cannot be used %s; make it outside any part to share it", noun, owner.Name, place)
}

func (a *args) checkRamp(ramp *palette.Ramp) {
	if owner := a.rampOwners[ramp]; owner != nil {
		a.checkUse("ramp, from "+ramp.Source.String()+",", owner, a.here)
	}
}

func (a *args) checkRampOfTexture(t *texture.Texture) {
	if t != nil {
		a.checkFeed(t)
		a.checkRamp(t.Ramp)
	}
}

func (a *args) checkFeed(t *texture.Texture) {
	if f := a.feeds[t]; f != nil && f.owner != nil && f.owner != a.here {
		a.checkUse("buffer or view, from "+t.Source.String()+",", f.owner, a.here)
	}
}

func (a *args) checkRampsOfMaterial(m *material.Material) {
	a.checkRamp(m.Ramp)
	a.checkRampOfTexture(m.Texture)
	a.checkRampOfTexture(m.Environment)
}

func (a *args) checkRampsOfObject(m *mesh.Mesh, own *material.Material) {
	if len(a.rampOwners)+len(a.feeds) == 0 {
		return
	}
	a.checkRampsOfMaterial(own)
	var last *material.Material
	for i := range m.Faces {
		if paint := m.Faces[i].Material; paint != nil && paint != last {
			a.checkRampsOfMaterial(paint)
			last = paint
		}
	}
}

// ownPalette returns the score that palette commands go to.
func (s *Script) ownPalette() *palette.Score {
	if s.here == nil {
		return &s.Scene.Palette
	}
	return &s.here.Palette
}
