package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/blb"
	"github.com/vexlive/vexlive/engine/format/brk"
	"github.com/vexlive/vexlive/engine/format/obj"
	"github.com/vexlive/vexlive/engine/format/scn"
	"github.com/vexlive/vexlive/engine/format/script"
	"github.com/vexlive/vexlive/engine/format/skytext"
	"github.com/vexlive/vexlive/engine/format/threedo"
	"github.com/vexlive/vexlive/engine/format/vue"
	"github.com/vexlive/vexlive/engine/source"
)

// An export is what the command line asks for.
type export struct {
	format.Options
	out    string
	strict bool
	level  *vue.LevelPalette
}

type encoder func(*engine.Scene, format.Options) (*format.Output, error)

func (e *export) encoders() map[string]encoder {
	withLevel := func(encode func(*engine.Scene, format.Options, *vue.LevelPalette) (*format.Output, error)) encoder {
		return func(scene *engine.Scene, options format.Options) (*format.Output, error) {
			return encode(scene, options, e.level)
		}
	}
	return map[string]encoder{
		".scn": scn.Encode,
		".vue": withLevel(vue.Encode),
		".3do": withLevel(threedo.Encode),
		".brk": brk.Encode,
		".blb": blb.Encode,
		".sky": skytext.Encode,
		".obj": obj.Encode,
		".lua": script.Encode,
	}
}

func (e *export) extensions() string {
	return strings.Join(slices.Sorted(maps.Keys(e.encoders())), " ")
}

func (e *export) encoder() (encoder, error) {
	if encode := e.encoders()[strings.ToLower(filepath.Ext(e.out))]; encode != nil {
		return encode, nil
	}
	return nil, usagef("cannot tell a format from the name %s; export writes %s, and render writes pictures and videos", e.out, e.extensions())
}

func newExportCommand(o *options) *cobra.Command {
	e, levelPath := &export{}, ""
	command := &cobra.Command{
		Use: "export FILE -o OUT", Short: "Write a native format, or turn a native file into a script",
		Long: "Writes the format that OUT's extension names (" + e.extensions() + "), with the files that it needs beside it.\n" +
			"Each thing that the format cannot hold is named.",
		Args: oneFile, ValidArgsFunction: sceneFiles,
		RunE: func(command *cobra.Command, args []string) error {
			if err := e.prepare(command, levelPath); err != nil {
				return err
			}
			file, err := o.open(command, args[0], command.OutOrStdout())
			if err != nil {
				return err
			}
			if levelPath != "" {
				file.files.Inputs.Add(levelPath)
			}
			report, err := e.run(command.Context(), file.files, file.Show)
			for _, line := range report {
				command.PrintErrln(line)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&e.out, "output", "o", "", "the main file to write")
	flags.BoolVar(&e.strict, "strict", false, "write nothing, and fail, if the format cannot hold everything")
	flags.StringArrayVar(&e.Only, "only", nil, "export just the node, track or brick of this `name`; may be repeated")
	flags.Var((*number)(&e.From), "from", "the time to start from, in seconds")
	flags.Var((*number)(&e.To), "to", "the time to stop at (default: the scene's end)")
	flags.Var((*number)(&e.At), "at", "the moment that an .obj or a .3do shows")
	flags.Var((*number)(&e.FPS), "fps", "a .vue's FRAME_RATE (default: the game's own)")
	flags.Var((*number)(&e.Tolerance), "tolerance", "how far baked motion may stray, in units; angles get 50 degrees a unit (default 0.01)")
	flags.StringVar(&levelPath, "palette", "", "a Dark Forces level's .PAL `file`, to match colours to")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return command
}

func (e *export) prepare(command *cobra.Command, levelPath string) error {
	given := command.Flags().Changed
	if _, err := e.encoder(); err != nil {
		return err
	}
	switch {
	case e.From < 0 || given("to") && e.To <= e.From:
		return usagef("--from must be 0 or more, and --to must come after it")
	case given("fps") && e.FPS <= 0 || given("tolerance") && e.Tolerance <= 0:
		return usagef("--fps and --tolerance must be above 0")
	case levelPath == "":
		return nil
	}
	file, err := os.Open(levelPath)
	if err != nil {
		return err
	}
	defer file.Close()
	if e.level, err = vue.DecodePalette(file); err != nil {
		return fmt.Errorf("%s: %w", levelPath, err)
	}
	return nil
}

// exportScene loads a file afresh and exports it with the default settings. The report
// names what was lost or renamed.
func exportScene(ctx context.Context, files fs.FS, name string, o show.Options, out string) (report []string, err error) {
	s, err := show.Load(ctx, files, name, o)
	if err != nil {
		return nil, errors.New(show.Describe(files, err))
	}
	defer s.Close()
	return (&export{out: out}).run(ctx, files, s)
}

func (e *export) run(ctx context.Context, files fs.FS, s *show.Show) (report []string, err error) {
	encode, err := e.encoder()
	if err != nil {
		return nil, err
	}
	e.Name = filepath.Base(e.out)
	output, err := e.encodeAmongNeighbours(encode, s.Scene)
	if err != nil {
		if _, placed := errors.AsType[*source.Problem](err); !placed {
			err = &source.Problem{Pos: s.Scene.Source, Err: err}
		}
		return nil, errors.New(show.Describe(files, err))
	}
	// A script with a target has had its losses as warnings.
	warned := map[string]bool{}
	for _, warning := range s.Scene.Warnings {
		warned[warning.Error()] = true
	}
	for _, problem := range slices.Concat(output.Losses, output.Notes) {
		if !warned[problem.Error()] {
			report = append(report, show.Describe(files, problem))
		}
	}
	report = foldNames(report)
	if e.strict && len(output.Losses) > 0 {
		return report, fmt.Errorf("%s was not written: --strict, and the format cannot hold everything", e.out)
	}
	return report, writeFiles(ctx, filepath.Dir(e.out), output.Files, files)
}

// encodeAmongNeighbours keeps the plain names unless they would replace a file that is not this export's.
func (e *export) encodeAmongNeighbours(encode encoder, scene *engine.Scene) (*format.Output, error) {
	options := e.Options
	output, err := encode(scene, options)
	if err != nil || len(output.Files) == 1 {
		return output, err
	}
	if others := findNeighbours(e.out); others.changedBy(output.Files[1:]) {
		options.Reserved = others.foreign()
		return encode(scene, options)
	}
	return output, nil
}

var quotedName = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// foldNames makes one line of those that differ only in the one name that they
// quote, as the objects of a loop give.
func foldNames(lines []string) (folded []string) {
	type fold struct {
		index int
		names []string
	}
	folds := map[[2]string]*fold{}
	for _, line := range lines {
		around := quotedName.Split(line, 3)
		if len(around) != 2 {
			folded = append(folded, line)
			continue
		}
		key := [2]string(around)
		if folds[key] == nil {
			folds[key], folded = &fold{index: len(folded)}, append(folded, "")
		}
		folds[key].names = append(folds[key].names, quotedName.FindString(line))
	}
	for around, f := range folds {
		folded[f.index] = around[0] + strings.Join(f.names, ", ") + around[1]
	}
	return folded
}

// writeFiles writes all of an export or none, and none over what the scene was read from.
func writeFiles(ctx context.Context, dir string, outputs []format.File, files fs.FS) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	var batch disk.Batch
	defer batch.Discard()
	if folder, ok := files.(*disk.Folder); ok {
		batch.Inputs = &folder.Inputs
	}
	isInput := batch.Inputs.Matcher()
	for _, output := range outputs {
		if !filepath.IsLocal(output.Name) || filepath.Base(output.Name) != output.Name {
			return fmt.Errorf("cannot write a file named %q", output.Name)
		}
		path := filepath.Join(dir, output.Name)
		if isInput(path) && holds(path, output.Data) {
			continue
		}
		if err := batch.Write(path, output.Data); err != nil {
			return err
		}
	}
	return batch.Commit(ctx)
}

func holds(path string, data []byte) bool {
	present, err := os.ReadFile(path)
	return err == nil && bytes.Equal(present, data)
}
