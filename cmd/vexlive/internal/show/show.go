// Package show opens any file that vexlive reads as something to play.
package show

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime/debug"
	"slices"
	"time"

	"github.com/vexlive/vexlive/bindings"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/formats"
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/scn"
	"github.com/vexlive/vexlive/engine/source"
)

// Options say how a file is loaded. A limit of 0 is the default one.
type Options struct {
	Stdout                io.Writer
	Knobs                 map[string]float64 // in place of the defaults; unknown names are ignored
	LoadLimit, FrameLimit time.Duration
	MemoryLimit           int64
	Cache                 *format.Cache // nil keeps nothing beyond this load
	// WillEncodeSCN leaves out the warnings of target = "scn", which only foresee what an export finds.
	WillEncodeSCN bool
}

// A Show is a loaded scene with its player. It serves one goroutine at a time.
type Show struct {
	Format *formats.Format
	Scene  *engine.Scene
	Player *engine.Player
	Knobs  []bindings.Knob

	script *bindings.Script // nil for a native file
}

// Load reads a script or a native file. An error is a [*source.Problem], unless ctx ended.
func Load(ctx context.Context, files fs.FS, name string, o Options) (s *Show, err error) {
	// A fault of ours in reading one file must not end a performance.
	defer func() {
		if cause := recover(); cause != nil {
			s, err = nil, source.Problemf(source.Pos{File: name}, "vexlive failed on this file; please report it: %v\n%s", cause, debug.Stack())
		}
	}()
	if s, err = load(ctx, files, name, o); err == nil {
		return s, nil
	}
	if _, placed := errors.AsType[*source.Problem](err); !placed {
		err = &source.Problem{Pos: source.Pos{File: name}, Err: err}
	}
	return nil, err
}

func load(ctx context.Context, files fs.FS, name string, o Options) (*Show, error) {
	info, err := fs.Stat(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing{}
	} else if err != nil {
		return nil, err
	} else if info.IsDir() {
		return nil, errors.New("this is a folder; name a file in it")
	}
	options := bindings.Options{Stdout: o.Stdout, Knobs: o.Knobs, LoadLimit: o.LoadLimit, FrameLimit: o.FrameLimit, MemoryLimit: o.MemoryLimit}
	if folder, ok := files.(*disk.Folder); ok {
		options.Data = folder.Confined()
	}
	if o.Cache == nil {
		o.Cache = &format.Cache{}
	}
	options.Files = o.Cache.Through(files)

	kind, err := formats.Recognise(files, name)
	if err != nil {
		return nil, err
	}
	if kind != formats.Script {
		scene, err := kind.Read(options.Files, name)
		if err != nil {
			return nil, err
		}
		return &Show{Format: kind, Scene: scene, Player: engine.NewPlayer(scene)}, nil
	}
	script, err := bindings.Load(ctx, name, options)
	if err != nil {
		return nil, err
	}
	if script.Scene.Target == engine.VEX && !o.WillEncodeSCN {
		script.Scene.Warnings = slices.Concat(script.Scene.Warnings, scn.Losses(script.Scene))
	}
	return &Show{Format: kind, Scene: script.Scene, Player: script.NewPlayer(), Knobs: script.Knobs, script: script}, nil
}

type missing struct{}

func (missing) Error() string { return "no such file" }
func (missing) Unwrap() error { return fs.ErrNotExist }

// Frame evaluates the scene under the frame's time limit. The frame's Errors hold
// the failures of the script's functions, in every frame in which they fail.
func (s *Show) Frame(ctx context.Context, shot engine.Shot) *engine.Frame {
	if s.script == nil {
		return s.Player.Frame(shot)
	}
	return s.script.Frame(ctx, s.Player, shot)
}

// Close ends the script, if there is one.
func (s *Show) Close() {
	if s.script != nil {
		s.script.Close()
	}
}

// Describe gives "file:line: what is wrong", with the file as the user would type it.
func Describe(files fs.FS, err error) string {
	problem, placed := errors.AsType[*source.Problem](err)
	folder, onDisk := files.(*disk.Folder)
	if !placed || !onDisk || problem.Pos.File == "" {
		return err.Error()
	}
	return fmt.Sprintf("%s: %v", source.Pos{File: folder.Path(problem.Pos.File), Line: problem.Pos.Line}, problem.Err)
}
