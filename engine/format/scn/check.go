package scn

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"testing/fstest"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/source"
)

// Check compiles and plays the named scene in a model of the 1994 engine, and returns what
// would crash or garble that. An error is that of a file which cannot be read, or ctx's.
func Check(ctx context.Context, fsys fs.FS, name string) ([]*source.Problem, error) {
	report, err := vex.Check(fsys, name, func(float64) error { return ctx.Err() })
	if err != nil {
		return nil, err
	}
	var faults []*source.Problem
	for _, fault := range report.Faults {
		faults = append(faults, &source.Problem{Pos: fault.Pos, Err: errors.New(fault.Text)})
	}
	return faults, nil
}

// trial puts an export's files through the model.
func (e *encoder) trial(files []format.File) *vex.Report {
	folder := fstest.MapFS{}
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	report, err := vex.Check(folder, files[0].Name, func(share float64) error { return e.progress.within(checking, share) })
	if err != nil {
		e.fail(err)
		return &vex.Report{}
	}
	return report
}

// nameFaults makes each fault a loss, at the line of the script that it comes of.
func (e *encoder) nameFaults(faults []vex.Fault, members []*member) {
	for _, fault := range faults {
		var pos source.Pos
		var owner *item
		switch fault.Subject.Part {
		case vex.Member:
			m := members[fault.Subject.Index]
			if m.owner == nil && fault.Victim.Part == vex.Member { // no line made the default lamp
				m = members[fault.Victim.Index]
			}
			pos, owner = m.source, m.owner
		case vex.Texture:
			pos = e.textures.sources[fault.Subject.Index]
		case vex.Stars:
			pos = e.stars[0].Source
		case vex.Palette:
			pos = e.paletteSource()
		}
		text := fault.Text
		if owner != nil {
			if owner.size.isHopeless() { // that has been said, and the rest follows from it
				continue
			}
			pos = cmp.Or(pos, owner.Source)
			if owner.Name != "" {
				text = title(owner.Node) + ": " + text
			}
		}
		e.say(&e.losses, pos, string(fault.Kind), errors.New(text))
	}
}
