package excerpt

import (
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/source"
)

// A Moment is what plays at one time, as a scene with no parts. See [engine.Scene.Moment].
type Moment struct {
	*Excerpt
	Time  float64          // on the excerpt's clock
	Asked float64          // the time as the user gave it, for messages
	Part  *engine.DemoPart // nil if the scene has none
}

// At returns the moment at t.
func At(scene *engine.Scene, t float64) *Moment {
	m := &Moment{Asked: t, Part: scene.PartAt(t)}
	written := scene
	if m.Part != nil {
		written = scene.Alone(m.Part)
	}
	retimed, time := scene.Moment(t)
	m.Excerpt = newExcerpt(retimed, written, scene)
	m.Time = time
	return m
}

// SkyTime returns the time that a sky object's textures go by.
func (m *Moment) SkyTime(object *sky.Object) float64 {
	if m.Part != nil && slices.Contains(m.Part.Sky, object) {
		return m.Time
	}
	return m.written.From + m.Time
}

// CheckNames refuses a name that only nodes of other parts have.
func (m *Moment) CheckNames(names []string) error {
	for _, name := range names {
		if _, err := m.Scene.Named([]string{name}); err == nil {
			continue
		}
		if elsewhere, err := m.whole.Named([]string{name}); err == nil {
			return source.Problemf(elsewhere[0].Source, "%q is in part %q, which does not play at %g s; choose that with --at or --part",
				name, elsewhere[0].Part.Name, m.Asked)
		}
	}
	return nil
}

// Hint ends an error which says that the moment has nothing to export.
func (m *Moment) Hint() string {
	if len(m.whole.Parts) < 2 {
		return ""
	}
	return "; choose another part with --at or --part"
}

// LoseParts names the other parts and the transitions, for a format such as "a .3do".
func (m *Moment) LoseParts(output *format.Output, formatName string) {
	for _, part := range m.whole.Parts {
		if part != m.Part {
			output.Losses = append(output.Losses, source.Problemf(part.Source,
				"%s holds one moment, so part %q is left out; choose it with --at or --part", formatName, part.Name))
		}
		if part.Enter.Duration > 0 {
			output.Losses = append(output.Losses, source.Problemf(part.Source,
				"%s cannot hold a transition; the %v into part %q is left out", formatName, part.Enter.Kind, part.Name))
		}
	}
}
